//! What a predicate calls, as far as its text shows. A goal that is built at run time is missed.

use rustc_hash::FxHashSet;

use super::{Definition, Procedure, Program, Rules};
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
    /// Whether calling `functor` only ever unifies: it reaches no cut, negation, arithmetic or
    /// other built-in but `=`, `;`, `true` and `fail`. Its answers then do not depend on the order
    /// of goals, though whether it ends may. Facts are pure, and so is an undefined predicate.
    pub fn is_pure(&self, functor: Functor) -> bool {
        let impure = self.impure.get_or_init(|| self.find_impure());
        self.number(functor).is_none_or(|number| !impure[number as usize])
    }

    fn find_impure(&self) -> Vec<bool> {
        let mut callers = vec![Vec::new(); self.predicates.len()];
        let mut pending = Vec::new();
        for (number, predicate) in self.predicates.iter().enumerate() {
            let Functor { name, arity } = predicate.functor;
            let is_logical = matches!(
                (name, arity),
                (atom::EQUALS | atom::COMMA | atom::SEMICOLON, 2) | (atom::TRUE | atom::FAIL, 0)
            );
            match &predicate.procedure {
                _ if number < self.first_own => pending.extend((!is_logical).then_some(number)),
                Procedure::Rules(rules) => {
                    for callee in self.callees(rules).into_iter().filter_map(|f| self.number(f)) {
                        callers[callee as usize].push(number);
                    }
                }
                _ => {}
            }
        }
        let mut impure = vec![false; self.predicates.len()];
        while let Some(number) = pending.pop() {
            if !std::mem::replace(&mut impure[number], true) {
                pending.append(&mut callers[number]);
            }
        }
        impure
    }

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
