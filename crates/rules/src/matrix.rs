//! Which rows of a sample pass which literals, and the kernel that counts all literals at once.
//!
//! A histogram over binned rows touches a byte for each row and column. Here one instruction
//! counts 64 rows for each of eight literals, and words with no row at stake are skipped. For
//! that, the bits are kept a second time with the lanes of one word side by side.

use std::ops::Range;

use inducta_base::bits::{Word, vectorised};
use inducta_table::Column;

use crate::knob;
use crate::literal::{Check, Literal, cells};
use crate::menu::Menu;
use crate::sample::{Sample, WORD, update};

/// The lanes counted together: their sums stay in registers.
const BLOCK: usize = 32;

/// A literal of the menu: a lane's own, or after all of those, a lane's opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LiteralId(pub u32);

impl LiteralId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The rows of `sample` that pass each lane of `menu`, one lane after another.
pub fn lane_rows(columns: &[&Column], menu: &Menu, sample: &Sample) -> Vec<Word> {
    let mut rows = Vec::with_capacity(menu.lanes.len() * sample.words());
    for feature in &menu.features {
        let sources = sample.slots.iter().map(|row| row.source(feature.column));
        let cells = cells(columns[feature.column], sources);
        for lane in &menu.lanes[feature.lanes.clone()] {
            rows.extend_from_slice(lane.check.holds(&cells).as_slice());
        }
    }
    rows
}

/// A sample and a menu, crossed.
pub struct Matrix<'a> {
    pub sample: Sample,
    pub menu: &'a Menu,
    /// The number of lanes, rounded up to whole blocks.
    pub lanes: usize,
    /// What each literal costs, in conditions: infinite where there is no such literal.
    pub prices: Vec<f32>,
    literals: Vec<Option<Literal>>,
    by_lane: Vec<Word>,
    by_block: Vec<[Word; BLOCK]>,
}

/// A word of rows to be counted.
#[derive(Clone, Copy, Default)]
struct Entry {
    rows: Word,
    word: u32,
    ticks: u32,
}

/// For each literal, the weight of some rows that pass it.
#[derive(Default)]
pub struct Tally {
    pub passing: Vec<f32>,
    /// The weight of all those rows.
    pub total: f32,
    entries: Vec<Entry>,
}

impl<'a> Matrix<'a> {
    pub fn new(columns: &[&Column], menu: &'a Menu, sample: Sample) -> Self {
        let (lanes, words) = (menu.lanes.len().next_multiple_of(BLOCK), sample.words());
        let by_lane = lane_rows(columns, menu, &sample);
        let mut by_block = vec![[0; BLOCK]; lanes / BLOCK * words];
        for (lane, rows) in by_lane.chunks(words).enumerate() {
            for (block, &rows) in by_block[lane / BLOCK * words..].iter_mut().zip(rows) {
                block[lane % BLOCK] = rows;
            }
        }
        let literals: Vec<_> =
            (0..2 * lanes).map(|id| menu.literal(id % lanes, id >= lanes)).collect();
        let price = |(id, literal): (usize, &Option<Literal>)| match literal
            .and(menu.feature_of(id % lanes))
        {
            Some(feature) => {
                1.0 + knob!("KAPPA", 0.05) * (feature.lanes.len() as f32).log2()
                    + if matches!(literal.unwrap().check, Check::IsNot(_)) { 0.01 } else { 0.0 }
            }
            None => f32::INFINITY,
        };
        let prices = literals.iter().enumerate().map(price).collect();
        Self { sample, menu, lanes, prices, literals, by_lane, by_block }
    }

    pub fn literal(&self, id: LiteralId) -> Literal {
        self.literals[id.index()].expect("a literal with a finite price is on the menu")
    }

    pub fn find(&self, literal: Literal) -> Option<LiteralId> {
        self.literals
            .iter()
            .position(|&known| known == Some(literal))
            .map(|id| LiteralId(id as u32))
    }

