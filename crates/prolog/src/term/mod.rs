//! Terms: ground ones are interned ids, and the others are trees over those.

pub mod atom;
mod order;
mod store;
mod tree;

pub(crate) use order::compare_atomic;
pub use store::{Functor, Ground, Terms, Value};
pub use tree::{Args, Term};
