//! The relational half: Aleph, GILPS and Popper tasks in, theories in Prolog out.
//!
//! A theory is saved as the text of its clauses, and is read back against whichever background it
//! is applied to. Learning's figures, cross-validation and prediction all go through that text and
//! one evaluator, so what is scored is what is printed.

mod apply;
mod check;
mod decide;
mod explain;
mod guards;
mod invent;
mod invented;
mod learn;
mod learners;
mod load;
mod naming;
mod print;
mod programs;
mod review;
mod settings;
mod sheet;
mod theory;
mod whole;

pub(crate) use load::{Relations, is_stem, read_task};
pub(crate) use naming::variable_names;
pub(crate) use print::{full_stop, write_clause};
pub(crate) use theory::RelationTheory;

/// The names of the classes. An example's label is its index here.
const CLASSES: [&str; 2] = ["pos", "neg"];

fn label(positive: bool) -> u32 {
    u32::from(!positive)
}

fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
