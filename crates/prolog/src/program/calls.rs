//! What a predicate calls, as far as its text shows. A goal that is built at run time is missed.

use rustc_hash::FxHashSet;

use super::{Definition, Program, Rules};
use crate::{Functor, Term, atom};

/// The arguments of a built-in that are goals, each with the number of arguments added to it.
fn goal_arguments(name: &str, arity: usize) -> Vec<(usize, usize)> {
    match (name, arity) {
        ("," | ";" | "|" | "->" | "*->" | "forall", 2) => vec![(0, 0), (1, 0)],
        ("\\+" | "not" | "once" | "ignore", 1) => vec![(0, 0)],
        ("findall", 3 | 4) | ("bagof" | "setof" | "aggregate_all", 3) => vec![(1, 0)],
        ("^" | ":", 2) => vec![(1, 0)],
        ("catch", 3) => vec![(0, 0), (2, 0)],
        ("call" | "maplist" | "foldl", 1..) => vec![(0, arity - 1)],
        ("include" | "exclude", 3) | ("partition", 4) => vec![(0, 1)],
        ("predsort", 3) => vec![(0, 3)],
        _ => Vec::new(),
    }
}

impl Program {
    /// `functor` and every predicate that it may lead to, nearest first. The library is not entered.
    pub fn reachable_from(&self, functor: Functor) -> Vec<Functor> {
        let (mut reached, mut seen) = (vec![functor], FxHashSet::from_iter([functor]));
        let mut next = 0;
        while let Some(&caller) = reached.get(next) {
            if let Definition::Rules(rules) = self.definition(caller) {
                reached.extend(self.callees(rules).into_iter().filter(|&f| seen.insert(f)));
            }
            next += 1;
        }
        reached
    }

    /// Those of [`Program::reachable_from`] that are undefined.
    pub fn undefined_from(&self, functor: Functor) -> Vec<Functor> {
        let mut reached = self.reachable_from(functor);
        reached.retain(|&functor| self.number(functor).is_none());
        reached
    }

    /// The goals in `rules`, in order and with repeats. A variable counts as `call/1`.
    fn callees(&self, rules: &Rules) -> Vec<Functor> {
        let goals = rules.clauses.iter().flat_map(|clause| &clause.body);
        let mut pending: Vec<(Term, usize)> = goals.rev().map(|goal| (goal.clone(), 0)).collect();
        let mut callees = Vec::new();
        while let Some((goal, added)) = pending.pop() {
            let written = goal.functor(&self.terms).unwrap_or(Functor::new(atom::CALL, 1));
            let functor = Functor::new(written.name, written.arity as usize + added);
            callees.push(functor);
            if added == 0
                && matches!(self.definition(functor), Definition::BuiltIn)
                && let Some((name, args)) = goal.parts(&self.terms)
            {
                let inner = goal_arguments(name, args.len()).into_iter().rev();
                pending.extend(inner.map(|(position, added)| (args[position].clone(), added)));
            }
        }
        callees
    }
}
