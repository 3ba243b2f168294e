//! Description length, step by step, as a learner recorded it.
//!
//! These types are part of the model's format.

use serde::{Deserialize, Serialize};

use crate::text::counted;

/// The description length at each of some steps, from no rules to the finished theory.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Trace {
    /// What the steps are.
    pub of: Traced,
    /// The steps, in order.
    pub steps: Vec<Step>,
}

/// What the steps of a [`Trace`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Traced {
    /// The rules that the search ended with, added one at a time.
    FinalRules,
    /// States that the search passed through.
    Search,
    /// Only its start and its end.
    Ends,
}

/// One step of a [`Trace`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Step {
    /// What the theory was, such as "3 rules".
    pub label: String,
    /// The bits for the theory.
    pub theory: f64,
    /// The bits for what it gets wrong or leaves open.
    pub errors: f64,
}

impl Step {
    /// A theory of so many `rules`, after a `stage` of the work unless that is empty.
    pub(crate) fn new(rules: usize, stage: &str, bits: inducta_base::Bits) -> Self {
        let rules = if rules == 0 { "no rules".into() } else { counted(rules, "rule") };
        let label = if stage.is_empty() { rules } else { format!("{rules}, {stage}") };
        // An empty sum is a negative zero.
        Self { label, theory: bits.theory + 0.0, errors: bits.errors }
    }
}

impl Trace {
    /// From the description length with none of a theory's rules, with the first, and so on.
    pub(crate) fn of_final_rules(each: &[inducta_base::Bits]) -> Self {
        let steps = each.iter().enumerate().map(|(rules, &bits)| Step::new(rules, "", bits));
        Self { of: Traced::FinalRules, steps: steps.collect() }
    }

    /// For a search that goes from no rules to so many, with nothing between that could be priced.
    pub(crate) fn of_ends(rules: usize, bits: inducta_base::Bits) -> Self {
        let start = inducta_base::Bits { theory: 0.0, errors: bits.data, ..bits };
        Self { of: Traced::Ends, steps: vec![Step::new(0, "", start), Step::new(rules, "", bits)] }
    }
}
