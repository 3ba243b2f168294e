//! The learner through its public API, on generated tables whose answer is known.

mod concepts;
mod invariants;
mod support;
