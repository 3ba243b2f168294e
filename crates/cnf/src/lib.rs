//! Mistle: CNF theories by minimum description length.
//!
//! A theory covers an example when the two are satisfiable together. [`learn`] finds a short theory
//! that rejects one class of partial interpretations and covers the other, and [`compress`] applies the
//! lossless operators to any formula.

mod coverage;
pub mod dimacs;
mod factor;
mod formulas;
mod learn;
mod length;
mod lists;
mod matrix;
mod polish;
mod sample;
mod sat;
mod theory;
mod truncate;

pub use factor::compress;
pub use formulas::learn_from_formulas;
pub use learn::{LearnError, Learned, Settings, Stage, Step, learn};
pub use length::description_length;
pub use lists::{Lists, Lit};
pub use theory::{Definition, Rejection, Rule, Theory, TheoryError};
