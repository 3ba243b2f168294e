//! Signs that a file which parses as CSV was not meant as it was parsed.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::{RawColumn, RawTable};

/// Whether every name is a number or a value of its own column, and they do not just count up.
pub fn header_is_data(table: &RawTable) -> bool {
    let named = || table.columns.iter().filter(|column| !column.name.is_empty());
    let is_value = |column: &RawColumn| {
        column.name.parse::<f64>().is_ok() || column.distinct().any(|text| text == column.name)
    };
    let numbers = named().map(|column| column.name.parse::<usize>().ok());
    let counts_up =
        numbers.tuple_windows().all(|(a, b)| a.is_some() && a == b.and_then(|b| b.checked_sub(1)));
    !counts_up && named().all(is_value)
}

/// The first row with a cell that is really several rows, between two stray quotes.
///
/// Such a cell splits into whole rows, and over a third of its pieces suit the columns that they would fall in.
/// A text that merely has line breaks and commas does not.
pub fn row_with_stray_quote(table: &RawTable) -> Option<usize> {
    let (width, separator) = (table.columns.len(), char::from(table.separator));
    let suspects =
        table.columns.iter().positions(|column| width > 1 && column.has_line_break()).collect_vec();
    let known = |column| RawColumn::distinct(column).collect::<FxHashSet<_>>();
    let values = suspects.first().map(|_| table.columns.iter().map(known).collect_vec())?;
    let holds_rows = |column: usize, cell: &str| {
        let (before, after) = (column, width - 1 - column);
        let pad = |count| separator.to_string().repeat(count);
        let whole = format!("{}{cell}{}", pad(before), pad(after));
        let rows = whole
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(|line| line.split(separator).collect_vec())
            .collect_vec();
        let pieces = rows.iter().flat_map(|row| row.iter().map(|piece| piece.trim()).enumerate());
        let others = pieces.filter(|&(place, piece)| place != column && !piece.is_empty());
        let suits = |(place, piece): (usize, &str)| {
            piece.parse::<f64>().is_ok() || values[place].contains(piece)
        };
        rows.iter().all(|row| row.len() == width)
            && others.map(|piece| if suits(piece) { 2 } else { -1 }).sum::<i64>() > 0
    };
    (0..table.rows()).find(|&row| {
        let cells = suspects.iter().map(|&column| (column, table.columns[column].cell(row)));
        cells.filter(|(_, cell)| cell.contains('\n')).any(|(column, cell)| holds_rows(column, cell))
    })
}
