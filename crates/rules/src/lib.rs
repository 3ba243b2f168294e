//! The default learner for tables: a short, ordered list of rules.
//!
//! A local search minimises the errors plus a price for each condition, and the description length
//! of the labels then decides which rules are more than chance. The layers, from the top:
//!
//! - `learn` and `member` run the steps;
//! - `tune`, `prune`, `finish`, `code` and `invent` work on drafts and the whole table (`data`);
//! - `search`, `edit`, `grow`, `limits` and `price` work on a `list` over a `matrix` of bits;
//! - `draw` and `sample` choose the matrix's rows, and `menu` and `cuts` its literals.

mod code;
mod cuts;
mod data;
mod draw;
mod edit;
mod finish;
mod grow;
mod haste;
mod invent;
mod learn;
mod limits;
mod list;
mod literal;
mod matrix;
mod member;
mod menu;
mod price;
mod prune;
mod sample;
mod search;
mod theory;
mod tune;

use std::ops::Range;

use inducta_table::Column;
pub use learn::learn;
use rayon::prelude::*;
pub use theory::{Outcome, Rule, RuleList, Theory, WhyEmpty};

/// Values of [`Settings::detail`] that span the trade between size and accuracy, shortest first.
pub const DETAILS: [f64; 7] = [0.1, 0.2, 0.35, 0.6, 1.0, 2.0, 4.0];

/// Fewer rows than this cannot tell a rule from luck. They get a list that fits them exactly, if
/// one is found, with no test against chance.
pub const FEWEST_ROWS_TO_TEST: usize = 20;

/// Labelled rows to learn from.
#[derive(Clone, Copy, Debug)]
pub struct Examples<'a> {
    /// The columns that rules may test. A condition names one by its index here.
    pub columns: &'a [&'a Column],
    /// For each column that was itself chosen, as a summary of other rows is, the bits that it takes
    /// to state. Each test of it pays them. Empty if there are no such columns.
    pub column_bits: &'a [f64],
    /// Each row's class, below `classes`.
    pub labels: &'a [u32],
    /// The number of classes.
    pub classes: usize,
    /// How much each row matters: finite and not negative. Only their ratios count.
    pub weights: Option<&'a [f64]>,
}

/// What the user may choose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Decides every random choice.
    pub seed: u64,
    /// The number of lists that vote.
    pub committee: usize,
    /// The most rules, over all lists.
    pub max_rules: Option<usize>,
    /// The most conditions, over all lists and definitions.
    pub max_conditions: Option<usize>,
    /// Divides the price of a condition, so that more gives a longer theory. Above zero.
    pub detail: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: 0, committee: 1, max_rules: None, max_conditions: None, detail: 1.0 }
    }
}

/// The result of `job` for each index, in order: on all threads, if the jobs read enough `cells`
/// between them to pay for waking those.
fn spread<T: Send>(
    indices: Range<usize>,
    cells: usize,
    job: impl Fn(usize) -> T + Send + Sync,
) -> Vec<T> {
    const WORTH_THREADS: usize = 1 << 19;
    if cells < WORTH_THREADS || indices.len() < 2 {
        indices.map(job).collect()
    } else {
        indices.into_par_iter().map(job).collect()
    }
}
