//! The rows that a search works on, arranged so that counting bits weighs them.
//!
//! Rows are sorted by class and weight, and packed so that each machine word holds rows of one
//! class and nearly one weight. The weight of any set of rows is then a sum of popcounts, each
//! times its word's weight: weights cost nothing extra, and a class is a range of words.

use std::ops::Range;

use inducta_base::bits::{self, Word, vectorised};
use inducta_base::first_largest;

pub const WORD: usize = Word::BITS as usize;

/// A word takes rows up to this many times as heavy as its lightest, and gives each their mean.
const WEIGHT_SPREAD: f32 = 1.3;

/// The whole sample's weight in fixed point. Integer sums are the same in any order.
const TICKS: f64 = (1_u32 << 30) as f64;

/// A row of the table, and the weight that it has in a sample.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub index: u32,
    pub class: u32,
    pub weight: f32,
}

/// Rows packed into words.
pub struct Sample {
    /// The row at each bit. A word that is not full repeats its last row.
    pub slots: Vec<Row>,
    /// The bits that are not such repeats.
    pub all: Vec<Word>,
    /// The weight of each row in a word, in ticks.
    pub ticks: Vec<u32>,
    /// The weight of one tick.
    pub tick: f32,
    /// The words of each class.
    pub classes: Vec<Range<usize>>,
}

impl Sample {
    pub fn new(mut rows: Vec<Row>, classes: usize) -> Self {
        rows.sort_by_key(|row| (row.class, row.weight.to_bits()));
        let tick = rows.iter().map(|row| f64::from(row.weight)).sum::<f64>() / TICKS;
        let mut sample = Self {
            slots: Vec::with_capacity(rows.len() + WORD * classes),
            all: Vec::new(),
            ticks: Vec::new(),
            tick: tick as f32,
            classes: Vec::with_capacity(classes),
        };
        let mut rest = rows.as_slice();
        for class in 0..classes as u32 {
            let start = sample.words();
            while let Some(first) = rest.first().filter(|row| row.class == class) {
                let alike =
                    |row: &&Row| row.class == class && row.weight <= first.weight * WEIGHT_SPREAD;
                let word;
                (word, rest) = rest.split_at(rest.iter().take(WORD).take_while(alike).count());
                sample.push_word(word, tick);
            }
            sample.classes.push(start..sample.words());
        }
        sample
    }

    fn push_word(&mut self, rows: &[Row], tick: f64) {
        let mean = rows.iter().map(|row| f64::from(row.weight)).sum::<f64>() / rows.len() as f64;
        self.slots.extend_from_slice(rows);
        self.slots.resize(self.slots.len().next_multiple_of(WORD), rows[rows.len() - 1]);
        self.all.push(Word::MAX >> (WORD - rows.len()));
        self.ticks.push((mean / tick).round().max(1.0) as u32);
    }

    pub fn words(&self) -> usize {
        self.all.len()
    }

    pub fn class_of_word(&self, word: usize) -> usize {
        self.slots[word * WORD].class as usize
    }

    /// The weight of the rows in both `a` and `b`, within `words`.
    pub fn weigh(&self, a: &[Word], b: &[Word], words: Range<usize>) -> f32 {
        let (a, b, ticks) = (&a[words.clone()], &b[words.clone()], &self.ticks[words]);
        let total = vectorised(
            #[inline(always)]
            || {
                let mut total = 0;
                for ((a, b), &ticks) in a.iter().zip(b).zip(ticks) {
                    total += u64::from((a & b).count_ones()) * u64::from(ticks);
                }
                total
            },
        );
        total as f32 * self.tick
    }

    /// The weight of `rows`.
    pub fn weigh_all(&self, rows: &[Word]) -> f32 {
        self.weigh(rows, rows, 0..self.words())
    }

    /// Gini's measure of how pure the classes are inside and outside `rows`.
    pub fn purity(&self, rows: &[Word]) -> f32 {
        let (mut squares, mut totals) = ([0.0; 2], [self.tick; 2]);
        for words in &self.classes {
            let inside = self.weigh(rows, &self.all, words.clone());
            let outside = self.weigh(&self.all, &self.all, words.clone()) - inside;
            for (side, weight) in [inside, outside].into_iter().enumerate() {
                squares[side] += weight * weight;
                totals[side] += weight;
            }
        }
        squares[0] / totals[0] + squares[1] / totals[1]
    }

    /// The heaviest class among `rows`.
    pub fn commonest_class(&self, rows: &[Word]) -> usize {
        let weights = self.classes.iter().map(|words| self.weigh(rows, rows, words.clone()));
        first_largest(weights)
    }

    /// The slot at `fraction` of the way through the weight of `rows`, unless they are none.
    pub fn pick(&self, rows: &[Word], fraction: f64) -> Option<usize> {
        if bits::count(rows) == 0 {
            return None;
        }
        let weights = rows.iter().zip(&self.ticks);
        let weights = weights.map(|(word, &ticks)| u64::from(word.count_ones()) * u64::from(ticks));
        let mut left = (weights.clone().sum::<u64>() as f64 * fraction) as u64;
        for (word, weight) in weights.enumerate() {
            if left < weight {
                let rank = (left / u64::from(self.ticks[word])) as usize;
                return bits::members(rows[word]).nth(rank).map(|bit| word * WORD + bit);
            }
            left -= weight;
        }
        None
    }
}

/// Replaces each word of `target` by `combine` of it and the same word of `other`.
#[inline(always)]
pub fn update(target: &mut [Word], other: &[Word], combine: impl Fn(Word, Word) -> Word) {
    vectorised(
        #[inline(always)]
        || {
            for (target, &other) in target.iter_mut().zip(other) {
                *target = combine(*target, other);
            }
        },
    );
}
