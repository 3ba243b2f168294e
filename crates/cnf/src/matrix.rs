//! Rows as bit sets, 64 rows to a block.
//!
//! A block holds one word for each literal, side by side. Counting every literal over a set of rows is
//! then one AND and one popcount along each block that the set touches: it vectorises with no
//! horizontal sums, and skips the blocks that a deep itemset has left empty.

use inducta_base::bits::{members, vectorised};

use crate::Lit;

/// Rows in a block.
pub(crate) const BLOCK: usize = u64::BITS as usize;

/// Words in the widest vector. Blocks are padded to a multiple, so that counting has no scalar tail.
const LANES: usize = 8;

/// The rows of one block that are in a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub block: usize,
    pub mask: u64,
}

impl Part {
    /// The numbers of its rows.
    #[inline]
    pub fn rows(self) -> impl Iterator<Item = usize> {
        members(self.mask).map(move |bit| self.block * BLOCK + bit)
    }
}

/// Which literals have a word in each block, and where.
#[derive(Clone)]
pub(crate) struct Columns {
    pub literals: Vec<Lit>,
    of_literal: Vec<Option<u32>>,
}

impl Columns {
    /// A column for each literal that occurs and whose variable is below `variables`.
    pub fn new<'a>(variables: usize, occurring: impl IntoIterator<Item = &'a Lit>) -> Self {
        let mut of_literal = vec![None; 2 * variables];
        for lit in occurring.into_iter().filter(|lit| lit.var() < variables) {
            of_literal[lit.index()] = Some(0);
        }
        let literals: Vec<Lit> =
            Lit::all(variables).filter(|lit| of_literal[lit.index()].is_some()).collect();
        for (column, lit) in literals.iter().enumerate() {
            of_literal[lit.index()] = Some(column as u32);
        }
        Self { literals, of_literal }
    }

    #[inline]
    pub fn of(&self, lit: Lit) -> Option<usize> {
        self.of_literal.get(lit.index()).copied().flatten().map(|column| column as usize)
    }
}

/// Which rows hold which literals.
pub(crate) struct Matrix {
    pub columns: Columns,
    /// Each row's number of literals.
    pub lengths: Vec<usize>,
    width: usize,
    words: Vec<u64>,
}

impl Matrix {
    /// Literals with no column are left out.
    pub fn new<'a>(columns: Columns, rows: impl ExactSizeIterator<Item = &'a [Lit]>) -> Self {
        let width = columns.literals.len().next_multiple_of(LANES);
        let mut words = vec![0; width * rows.len().div_ceil(BLOCK)];
        let mut lengths = Vec::with_capacity(rows.len());
        for (at, row) in rows.enumerate() {
            for column in row.iter().filter_map(|&lit| columns.of(lit)) {
                words[at / BLOCK * width + column] |= 1 << (at % BLOCK);
            }
            lengths.push(row.len());
        }
        Self { columns, lengths, width, words }
    }

    pub fn blocks(&self) -> usize {
        self.lengths.len().div_ceil(BLOCK)
    }

    /// Every row.
    pub fn all(&self) -> impl Iterator<Item = Part> + Clone + use<> {
        let rows = self.lengths.len();
        (0..self.blocks()).map(move |block| Part {
            block,
            mask: u64::MAX >> ((block + 1) * BLOCK).saturating_sub(rows),
        })
    }

    /// The rows of `block` that hold `lit`.
    #[inline]
    pub fn holding(&self, block: usize, lit: Lit) -> u64 {
        self.columns.of(lit).map_or(0, |column| self.words[block * self.width + column])
    }

    /// The columns of a row's literals.
    pub fn columns_of(&self, row: usize) -> Vec<usize> {
        let words = &self.words[row / BLOCK * self.width..][..self.width];
        (0..self.width).filter(|&column| words[column] >> (row % BLOCK) & 1 == 1).collect()
    }

    /// Those of `rows` that hold the literal of every one of `columns`.
    pub fn narrow(&self, rows: impl Iterator<Item = Part>, columns: &[usize]) -> Vec<Part> {
        let mut kept = Vec::with_capacity(rows.size_hint().0);
        for Part { block, mask } in rows {
            let words = &self.words[block * self.width..][..self.width];
            let mask = columns.iter().fold(mask, |mask, &column| mask & words[column]);
            if mask != 0 {
                kept.push(Part { block, mask });
            }
        }
        kept
    }

    /// Sets `counts` to how many of `rows` hold each column's literal.
    pub fn count(&self, rows: &[Part], counts: &mut Vec<u64>) {
        counts.clear();
        counts.resize(self.width, 0);
        let words = |part: &Part| &self.words[part.block * self.width..][..self.width];
        let ones = |word: u64, part: &Part| u64::from((word & part.mask).count_ones());
        // Four blocks at a time, so that each count is loaded and stored a quarter as often.
        let (fours, rest) = rows.as_chunks::<4>();
        vectorised(
            #[inline(always)]
            || {
                let counts = &mut counts[..self.width];
                for [a, b, c, d] in fours {
                    let (wa, wb, wc, wd) = (words(a), words(b), words(c), words(d));
                    for (at, count) in counts.iter_mut().enumerate() {
                        *count +=
                            ones(wa[at], a) + ones(wb[at], b) + ones(wc[at], c) + ones(wd[at], d);
                    }
                }
                for part in rest {
                    for (count, &word) in counts.iter_mut().zip(words(part)) {
                        *count += ones(word, part);
                    }
                }
            },
        );
    }
}

/// The number of rows in a set.
pub(crate) fn size(rows: &[Part]) -> u64 {
    rows.iter().map(|part| u64::from(part.mask.count_ones())).sum()
}
