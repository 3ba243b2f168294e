//! `prune/1` and `false/0` rule clauses out.

use inducta_prolog::{Machine, parse_term};

use super::*;

const SHORT: &str = "flies(K) :- has_sail(K, S)";
const LONG: &str = "flies(K) :- has_sail(K, S), light(S)";

/// Whether the hook prunes the clause, and whether it forbids it when it covers 2 and 1 examples.
fn judge(hook: &str, clause: &str) -> (bool, bool) {
    let task = kites(&format!("{KITES}{hook}")).unwrap();
    assert!(task.has_hooks());
    let clause = parse_term(clause, task.program.terms(), task.program.operators()).unwrap().term;
    let mut machine = Machine::new(&task.program);
    let judged =
        (task.prunes(&mut machine, &clause), task.forbids(&mut machine, &clause, 2.0, 1.0));
    assert!(task.program.faults().is_empty());
    judged
}

#[test]
fn prune_sees_the_clause() {
    let hook = "prune((_ :- _, light(_))).";
    assert_eq!([judge(hook, SHORT), judge(hook, LONG)], [(false, false), (true, false)]);
}

#[test]
fn a_constraint_sees_the_clause_and_its_label() {
    for hook in
        ["false :- hypothesis(_, (_, _), _).", "aleph_false :- hypothesis(_, _, [2, 1, 3], _)."]
    {
        assert_eq!([judge(hook, SHORT), judge(hook, LONG)], [(false, false), (false, true)]);
    }
}

#[test]
fn a_constraint_can_call_the_clause_and_false_stays_false() {
    let hook = "false :- flies(k3), \\+ false.";
    assert_eq!([judge(hook, SHORT), judge(hook, LONG)], [(false, true), (false, false)]);
}

#[test]
fn a_predicate_with_a_mode_is_no_hook() {
    assert!(!kites(&format!("{KITES}:- modeb(1, prune(+sail)). prune(s1).")).unwrap().has_hooks());
}
