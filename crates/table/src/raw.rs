//! A table as text, before its columns have types.
//!
//! A column stores each spelling once and a code for each row, so a type is worked out, and a number
//! parsed, once for each spelling and not once for each row. The file itself is never held.

use std::hash::BuildHasher;
use std::path::PathBuf;

use hashbrown::HashTable;
use inducta_base::{InputError, Place, did_you_mean};
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::LetterCase;
use crate::categories::key;
use crate::column::take;

/// Past this many spellings, looking one up costs more than storing it again.
const INDEXED_SPELLINGS: usize = 1 << 15;

/// Named columns of text.
#[derive(Clone, Debug, Default)]
pub struct RawTable {
    /// Where it was read from.
    pub file: PathBuf,
    /// The columns, with distinct names.
    pub columns: Vec<RawColumn>,
    /// The line with the names of the columns, if there is one.
    pub header_line: Option<usize>,
    /// The line on which each row starts.
    pub lines: Vec<u32>,
    /// The byte between cells, which hints at the decimal mark.
    pub separator: u8,
    /// What the reader did that the user should know of.
    pub notes: Vec<String>,
}

/// One column of text.
#[derive(Clone, Debug, Default)]
pub struct RawColumn {
    /// The name in the header.
    pub name: String,
    pub(crate) codes: Vec<u32>,
    text: String,
    ends: Vec<usize>,
    index: HashTable<Entry>,
}

/// A spelling's code, with enough of the spelling to recognise a short one without reading it.
#[derive(Clone, Copy, Debug)]
struct Entry {
    key: u64,
    code: u32,
}

/// Cells up to this long are their own key.
const SHORT: usize = 7;

fn key_of(cell: &str) -> u64 {
    if cell.len() > SHORT {
        return FxBuildHasher.hash_one(cell) | 1 << 63;
    }
    cell.bytes().fold(1, |key, byte| key << 8 | u64::from(byte))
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
    #[inline]
    pub fn push(&mut self, cell: &str) {
        let code = self.code_of(cell);
        self.codes.push(code);
    }

    #[inline]
    pub(crate) fn code_of(&mut self, cell: &str) -> u32 {
        let key = key_of(cell);
        let hash = FxBuildHasher.hash_one(key);
        let same = |entry: &Entry| {
            entry.key == key && (cell.len() <= SHORT || self.untrimmed(entry.code) == cell)
        };
        if let Some(entry) = self.index.find(hash, same) {
            return entry.code;
        }
        let code = self.ends.len() as u32;
        self.text.push_str(cell);
        self.ends.push(self.text.len());
        if self.index.len() < INDEXED_SPELLINGS {
            let rehash = |entry: &Entry| FxBuildHasher.hash_one(entry.key);
            self.index.insert_unique(hash, Entry { key, code }, rehash);
        }
        code
    }

    fn untrimmed(&self, code: u32) -> &str {
        let start = code.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start..self.ends[code as usize]]
    }

    /// The spelling with this code, less the spaces around it.
    pub(crate) fn spelling(&self, code: u32) -> &str {
        trim_cell(self.untrimmed(code))
    }

    pub(crate) fn has_line_break(&self) -> bool {
        self.text.contains('\n')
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
    pub fn cell(&self, row: usize) -> &str {
        self.spelling(self.codes[row])
    }
}

/// A cell less the spaces around it, and less the quotes that a space before them hid from the parser.
pub(crate) fn trim_cell(cell: &str) -> &str {
    let trimmed = cell.trim();
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|_| cell.starts_with(' ')).map_or(trimmed, str::trim)
}

impl RawTable {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    /// The index of the column called `name` or, failing that, of the only one that differs from it
    /// just in letter case.
    pub fn find(&self, name: &str) -> Option<usize> {
        let exact = self.columns.iter().position(|column| column.name == name);
        exact.or_else(|| {
            let name = key(name, LetterCase::Ignore);
            let is_alike = |column: &RawColumn| key(&column.name, LetterCase::Ignore) == name;
            let mut alike = self.columns.iter().positions(is_alike);
            alike.next().filter(|_| alike.next().is_none())
        })
    }

    /// As [`find`](Self::find), or an error that says what the column was wanted for.
    pub fn require(&self, name: &str, purpose: &str) -> Result<usize, InputError> {
        self.find(name).ok_or_else(|| {
            let hint = did_you_mean(name, self.columns.iter().map(|column| &column.name));
            self.header_error(format!("there is no column `{name}` ({purpose}){hint}"))
        })
    }

    /// A fault of the header.
    pub fn header_error(&self, cause: String) -> InputError {
        Place { file: self.file.clone(), line: self.header_line }.error(cause)
    }

    /// A fault of one row.
    pub fn row_error(&self, row: usize, cause: String) -> InputError {
        Place::line(&self.file, self.lines[row] as usize).error(cause)
    }

    /// Whether every cell of `row` is empty.
    pub fn row_is_empty(&self, row: usize) -> bool {
        self.columns.iter().all(|column| column.cell(row).is_empty())
    }

    /// Keeps only `rows`, in their order.
    pub fn keep_rows(&mut self, rows: &[usize]) {
        self.lines = take(&self.lines, rows);
        for column in &mut self.columns {
            column.codes = take(&column.codes, rows);
        }
    }
}
