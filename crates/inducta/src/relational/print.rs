//! A theory as a Prolog file, to be loaded after its background.
//!
//! Clauses are written afresh from their terms and comments are kept to one line each, so nothing
//! in a name, or in an edited model, can become a directive.

use inducta_invent::is_reserved;
use inducta_prolog::{Clause, Term, Terms, Writer};
use itertools::Itertools;

use super::guards::for_prolog;
use super::theory::{Counts, Parsed, RelationTheory};
use crate::text::{counted, one_line};

pub(super) fn program(theory: &RelationTheory) -> String {
    let terms = Terms::new();
    let (targets, clauses) = theory.parse(&terms);
    let [raising, undefined] =
        theory.guards.parse(&terms).expect("a theory is validated when it is read");
    let printed = |parsed: &Parsed| {
        full_stop(clause_text(&terms, &for_prolog(&terms, parsed, &raising), "\n    "))
    };
    let mut declarations = String::new();
    for (&target, name) in targets.iter().zip(&theory.targets) {
        let indicator = Writer::new(&terms).functor(target);
        if terms.text(target.name).is_some_and(is_reserved) {
            let head = Term::compound(&terms, target.name, (0..target.arity).map(|_| Term::Var(0)));
            let head = Writer::new(&terms).names(&["_".into()]).spaced().goal(&head);
            declarations += &format!(":- redefine_system_predicate({head}).\n");
        }
        if theory.extends.contains(name) {
            // Without this, loading the theory would replace the background's own clauses.
            declarations += &format!(":- multifile {indicator}.\n");
        } else if !clauses.iter().any(|parsed| parsed.clause.head.functor(&terms) == Some(target)) {
            declarations += &format!(":- dynamic {indicator}.\n");
        }
    }
    for missing in undefined {
        declarations += &format!(":- dynamic {}.\n", Writer::new(&terms).functor(missing));
    }
    let mut parts = vec![
        theory.settings.lines().map(|(name, list)| comment(&format!("{name}: {list}"))).collect(),
        declarations,
    ];
    if theory.is_recursive() {
        parts.push(comment("each example is counted under the clause that starts its proof"));
    }
    if theory.background != Counts::default() {
        parts.push(comment(&format!("the background's own clauses cover {}", theory.background)));
    }
    for (saved, parsed) in theory.clauses.iter().zip(&clauses) {
        parts.push(comment(&format!("covers {}", saved.covers)) + &printed(parsed));
    }
    let definitions = theory.definitions(&terms);
    for name in theory.invented_predicates(&terms) {
        let is_own = |literal: &Term| literal.functor(&terms) == Some(name);
        let users = clauses.iter().chain(&definitions);
        let users = users.filter(|parsed| parsed.clause.body.iter().any(is_own)).count();
        let own = definitions.iter().filter(|parsed| is_own(&parsed.clause.head));
        let text: String = own.map(printed).collect();
        parts.push(comment(&format!("invented; used by {}", counted(users, "clause"))) + &text);
    }
    parts.push(comment(&format!("not covered: {}", theory.otherwise)));
    let text = parts.iter().filter(|part| !part.is_empty()).join("\n");
    if text.is_ascii() { text } else { format!(":- encoding(utf8).\n{text}") }
}

/// The clause with `gap` before each goal, and no full stop.
pub(super) fn clause_text(terms: &Terms, Parsed { clause, names }: &Parsed, gap: &str) -> String {
    write_clause(&Writer::new(terms).names(names).spaced(), clause, gap)
}

pub(crate) fn write_clause(writer: &Writer<'_>, clause: &Clause, gap: &str) -> String {
    let head = writer.goal(&clause.head);
    if clause.body.is_empty() {
        return head;
    }
    format!(
        "{head} :-{gap}{}",
        clause.body.iter().map(|goal| writer.goal(goal)).join(&format!(",{gap}"))
    )
}

pub(crate) fn full_stop(clause: String) -> String {
    // After a symbol such as `+`, the stop would be read as part of it.
    let fuses = clause.ends_with(|c: char| !c.is_alphanumeric() && !")]}'\"_".contains(c));
    clause + if fuses { " .\n" } else { ".\n" }
}

fn comment(text: &str) -> String {
    format!("% {}\n", one_line(text))
}
