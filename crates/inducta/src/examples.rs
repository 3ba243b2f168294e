//! What learning and cross-validation need of labelled data, be it a table or a relational task.

use std::path::PathBuf;

use crate::theory::{SavedTheory, Theory};
use crate::{Decision, Method, Options, Result};

/// Labelled examples, and the learners for them.
pub(crate) trait Examples: Sync {
    type Theory: Theory + Into<SavedTheory>;

    fn outline(&self) -> &Outline;

    /// Learns from the examples numbered in `training`, which ascends, and sees no other's label.
    fn fit(&self, training: &[usize], options: &Options) -> Result<Fitted<Self::Theory>>;

    /// What `theory` says of each example numbered in `examples`.
    fn decide(
        &self,
        theory: &Self::Theory,
        examples: &[usize],
        options: &Options,
    ) -> Result<Vec<Decision>>;
}

/// What every kind of labelled data has.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    /// The file that the user named, then any that it brought in.
    pub files: Vec<PathBuf>,
    /// The names of the classes.
    pub classes: Vec<String>,
    /// Each example's class.
    pub labels: Vec<u32>,
    /// The data's own folds, if it has any.
    pub folds: Vec<TestFold>,
    /// What was read, for `check` to print.
    pub description: String,
    /// What the user should know of the reading.
    pub warnings: Vec<String>,
}

/// The examples to test on. All the others are for training.
#[derive(Clone, Debug)]
pub(crate) struct TestFold {
    /// What `--only-fold` calls it.
    pub name: String,
    /// The examples' numbers, ascending.
    pub examples: Vec<usize>,
}

/// A theory, fresh from a learner.
pub(crate) struct Fitted<T> {
    pub theory: T,
    /// The learner that ran.
    pub method: Method,
    pub bits: inducta_base::Bits,
    /// Coverage tests that ran out of budget.
    pub undecided: usize,
    /// What the user should know of the learning.
    pub warnings: Vec<String>,
}
