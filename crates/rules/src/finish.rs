//! From a draft to rules in the user's own terms, with the evidence for each.

use std::cmp::Reverse;

use inducta_base::{bits, first_largest};
use inducta_table::{Column, Condition, Test, Values};

use crate::data::Data;
use crate::literal::{Check, Draft, Literal};
use crate::theory::{Outcome, Rule, RuleList};

/// The rows, spread evenly over the classes, that smooth an outcome's probabilities.
const PRIOR_ROWS: f64 = 1.0;

/// The rows that an outcome's own class gets besides, so that it is strictly the most probable.
const TIE_BREAK: f64 = 1e-3;

/// Orders each run of rules for one class by the rows that they cover, which changes no prediction.
pub fn widest_first(data: &Data, draft: &mut Draft) {
    for run in draft.rules.chunk_by_mut(|a, b| a.class == b.class).filter(|run| run.len() > 1) {
        run.sort_by_cached_key(|rule| {
            Reverse(bits::count(data.passing(&data.counted, &rule.literals).as_slice()))
        });
    }
}

/// Drops the rules that the table's own rows do not back, and those that change no prediction.
/// Says whether all were backed.
pub fn confirm(data: &Data, draft: &mut Draft) -> bool {
    let proposed = draft.rules.len();
    let mut rest = data.counted.clone();
    draft.rules.retain(|rule| {
        let rows = data.passing(&rest, &rule.literals);
        let counts = data.counts(&rows);
        let backed = counts[rule.class] > 0.0 && leads(&counts, rule.class);
        if backed {
            rest.difference_with(&rows);
        }
        backed
    });
    let counts = data.counts(&rest);
    let all_backed = draft.rules.len() == proposed && leads(&counts, draft.default);
    if !leads(&counts, draft.default) {
        draft.default = first_largest(counts.iter());
    }
    while draft.rules.pop_if(|rule| rule.class == draft.default).is_some() {}
    all_backed
}

fn leads(counts: &[f64], class: usize) -> bool {
    counts.iter().all(|&count| count <= counts[class])
}

/// A confirmed `draft`, as the user will see it.
pub fn rule_list(data: &Data, draft: &Draft) -> RuleList {
    let decided = data.decided(draft);
    let outcome = |class, place: usize| outcome(class, data.counts(&decided[place]), data.unit);
    let rules = draft.rules.iter().enumerate().map(|(place, rule)| {
        let by_column = rule.literals.chunk_by(|a, b| a.column == b.column);
        let conditions = by_column.map(|literals| {
            let column = literals[0].column;
            Condition { column, test: test(data.columns[column], literals) }
        });
        let outcome = outcome(rule.class, place);
        Rule { conditions: conditions.collect(), invented: Vec::new(), outcome }
    });
    RuleList { rules: rules.collect(), default: outcome(draft.default, draft.rules.len()) }
}

fn outcome(class: usize, counts: Vec<f64>, unit: f64) -> Outcome {
    let prior = PRIOR_ROWS / counts.len() as f64;
    let mut probabilities: Vec<f64> = counts.iter().map(|count| count / unit + prior).collect();
    probabilities[class] += TIE_BREAK;
    let total: f64 = probabilities.iter().sum();
    probabilities.iter_mut().for_each(|probability| *probability /= total);
    Outcome { class: class as u32, counts, probabilities }
}

/// The one test that says what all `literals` of `column` say, given that some row passes them.
fn test(column: &Column, literals: &[Literal]) -> Test {
    let (mut above, mut at_most) = (None, None);
    let (mut members, mut excluded) = (Vec::new(), Vec::new());
    for literal in literals {
        match literal.check {
            Check::Above(cut) => above = Some(cut.max(above.unwrap_or(cut))),
            Check::AtMost(cut) => at_most = Some(cut.min(at_most.unwrap_or(cut))),
            Check::Is(code) => members.push(code),
            Check::IsNot(code) => excluded.push(code),
            Check::Missing => return Test::Missing,
            Check::Present => {}
        }
    }
    match (&column.values, above, at_most) {
        (_, Some(above), Some(at_most)) => Test::Between { above, at_most },
        (_, Some(above), None) => Test::Above(above),
        (_, None, Some(at_most)) => Test::AtMost(at_most),
        (Values::Categories(categories), ..) if !(members.is_empty() && excluded.is_empty()) => {
            let names = |codes: Vec<u32>| {
                codes.into_iter().map(|code| categories.names[code as usize].clone()).collect()
            };
            if members.is_empty() {
                let seen = categories.counts();
                members.extend((0..seen.len() as u32).filter(|&code| seen[code as usize] > 0));
                if members.len() > 2 * excluded.len() {
                    return Test::NoneOf(names(excluded));
                }
            }
            members.retain(|code| !excluded.contains(code));
            Test::OneOf(names(members))
        }
        _ => Test::Present,
    }
}
