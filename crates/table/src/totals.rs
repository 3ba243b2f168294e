//! The row of totals that a report puts below the others.

use itertools::Itertools;

use crate::numbers::parse_number;
use crate::{DecimalMark, RawColumn, RawTable};

/// Labels for totals, in a few languages. The sums are checked too.
const LABELS: &str = "total|totals|grand total|sum|summe|gesamt|gesamtergebnis|somme|total général|\
    suma|total general|totale|totaal|razem|итого|合计|合計";
/// How far a total may be from the sum of cells that were rounded for display.
const ROUNDING: f64 = 0.005;
/// Fewer numbers than this add up to the next too often by chance.
const FEWEST_TERMS: usize = 3;

/// Ends a table before its totals, with a note. Rows of at most one cell may follow those.
pub fn drop_totals(table: &mut RawTable) {
    const ROWS_BELOW: usize = 20;
    let filled = |row: usize| table.columns.iter().filter(|it| !it.cell(row).is_empty()).count();
    let last = (0..table.rows()).rev().take(ROWS_BELOW).find(|&row| filled(row) > 1);
    let Some(last) = last.filter(|&row| holds_totals(table, row)) else { return };
    table.notes.push(format!("the rows end before {}, which holds totals", table.place_of(last)));
    let end = (0..last).rfind(|&row| !table.row_is_empty(row)).map_or(0, |row| row + 1);
    table.keep_rows(&(0..end).collect_vec());
}

fn holds_totals(table: &RawTable, row: usize) -> bool {
    let mut filled = table.columns.iter().filter(|column| !column.cell(row).is_empty());
    let Some(labels) = filled.next() else { return false };
    let label = labels.cell(row);
    LABELS.split('|').contains(&label.to_lowercase().trim_end_matches(':'))
        && (0..row).all(|above| labels.cell(above) != label)
        && filled.any(|column| DecimalMark::NAMED.iter().any(|&(_, it)| sums_up(column, row, it)))
}

/// Whether the number in `row` is the sum of those above it.
fn sums_up(column: &RawColumn, row: usize, mark: DecimalMark) -> bool {
    let number = |row| parse_number(&column.cell(row), mark).filter(|&number| number != 0.0);
    number(row).is_some_and(|total| {
        let terms = (0..row).filter_map(number).collect_vec();
        terms.len() >= FEWEST_TERMS && (terms.iter().sum::<f64>() / total - 1.0).abs() <= ROUNDING
    })
}
