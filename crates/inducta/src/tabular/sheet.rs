//! A theory about a table, laid out for the page in the words of its text.

use rustc_hash::FxHashMap;

use super::saved::{List, Semantics, TableTheory, Term};
use super::text;
use crate::export::sheet::{Clause, Entry, Notation, Part, Predicate, RuleList, Sheet};

pub(super) fn sheet(theory: &TableTheory) -> Sheet {
    let places: FxHashMap<&str, usize> =
        theory.invented.iter().map(|invented| &*invented.name).zip(0..).collect();
    let clause = |head: String, terms: &[Term]| {
        let calls = terms.iter().map(|term| match term {
            Term::Invented { invented } => Some(places[&**invented]),
            Term::Test { .. } => None,
        });
        let body = text::terms(theory, terms).into_iter().zip(calls);
        Clause { head, body: body.map(|(text, calls)| Part { text, calls }).collect() }
    };
    let entries = |list: &List| {
        let entry = |index: usize| {
            let (rule, outcome) = (list.rules.get(index), list.outcome(index));
            let conclusion = text::conclusion(theory, outcome);
            Entry {
                number: rule.map(|_| index + 1),
                clause: match rule {
                    Some(rule) => clause(conclusion, &rule.terms),
                    None => clause(text::default_rule(theory, list), &[]),
                },
                right: outcome.right,
                covered: outcome.covered,
                probability: outcome.probabilities[outcome.class as usize],
            }
        };
        (0..=list.rules.len()).map(entry).collect()
    };
    let lists = (1..).zip(&theory.lists);
    let invented = theory.invented.iter().map(|own| Predicate {
        name: own.name.clone(),
        clauses: own.alternatives.iter().map(|terms| clause(own.name.clone(), terms)).collect(),
    });
    Sheet {
        target: theory.target.clone(),
        guide: guide(theory),
        notation: Notation::Words,
        lists: lists
            .map(|(number, list)| RuleList { name: name(theory, number), entries: entries(list) })
            .collect(),
        invented: invented.collect(),
    }
}

fn name(theory: &TableTheory, number: usize) -> Option<String> {
    let lists = theory.lists.len();
    (lists > 1).then(|| match theory.decide_by {
        Semantics::Satisfiability if number > 1 => {
            "List 2: the other class, which decides nothing".into()
        }
        _ => format!("List {number} of {lists}"),
    })
}

fn guide(theory: &TableTheory) -> &'static str {
    match (theory.decide_by, theory.voters().len()) {
        (Semantics::FirstMatch, 1) => {
            "The first rule that holds decides. A test on a blank fails, unless it asks for one. \
             Beside each rule are the training rows that it got right, out of those that it decided."
        }
        (Semantics::FirstMatch, _) => {
            "In each list the first rule that holds votes with its probabilities, and the class \
             with most wins. A test on a blank fails, unless it asks for one. Beside each rule are \
             the training rows that it got right, out of those that it voted on. The description \
             length below is the mean over the lists."
        }
        (Semantics::Satisfiability, _) => {
            "A row gets the rules' class if some rule holds, however its blanks are filled. Beside \
             each rule are the training rows that it got right, out of those that it was the first \
             to catch."
        }
    }
}
