//! Table readers, typed columns and tests on them.
//!
//! A file is first read into a [`RawTable`] of text. A [`Typer`] then gives each column a type: the
//! one that its cells suggest when learning, or the one that a model asks for when predicting.

mod categories;
mod column;
mod condition;
mod cut;
mod dates;
mod delimited;
mod items;
mod layout;
mod misreading;
mod numbers;
mod options;
mod raw;
mod screen;
mod typing;

pub use categories::{truth_of, truth_words};
pub use column::{BLANK, Categories, Column, Kind, Table, Values};
pub use condition::{Condition, Test};
pub use cut::readable_cut;
pub use dates::format_date;
pub use delimited::read_delimited;
pub use items::{ITEM_PRESENT, ItemLists};
pub use options::{DateOrder, DecimalMark, LetterCase, TextOptions};
pub use raw::{RawColumn, RawTable};
pub use screen::{restates, why_not_a_feature};
pub use typing::Typer;
