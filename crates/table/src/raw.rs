//! A table as it was read, before its columns have types.

use std::path::{Path, PathBuf};

use inducta_base::{InputError, Place, did_you_mean};
use itertools::Itertools;

use crate::categories::key;
use crate::column::take;
use crate::header::refuse_too_wide;
use crate::{LetterCase, RawColumn};

/// The most cells that a sparse file may spread to as a table.
pub(crate) const MOST_CELLS: usize = 400_000_000;

/// How far down a missing column's name is looked for.
const ROWS_FOR_A_HEADER: usize = 20;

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
    /// Whether a column may hold stored numbers, which show no mark, beside numbers typed as text.
    pub mixes_numbers_with_text: bool,
    /// Whether it is one of several sheets, and the user chose none.
    pub has_other_sheets: bool,
    /// What the reader did that the user should know of.
    pub notes: Vec<String>,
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
            let mut hint = did_you_mean(name, self.columns.iter().map(|column| &column.name));
            let has_name = |&row: &usize| self.columns.iter().any(|it| it.cell(row) == name);
            let below = (0..self.rows().min(ROWS_FOR_A_HEADER)).find(has_name);
            if let Some(line) = below.filter(|_| !self.lineless).map(|row| self.lines[row]) {
                hint = format!("; if line {line} is the header, say --header-line {line}");
            } else if hint.is_empty() && self.has_other_sheets {
                hint = "; --sheet names another sheet".into();
            }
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
