//! Signs that a file which parses as CSV was not meant as it was parsed.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{RawColumn, RawTable};

/// Whether the names are values: all of them numbers that do not just count up, or else over half
/// of them numbers or values of their own columns, with one of the latter.
pub fn header_is_data(table: &RawTable) -> bool {
    let named = || table.columns.iter().filter(|column| !column.name.is_empty());
    let (numbers, words): (Vec<_>, Vec<_>) =
        named().partition(|column| column.name.parse::<f64>().is_ok());
    if words.is_empty() {
        let whole = numbers.iter().map(|column| column.name.parse::<i64>().ok());
        return !whole
            .tuple_windows()
            .all(|(a, b)| a.is_some() && a == b.and_then(|b| b.checked_sub(1)));
    }
    let values =
        words.iter().filter(|column| column.distinct().any(|text| text == column.name)).count();
    values > 0 && (values + numbers.len()) * 2 > named().count()
}

/// Two spellings that read as one of `numbers` but may be different codes, such as 0042 and 42, or
/// 250.1 and 250.10. A spreadsheet's 1 and 1.0 are not.
pub fn codes_that_collide<'a>(
    spellings: &[(&'a str, usize)],
    numbers: &[f64],
) -> Option<[&'a str; 2]> {
    const COMPARED: usize = 4096;
    let read = || spellings.iter().map(|spelling| spelling.0).zip(numbers).take(COMPARED);
    let loses_digits = |text: &str, number: f64| match text.split_once('.') {
        Some(_) => text.ends_with('0') && number.fract() != 0.0,
        None => text.len() > 1 && text.starts_with('0') || text.len() > f64::DIGITS as usize,
    };
    let plain = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let suspects = read()
        .filter(|&(text, &number)| !number.is_nan() && plain(text) && loses_digits(text, number));
    let suspects: FxHashMap<u64, &str> =
        suspects.map(|(text, number)| (number.to_bits(), text)).collect();
    let twin = |(text, number): (&'a str, &f64)| Some([text, *suspects.get(&number.to_bits())?]);
    read().filter_map(twin).find(|[a, b]| a != b && plain(a))
}

/// The first row with a cell that is really several rows, between two stray quotes.
///
/// Such a cell splits into whole rows, and over a third of its pieces suit the columns that they would fall in.
/// A text that merely has line breaks and commas does not.
pub fn row_with_stray_quote(table: &RawTable) -> Option<usize> {
    let (width, separator) = (table.columns.len(), char::from(table.separator));
    let suspects =
        table.columns.iter().positions(|column| width > 1 && column.has_any(&['\n'])).collect_vec();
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
        let cells = suspects.iter().map(|&column| (column, untrimmed(&table.columns[column], row)));
        cells.filter(|(_, cell)| cell.contains('\n')).any(|(column, cell)| holds_rows(column, cell))
    })
}

/// A tab at either end of a cell may be a separator.
fn untrimmed(column: &RawColumn, row: usize) -> &str {
    column.untrimmed(column.codes[row])
}
