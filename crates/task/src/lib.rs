//! Aleph, GILPS and Popper files, read into one [`Task`].
//!
//! A task is a background program, the predicates to learn with the literals that their clauses may
//! use, labelled examples, and limits on the search. Two things hold for every task:
//!
//! - Examples are kept apart from the program, so no clause can look a label up.
//! - Whatever a file says that has no effect is named in [`Task::warnings`].

mod audit;
mod bias;
mod cases;
mod directives;
mod examples;
mod folds;
mod hooks;
mod memory;
mod mode;
mod obstacles;
mod paths;
mod popper;
mod reach;
mod read;
mod settings;
mod task;

pub use cases::Case;
pub use memory::{Constant, Given, Relation};
pub use mode::{Mode, Pattern, Role, TypeId};
pub use paths::{beside, has_extension};
pub use popper::{PopperBias, popper_folder};
pub use read::ReadOptions;
pub use settings::{Construction, Score, Settings, TOLERANCE, UNLIMITED};
pub use task::{Dialect, Example, Target, Task, Warning};
