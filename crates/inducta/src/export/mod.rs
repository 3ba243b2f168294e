//! What the exports of every kind of theory share.

pub(crate) mod html;
pub(crate) mod sheet;
pub(crate) mod sql;

pub use sql::{Dialect, SqlOptions};
