//! Table readers, typed columns and tests on them.
//!
//! A file is first read into a [`RawTable`], of text unless the format has types. A [`Typer`] then gives each column a type: the
//! one that its cells suggest when learning, or the one that a model asks for when predicting.

mod arff;
mod categories;
mod cells;
mod column;
mod condition;
mod cut;
mod dates;
mod declared;
mod delimited;
mod header;
mod items;
mod misreading;
mod numbers;
mod options;
mod parquet;
mod raw;
mod screen;
mod single;
mod title;
mod totals;
mod typing;
mod units;
mod workbook;

pub use arff::read_arff;
pub use categories::{truth_of, truth_words};
pub use cells::RawColumn;
pub use column::{BLANK, Categories, Column, Kind, Values};
pub use condition::{Condition, Test};
pub use cut::readable_cut;
pub use dates::{CLEAR_DATES, MONTHS, is_time_of_day};
pub use declared::{Cell, ColumnBuilder};
pub use delimited::read_delimited;
pub use items::{ITEM_PRESENT, ItemLists};
pub use numbers::CURRENCIES;
pub use options::{DateOrder, DecimalMark, LetterCase, TextOptions};
pub use parquet::read_parquet;
pub use raw::RawTable;
pub use screen::{restates, why_not_a_feature};
pub use single::{as_printed, clear_of_singles};
pub use typing::Typer;
pub use units::{PERCENT, largest_fraction, same_currency};
pub use workbook::read_workbook;
