//! What a report puts below its rows: their totals, and remarks such as a source.

use crate::numbers::parse_number;
use crate::{DecimalMark, RawColumn, RawTable};

/// How a label for totals starts, in a few languages. The sums are checked too.
const TOTALS: [&str; 8] = ["tota", "sum", "som", "gesamt", "razem", "итого", "合计", "合計"];
/// How far a total may be from the sum of cells that were rounded for display.
const ROUNDING: f64 = 0.005;

/// Drops the footer of a table, with a note.
pub fn drop_footer(table: &mut RawTable) {
    if table.columns.len() < 2 {
        return;
    }
    let is_spare = |&row: &usize| table.row_is_empty(row) || is_remark(table, row);
    let Some(last) = (0..table.rows()).rfind(|row| !is_spare(row)) else { return };
    let mut below = (last + 1..table.rows()).filter(|&row| !table.row_is_empty(row));
    let (start, what) = match below.find(|&row| stands_apart(table, row)) {
        _ if holds_totals(table, last) => (last, "totals"),
        Some(row) => (row, "a remark"),
        None => return,
    };
    table.notes.push(format!("the rows end before {}, which holds {what}", table.place_of(start)));
    let end = (0..start).rfind(|&row| !table.row_is_empty(row)).map_or(0, |row| row + 1);
    table.keep_rows(&Vec::from_iter(0..end));
}

/// Whether a row has nothing but several words in its first cell.
fn is_remark(table: &RawTable, row: usize) -> bool {
    table.columns[0].cell(row).contains(' ')
        && table.columns[1..].iter().all(|column| column.cell(row).is_empty())
}

/// Whether a remark has an empty line above it, or a mark that no value starts with.
fn stands_apart(table: &RawTable, row: usize) -> bool {
    let breaks = table.columns.iter().map(|column| column.cell(row - 1).matches('\n').count());
    table.row_is_empty(row - 1)
        || (table.lines[row] - table.lines[row - 1]) as usize > 1 + breaks.sum::<usize>()
        || table.columns[0].cell(row).starts_with(['(', '#', '*'])
}

fn holds_totals(table: &RawTable, row: usize) -> bool {
    let mut filled = table.columns.iter().filter(|column| !column.cell(row).is_empty());
    let Some(labels) = filled.next().filter(|_| row >= 2) else { return false };
    let label = labels.cell(row);
    let is_total = |word: &str| TOTALS.iter().any(|start| word.to_lowercase().starts_with(start));
    label.split(' ').any(is_total)
        && (0..row).all(|above| labels.cell(above) != label)
        && filled.any(|column| DecimalMark::NAMED.iter().any(|&(_, it)| sums_up(column, row, it)))
}

/// Whether the number in `row` is the sum of at least two above it.
fn sums_up(column: &RawColumn, row: usize, mark: DecimalMark) -> bool {
    let number = |row| parse_number(&column.cell(row), mark).filter(|&number| number != 0.0);
    number(row).is_some_and(|total| {
        let above = (0..row).filter_map(number);
        above.clone().nth(1).is_some() && (above.sum::<f64>() / total - 1.0).abs() <= ROUNDING
    })
}
