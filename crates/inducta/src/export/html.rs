//! A model as one page, with no script and nothing to fetch.
//!
//! Every style is under the class `inducta`, and colours are mixed with whatever lies behind, so the
//! same fragment suits a notebook of any theme. Bars are plain boxes with their figures beside them,
//! which stay legible on a phone where a scaled drawing would not.

use std::hash::BuildHasher;

use askama::Template;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::sheet::{Clause, Notation, RuleList, Sheet};
use crate::evaluation::WIDEST_MATRIX;
use crate::text::{counted, one_line, percent};
use crate::{Model, Size, Step, Trace, Traced, Training};

/// A longer trace is thinned to this many steps.
const MOST_STEPS: usize = 16;
/// A list of mistakes, and of a predicate's uses, is cut to this many.
const MOST_LISTED: usize = 30;

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    report: Report<'a>,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Report<'a> {
    sheet: Sheet,
    training: &'a Training,
    size: Size,
    /// Starts every `id`, so that the links of two models in one notebook do not cross.
    prefix: String,
    /// Where each invented predicate is used.
    uses: Vec<Vec<Link>>,
}

#[derive(Clone, PartialEq)]
struct Link {
    id: String,
    text: String,
}

/// A cell of the confusion matrix.
struct Tally<'a> {
    actual: &'a str,
    predicted: &'a str,
    count: usize,
    /// Of the true class's examples.
    share: f64,
}

pub(crate) fn page(model: &Model) -> String {
    Page { report: Report::new(model) }.to_string() + "\n"
}

pub(crate) fn fragment(model: &Model) -> String {
    Report::new(model).to_string() + "\n"
}

impl<'a> Report<'a> {
    fn new(model: &'a Model) -> Self {
        let mut report = Self {
            sheet: model.theory().sheet(),
            training: model.training(),
            size: model.size(),
            prefix: format!("inducta-{:08x}", FxBuildHasher.hash_one(model.to_json()) as u32),
            uses: Vec::new(),
        };
        report.uses = report.find_uses();
        report
    }

    fn find_uses(&self) -> Vec<Vec<Link>> {
        let mut uses = vec![Vec::new(); self.sheet.invented.len()];
        let mut note = |clause: &Clause, link: Link| {
            for called in clause.body.iter().filter_map(|part| part.calls) {
                if uses[called].last() != Some(&link) {
                    uses[called].push(link.clone());
                }
            }
        };
        for (index, list) in self.sheet.lists.iter().enumerate() {
            for (entry, number) in list.entries.iter().filter_map(|it| Some((it, it.number?))) {
                let within = self.sheet.lists.len() > 1;
                let within = if within { format!(" of list {}", index + 1) } else { String::new() };
                let text = format!("rule {number}{within}");
                note(&entry.clause, Link { id: self.rule_id(index, number), text });
            }
        }
        for (index, predicate) in self.sheet.invented.iter().enumerate() {
            for clause in &predicate.clauses {
                note(clause, Link { id: self.invented_id(index), text: predicate.name.clone() });
            }
        }
        uses
    }

    fn rule_id(&self, list: usize, number: usize) -> String {
        format!("{}-list-{}-rule-{number}", self.prefix, list + 1)
    }

    fn invented_id(&self, index: usize) -> String {
        format!("{}-invented-{}", self.prefix, index + 1)
    }

    fn examples(&self) -> usize {
        self.training.classes.values().sum()
    }

    fn compression(&self) -> f64 {
        let crate::Bits { data, theory, errors } = self.training.bits;
        inducta_base::Bits { data, theory, errors }.compression()
    }

    /// The rows of the confusion matrix, if the model has one.
    fn matrix(&self) -> Option<Vec<Vec<Tally<'_>>>> {
        let classes = &self.training.classes;
        let rows = classes.keys().map(|actual| classes.keys().map(|it| self.tally(actual, it)));
        let fits = self.training.confusion.is_some() && classes.len() <= WIDEST_MATRIX;
        fits.then(|| rows.map(Iterator::collect).collect())
    }

    /// The cells off the diagonal that are not zero, the largest first.
    fn mistakes(&self) -> Vec<Tally<'_>> {
        let rows = self.training.confusion.iter().flatten();
        let cells = rows.flat_map(|(actual, row)| row.keys().map(|it| self.tally(actual, it)));
        let mistakes = cells.filter(|cell| cell.actual != cell.predicted);
        mistakes.sorted_by_key(|cell| std::cmp::Reverse(cell.count)).collect()
    }

    fn tally<'t>(&self, actual: &'t str, predicted: &'t str) -> Tally<'t> {
        let row = self.training.confusion.as_ref().and_then(|rows| rows.get(actual));
        let count = row.and_then(|row| row.get(predicted)).copied().unwrap_or(0);
        let all = self.training.classes.get(actual).copied().unwrap_or(0);
        Tally { actual, predicted, count, share: count as f64 / all.max(1) as f64 }
    }
}

impl RuleList {
    /// A count of examples as the width of a bar, against the list's longest.
    fn width(&self, count: usize) -> String {
        let most = self.entries.iter().map(|entry| entry.covered).max().unwrap_or(0);
        width(count as f64, most as f64)
    }
}

impl Trace {
    /// The steps to draw. Most is gained early, so they thin out towards the end.
    fn shown(&self) -> Vec<&Step> {
        let spare = self.steps.len().saturating_sub(MOST_STEPS);
        let place = |at: usize| at + spare * at.pow(3) / (MOST_STEPS - 1).pow(3);
        (0..MOST_STEPS).filter_map(|at| self.steps.get(place(at))).collect()
    }

    fn width(&self, bits: &f64) -> String {
        width(*bits, self.steps.iter().map(|step| step.theory + step.errors).fold(0.0, f64::max))
    }

    fn guide(&self) -> &'static str {
        match self.of {
            Traced::FinalRules => {
                "The search revises whole theories, so these steps are not its history. They add the \
                 rules that it ended with, one at a time, each priced in the learner's own code."
            }
            Traced::Search => "Each step is a state that the search passed through, in order.",
            Traced::Ends => "This search prices no partial theory, so there are only its two ends.",
        }
    }
}

fn width(part: f64, whole: f64) -> String {
    format!("{:.2}%", if whole > 0.0 { 100.0 * part / whole } else { 0.0 })
}

/// How strongly to shade a cell that has this share of its row. Any example at all shows.
fn shade(share: &f64) -> String {
    format!("{:.2}", if *share > 0.0 { 0.12 + 0.33 * share } else { 0.0 })
}
