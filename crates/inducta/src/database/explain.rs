//! Why a row got its class: the rule that fired, and the values and related rows that made it.

use inducta_database::{Condition, Database, Evaluated};
use itertools::Itertools;
use rayon::prelude::*;

use super::DatabaseTheory;
use super::words::{dotted, has, is_lookup, looked_up, phrase, with};
use crate::text::counted;
use crate::theory::Theory;
use crate::{Decision, Explanation};

/// An explanation for each row of the target table.
pub(super) fn explain(
    theory: &DatabaseTheory,
    database: &Database,
    evaluated: &[Evaluated<'_>],
    decisions: &[Decision],
) -> Vec<Explanation> {
    let (texts, items) = (theory.rule_texts(), theory.rules.items_by_rule());
    let explain_row = |(row, decision): (usize, &Decision)| {
        let failing =
            |items: &Vec<usize>| items.iter().copied().find(|&it| !evaluated[it].holds[row]);
        let (rule, lead, telling) = match (&texts, decision.rule.map(|rule| rule as usize)) {
            (Some(texts), Some(rule)) => {
                (format!("{}: {}", rule + 1, texts[rule]), "", items[rule].clone())
            }
            (Some(texts), None) if texts.is_empty() => {
                ("otherwise".into(), "the theory has no rules", Vec::new())
            }
            (Some(_), None) => {
                ("otherwise".into(), "no rule holds: ", items.iter().filter_map(failing).collect())
            }
            (None, _) => {
                let holding = evaluated.iter().positions(|it| it.holds[row]);
                ("the lists vote".into(), "", holding.collect())
            }
        };
        let facts = telling.into_iter().map(|item| evidence(database, "", &evaluated[item], row));
        Explanation {
            rule,
            reason: lead.to_owned() + &facts.unique().join("; "),
            blanks_that_matter: None,
        }
    };
    decisions.par_iter().enumerate().map(explain_row).collect()
}

/// What is so of `row` that makes a condition hold or fail.
fn evidence(database: &Database, subject: &str, evaluated: &Evaluated<'_>, row: usize) -> String {
    let related = match evaluated.condition {
        Condition::Value { column, .. } => {
            let value = database.table(evaluated.table).values(column).text(row);
            let value = value.map_or("is missing".into(), |value| format!("= {value}"));
            return format!("{} {value}", dotted(subject, &column.name));
        }
        Condition::Has(related) | Condition::Lacks(related) => related,
    };
    let within = |subject: &str, row| {
        evaluated.within.iter().map(|it| evidence(database, subject, it, row)).collect_vec()
    };
    if let (true, &[only]) = (is_lookup(related), database.linked(evaluated, row)) {
        return within(&looked_up(subject, &related.via), only as usize).join(" and ");
    }
    let witnesses = database.witnesses(evaluated, row);
    let how_many =
        if witnesses.is_empty() { "no row".into() } else { counted(witnesses.len(), "row") };
    let counted =
        has(subject, &how_many, &related.via) + &with(related.conditions.iter().map(phrase));
    let Some(&first) = witnesses.first() else { return counted };
    let key = database
        .table(&related.via.table)
        .key(first)
        .map(|(name, value)| format!("{name} = {value}"));
    format!("{counted}, such as [{}]", key.chain(within("", first)).unique().join(", "))
}
