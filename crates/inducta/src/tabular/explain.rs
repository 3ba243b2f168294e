//! Why a row got its class: the rule that fired, the row's own values, and the blanks that matter.

use inducta_base::Verdict;
use inducta_table::Values;
use itertools::Itertools;
use rayon::prelude::*;

use super::blanks::{Row, matters};
use super::compiled::{Atom, Compiled};
use super::saved::Semantics;
use super::text;
use crate::text::counted;
use crate::{Decision, Explanation};

/// An explanation for each row, and a warning if the search over blanks ran out of budget.
pub(super) fn explain(
    compiled: &Compiled,
    values: &[&Values],
    fired: &[Vec<u32>],
    decisions: &[Decision],
) -> (Vec<Explanation>, Option<String>) {
    let theory = compiled.theory;
    let explain_row = |(index, decision): (usize, &Decision)| {
        let row = Row::new(compiled, values, index);
        let outcome = |list: usize| theory.lists[list].outcome(fired[list][index] as usize);
        let voters = 0..theory.voters().len();
        let share = |&list: &usize| outcome(list).probabilities[decision.class as usize];
        let list = voters.clone().rev().max_by(|a, b| share(a).total_cmp(&share(b))).unwrap_or(0);
        let number = fired[list][index] as usize;
        let mut rule = match theory.lists[list].rules.get(number) {
            Some(rule) => format!("{}: {}", number + 1, text::rule(theory, rule)),
            None => "otherwise".into(),
        };
        if voters.len() > 1 {
            let agreeing =
                voters.clone().filter(|&list| outcome(list).class == decision.class).count();
            rule = format!(
                "{agreeing} of {} lists agree; the surest is list {}, {rule}",
                voters.len(),
                list + 1
            );
        }
        // No filling of the blanks can satisfy a formula that their being unknown does not.
        let settled = theory.decide_by == Semantics::Satisfiability && decision.rule.is_some();
        let blanks = (0..values.len()).filter(|&column| !settled && values[column].is_blank(index));
        let verdicts = blanks
            .map(|column| (column, matters(&row, column)))
            .filter(|(_, verdict)| *verdict != Verdict::No)
            .collect_vec();
        let blanks_that_matter =
            Some(verdicts.iter().map(|&(column, _)| theory.columns[column].name.clone()).collect());
        let explanation = Explanation {
            rule,
            reason: reason(&row, values, index, list, number),
            blanks_that_matter,
        };
        (explanation, verdicts.iter().any(|(_, verdict)| *verdict == Verdict::Undecided))
    };
    let (explanations, undecided): (Vec<_>, Vec<bool>) =
        decisions.par_iter().enumerate().map(explain_row).unzip();
    let warning = undecided.iter().position(|&undecided| undecided).map(|first| {
        let rows = counted(undecided.iter().filter(|&&undecided| undecided).count(), "row");
        format!("in {rows}, the first being row {}, a blank is listed as mattering because the search could not rule it out", first + 1)
    });
    (explanations, warning)
}

/// The row's values in the columns that make the rule hold, or for the default rule, every other fail.
fn reason(row: &Row, values: &[&Values], index: usize, list: usize, rule: usize) -> String {
    let compiled = row.compiled;
    let rules = &compiled.lists[list];
    let mut columns = Vec::new();
    let lead = match rules.get(rule) {
        Some(rule) if row.conjunction(rule) == Some(true) => {
            witnesses(row, rule, true, &mut columns);
            ""
        }
        Some(_) => {
            columns.extend(
                (0..values.len()).filter(|&column| !compiled.tests_of_column[column].is_empty()),
            );
            "however the blanks are filled, some rule holds: "
        }
        None => {
            rules.iter().for_each(|rule| witnesses(row, rule, false, &mut columns));
            if rules.is_empty() { "the theory has no rules" } else { "no rule holds: " }
        }
    };
    let value =
        |column: usize| text::value(&compiled.theory.columns[column], values[column].text(index));
    format!("{lead}{}", columns.into_iter().unique().map(value).format("; "))
}

/// Adds the columns that show a conjunction to hold (all of its parts) or to fail (one of them).
fn witnesses(row: &Row, conjunction: &[Atom], holds: bool, columns: &mut Vec<usize>) {
    let compiled = row.compiled;
    let mut pending = vec![conjunction];
    let mut opened = vec![false; compiled.definitions.len()];
    while let Some(conjunction) = pending.pop() {
        let telling = conjunction.iter().filter(|&&atom| row.atom(atom) == Some(holds));
        for &atom in telling.take(if holds { usize::MAX } else { 1 }) {
            match atom {
                Atom::Test(test) => columns.push(compiled.tests[test].column),
                Atom::Invented(index) if !std::mem::replace(&mut opened[index], true) => {
                    let alternatives = compiled.definitions[index]
                        .iter()
                        .filter(|body| row.conjunction(body) == Some(holds));
                    pending.extend(
                        alternatives.take(if holds { 1 } else { usize::MAX }).map(Vec::as_slice),
                    );
                }
                Atom::Invented(_) => {}
            }
        }
    }
}
