//! Cross-validation. A learner is given the numbers of its training examples and no others.
//!
//! Folds run one after another, each on all the threads, so that each has a CPU time of its own.

use std::fmt;

use inducta_base::{Place, bits, seeded};
use itertools::Itertools;
use rand::seq::SliceRandom;
use serde::Serialize;

use crate::evaluation::Confusion;
use crate::examples::{Examples, Outline, TestFold};
use crate::learning::{ran_out_of_time, timed_fit};
use crate::pace::Pace;
use crate::text::{columns, percent};
use crate::theory::Theory;
use crate::{Error, Options, Result};

const USUAL_FOLDS: usize = 10;

/// Which folds to run.
#[derive(Clone, Debug, Default)]
pub struct Folds {
    /// This many stratified folds. By default the data's own folds, or else 10.
    pub count: Option<usize>,
    /// Run only the fold of this name. Stratified folds are numbered from 1.
    pub only: Option<String>,
}

/// The outcome of cross-validation.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CrossValidation {
    /// The means over the folds.
    #[serde(flatten)]
    pub mean: FoldFigures,
    /// Each fold that ran.
    pub folds: Vec<Fold>,
    /// Coverage tests that ran out of budget, in all folds together.
    pub undecided: usize,
    /// What the user should know of the learning.
    pub warnings: Vec<String>,
}

/// The outcome of one fold.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fold {
    /// Its name.
    pub fold: String,
    /// The number of examples that it tests on.
    pub test_examples: usize,
    /// Its figures.
    #[serde(flatten)]
    pub figures: FoldFigures,
}

/// How a theory did on examples that it was not learned from, and what it cost.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct FoldFigures {
    /// The fraction of test examples decided rightly.
    pub accuracy: f64,
    /// The mean recall of the classes among the test examples.
    pub balanced_accuracy: f64,
    /// The rules, less the default rule.
    pub rules: f64,
    /// Every test or body literal.
    pub conditions: f64,
    /// The CPU time of all threads to learn the theory.
    pub fit_cpu_seconds: f64,
}

pub(crate) fn run<E: Examples>(
    examples: &E,
    plan: &Folds,
    options: &Options,
) -> Result<CrossValidation> {
    let outline = examples.outline();
    let tests = choose_folds(outline, plan, options.seed)?;
    let (mut folds, mut warnings, mut undecided) = (Vec::new(), Vec::new(), 0);
    let (finishing, mut pace) = (options.for_finishing(), Pace::new(options, tests.len()));
    for (done, test) in tests.iter().enumerate() {
        options.control.report("folds", done, tests.len());
        let Some(own) = pace.next() else { break };
        let tested = bits::from_members(outline.labels.len(), test.examples.iter().copied());
        let training = tested.zeroes().collect_vec();
        let (fitted, fit_cpu_seconds) = timed_fit(examples, &training, &own)?;
        let decisions = examples.decide(&fitted.theory, &test.examples, &finishing)?;
        if ran_out_of_time(&decisions, &finishing) {
            if done > 0 {
                break;
            }
            warnings.push("no time was left to decide all the test examples".into());
        }
        let labels = test.examples.iter().map(|&example| outline.labels[example]).collect_vec();
        let confusion = Confusion::new(outline.classes.len(), &labels, &decisions);
        let size = fitted.theory.size();
        let figures = FoldFigures {
            accuracy: confusion.accuracy(),
            balanced_accuracy: confusion.balanced_accuracy(),
            rules: size.rules as f64,
            conditions: size.conditions as f64,
            fit_cpu_seconds,
        };
        folds.push(Fold { fold: test.name.clone(), test_examples: labels.len(), figures });
        undecided +=
            fitted.undecided + decisions.iter().filter(|decision| decision.undecided).count();
        warnings.extend(fitted.warnings);
    }
    options.control.report("folds", tests.len(), tests.len());
    if folds.len() < tests.len() {
        warnings.push(format!("stopped after {} of {} folds", folds.len(), tests.len()));
    }
    let warnings = warnings.into_iter().unique().chain(examples.faults(options)).collect();
    Ok(CrossValidation { mean: mean(&folds), folds, undecided, warnings })
}

