//! Which rows of a sample pass which literals, and the kernel that counts all literals at once.
//!
//! A histogram over binned rows touches a byte for each row and column. Here one instruction
//! counts 64 rows for each of eight literals, and words with no row at stake are skipped. For
//! that, the bits are kept a second time with the lanes of one word side by side.

use std::ops::Range;

use inducta_base::bits::{Word, vectorised};
use inducta_table::Column;

use crate::literal::Literal;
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

/// A sample and a menu, crossed.
pub struct Matrix {
    pub sample: Sample,
    /// For each column of categories, the lanes that may form a set.
    pub sets: Vec<Range<usize>>,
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

impl Matrix {
    pub fn new(columns: &[&Column], menu: &Menu, sample: Sample) -> Self {
        let (lanes, words) = (menu.lanes().next_multiple_of(BLOCK), sample.words());
        let by_lane = menu.lane_rows(columns, &sample);
        let mut by_block = vec![[0; BLOCK]; lanes / BLOCK * words];
        for (lane, rows) in by_lane.chunks(words).enumerate() {
            for (block, &rows) in by_block[lane / BLOCK * words..].iter_mut().zip(rows) {
                block[lane % BLOCK] = rows;
            }
        }
        let (mut literals, mut prices) = (vec![None; 2 * lanes], vec![f32::INFINITY; 2 * lanes]);
        let (mut sets, mut start) = (Vec::new(), 0);
        for feature in &menu.features {
            sets.extend((feature.members > 0).then_some(start..start + feature.members));
            for (index, lane) in (start..).zip(&feature.lanes) {
                let opposite = lane.opposite.map(|check| (lanes + index, check));
                for (id, check) in [(index, lane.check)].into_iter().chain(opposite) {
                    literals[id] = Some(Literal { column: feature.column, check });
                    prices[id] = feature.price;
                }
            }
            start += feature.lanes.len();
        }
        Self { sample, sets, lanes, prices, literals, by_lane, by_block }
    }

    /// The number of words in it.
    pub fn size(&self) -> usize {
        self.lanes * self.sample.words()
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

    /// Keeps those of `rows` that pass `id`, or that fail it if `passing` is false.
    fn keep(&self, rows: &mut [Word], id: LiteralId, passing: bool) {
        let lane = &self.by_lane[id.index() % self.lanes * rows.len()..];
        let flip = if passing == (id.index() < self.lanes) { 0 } else { Word::MAX };
        update(rows, lane, move |rows, lane| rows & (lane ^ flip));
    }

    /// Keeps those of `rows` that pass `term`.
    pub fn restrict(&self, rows: &mut [Word], term: &[LiteralId]) {
        if let [id] = *term {
            return self.keep(rows, id, true);
        }
        let mut outside = rows.to_vec();
        term.iter().for_each(|&id| self.keep(&mut outside, id, false));
        update(rows, &outside, |rows, outside| rows & !outside);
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

#[cfg(test)]
pub mod tests {
    use inducta_base::{BitSet, seeded};
    use inducta_table::{BLANK, Categories, Values};
    use rand::RngExt;

    use super::*;
    use crate::Examples;
    use crate::data::Data;
    use crate::draw::draw;

    /// Calls `check` with the data and matrix of a random table with blanks, weights and 3 classes.
    pub fn with_random_matrix(seed: u64, check: impl FnOnce(&Data, &Matrix)) {
        let rng = &mut seeded(seed, 0);
        let rows = rng.random_range(20..400);
        let mut columns = Vec::new();
        for blanks in [0.0, 0.2] {
            let mut cell =
                |kinds| Some(rng.random_range(0..kinds)).filter(|_| !rng.random_bool(blanks));
            columns.push(Values::Numbers(
                (0..rows).map(|_| cell(50).map_or(f64::NAN, f64::from)).collect(),
            ));
            for kinds in [2, 5] {
                let codes = (0..rows).map(|_| cell(kinds).unwrap_or(BLANK)).collect();
                let names = (0..kinds).map(|code| code.to_string()).collect();
                columns.push(Values::Categories(Categories { codes, names }));
            }
        }
        let columns: Vec<_> =
            columns.into_iter().map(|values| Column { name: String::new(), values }).collect();
        let labels: Vec<u32> = (0..rows).map(|_| rng.random_range(0..3)).collect();
        let weights: Vec<f64> =
            (0..rows).map(|_| [1.0, 2.0, 5.0][rng.random_range(0..3)]).collect();
        let columns: &[_] = &columns.iter().collect::<Vec<_>>();
        let data = Data::new(&Examples {
            columns,
            column_bits: &[],
            labels: &labels,
            classes: 3,
            weights: Some(&weights),
        });
        let rows = draw(&data, &BitSet::new(), rng);
        check(&data, &Matrix::new(columns, &Menu::new(&data, &rows), Sample::new(rows, 3)));
    }

    /// Every literal on the menu.
    pub fn literals(matrix: &Matrix) -> Vec<LiteralId> {
        let ids = (0..matrix.prices.len() as u32).map(LiteralId);
        ids.filter(|id| matrix.prices[id.index()].is_finite()).collect()
    }

    #[test]
    fn tallies_agree_with_weighing_the_rows_of_the_table() {
        for seed in 0..20 {
            with_random_matrix(seed, |data, matrix| {
                let (ids, mut tally, mut passes) = (literals(matrix), Tally::default(), Vec::new());
                let within = ids[seed as usize];
                matrix.tally(&matrix.cover(&[within]), &matrix.sample.classes[1..2], &mut tally);
                let slot = seed as usize * 7;
                matrix.passed_by(slot, &mut passes);
                for id in ids {
                    let rows = data.passing(&data.counted, &[matrix.literal(id)]);
                    let passed = rows[matrix.sample.slots[slot].index as usize];
                    assert_eq!(passes[id.index()] > 0.0, passed);
                    let weight = data.counts(&data.passing(&rows, &[matrix.literal(within)]))[1];
                    assert!(
                        (f64::from(tally.passing[id.index()]) - weight / data.unit).abs() < 0.01
                    );
                }
            });
        }
    }
}
