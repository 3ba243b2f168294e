//! Why an atom was decided as it was.
//!
//! A proved atom gets its clause and that clause's goals with their values filled in. A goal that
//! the background derives by a rule is followed by the stored facts beneath it. Any other atom gets
//! the goal at which each clause fails.

use inducta_base::Budget;
use inducta_prolog::{Clause, Definition, Ground, Machine, Term, Writer, atom};
use itertools::Itertools;
use rayon::prelude::*;

use super::decide::{BACKGROUND_STEPS, BATCH, Decider, Provers, WHEN_A_CLAUSE_LOOPS};
use super::label;
use crate::{Decision, Explanation};

/// The derived goals that are opened beneath one goal of a clause.
const MOST_OPENED: usize = 20;

impl Decider<'_> {
    pub fn explain(&self, atoms: &[Ground], decisions: &[Decision]) -> Vec<Explanation> {
        let batches = atoms.par_chunks(BATCH).zip(decisions.par_chunks(BATCH));
        let explain = |(atoms, decisions): (&[Ground], &[Decision])| {
            if self.is_recursive() {
                return self.explain_whole(atoms, decisions);
            }
            let mut explainer = Explainer {
                decider: self,
                provers: self.provers(),
                machine: Machine::new(self.program),
                loops: 0,
            };
            atoms
                .iter()
                .zip(decisions)
                .map(|(&atom, decision)| explainer.explain(atom, decision))
                .collect_vec()
        };
        batches.flat_map_iter(explain).collect()
    }
}

struct Explainer<'a> {
    decider: &'a Decider<'a>,
    provers: Provers<'a>,
    machine: Machine<'a>,
    /// The undecided atoms so far. Finding where each runs out takes its whole budget again.
    loops: usize,
}

impl Explainer<'_> {
    fn explain(&mut self, atom: Ground, decision: &Decision) -> Explanation {
        self.loops += usize::from(decision.undecided);
        let (rule, reason) = match decision.rule.map(|rule| rule as usize) {
            Some(rule) => {
                (format!("{}.", self.decider.theory.clauses[rule].clause), self.proof(rule, atom))
            }
            None if decision.class == label(true) => {
                ("the background".into(), self.supported(&atom.into()))
            }
            None if decision.undecided && self.loops > WHEN_A_CLAUSE_LOOPS.0 => {
                ("otherwise".into(), "the proof runs out of budget".into())
            }
            None => ("otherwise".into(), self.failures(atom)),
        };
        Explanation { rule, reason, blanks_that_matter: None }
    }

    fn proof(&mut self, rule: usize, atom: Ground) -> String {
        let terms = self.decider.program.terms();
        let Decider { clauses, rule_of, .. } = self.decider;
        let witness = rule_of.iter().positions(|&own| own == rule).find_map(|place| {
            let clause = &clauses[place];
            Some((place, self.provers.for_pair(clause, atom).witness(clause, atom).ok()??))
        });
        let Some((place, values)) = witness else {
            return "the search for the facts ran out of budget".into();
        };
        let body = self.decider.parsed[place].clause.body.iter();
        let goals = body.map(|goal| goal.substitute(terms, |var| values[var as usize].clone()));
        goals.map(|goal| self.supported(&goal)).join(", ")
    }

    /// A true goal, with the facts beneath it in brackets if it is derived.
    fn supported(&mut self, goal: &Term) -> String {
        let (mut facts, mut pending, mut opened) = (Vec::new(), self.body_that_proves(goal), 0);
        while let Some(goal) = pending.pop() {
            let predicate = goal.functor(self.decider.program.terms());
            match predicate.map(|predicate| self.decider.program.definition(predicate)) {
                Some(Definition::Facts(_)) => facts.push(self.show(&goal)),
                Some(Definition::Rules(_)) if opened < MOST_OPENED => {
                    opened += 1;
                    pending.extend(self.body_that_proves(&goal));
                }
                Some(Definition::Rules(_)) => facts.push(self.show(&goal)),
                _ => {}
            }
        }
        let shown = self.show(goal);
        if facts.is_empty() {
            shown
        } else {
            format!("{shown} [{}]", facts.iter().unique().join(", "))
        }
    }

    /// The goals, last first, of the first rule of the background that proves `goal`.
    fn body_that_proves(&mut self, goal: &Term) -> Vec<Term> {
        let (program, terms) = (self.decider.program, self.decider.program.terms());
        let Some(Definition::Rules(rules)) =
            goal.functor(terms).map(|predicate| program.definition(predicate))
        else {
            return Vec::new();
        };
        let mut budget = Budget::new(BACKGROUND_STEPS);
        let prove = |clause: &Clause| {
            let apart = goal.substitute(terms, |var| Term::Var(var + clause.var_count() as u32));
            let matched = Term::compound(terms, atom::EQUALS, [apart, clause.head.clone()]);
            let query =
                Term::conjunction(terms, [matched].into_iter().chain(clause.body.iter().cloned()));
            let mut body = None;
            let solved = self.machine.solve(&query, &[], &mut budget, |solution| {
                body = Some(clause.body.iter().rev().map(|goal| solution.instance(goal)).collect());
                false
            });
            solved.ok().and(body)
        };
        rules.clauses().iter().find_map(prove).unwrap_or_default()
    }

    fn failures(&mut self, atom: Ground) -> String {
        let Decider { program, parsed, clauses, rule_of, .. } = self.decider;
        let terms = program.terms();
        let mut failures = Vec::new();
        for (number, (parsed, clause)) in
            rule_of.iter().map(|rule| rule + 1).zip(parsed.iter().zip(clauses))
        {
            let reach = self.provers.for_pair(clause, atom).reach(clause, atom);
            if reach.head {
                let outcome = if reach.undecided { "runs out of budget" } else { "fails" };
                let writer = Writer::new(terms).names(&parsed.names).spaced();
                let goal = parsed.clause.body.get(reach.proved).map(|goal| writer.goal(goal));
                failures.extend(goal.map(|goal| format!("clause {number} {outcome} at {goal}")));
            }
        }
        if failures.is_empty() {
            "no clause has such a head".into()
        } else {
            failures.iter().unique().join("; ")
        }
    }

    fn show(&self, goal: &Term) -> String {
        let terms = self.decider.program.terms();
        let unbound = goal.substitute(terms, |_| Term::Var(0));
        Writer::new(terms).names(&["_".to_owned()]).spaced().goal(&unbound)
    }
}
