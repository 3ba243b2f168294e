//! The default learner on a table, and its result in the table's words.

use inducta_rules::{Examples, FEWEST_ROWS_TO_TEST, RuleList, Settings};
use inducta_table::Condition;
use itertools::Itertools;

use super::dataset::Sample;
use super::saved::{List, Outcome, Rule, Semantics, TableTheory, Term};
use crate::examples::Fitted;
use crate::{Error, Method, Options, Result, Trace};

/// The most lists in a committee, well above any that still gains.
const LARGEST_COMMITTEE: usize = 1000;

pub(super) fn fit(sample: &Sample, options: &Options) -> Result<Fitted<TableTheory>> {
    let columns = sample.columns.iter().map(|column| &**column).collect_vec();
    let examples = Examples {
        columns: &columns,
        column_bits: &sample.column_bits,
        labels: &sample.labels,
        classes: sample.classes.len(),
        weights: sample.weights.as_deref(),
    };
    let learned = inducta_rules::learn(&examples, &settings(options)?, &options.control);

    let terms = |conditions: &[Condition]| {
        conditions.iter().map(|condition| Term::test(sample, condition)).collect_vec()
    };
    let outcome = |outcome: &inducta_rules::Outcome| {
        Outcome::new(outcome.class, outcome.probabilities.clone())
    };
    let rule = |rule: &inducta_rules::Rule| Rule {
        terms: rule
            .invented
            .iter()
            .copied()
            .map(Term::invented)
            .chain(terms(&rule.conditions))
            .collect(),
        outcome: outcome(&rule.outcome),
    };
    let list = |list: &RuleList| List {
        rules: list.rules.iter().map(rule).collect(),
        otherwise: outcome(&list.default),
    };
    let definitions = learned.invented.iter().map(|conditions| vec![terms(conditions)]).collect();
    let untested = sample.labels.len() < FEWEST_ROWS_TO_TEST && learned.why_empty.is_none();
    let luck = untested.then(|| format!("with fewer than {FEWEST_ROWS_TO_TEST} rows, these rules describe the table but may be luck"));
    let (lists, asked) = (learned.lists.len(), options.committee.unwrap_or(1));
    let fewer = (lists < asked && learned.why_empty.is_none())
        .then(|| format!("the limits leave room for {lists} of the committee's {asked} lists"));
    Ok(Fitted {
        theory: TableTheory::assemble(
            sample,
            Semantics::FirstMatch,
            definitions,
            learned.lists.iter().map(list).collect(),
        ),
        method: Method::Rules,
        bits: learned.bits,
        trace: Trace::of_final_rules(&learned.bits_by_rule),
        undecided: 0,
        warnings: learned
            .why_empty
            .iter()
            .map(ToString::to_string)
            .chain(luck)
            .chain(fewer)
            .collect(),
    })
}

fn settings(options: &Options) -> Result<Settings> {
    let usual = Settings::default();
    let Options { seed, max_rules, max_conditions, .. } = *options;
    let (committee, detail) =
        (options.committee.unwrap_or(usual.committee), options.detail.unwrap_or(usual.detail));
    if !(1..=LARGEST_COMMITTEE).contains(&committee) {
        return Err(Error::usage(format!(
            "--committee takes a number from 1 to {LARGEST_COMMITTEE}"
        )));
    }
    if !(detail.is_normal() && detail > 0.0) {
        return Err(Error::usage("--detail takes a number above zero"));
    }
    Ok(Settings { seed, committee, max_rules, max_conditions, detail })
}
