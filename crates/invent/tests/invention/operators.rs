//! Each operator, on a theory small enough to check by eye.

use super::*;

const FACTS: &str = "a(1, 2). b(1, 2). c(1, 2). d(1, 2). mother(1, 2). father(1, 2).\n";

fn clauses(rules: &str) -> Vec<String> {
    shortened(&format!("{FACTS}{rules}"), None).clauses
}

/// Evidence that agrees to every change, or to none.
struct Always(bool);

impl Evidence for Always {
    fn cover(&self, _: &Clause) -> Option<BitSet> {
        Some(BitSet::new())
    }

    fn tolerates(&self, _: &BitSet) -> bool {
        true
    }

    fn is_no_worse(&self, _: &BitSet, _: &BitSet) -> bool {
        self.0
    }
}

#[test]
fn subsumed_clauses_and_redundant_goals_go() {
    let rules = "p(X) :- b(X, X), a(X, 1). p(X) :- a(X, Y), a(X, Z), b(X, Z).";
    assert_eq!(clauses("p(X) :- a(X, Y), b(X, Y), c(Y, Y). p(X) :- a(X, Y)."), ["p(A):-a(A,B)."]);
    assert_eq!(clauses(rules), ["p(A):-b(A,A),a(A,1).", "p(A):-a(A,C),b(A,C)."]);
}

#[test]
fn a_constant_that_differs_becomes_an_argument() {
    let rule = |n| format!("p{n}(X) :- a(X, Y), b(Y, Z), c(Z, {n}).\n");
    let found = clauses(&(1..=3).map(rule).collect::<String>());
    assert_eq!(found[0], "p1(A):-a_and_b_and_c(A,1).");
    assert_eq!(found[3], "a_and_b_and_c(A,D):-a(A,B),b(B,C),c(C,D).");
}

#[test]
fn a_definition_that_saves_no_literal_or_is_too_wide_is_not_made() {
    let twice = (1..=2).map(|n| format!("p{n}(X) :- a(X, Y), b(Y, Z), c(Z, X).\n"));
    let wide = (1..=9).map(|n| format!("p{n}(V, W, X, Y, Z) :- e(V, W, X), e(X, Y, Z).\n"));
    assert_eq!(clauses(&twice.collect::<String>()).len(), 2);
    assert_eq!(clauses(&wide.collect::<String>()).len(), 9);
}

#[test]
fn a_name_that_the_program_uses_is_avoided() {
    let rules: String = (1..=4).map(|n| format!("p{n}(X) :- a(X, Y), b(Y, _).\n")).collect();
    assert_eq!(clauses(&(rules + "note(a_and_b)."))[0], "p1(A):-a_and_b_2(A).");
}

#[test]
fn four_kinds_of_grandparent_become_one() {
    let pairs = ["mother", "father"].map(|x| ["mother", "father"].map(|y| (x, y))).concat();
    let rules = pairs.iter().map(|(x, y)| format!("g(X, Y) :- {x}(X, Z), {y}(Z, Y).\n"));
    let found = clauses(&rules.collect::<String>());
    assert_eq!(found[0], "g(A,B):-mother_or_father(A,C),mother_or_father(C,B).");
    assert_eq!(found.len(), 3);
}

#[test]
fn clauses_are_cut_to_what_they_share_only_if_the_examples_agree() {
    let text = format!("{FACTS}p(X) :- a(X, Y), b(Y, _). p(X) :- a(X, Y), c(Y, _).");
    assert_eq!(shortened(&text, Some(&Always(true))).clauses, ["p(A):-a(A,B)."]);
    assert_eq!(shortened(&text, Some(&Always(false))).saved_literals, 0);
}

#[test]
fn one_alternative_becomes_the_whole_choice_only_if_the_examples_agree() {
    /// Agrees to any clause but a short one, so that `p` is not cut down.
    struct Long;
    impl Evidence for Long {
        fn cover(&self, clause: &Clause) -> Option<BitSet> {
            (clause.body.len() > 3).then(BitSet::new)
        }
        fn tolerates(&self, _: &BitSet) -> bool {
            true
        }
        fn is_no_worse(&self, _: &BitSet, _: &BitSet) -> bool {
            true
        }
    }
    let p = |last| format!("p(X) :- a(X, Y), b(Y, Z), c(Z, W), {last}(W, V), {last}(V, _).\n");
    let q = "q(X) :- d(X, Y), d(Y, W), father(W, V), father(V, _).";
    let text = format!("{FACTS}{}{}{q}", p("mother"), p("father"));
    let calls_choice = |outcome: Outcome| outcome.clauses[1].contains("mother_or_father");
    assert!(calls_choice(shortened(&text, Some(&Long))));
    assert!(!calls_choice(shortened(&text, None)));
}
