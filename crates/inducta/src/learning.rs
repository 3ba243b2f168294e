//! Learning one theory from all the examples, and its figures.

use std::fmt;

use cpu_time::ProcessTime;
use serde::Serialize;

use crate::data::class_counts;
use crate::evaluation::Confusion;
use crate::examples::{Examples, Fitted};
use crate::text::{counted, percent};
use crate::theory::Theory;
use crate::{Decision, Evaluation, Format, Model, Options, Result, Size, Training};

/// A model, and how learning it went. It prints as the theory, with the report below.
#[derive(Clone, Debug)]
pub struct Learned {
    /// The model.
    pub model: Model,
    /// Its figures.
    pub report: Report,
}

/// The figures of one run of a learner. It prints as one line.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The figures that the model keeps.
    #[serde(flatten)]
    pub training: Training,
    /// How long the theory is.
    #[serde(flatten)]
    pub size: Size,
    /// The fraction of the data's description length that the theory saves.
    pub compression: f64,
    /// The CPU time of all threads, from parsed input to finished theory.
    pub fit_cpu_seconds: f64,
    /// Relations: how the theory does on the examples of `test_pos` and `test_neg`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<Evaluation>,
    /// What the user should know of the learning.
    pub warnings: Vec<String>,
}

/// Fits a theory and times it, adding a warning if the work was cut short.
pub(crate) fn timed_fit<E: Examples>(
    examples: &E,
    training: &[usize],
    options: &Options,
) -> Result<(Fitted<E::Theory>, f64)> {
    let start = ProcessTime::now();
    let mut fitted = examples.fit(training, options)?;
    let seconds = start.elapsed().as_secs_f64();
    if options.control.has_stopped() {
        fitted
            .warnings
            .push("learning was stopped early, with the best theory found by then".into());
    }
    Ok((fitted, seconds))
}

/// Whether the time limit has left some of `decisions` unmade.
pub(crate) fn ran_out_of_time(decisions: &[Decision], finishing: &Options) -> bool {
    finishing.control.should_stop() && decisions.iter().any(|decision| decision.undecided)
}

pub(crate) fn learn<E: Examples>(examples: &E, options: &Options) -> Result<Learned> {
    let outline = examples.outline();
    let all: Vec<usize> = (0..outline.labels.len()).collect();
    let (mut fitted, fit_cpu_seconds) = timed_fit(examples, &all, options)?;
    let mut shortfalls = examples.review(&mut fitted.theory, options);
    let finishing = options.for_finishing();
    let (confusion, unfinished) = match examples.confusion(&fitted.theory) {
        Some(confusion) => (confusion, false),
        None => {
            let decisions = examples.decide(&fitted.theory, &all, &finishing)?;
            let confusion = Confusion::new(outline.classes.len(), &outline.labels, &decisions);
            (confusion, ran_out_of_time(&decisions, &finishing))
        }
    };
    let (mut train_accuracy, mut confusion) =
        (confusion.accuracy(), Some(confusion.sparse(&outline.classes)));
    if let Some(errors) = examples.errors_seen(&fitted.theory)
        && unfinished
    {
        (train_accuracy, confusion) = (1.0 - errors as f64 / all.len() as f64, None);
        shortfalls.push(
            "no time was left to score the theory afresh, so the figures are the search's own"
                .into(),
        );
    }
    let training = Training {
        method: fitted.method.name().into(),
        classes: class_counts(outline),
        train_accuracy,
        bits: fitted.bits.into(),
        undecided: fitted.undecided,
        confusion,
        trace: Some(fitted.trace),
    };
    let report = Report {
        training: training.clone(),
        size: fitted.theory.size(),
        compression: fitted.bits.compression(),
        fit_cpu_seconds,
        test: examples.test(&fitted.theory, &finishing)?,
        warnings: [fitted.warnings, shortfalls, examples.faults(options)].concat(),
    };
    Ok(Learned { model: Model::new(training, fitted.theory.into()), report })
}

impl fmt::Display for Learned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let theory = self.model.theory();
        writeln!(f, "{}", theory.show(Format::Text).map_err(|_| fmt::Error)?)?;
        self.report
            .to_string()
            .lines()
            .try_for_each(|line| writeln!(f, "{}{line}", theory.comment_mark()))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { training, size, .. } = self;
        let examples: usize = training.classes.values().sum();
        let errors = ((1.0 - training.train_accuracy) * examples as f64).round() as usize;
        write!(f, "{}, {}", counted(size.rules, "rule"), counted(size.conditions, "condition"))?;
        if size.invented > 0 {
            write!(f, ", {}", counted(size.invented, "invented predicate"))?;
        }
        // Alternatives are as much to read as rules are.
        let definitions = size.literals - size.conditions - size.rules;
        if definitions > size.invented {
            write!(f, " in {definitions} clauses")?;
        }
        write!(f, "; {} on {}", counted(errors, "error"), counted(examples, "training example"))?;
        write!(
            f,
            " ({} right); compression {}",
            percent(training.train_accuracy),
            percent(self.compression)
        )?;
        if training.undecided > 0 {
            write!(f, "; {} ran out of budget", counted(training.undecided, "coverage test"))?;
        }
        if let Some(test) = &self.test {
            let (accuracy, examples) =
                (percent(test.accuracy), counted(test.examples, "test example"));
            write!(f, "\n{accuracy} right on {examples}")?;
        }
        Ok(())
    }
}