    /// Splits a rule's literals into its terms: single literals, and sets.
    pub fn terms<'b>(&self, literals: &'b [LiteralId]) -> impl Iterator<Item = &'b [LiteralId]> {
        literals.chunk_by(|&a, &b| self.literal(a).shares_set(&self.literal(b)))
    }

    fn lane(&self, id: LiteralId) -> &[Word] {
        let words = self.sample.words();
        &self.by_lane[id.index() % self.lanes * words..][..words]
    }

    /// Keeps those of `rows` that pass `term`.
    pub fn restrict(&self, rows: &mut [Word], term: &[LiteralId]) {
        match *term {
            [id] => {
                let flip = if id.index() < self.lanes { 0 } else { Word::MAX };
                update(rows, self.lane(id), |rows, lane| rows & (lane ^ flip));
            }
            _ => {
                let mut outside = rows.to_vec();
                for &id in term {
                    update(&mut outside, self.lane(id), |rows, lane| rows & !lane);
                }
                update(rows, &outside, |rows, outside| rows & !outside);
            }
        }
    }

    /// The rows that pass a rule's `literals`.
    pub fn cover(&self, literals: &[LiteralId]) -> Vec<Word> {
        let mut rows = self.sample.all.clone();
        self.terms(literals).for_each(|term| self.restrict(&mut rows, term));
        rows
    }

    /// Sets `passes` to 1 for each literal that the row in `slot` passes, and else to 0.
    pub fn passed_by(&self, slot: usize, passes: &mut Vec<f32>) {
        passes.resize(2 * self.lanes, 0.0);
        let (own, opposite) = passes.split_at_mut(self.lanes);
        let blocks = self.by_block[slot / WORD..].iter().step_by(self.sample.words());
        vectorised(
            #[inline(always)]
            || {
                for (own, block) in own.chunks_exact_mut(BLOCK).zip(blocks) {
                    for (own, rows) in own.iter_mut().zip(block) {
                        *own = (rows >> (slot % WORD) & 1) as u32 as f32;
                    }
                }
                for ((own, opposite), price) in
                    own.iter().zip(opposite).zip(&self.prices[self.lanes..])
                {
                    *opposite = if price.is_finite() { 1.0 - own } else { 0.0 };
                }
            },
        );
    }

    /// Tallies those of `rows` that lie in `ranges` of words. Returns the work done.
    pub fn tally(&self, rows: &[Word], ranges: &[Range<usize>], tally: &mut Tally) -> u64 {
        let Tally { passing, total, entries } = tally;
        let (words, tick) = (self.sample.words(), self.sample.tick);
        entries.resize(words + 1, Entry::default());
        passing.resize(2 * self.lanes, 0.0);
        vectorised(
            #[inline(always)]
            || {
                let (mut used, mut all) = (0, 0);
                for word in ranges.iter().flat_map(Range::clone) {
                    let (rows, ticks) = (rows[word], self.sample.ticks[word]);
                    entries[used] = Entry { rows, word: word as u32, ticks };
                    used += usize::from(rows != 0);
                    all += rows.count_ones() * ticks;
                }
                *total = all as f32 * tick;
                let (own, opposite) = passing.split_at_mut(self.lanes);
                let outputs = own.chunks_exact_mut(BLOCK).zip(opposite.chunks_exact_mut(BLOCK));
                for (block, (own, opposite)) in self.by_block.chunks_exact(words).zip(outputs) {
                    let sums = count_block(block, &entries[..used]);
                    for lane in 0..BLOCK {
                        own[lane] = sums[lane] as i32 as f32 * tick;
                        opposite[lane] = (all - sums[lane] as u32) as i32 as f32 * tick;
                    }
                }
                ((used + 4) * self.lanes + 8 * words) as u64
            },
        )
    }
}

#[inline(always)]
fn count_block(block: &[[Word; BLOCK]], entries: &[Entry]) -> [u64; BLOCK] {
    let mut sums = [0; BLOCK];
    for entry in entries {
        let lanes = &block[entry.word as usize];
        for lane in 0..BLOCK {
            sums[lane] +=
                u64::from((lanes[lane] & entry.rows).count_ones()) * u64::from(entry.ticks);
        }
    }
    sums
}
