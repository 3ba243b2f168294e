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
    /// The line breaks within its cells.
    pub breaks: usize,
    /// Its filled cells, each after its column.
    pub cells: Vec<(usize, String)>,
}

impl Line {
    fn cell(&self, column: usize) -> Option<&str> {
        let at = self.cells.binary_search_by_key(&column, |cell| cell.0).ok()?;
        Some(&self.cells[at].1)
    }

    fn last_column(&self) -> Option<usize> {
        self.cells.last().map(|cell| cell.0)
    }

    fn is_apart_from(&self, next: &Self) -> bool {
        next.number > self.number + self.breaks + 1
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
        let Some(signs) = Signs::of(line, below).filter(|_| !line.repeats(first)) else { continue };
        let after_gap = above[at - 1].is_apart_from(line) && !line.is_apart_from(&below[0]);
        // A header may leave one column with no name, as pandas does.
        let is_rival = |other: &&Line| {
            other.cells.len() + 1 >= line.cells.len()
                && other.last_column() == line.last_column()
                && !other.cells[0].1.starts_with('#')
        };
        let has_value = |rival: &Line| rival.cells.iter().any(|(_, text)| is_value(text));
        match (&above.iter().filter(is_rival).collect_vec()[..], after_gap) {
            ([], _) if after_gap || signs.over_values + signs.over_repeats > 1 => {
                return Ok(line.number);
            }
            ([rival], true) if signs.over_values > 0 || has_value(rival) => return Ok(line.number),
            ([rival], _) if after_gap || signs.over_values > 1 && at == 1 => {
                return Err(Place::line(file, line.number).error(format!(
                    "this line looks like a header, and so does line {}: remove one, or give the \
                     header's number with --header-line",
                    rival.number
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
    let is_narrow = |line: &&Line| {
        line.cells.len() * 2 <= widest.cells.len() && line.last_column() < widest.last_column()
    };
    lines.iter().take_while(is_narrow).count()
}

/// How many of a line's words stand out from their columns, as names do.
#[derive(Default)]
struct Signs {
    /// Those above nothing but numbers and dates.
    over_values: usize,
    /// Those above other words, which repeat.
    over_repeats: usize,
}

impl Signs {
    /// `None` unless some do, each is a word of its own, and the last column and all others but one have one.
    fn of(line: &Line, below: &[Line]) -> Option<Self> {
        let names = || line.cells.iter().map(|(_, name)| name);
        let lacks_names = |row: &Line| {
            row.cells.len() > line.cells.len() + 1 || row.last_column() > line.last_column()
        };
        let are_words = !names().any(|name| is_value(name)) && names().all_unique();
        if line.cells.len() < 2 || !are_words || below.iter().any(lacks_names) {
            return None;
        }
        let rows = below.iter().filter(|row| !row.repeats(line)).collect_vec();
        let (mut signs, usual) = (Self::default(), TextOptions::default());
        for (column, name) in &line.cells {
            let cells = rows.iter().filter_map(|row| row.cell(*column));
            let cells = cells.filter(|text| !usual.is_no_number(text)).collect_vec();
            if cells.contains(&&**name) || usual.is_no_number(name) {
                return None;
            } else if !cells.is_empty() && cells.iter().all(|text| is_value(text)) {
                signs.over_values += 1;
            } else if cells.len() >= TELLING_ROWS.max(2 * cells.iter().unique().count()) {
                signs.over_repeats += 1;
            }
        }
        (signs.over_values + signs.over_repeats > 0).then_some(signs)
    }
}

fn is_value(text: &str) -> bool {
    [Kind::Number, Kind::Date].into_iter().any(|kind| reads_somehow(kind, text))
}
