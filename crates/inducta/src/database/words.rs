//! Conditions in the schema's own names, for a person who knows neither Prolog nor SQL.
//!
//! A row that is looked up lends its columns, as in `regions.name = North`. Of any other rows a
//! condition says how many there are: `has no row in orders with (status = returned)`.

use inducta_database::{Check, Condition, Field, Related, Step};
use inducta_table::Kind;
use itertools::Itertools;

use crate::tabular::test_text;

/// The whole of a condition.
pub(super) fn phrase(condition: &Condition) -> String {
    about("", condition)
}

/// The name of a row that is looked up from `subject`, which is empty for the row itself.
pub(super) fn looked_up(subject: &str, via: &Step) -> String {
    let by = via.by.as_ref().map(|column| format!("{column}->")).unwrap_or_default();
    dotted(subject, &(by + &via.table))
}

pub(super) fn dotted(subject: &str, name: &str) -> String {
    if subject.is_empty() { name.into() } else { format!("{subject}.{name}") }
}

/// "`subject` has `how_many` in orders".
pub(super) fn has(subject: &str, how_many: &str, via: &Step) -> String {
    let by = via.by.as_ref().map(|column| format!(" by {column}")).unwrap_or_default();
    let space = if subject.is_empty() { "" } else { " " };
    format!("{subject}{space}has {how_many} in {}{by}", via.table)
}

/// " with (a and b)", unless there is nothing to say.
pub(super) fn with(mut parts: impl ExactSizeIterator<Item = String>) -> String {
    if parts.len() == 0 { String::new() } else { format!(" with ({})", parts.join(" and ")) }
}

/// Whether it only looks a row up, to say something of it.
pub(super) fn is_lookup(related: &Related) -> bool {
    related.via.single && related.at_least == 1 && !related.conditions.is_empty()
}

fn about(subject: &str, condition: &Condition) -> String {
    match condition {
        Condition::Value { column, test } => value(subject, column, test),
        Condition::Has(related) if is_lookup(related) => {
            let subject = looked_up(subject, &related.via);
            related.conditions.iter().map(|inner| about(&subject, inner)).join(" and ")
        }
        Condition::Has(related) => match related.at_least {
            1 => rows(subject, "a row", related),
            least => rows(subject, &format!("at least {least} rows"), related),
        },
        Condition::Lacks(related) => lacks(subject, related),
    }
}

fn lacks(subject: &str, related: &Related) -> String {
    match (&related.conditions[..], related.at_least) {
        ([Condition::Value { column, test: Check::Present }], _) if is_lookup(related) => {
            value(&looked_up(subject, &related.via), column, &Check::Missing)
        }
        ([Condition::Has(inner)], _) if is_lookup(related) => {
            lacks(&looked_up(subject, &related.via), inner)
        }
        (_, 1) => rows(subject, "no row", related),
        (_, 2) => rows(subject, "at most 1 row", related),
        (_, least) => rows(subject, &format!("at most {} rows", least - 1), related),
    }
}

fn rows(subject: &str, how_many: &str, related: &Related) -> String {
    has(subject, how_many, &related.via) + &with(related.conditions.iter().map(phrase))
}

fn value(subject: &str, column: &Field, test: &Check) -> String {
    let (name, kind) = (dotted(subject, &column.name), Kind::from(column.kind));
    match *test {
        Check::Equals(number) => format!("{name} = {}", kind.format(number)),
        _ => test_text(&name, kind, &test.to_test()),
    }
}

/// A word or two, by which the model's file names a condition and invented predicates are named.
pub(super) fn label(condition: &Condition) -> String {
    match condition {
        Condition::Value { column: Field { name, .. }, test } => match test {
            Check::AtMost(_) => format!("low {name}"),
            Check::Above(_) => format!("high {name}"),
            Check::OneOf(names) => format!("{name} {}", names[0]),
            Check::NoneOf(names) => format!("{name} not {}", names[0]),
            Check::Missing => format!("missing {name}"),
            Check::Present => format!("known {name}"),
            Check::Between { .. } | Check::Equals(_) => format!("mid {name}"),
        },
        Condition::Has(related) if is_lookup(related) => label(&related.conditions[0]),
        Condition::Has(related) => format!("has {}", related.via.table),
        Condition::Lacks(related) => format!("lacks {}", related.via.table),
    }
}
