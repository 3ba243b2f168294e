//! The default learner for tables: a short, ordered list of rules.

mod code;
mod data;
mod finish;
mod forest;
mod grow;
mod imagine;
mod invent;
mod learn;
mod list;
mod literal;
mod matrix;
mod menu;
mod sample;
mod search;
mod theory;
mod tune;

use inducta_table::Column;
pub use learn::learn;
pub use theory::{Outcome, Rule, RuleList, Theory, WhyEmpty};

/// Values of [`Settings::detail`] that span the trade between size and accuracy, shortest first.
pub const DETAILS: [f64; 7] = [0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0];

/// Labelled rows to learn from.
#[derive(Clone, Copy, Debug)]
pub struct Examples<'a> {
    /// The columns that rules may test. A condition names one by its index here.
    pub columns: &'a [&'a Column],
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

/// The index of the first of the largest `values`, or 0 if there are none.
fn first_largest<T: PartialOrd>(values: impl Iterator<Item = T>) -> usize {
    let best = values.enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.map_or(0, |(index, _)| index)
}

macro_rules! knob {
    ($name:literal, $default:expr) => {{
        static VALUE: std::sync::LazyLock<f32> = std::sync::LazyLock::new(|| {
            std::env::var($name).map_or($default, |it| it.parse().unwrap())
        });
        *VALUE
    }};
}
pub(crate) use knob;
