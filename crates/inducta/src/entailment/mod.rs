//! Entailment on its own: which of these clauses cover which of those examples?

mod cover;
mod read;
mod subsume;
#[cfg(test)]
mod tests;

use std::fmt;

pub use cover::cover;
use cpu_time::ProcessTime;
use serde::Serialize;
pub use subsume::{Subsumption, subsume, subsumes};

use crate::text::counted;
use crate::{Control, Verdict};

/// The verdict on every pair of a clause and an example. It prints as its lines.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answers {
    /// A line for each clause, with `1`, `0` or `?` for each example, both in the order written.
    pub answers: Vec<String>,
    /// The number of `?`.
    pub undecided: usize,
    /// The CPU time of all threads for everything after parsing.
    pub match_cpu_seconds: f64,
    /// What the user should know of the reading and the matching.
    pub warnings: Vec<String>,
}

impl Answers {
    /// Times `decide`, which gives a row for each clause.
    fn timed(
        mut warnings: Vec<String>,
        control: &Control,
        decide: impl FnOnce() -> Vec<Vec<Verdict>>,
    ) -> Self {
        let start = ProcessTime::now();
        let table = decide();
        let undecided = table.iter().flatten().filter(|&&v| v == Verdict::Undecided).count();
        let answers = table.iter().map(|row| row.iter().map(|v| v.symbol()).collect()).collect();
        let match_cpu_seconds = start.elapsed().as_secs_f64();
        if undecided > 0 {
            let cause = if control.has_stopped() {
                "the run was stopped"
            } else {
                "the budget ran out; raise --budget, or try another --engine"
            };
            warnings.push(format!("{} left undecided (?): {cause}", counted(undecided, "pair")));
        }
        Self { answers, undecided, match_cpu_seconds, warnings }
    }
}

impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.answers.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}
