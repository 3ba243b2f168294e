//! A column as it was read.
//!
//! It stores each spelling once and a code for each row, so a type is worked out, and a number parsed,
//! once for each spelling and not once for each row. The file itself is never held.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::TextOptions;
use crate::declared::{Declared, written};

/// Past this many spellings, looking one up costs more than storing it again.
const INDEXED_SPELLINGS: usize = 1 << 15;

/// One column: text, unless its source gave it a type.
#[derive(Clone, Debug, Default)]
pub struct RawColumn {
    /// The name in the header.
    pub name: String,
    /// Whether its numbers were stored in single precision.
    pub single: bool,
    pub(crate) codes: Vec<u32>,
    text: String,
    ends: Vec<usize>,
    index: HashTable<Entry>,
    pub(crate) declared: Declared,
}

/// A spelling's code, with enough of the spelling to recognise a short one without reading it.
#[derive(Clone, Copy, Debug)]
struct Entry {
    key: Key,
    length: u32,
    code: u32,
}

type Key = [u64; 2];

/// Cells up to this long are told apart by their key and length.
const SHORT: usize = size_of::<Key>();

/// Overlapping reads cover a short cell, with no loop whose end the processor would mispredict.
#[inline(always)]
fn key_of(cell: &[u8]) -> Key {
    let length = cell.len();
    let four = |at: usize| {
        u64::from(u32::from_le_bytes(*cell[at..].first_chunk().expect("four bytes are left")))
    };
    match length {
        0 => [0, 0],
        1..4 => [u32::from_le_bytes([cell[0], cell[length / 2], cell[length - 1], 0]).into(), 0],
        _ => {
            let inner = length / 8 * 4;
            [four(0) << 32 | four(length - 4), four(inner) << 32 | four(length - 4 - inner)]
        }
    }
}

#[inline(always)]
fn hash_of([first, second]: Key) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = u128::from(first ^ second.wrapping_mul(ODD)) * u128::from(ODD);
    product as u64 ^ (product >> 64) as u64
}

impl RawColumn {
    /// A column with no rows.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// A column of `rows` empty cells.
    pub fn blank(name: impl Into<String>, rows: usize) -> Self {
        let mut column = Self::new(name);
        column.codes = vec![column.code_of(""); rows];
        column
    }

    /// Adds a row.
    #[inline(always)]
    pub fn push(&mut self, cell: &str) {
        let code = self.code_of(cell);
        self.codes.push(code);
    }

