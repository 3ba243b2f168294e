//! The reader for item lists: a row a line, with the items that are known to be present.

use std::num::IntErrorKind;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use inducta_base::{InputError, Place, lines, read_text};
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::raw::MOST_CELLS;
use crate::{RawColumn, RawTable};

/// The one value of an item's column. An absent item is a blank.
pub const ITEM_PRESENT: &str = "present";

/// The rows of a `.dat` file.
#[derive(Clone, Debug, Default)]
pub struct ItemLists {
    /// Where they were read from.
    pub file: PathBuf,
    /// The distinct items, which are whole numbers, in order of first appearance.
    pub items: Vec<u64>,
    /// Each row's items as written, as indices into `items`. No row is empty.
    pub rows: Vec<Vec<u32>>,
    /// The line of each row.
    pub lines: Vec<u32>,
}

impl ItemLists {
    /// Reads a file. Items are parted by spaces, commas or semicolons; `#` and `%` start a comment.
    pub fn read(file: &Path) -> Result<Self, InputError> {
        let mut items = IndexSet::with_hasher(FxBuildHasher);
        let mut lists = Self { file: file.into(), ..Self::default() };
        let text = read_text(file)?;
        for (line, text) in (1..).zip(lines(&text)) {
            let content = text.split(['#', '%']).next().unwrap_or_default();
            let words = content.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
            let index = |word: &str| match word.parse::<u64>() {
                Ok(item) => Ok(items.insert_full(item).0 as u32),
                Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
                    Err(Place::line(file, line)
                        .error(format!("an item may be at most {}", u64::MAX)))
                }
                Err(_) => Err(Place::line(file, line).error(format!(
                    "`{word}` is not an item: a .dat file lists whole numbers, the class last"
                ))),
            };
            let row: Vec<u32> = words.filter(|word| !word.is_empty()).map(index).try_collect()?;
            if !row.is_empty() {
                lists.rows.push(row);
                lists.lines.push(line as u32);
            }
        }
        if lists.rows.is_empty() {
            return Err(Place::file(file).error("the file is empty"));
        }
        lists.items = items.into_iter().collect();
        Ok(lists)
    }

    /// The rows as a table: a column `item N` for each item, then `class`, which holds a row's last
    /// item if `is_class` accepts it.
    pub fn to_table(&self, is_class: impl Fn(&str) -> bool) -> Result<RawTable, InputError> {
        let (rows, items) = (self.rows.len(), self.items.len());
        if rows.saturating_mul(items) > MOST_CELLS {
            let cause =
                format!("{rows} rows by {items} items pass the limit of {MOST_CELLS} cells");
            return Err(Place::file(&self.file).error(cause));
        }
        let names: Vec<String> = self.items.iter().map(u64::to_string).collect();
        let mut columns: Vec<Option<RawColumn>> = vec![None; items];
        let mut class = RawColumn::new("class");
        for (row, list) in self.rows.iter().enumerate() {
            let label =
                list.last().map(|&last| &*names[last as usize]).filter(|name| is_class(name));
            class.push(label.unwrap_or_default());
            for &item in &list[..list.len() - usize::from(label.is_some())] {
                let absent = || RawColumn::blank(format!("item {}", names[item as usize]), rows);
                let column = columns[item as usize].get_or_insert_with(absent);
                column.codes[row] = column.code_of(ITEM_PRESENT);
            }
        }
        let in_order = self.items.iter().zip(columns).sorted_by_key(|(item, _)| **item);
        let columns = in_order.filter_map(|(_, column)| column).chain([class]).collect();
        Ok(RawTable {
            file: self.file.clone(),
            columns,
            lines: self.lines.clone(),
            ..RawTable::default()
        })
    }
}
