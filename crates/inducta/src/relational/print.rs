//! A theory as a Prolog file, to be loaded after its background.
//!
//! Clauses are written afresh from their terms and comments are kept to one line each, so nothing
//! in a name, or in an edited model, can become a directive.

use inducta_prolog::{Terms, Writer};
use itertools::Itertools;

use super::theory::{Counts, Parsed, RelationTheory};
use crate::text::one_line;

pub(super) fn program(theory: &RelationTheory) -> String {
    let terms = Terms::new();
    let (targets, clauses) = theory.parse(&terms);
    let mut declarations = String::new();
    for (&target, name) in targets.iter().zip(&theory.targets) {
        let indicator = Writer::new(&terms).functor(target);
        if theory.extends.contains(name) {
            // Without this, loading the theory would replace the background's own clauses.
            declarations += &format!(":- multifile {indicator}.\n");
        } else if !clauses.iter().any(|parsed| parsed.clause.head.functor(&terms) == Some(target)) {
            declarations += &format!(":- dynamic {indicator}.\n");
        }
    }
    let mut parts = vec![
        theory.settings.lines().map(|(name, list)| comment(&format!("{name}: {list}"))).collect(),
        declarations,
    ];
    if theory.background != Counts::default() {
        parts.push(comment(&format!("the background's own clauses cover {}", theory.background)));
    }
    for (saved, parsed) in theory.clauses.iter().zip(&clauses) {
        parts.push(
            comment(&format!("covers {}", saved.covers))
                + &full_stop(clause_text(&terms, parsed, "\n    ")),
        );
    }
    parts.push(comment(&format!("not covered: {}", theory.otherwise)));
    let text = parts.iter().filter(|part| !part.is_empty()).join("\n");
    if text.is_ascii() { text } else { format!(":- encoding(utf8).\n{text}") }
}

/// The clause with `gap` before each goal, and no full stop.
pub(super) fn clause_text(terms: &Terms, Parsed { clause, names }: &Parsed, gap: &str) -> String {
    let writer = Writer::new(terms).names(names).spaced();
    let head = writer.goal(&clause.head);
    if clause.body.is_empty() {
        return head;
    }
    format!(
        "{head} :-{gap}{}",
        clause.body.iter().map(|goal| writer.goal(goal)).join(&format!(",{gap}"))
    )
}

fn full_stop(clause: String) -> String {
    // After a symbol such as `+`, the stop would be read as part of it.
    let fuses = clause.ends_with(|c: char| !c.is_alphanumeric() && !")]}'\"_".contains(c));
    clause + if fuses { " .\n" } else { ".\n" }
}

fn comment(text: &str) -> String {
    format!("% {}\n", one_line(text))
}