    /// Adds a row for each of `cells`.
    #[inline]
    pub(crate) fn extend<'a>(&mut self, mut cells: impl Iterator<Item = &'a str>) {
        const BLOCK: usize = 256;
        let mut block = [0; BLOCK];
        loop {
            let coded =
                block.iter_mut().zip(&mut cells).map(|(code, cell)| *code = self.code_of(cell));
            let count = coded.count();
            self.codes.extend_from_slice(&block[..count]);
            self.make_room();
            if count < BLOCK {
                return;
            }
        }
    }

    /// In a crowded index the first entry tried is often the wrong one, which costs more than the rest
    /// of the look-up. A long column can afford a roomy one.
    fn make_room(&mut self) {
        const ROOM: usize = 8;
        let wanted = self.index.len() * ROOM;
        if self.index.capacity() < wanted
            && wanted <= INDEXED_SPELLINGS.min(self.codes.len() / ROOM)
        {
            self.index.reserve(wanted, |entry| hash_of(entry.key));
        }
    }

    #[inline(always)]
    pub(crate) fn code_of(&mut self, cell: &str) -> u32 {
        // Where most cells are new, as measurements are, looking finds too few to pay.
        if self.index.len() == INDEXED_SPELLINGS && self.ends.len() * 2 > self.codes.len() {
            return self.add_spelling(cell);
        }
        if cell.len() > SHORT {
            return self.code_of_long(cell);
        }
        let (key, length) = (key_of(cell.as_bytes()), cell.len() as u32);
        // Comparing the words as one vector would wait for them to reach memory.
        let same = move |entry: &Entry| {
            (entry.key[0] ^ key[0]) | (entry.key[1] ^ key[1]) | u64::from(entry.length ^ length)
                == 0
        };
        match self.index.find(hash_of(key), same) {
            Some(entry) => entry.code,
            None => self.add_and_index(cell, key),
        }
    }

    #[inline(never)]
    fn code_of_long(&mut self, cell: &str) -> u32 {
        let key = [FxBuildHasher.hash_one(cell), 0];
        let same = |entry: &Entry| entry.key == key && self.untrimmed(entry.code) == cell;
        match self.index.find(hash_of(key), same) {
            Some(entry) => entry.code,
            None => self.add_and_index(cell, key),
        }
    }

    #[inline(never)]
    fn add_and_index(&mut self, cell: &str, key: Key) -> u32 {
        let (code, length) = (self.add_spelling(cell), cell.len() as u32);
        if self.index.len() < INDEXED_SPELLINGS {
            let entry = Entry { key, length, code };
            self.index.insert_unique(hash_of(key), entry, |entry| hash_of(entry.key));
        }
        code
    }

    #[inline]
    fn add_spelling(&mut self, cell: &str) -> u32 {
        self.text.push_str(cell);
        self.ends.push(self.text.len());
        self.ends.len() as u32 - 1
    }

    /// Whether any spelling has one of `marks`.
    pub(crate) fn has_any(&self, marks: &[char]) -> bool {
        marks.iter().any(|&mark| self.text.contains(mark))
    }

    #[inline]
    pub(crate) fn untrimmed(&self, code: u32) -> &str {
        let start = code.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start..self.ends[code as usize]]
    }

    /// The spelling with this code, less the spaces around it.
    #[inline]
    pub(crate) fn spelling(&self, code: u32) -> &str {
        trim_cell(self.untrimmed(code))
    }

    /// Each spelling by code. One may repeat.
    pub(crate) fn distinct(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len() as u32).map(|code| self.spelling(code))
    }

    /// Each spelling by code, with its number of rows, which may be none.
    pub(crate) fn spellings(&self) -> Vec<(&str, usize)> {
        let mut spellings = self.distinct().map(|text| (text, 0)).collect_vec();
        self.codes.iter().for_each(|&code| spellings[code as usize].1 += 1);
        spellings
    }

    /// The text of one row.
    pub fn cell(&self, row: usize) -> Cow<'_, str> {
        match &self.declared {
            Declared::Ordered(kind, values) => written(*kind, values[row]).into(),
            _ => self.spelling(self.codes[row]).into(),
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        match &self.declared {
            Declared::Ordered(_, values) => values.len(),
            _ => self.codes.len(),
        }
    }

    /// Whether `text` means "no value" among this column's categories. A source with blanks of its own
    /// needs no words for them.
    pub fn means_blank(&self, text: &str, options: &TextOptions) -> bool {
        match (&self.declared, &options.blanks) {
            (Declared::Nothing, _) | (Declared::Text, Some(_)) => options.is_blank(text),
            _ => text.is_empty(),
        }
    }

    /// The rows whose text `accept` accepts.
    pub fn rows_where(&self, accept: impl Fn(&str) -> bool) -> Vec<usize> {
        let text = self.as_text();
        let accepted = text.distinct().map(accept).collect_vec();
        text.codes.iter().positions(|&code| accepted[code as usize]).collect()
    }
}

/// A cell less the spaces around it, and less the quotes that a space before them hid from the parser.
#[inline]
pub(crate) fn trim_cell(cell: &str) -> &str {
    if let [first, .., last] = cell.as_bytes()
        && first.is_ascii_graphic()
        && last.is_ascii_graphic()
    {
        return cell;
    }
    let trimmed = cell.trim();
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|_| cell.starts_with(' ')).map_or(trimmed, str::trim)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_that_differ_in_any_one_byte_or_in_length_stay_apart() {
        let with_one_other = |length| {
            (0..=length).map(move |at| {
                (0..length).map(|place| if place == at { 'b' } else { 'a' }).collect()
            })
        };
        let cells: Vec<String> = (0..40).flat_map(with_one_other).collect();
        let mut column = RawColumn::new("");
        cells.iter().chain(&cells).for_each(|cell| column.push(cell));
        assert_eq!(column.spellings(), cells.iter().map(|cell| (&**cell, 2)).collect_vec());
    }
}
