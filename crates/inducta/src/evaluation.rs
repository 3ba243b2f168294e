//! Decisions against the true classes.

use std::fmt;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use crate::text::{columns, counted, percent};
use crate::{Decision, Predictions};

/// With more classes than this, the confusion matrix prints as a list of its errors.
pub(crate) const WIDEST_MATRIX: usize = 12;

/// The number of examples of each true class that got each predicted class.
pub(crate) struct Confusion(Vec<Vec<usize>>);

impl Confusion {
    pub fn new(classes: usize, labels: &[u32], decisions: &[Decision]) -> Self {
        Self::of_classes(classes, labels, decisions.iter().map(|decision| decision.class))
    }

    pub fn of_classes(classes: usize, labels: &[u32], given: impl Iterator<Item = u32>) -> Self {
        let mut counts = vec![vec![0; classes]; classes];
        for (&label, class) in labels.iter().zip(given) {
            counts[label as usize][class as usize] += 1;
        }
        Self(counts)
    }

    /// The counts that are not zero, by the names of the `classes`.
    pub fn sparse(&self, classes: &[String]) -> IndexMap<String, IndexMap<String, usize>> {
        let named = |row: &Vec<usize>| {
            let cells = classes.iter().zip(row).filter(|(_, count)| **count > 0);
            cells.map(|(class, &count)| (class.clone(), count)).collect()
        };
        classes.iter().cloned().zip(self.0.iter().map(named)).collect()
    }

    /// The right decisions and all the examples of each class.
    fn by_class(&self) -> impl Iterator<Item = (f64, f64)> {
        self.0
            .iter()
            .enumerate()
            .map(|(class, row)| (row[class] as f64, row.iter().sum::<usize>() as f64))
    }

    pub fn accuracy(&self) -> f64 {
        let (right, all) =
            self.by_class().fold((0.0, 0.0), |sum, class| (sum.0 + class.0, sum.1 + class.1));
        right / all.max(1.0)
    }

    /// The mean recall of the classes that occur.
    pub fn balanced_accuracy(&self) -> f64 {
        let recalls = self
            .by_class()
            .filter(|&(_, all)| all > 0.0)
            .map(|(right, all)| right / all)
            .collect_vec();
        recalls.iter().sum::<f64>() / recalls.len().max(1) as f64
    }
}

/// How a model does on labelled data. Every example counts once, whatever its weight.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The number of examples.
    pub examples: usize,
    /// The fraction decided rightly.
    pub accuracy: f64,
    /// The mean recall of the classes that occur.
    pub balanced_accuracy: f64,
    /// For each true class, the number of its examples given each class.
    pub confusion: IndexMap<String, IndexMap<String, usize>>,
    /// The figures of each rule, the default rule last. A committee has none.
    pub per_rule: Vec<RuleFigures>,
    /// Examples on which a coverage test ran out of budget. They count as not covered.
    pub undecided: usize,
    /// What the user should know of the reading and the deciding.
    pub warnings: Vec<String>,
}

/// How one rule does on the examples that it decides.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RuleFigures {
    /// The rule.
    pub rule: String,
    /// The examples that it decides rightly.
    pub right: usize,
    /// The examples that it decides.
    pub covered: usize,
}

impl Evaluation {
    pub(crate) fn new(predictions: Predictions, rules: Option<Vec<String>>) -> Self {
        let Predictions { classes, decisions, labels, warnings, .. } = predictions;
        let confusion = Confusion::new(classes.len(), &labels, &decisions);
        let named = |row: &Vec<usize>| classes.iter().cloned().zip(row.iter().copied()).collect();
        Self {
            examples: labels.len(),
            accuracy: confusion.accuracy(),
            balanced_accuracy: confusion.balanced_accuracy(),
            confusion: classes.iter().cloned().zip(confusion.0.iter().map(named)).collect(),
            per_rule: rules.map_or_else(Vec::new, |rules| per_rule(rules, &labels, &decisions)),
            undecided: decisions.iter().filter(|decision| decision.undecided).count(),
            warnings,
        }
    }

    fn confusion_text(&self) -> String {
        if self.confusion.len() <= WIDEST_MATRIX {
            let header =
                ["true \\ predicted".to_owned()].into_iter().chain(self.confusion.keys().cloned());
            let line = |(class, row): (&String, &IndexMap<String, usize>)| {
                [class.clone()].into_iter().chain(row.values().map(usize::to_string)).collect()
            };
            return columns(
                "<>",
                &[header.collect()]
                    .into_iter()
                    .chain(self.confusion.iter().map(line))
                    .collect_vec(),
            );
        }
        let mut lines = vec![["true", "mistaken for", "examples"].map(String::from).to_vec()];
        for (class, row) in &self.confusion {
            let errors = row.iter().filter(|&(predicted, &count)| predicted != class && count > 0);
            lines.extend(errors.map(|(predicted, count)| {
                vec![class.clone(), predicted.clone(), count.to_string()]
            }));
        }
        columns("<<>", &lines)
    }
}

fn per_rule(rules: Vec<String>, labels: &[u32], decisions: &[Decision]) -> Vec<RuleFigures> {
    let default = rules.len();
    let texts = rules.into_iter().chain(["otherwise".into()]);
    let mut figures = texts.map(|rule| RuleFigures { rule, right: 0, covered: 0 }).collect_vec();
    for (&label, decision) in labels.iter().zip(decisions) {
        let rule = &mut figures[decision.rule.map_or(default, |rule| rule as usize)];
        rule.covered += 1;
        rule.right += usize::from(decision.class == label);
    }
    figures
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (accuracy, balanced) = (percent(self.accuracy), percent(self.balanced_accuracy));
        write!(
            f,
            "accuracy {accuracy}, balanced accuracy {balanced}, on {}",
            counted(self.examples, "example")
        )?;
        if self.undecided > 0 {
            write!(f, "; {} ran out of budget, and count as not covered", self.undecided)?;
        }
        write!(f, "\n\n{}", self.confusion_text())?;
        if self.per_rule.is_empty() {
            return Ok(());
        }
        let mut lines = vec![["rule", "right", "covered", ""].map(String::from).to_vec()];
        for (number, RuleFigures { rule, right, covered }) in (1..).zip(&self.per_rule) {
            let number =
                if number < self.per_rule.len() { number.to_string() } else { String::new() };
            lines.push(vec![number, right.to_string(), covered.to_string(), rule.clone()]);
        }
        write!(f, "\n{}", columns(">>><", &lines))
    }
}
