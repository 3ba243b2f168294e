//! A theory about a table, for a person to read: in the table's own words, with evidence by each rule.

use inducta_table::{Kind, Test};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::saved::{List, Outcome, Rule, SavedColumn, Semantics, TableTheory, Term};
use crate::text::{columns, counted, one_line};

/// A conjunction longer than this goes on over more lines.
const LINE_WIDTH: usize = 64;

pub(super) fn test(column: &SavedColumn, test: &Test) -> String {
    let (name, value) = (&column.name, |value: &f64| column.kind.format(*value));
    let set = |names: &[String]| {
        let member = |name: &String| {
            if name.contains([',', '{', '}']) { format!("{name:?}") } else { name.clone() }
        };
        names.iter().map(member).join(", ")
    };
    match test {
        Test::OneOf(_) | Test::Present if column.is_item() => name.clone(),
        Test::OneOf(names) if names.len() == 1 => format!("{name} = {}", names[0]),
        Test::NoneOf(names) if names.len() == 1 => format!("{name} != {}", names[0]),
        Test::OneOf(names) => format!("{name} is one of {{{}}}", set(names)),
        Test::NoneOf(names) => format!("{name} is none of {{{}}}", set(names)),
        Test::AtMost(limit) => format!("{name} <= {}", value(limit)),
        Test::Above(limit) => format!("{name} > {}", value(limit)),
        Test::Between { above, at_most } => {
            format!("{} < {name} <= {}", value(above), value(at_most))
        }
        Test::Missing => format!("{name} is missing"),
        Test::Present => format!("{name} is not missing"),
    }
}

/// A row's own value in a column.
pub(super) fn value(column: &SavedColumn, value: Option<String>) -> String {
    match value {
        Some(value) if column.kind == Kind::Category && column.categories.contains(&value) => {
            test(column, &Test::OneOf(vec![value]))
        }
        Some(value) => format!("{} = {value}", column.name),
        None => test(column, &Test::Missing),
    }
}

pub(super) fn terms(theory: &TableTheory, terms: &[Term]) -> Vec<String> {
    let term = |term: &Term| match term {
        Term::Test { column, test: asked } => test(theory.column(column), asked),
        Term::Invented { invented } => invented.clone(),
    };
    if terms.is_empty() { vec!["true".into()] } else { terms.iter().map(term).collect() }
}

pub(super) fn conclusion(theory: &TableTheory, outcome: &Outcome) -> String {
    format!("{} = {}", theory.target, theory.classes[outcome.class as usize])
}

/// What a list says when none of its rules holds.
pub(super) fn default_rule(theory: &TableTheory, list: &List) -> String {
    let lead = if list.rules.is_empty() { "always" } else { "otherwise" };
    format!("{lead} {}", conclusion(theory, &list.otherwise))
}

/// A rule on one line.
pub(super) fn rule(theory: &TableTheory, rule: &Rule) -> String {
    format!("{} if {}", conclusion(theory, &rule.outcome), terms(theory, &rule.terms).join(" and "))
}

/// The whole theory.
pub(super) fn theory(theory: &TableTheory) -> String {
    let mut parts = Vec::new();
    let voters = theory.voters().len();
    for (number, rules) in (1..).zip(&theory.lists) {
        let heading = match theory.decide_by {
            Semantics::FirstMatch if voters > 1 => {
                format!("List {number} of {voters}, which vote with their probabilities:\n")
            }
            Semantics::Satisfiability if number > 1 => {
                "The other class, which the lossless description also holds; it decides nothing:\n"
                    .into()
            }
            _ => String::new(),
        };
        parts.push(heading + &list(theory, rules));
    }
    if !theory.invented.is_empty() {
        parts.push(definitions(theory));
    }
    parts.join("\n")
}

/// `lead`, then the terms joined by "and", in as many lines as they need.
fn wrapped(lead: &str, terms: Vec<String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for term in terms {
        match lines.last_mut() {
            None => lines.push(format!("{lead} {term}")),
            Some(line) if line.chars().count() + term.chars().count() < LINE_WIDTH => {
                *line += &format!(" and {term}")
            }
            Some(_) => lines.push(format!("     and {term}")),
        }
    }
    lines
}

fn list(theory: &TableTheory, list: &List) -> String {
    let digits = (0..=list.rules.len())
        .map(|rule| list.outcome(rule).covered.to_string().len())
        .max()
        .unwrap_or(0);
    let evidence = |text: String, number: String, outcome: &Outcome| {
        let counts = format!("{} / {:>digits$}", outcome.right, outcome.covered);
        vec![text, number, counts, format!("{:.2}", outcome.probabilities[outcome.class as usize])]
    };
    let mut lines = vec![["", "rule", "right / covered", "probability"].map(String::from).to_vec()];
    let mut class = None;
    for (number, rule) in (1..).zip(&list.rules) {
        let same_class = class == Some(rule.outcome.class);
        match class.replace(rule.outcome.class) {
            None => lines[0][0] = conclusion(theory, &rule.outcome),
            Some(_) if !same_class => {
                lines.push(vec![format!("else {}", conclusion(theory, &rule.outcome))])
            }
            Some(_) => {}
        }
        let mut text =
            wrapped(if same_class { "  or" } else { "  if" }, terms(theory, &rule.terms))
                .into_iter();
        lines.extend(text.next().map(|first| evidence(first, number.to_string(), &rule.outcome)));
        lines.extend(text.map(|line| vec![line]));
    }
    lines.push(evidence(default_rule(theory, list), String::new(), &list.otherwise));
    columns("<>", &lines)
}

fn definitions(theory: &TableTheory) -> String {
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    for term in theory.conjunctions().flatten() {
        if let Term::Invented { invented } = term {
            *uses.entry(invented).or_default() += 1;
        }
    }
    let mut lines = Vec::new();
    for invented in &theory.invented {
        let times = counted(uses.get(&*invented.name).copied().unwrap_or(0), "time");
        lines.push(format!("{}  (invented; used {times})", invented.name));
        for (index, alternative) in invented.alternatives.iter().enumerate() {
            lines.extend(wrapped(
                if index == 0 { "  if" } else { "  or" },
                terms(theory, alternative),
            ));
        }
    }
    lines.iter().map(|line| one_line(line) + "\n").collect()
}
