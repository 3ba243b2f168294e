//! The terms of a running machine, and what is done with them: unifying, comparing and copying.
//!
//! There is no occurs check, so a term may be cyclic. Every walk therefore keeps its own stack and
//! pays steps as it goes, and so ends at the budget or at the memory bound.

mod cell;
mod convert;
mod copy;
mod heap;
mod inspect;

pub(crate) use cell::{Cell, Key, Tag};
pub(crate) use convert::Stored;
pub(crate) use copy::Saved;
pub(crate) use heap::{Heap, View};
