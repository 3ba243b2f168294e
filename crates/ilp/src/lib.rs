//! Saturation and the searches for relational theories.
//!
//! A [`Learner`] holds all that looks at no label, such as which examples a conjunction covers, so
//! that the folds of a cross-validation share it. Each call of [`Learner::learn`] sees only the
//! labels of its own training examples.

mod auto;
mod background;
mod bottom;
mod climb;
mod coverage;
mod covering;
mod effort;
mod examiner;
mod features;
mod fold;
mod hypothesis;
mod instances;
mod language;
mod learner;
mod options;
#[cfg(test)]
mod planted;
mod pool;
mod progolem;
mod reduce;
mod shared;
mod sketch;
mod stand_ins;
mod subset;
mod table;
mod threshold;
mod topdown;
mod uncovered;

pub use bottom::{MAX_CALLS, MAX_LITERALS};
pub use effort::ModeFault;
pub use examiner::Examiner;
pub use learner::{Learner, Rule, Theory};
pub use options::{Method, Options, settings_in_force};
pub use uncovered::Uncovered;
