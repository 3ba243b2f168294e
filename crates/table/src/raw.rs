//! A table as it was read, before its columns have types.
//!
//! A column stores each spelling once and a code for each row, so a type is worked out, and a number
//! parsed, once for each spelling and not once for each row. The file itself is never held.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use hashbrown::HashTable;
use inducta_base::{InputError, Place, did_you_mean};
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::categories::key;
use crate::column::take;
use crate::declared::{Declared, written};
use crate::header::refuse_too_wide;
use crate::{LetterCase, TextOptions};

/// The most cells that a sparse file may spread to as a table.
pub(crate) const MOST_CELLS: usize = 400_000_000;

/// Past this many spellings, looking one up costs more than storing it again.
const INDEXED_SPELLINGS: usize = 1 << 15;

/// Named columns, as they were read.
#[derive(Clone, Debug, Default)]
pub struct RawTable {
    /// Where it was read from.
    pub file: PathBuf,
    /// The columns, with distinct names.
    pub columns: Vec<RawColumn>,
    /// The line with the names of the columns, if there is one.
    pub header_line: Option<usize>,
    /// Each name that its header spells with other spaces, and that spelling.
    pub respaced: Vec<(String, String)>,
    /// The line on which each row starts.
    pub lines: Vec<u32>,
    /// Whether the source has no lines, so that `lines` numbers the rows, from 1.
    pub lineless: bool,
    /// The column in which the source itself gives each row's weight.
    pub weights: Option<usize>,
    /// The byte between cells, which hints at the decimal mark.
    pub separator: u8,
    /// What the reader did that the user should know of.
    pub notes: Vec<String>,
}

/// One column: text, unless its source gave it a type.
#[derive(Clone, Debug, Default)]
pub struct RawColumn {
    /// The name in the header.
    pub name: String,
    pub(crate) codes: Vec<u32>,
    text: String,
    ends: Vec<usize>,
    index: HashTable<Entry>,
    pub(crate) declared: Declared,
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
        // Where most cells are new, as measurements are, looking finds too few to pay.
        if self.index.len() == INDEXED_SPELLINGS && self.ends.len() * 2 > self.codes.len() {
            return self.add_spelling(cell);
        }
        let key = key_of(cell);
        let hash = FxBuildHasher.hash_one(key);
        let same = |entry: &Entry| {
            entry.key == key && (cell.len() <= SHORT || self.untrimmed(entry.code) == cell)
        };
        if let Some(entry) = self.index.find(hash, same) {
            return entry.code;
        }
        let code = self.add_spelling(cell);
        if self.index.len() < INDEXED_SPELLINGS {
            let rehash = |entry: &Entry| FxBuildHasher.hash_one(entry.key);
            self.index.insert_unique(hash, Entry { key, code }, rehash);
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

    fn untrimmed(&self, code: u32) -> &str {
        let start = code.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start..self.ends[code as usize]]
    }

    /// The spelling with this code, less the spaces around it.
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

/// A fault of the row that has this line or, in a `lineless` source, this number.
pub(crate) fn row_error(file: &Path, lineless: bool, line: u32, cause: String) -> InputError {
    if lineless {
        Place::file(file).error(format!("row {line}: {cause}"))
    } else {
        Place::line(file, line as usize).error(cause)
    }
}

impl RawTable {
    /// A table from a source that has no lines. Its columns must differ in name, and not in length.
    pub fn of_columns(
        file: PathBuf,
        columns: Vec<RawColumn>,
        rows: usize,
    ) -> Result<Self, InputError> {
        let refuse = |cause| Err(Place::file(&file).error(cause));
        refuse_too_wide(&Place::file(&file), columns.len())?;
        if let Some(odd) = columns.iter().find(|column| column.rows() != rows) {
            return refuse(format!("`{}` has {} rows, and the table {rows}", odd.name, odd.rows()));
        }
        if let Some(name) = columns.iter().map(|column| &column.name).duplicates().next() {
            return refuse(format!("two columns are called `{name}`; rename one of them"));
        }
        let lines = (1..rows as u32 + 1).collect();
        Ok(Self { file, columns, lines, lineless: true, separator: b',', ..Self::default() })
    }

    /// Where a row stands: `line 7`, or `row 6`.
    pub fn place_of(&self, row: usize) -> String {
        format!("{} {}", if self.lineless { "row" } else { "line" }, self.lines[row])
    }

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
        row_error(&self.file, self.lineless, self.lines[row], cause)
    }

    /// Whether every cell of `row` is empty.
    pub fn row_is_empty(&self, row: usize) -> bool {
        self.columns.iter().all(|column| column.cell(row).is_empty())
    }

    /// Keeps only `rows`, in their order.
    pub fn keep_rows(&mut self, rows: &[usize]) {
        self.lines = take(&self.lines, rows);
        for column in &mut self.columns {
            *column = std::mem::take(column).spread_to(rows.iter().copied());
        }
    }
}
