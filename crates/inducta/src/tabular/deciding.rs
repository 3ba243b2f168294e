//! The parts of a saved theory that bear on a decision, which are all that an export needs.
//!
//! A lossless theory also describes the other class, with definitions and columns of its own.

use inducta_table::{Kind, Test, TextOptions};
use rustc_hash::FxHashSet;

use super::saved::{Invented, TableTheory, Term};

impl TableTheory {
    /// The invented predicates that a deciding rule needs, each after those that it uses.
    pub(super) fn deciding_predicates(&self) -> Vec<&Invented> {
        let mut needed: FxHashSet<&String> =
            self.rule_bodies().flatten().filter_map(called).collect();
        for invented in self.invented.iter().rev() {
            if needed.contains(&invented.name) {
                needed.extend(invented.alternatives.iter().flatten().filter_map(called));
            }
        }
        self.invented.iter().filter(|invented| needed.contains(&invented.name)).collect()
    }

    /// The bodies of the deciding rules, and of the definitions that they need.
    pub(super) fn deciding_bodies(&self) -> impl Iterator<Item = &Vec<Term>> {
        let definitions = self.deciding_predicates().into_iter();
        self.rule_bodies().chain(definitions.flat_map(|invented| &invented.alternatives))
    }

    /// Each test in those, after its column's name.
    pub(super) fn deciding_tests(&self) -> impl Iterator<Item = (&String, &Test)> {
        self.deciding_bodies().flatten().filter_map(Term::as_test)
    }

    /// The texts that mean "no value" in a column of this kind, the empty one first.
    pub(super) fn blank_words(&self, kind: Kind) -> Vec<String> {
        let options =
            TextOptions { blanks: self.spelling.blanks.clone(), ..TextOptions::default() };
        options.blank_words(kind).map(String::from).collect()
    }

    fn rule_bodies(&self) -> impl Iterator<Item = &Vec<Term>> {
        self.voters().iter().flat_map(|list| &list.rules).map(|rule| &rule.terms)
    }
}

fn called(term: &Term) -> Option<&String> {
    if let Term::Invented { invented } = term { Some(invented) } else { None }
}
