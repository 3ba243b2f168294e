//! Terms: ground ones are interned ids, and the others are trees over those.

pub mod atom;
mod order;
mod store;
mod table;
mod tree;
mod value;

pub(crate) use order::compare_atomic;
pub use store::Terms;
pub use tree::{Args, Term};
pub use value::{Functor, Ground, Value};
