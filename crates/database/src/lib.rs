//! SQLite databases as linked tables, and conditions on the rows that a row is linked to.
//!
//! Learning is in three steps, of which only the first two are here:
//!
//! - [`survey`] reads a file into a [`Database`] that lacks the class column, so that no path can
//!   lead back to a label.
//! - An [`Atlas`] of the paths from the target table proposes [`Measure`]s, each a number or a
//!   category for every target row: the obvious summaries, and what the relational search finds.
//! - The rule learner for tables chooses among the measures. A test of a measure is then restated
//!   as a [`Condition`], which says no more than SQL's `EXISTS` and `COUNT` can.

mod atlas;
mod cells;
mod condition;
mod database;
mod guess;
mod join;
mod measure;
mod mine;
mod needs;
mod request;
mod schema;
mod screen;
mod sqlite;
mod summaries;
mod survey;
mod typing;

pub use atlas::Atlas;
pub use condition::{Check, Condition, Field, Keys, Related, Step};
pub use database::{Database, Evaluated, Table};
pub use measure::Measure;
pub use needs::{Needs, Opened, open_for};
pub use request::Request;
pub use schema::Link;
pub use sqlite::{Origin, is_database};
pub use survey::{Survey, survey};
pub use typing::{Stored, Type};
