//! The crate through its public API, against the paper and against enumeration.

mod coverage;
mod dimacs;
mod formulas;
mod learning;
mod lossless;
mod paper;
mod support;
