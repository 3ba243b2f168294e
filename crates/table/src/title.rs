//! Telling the header from the titles above it, be it in delimited text or in a spreadsheet.

use std::path::Path;

use inducta_base::{InputError, Place};
use itertools::Itertools;

use crate::typing::reads_somehow;
use crate::{Kind, TextOptions};

/// How many lines are looked at.
pub const SAMPLED_LINES: usize = 100;
/// How many of those may be titles that are as wide as a header.
const MOST_TITLES: usize = 10;
/// With fewer rows than this, a value may well occur only once.
const TELLING_ROWS: usize = 10;

/// A line that shows something.
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// Its filled cells, each after its column.
    pub cells: Vec<(usize, String)>,
}

impl Line {
    fn cell(&self, column: usize) -> Option<&str> {
        let at = self.cells.binary_search_by_key(&column, |cell| cell.0).ok()?;
        Some(&self.cells[at].1)
    }

    fn repeats(&self, other: &Self) -> bool {
        let words = |line: &Self| line.cells.iter().map(|cell| cell.1.to_lowercase()).collect_vec();
        self.cells.len() == other.cells.len() && words(self) == words(other)
    }
}

/// The number of the header's line among the first `lines` of `file`, or 1 if there are none.
pub fn header_line(lines: &[Line], file: &Path) -> Result<usize, InputError> {
    let lines = &lines[narrow_titles(lines)..];
    let Some(first) = lines.first() else { return Ok(1) };
    for (at, line) in lines.iter().enumerate().take(MOST_TITLES).skip(1) {
        let (above, below) = (&lines[..at], &lines[at + 1..]);
        let signs = if line.repeats(first) { 0 } else { signs_of_a_header(line, below) };
        let is_apart = |a: &Line, b: &Line| b.number > a.number + 1;
        let after_gap = is_apart(&above[at - 1], line) && signs > 0 && !is_apart(line, &below[0]);
        let is_alike = |other: &&Line| {
            other.cells.len() == line.cells.len() && !other.cells[0].1.starts_with('#')
        };
        match (above.iter().filter(is_alike).count(), after_gap) {
            (0 | 1, true) => return Ok(line.number),
            (0, false) if signs > 1 => return Ok(line.number),
            (1, false) if signs > 1 && at == 1 => {
                return Err(Place::line(file, line.number).error(format!(
                    "this line looks like a header, and so does line {}: remove one, or give the \
                     header's number with --header-line",
                    first.number
                )));
            }
            _ => {}
        }
    }
    Ok(first.number)
}

/// How many lines at the top fill at most half of the columns in use, and not the last of them.
fn narrow_titles(lines: &[Line]) -> usize {
    let Some(widest) = lines.iter().max_by_key(|line| line.cells.len()) else { return 0 };
    let last = |line: &Line| line.cells.last().map(|cell| cell.0);
    let is_narrow =
        |line: &&Line| line.cells.len() * 2 <= widest.cells.len() && last(line) < last(widest);
    lines.iter().take_while(is_narrow).count()
}

/// How many cells of `line` stand out from their columns: above nothing but numbers and dates, or above
/// values that repeat. None, unless each is a word of its own and all columns but one have such a word.
fn signs_of_a_header(line: &Line, below: &[Line]) -> usize {
    let is_value =
        |text: &str| [Kind::Number, Kind::Date].iter().any(|&it| reads_somehow(it, text));
    let names = || line.cells.iter().map(|(_, name)| name);
    let lacks_names = below.iter().any(|row| row.cells.len() > line.cells.len() + 1);
    if line.cells.len() < 2
        || lacks_names
        || names().any(|it| is_value(it))
        || !names().all_unique()
    {
        return 0;
    }
    let rows = below.iter().filter(|row| !row.repeats(line)).collect_vec();
    let (mut signs, usual) = (0, TextOptions::default());
    for (column, name) in &line.cells {
        let cells = rows.iter().filter_map(|row| row.cell(*column));
        let values = cells.filter(|text| !usual.is_no_number(text)).collect_vec();
        if values.contains(&&**name) || usual.is_no_number(name) {
            return 0;
        }
        let repeat =
            values.len() >= TELLING_ROWS && values.iter().unique().count() * 2 <= values.len();
        signs += usize::from(repeat || !values.is_empty() && values.iter().all(|it| is_value(it)));
    }
    signs
}
