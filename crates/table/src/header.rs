//! What holds of a header, be it in delimited text or in a spreadsheet.

use inducta_base::{InputError, Place};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::cells::trim_cell;
use crate::misreading::header_is_data;
use crate::{RawTable, TextOptions};

/// The most columns, well above real use: a line of a million cells is rarely a header.
const MOST_COLUMNS: usize = 200_000;

pub fn refuse_too_wide(header: &Place, columns: usize) -> Result<(), InputError> {
    if columns > MOST_COLUMNS {
        return Err(header.error(format!("{columns} columns pass the limit of {MOST_COLUMNS}")));
    }
    Ok(())
}

/// The name that a header's cell gives its column. The table notes the cell, if that differs.
pub fn column_name(table: &mut RawTable, cell: &str) -> String {
    let name = trim_cell(cell).split_whitespace().join(" ");
    if name != cell {
        table.respaced.push((name.clone(), cell.into()));
    }
    name
}

/// Refuses a header that is really a row, unless the user has named its line.
pub fn refuse_row_as_header(table: &RawTable, options: &TextOptions) -> Result<(), InputError> {
    if options.header_line.is_none() && header_is_data(table) {
        let cause = "this line looks like a row, not like the names of the columns: add a header, \
                     or say --header-line 0 for none, or give this line's number";
        return Err(table.header_error(cause.into()));
    }
    Ok(())
}

/// Drops columns with neither a name nor a value, names the other nameless ones by position, and
/// refuses a name that stands twice over different values.
pub fn name_columns(table: &mut RawTable) -> Result<(), InputError> {
    let rows = table.rows();
    let mut seen: FxHashMap<String, (usize, usize)> = FxHashMap::default();
    for (position, mut column) in (1..).zip(std::mem::take(&mut table.columns)) {
        if column.name.is_empty() {
            if (0..rows).all(|row| column.cell(row).is_empty()) {
                continue;
            }
            column.name = format!("column {position}");
        }
        let Some(&(kept, first)) = seen.get(&column.name) else {
            seen.insert(column.name.clone(), (table.columns.len(), position));
            table.columns.push(column);
            continue;
        };
        let twice = format!("columns {first} and {position} are both called `{}`", column.name);
        if (0..rows).any(|row| column.cell(row) != table.columns[kept].cell(row)) {
            return Err(table.header_error(format!("{twice}; rename one of them")));
        }
        table.notes.push(format!("{twice} and hold the same values; read them once"));
    }
    Ok(())
}
