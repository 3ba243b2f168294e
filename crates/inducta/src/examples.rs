//! What learning and cross-validation need of labelled data, be it a table or a relational task.

use std::path::PathBuf;

use crate::evaluation::Confusion;
use crate::theory::{SavedTheory, Theory};
use crate::{Decision, Evaluation, Method, Options, Result, Trace};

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

    /// How `theory` does on all the examples, where that is quicker to count than to [`decide`](Self::decide).
    fn confusion(&self, _theory: &Self::Theory) -> Option<Confusion> {
        None
    }

    /// Checks the figures of a theory of all the examples, and says why it falls short. Not timed.
    fn review(&self, _theory: &mut Self::Theory, _options: &Options) -> Vec<String> {
        Vec::new()
    }

    /// The errors of a theory of all the examples by the search's own count, where deciding is slow.
    fn errors_seen(&self, _theory: &Self::Theory) -> Option<usize> {
        None
    }

    /// How `theory` does on the data's own test set, if it has one.
    fn test(&self, _theory: &Self::Theory, _options: &Options) -> Result<Option<Evaluation>> {
        Ok(None)
    }

    /// What only running the data's own code shows, such as the errors that it has raised.
    fn faults(&self, _options: &Options) -> Vec<String> {
        Vec::new()
    }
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
    /// The number of folds that the data asks for, if it has none of its own.
    pub usual_folds: Option<usize>,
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
    /// How the description came down to `bits`.
    pub trace: Trace,
    /// Coverage tests that ran out of budget.
    pub undecided: usize,
    /// What the user should know of the learning.
    pub warnings: Vec<String>,
}

impl<T> Fitted<T> {
    /// The same figures, for the theory in another form.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Fitted<U> {
        let Self { theory, method, bits, trace, undecided, warnings } = self;
        Fitted { theory: change(theory), method, bits, trace, undecided, warnings }
    }
}
