//! Learning from a SQLite database: rules about the rows of one table, which may ask after the rows
//! that they are linked to.
//!
//! The rules are learned, saved, printed and decided as those about a table. What is here supplies
//! their columns, and says what each of their tests means in the database.

mod apply;
mod explain;
mod load;
mod search;
mod sql;
mod theory;
mod words;

use inducta_table::{LetterCase, TextOptions};
pub(crate) use load::Linked;
pub(crate) use theory::DatabaseTheory;

/// How to read a column of classes: as it is stored.
fn as_stored(text: &TextOptions) -> TextOptions {
    let blanks = Some(text.blanks.clone().unwrap_or_default());
    TextOptions { blanks, case: Some(LetterCase::Match), ..text.clone() }
}