fn mean(folds: &[Fold]) -> FoldFigures {
    let mean = |figure: fn(&FoldFigures) -> f64| {
        folds.iter().map(|fold| figure(&fold.figures)).sum::<f64>() / folds.len() as f64
    };
    FoldFigures {
        accuracy: mean(|fold| fold.accuracy),
        balanced_accuracy: mean(|fold| fold.balanced_accuracy),
        rules: mean(|fold| fold.rules),
        conditions: mean(|fold| fold.conditions),
        fit_cpu_seconds: mean(|fold| fold.fit_cpu_seconds),
    }
}

fn choose_folds(outline: &Outline, plan: &Folds, seed: u64) -> Result<Vec<TestFold>> {
    let examples = outline.labels.len();
    let refuse = |cause: String| Error::from(Place::file(&outline.files[0]).error(cause));
    let mut folds = if plan.count.is_none() && !outline.folds.is_empty() {
        outline.folds.clone()
    } else {
        let count = plan.count.unwrap_or(outline.usual_folds.unwrap_or(USUAL_FOLDS).min(examples));
        if !(2..=examples).contains(&count) {
            return Err(refuse(format!(
                "cannot make {count} folds: it takes at least 2, and there are {examples} examples"
            )));
        }
        stratified(&outline.labels, count, seed)
    };
    if let Some(fold) = folds.iter().find(|fold| fold.examples.len() == examples) {
        return Err(refuse(format!(
            "fold {} holds every example, which leaves none to learn from",
            fold.name
        )));
    }
    if let Some(only) = &plan.only {
        let names = folds.iter().map(|fold| &fold.name).join(", ");
        folds.retain(|fold| fold.name == *only);
        if folds.is_empty() {
            return Err(refuse(format!("there is no fold `{only}`; the folds are {names}")));
        }
    }
    Ok(folds)
}

/// Deals the shuffled examples of each class in turn round the folds.
fn stratified(labels: &[u32], count: usize, seed: u64) -> Vec<TestFold> {
    let mut order = (0..labels.len()).collect_vec();
    order.shuffle(&mut seeded(seed, u64::MAX));
    order.sort_by_key(|&example| labels[example]);
    let fold = |index: usize| TestFold {
        name: (index + 1).to_string(),
        examples: order.iter().copied().skip(index).step_by(count).sorted_unstable().collect(),
    };
    (0..count).map(fold).collect()
}

impl FoldFigures {
    /// The headings over [`cells`](Self::cells).
    pub(crate) fn headings(name: &str) -> Vec<String> {
        [name, "accuracy", "balanced", "rules", "conditions", "CPU seconds"]
            .map(String::from)
            .to_vec()
    }

    /// One line of a table: `name`, then the figures.
    pub(crate) fn cells(&self, name: &str) -> Vec<String> {
        vec![
            name.into(),
            percent(self.accuracy),
            percent(self.balanced_accuracy),
            format!("{:.1}", self.rules),
            format!("{:.1}", self.conditions),
            format!("{:.3}", self.fit_cpu_seconds),
        ]
    }
}

impl fmt::Display for CrossValidation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![FoldFigures::headings("fold")];
        lines.extend(self.folds.iter().map(|fold| fold.figures.cells(&fold.fold)));
        lines.push(self.mean.cells("mean"));
        f.write_str(&columns("<>", &lines))?;
        if self.undecided > 0 {
            writeln!(f, "{} coverage tests ran out of budget", self.undecided)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stratified_folds_part_the_examples_and_share_each_class_evenly() {
        let labels = (0..103).map(|example| u32::from(example % 5 == 0)).collect_vec();
        let folds = stratified(&labels, 10, 7);
        let all = folds.iter().flat_map(|fold| fold.examples.clone()).sorted().collect_vec();
        assert_eq!(all, (0..103).collect_vec());
        for fold in folds {
            let rare = fold.examples.iter().filter(|&&example| labels[example] == 1).count();
            assert!((2..=3).contains(&rare) && (10..=11).contains(&fold.examples.len()));
        }
    }
}
