//! Tables through the public API: reading, learning, the saved model, and its use.

mod arff;
mod blanks;
mod exports;
mod learning;
mod models;
mod page;
mod queries;
mod random;
mod reading;
mod support;
mod units;
