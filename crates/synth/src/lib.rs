//! The search for the smallest program that fits a task's examples.
//!
//! A program's size is its number of literals, heads included. Three searches offer programs: one
//! for clauses that stand alone, one for recursive programs, and one that repeats both with a helper
//! predicate. The answer is the smallest that fits exactly, unless the examples look noisy; then it
//! is the one with the fewest literals plus errors.

mod body;
mod calls;
mod demands;
mod flat;
mod helpers;
mod language;
mod learn;
mod recursion;
mod sample;
mod standings;
mod table;
mod whole;

pub use learn::{Options, Synthesis, learn};
pub use standings::Rule;
pub use whole::{Answer, Interpreter};
