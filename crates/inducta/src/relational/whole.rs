//! Deciding and explaining with a recursive theory, whose clauses cannot be tested one at a time.
//!
//! It is run whole, in order, as Prolog would run it. An atom is credited to the clause that starts
//! its proof.

use inducta_base::Verdict;
use inducta_prolog::{Clause, Ground, Term, Writer};
use inducta_synth::Interpreter;
use itertools::Itertools;

use super::decide::{Decider, decision};
use super::theory::Parsed;
use crate::{Decision, Explanation};

impl<'a> Decider<'a> {
    pub fn is_recursive(&self) -> bool {
        let mut goals = self.parsed.iter().flat_map(|parsed| &parsed.clause.body);
        goals.any(|goal| self.is_target(goal))
    }

    pub fn is_target(&self, goal: &Term) -> bool {
        goal.functor(self.program.terms()).is_some_and(|own| self.targets.contains(&own))
    }

    fn interpreter(&self) -> Interpreter<'a> {
        let clauses = self.parsed.iter().map(|parsed| parsed.clause.clone()).collect_vec();
        Interpreter::new(self.program, &clauses).with_control(&self.control)
    }

    /// The first rule that proves `atom`, and its goals.
    fn first_proof(
        &self,
        interpreter: &mut Interpreter,
        atom: Ground,
    ) -> Option<(usize, Vec<Term>)> {
        let mut prove = |clause: &Clause| interpreter.prove(clause, clause.body.len(), atom);
        let mut clauses = self.parsed.iter().enumerate();
        clauses.find_map(|(number, parsed)| Some((self.rule_of[number], prove(&parsed.clause)?)))
    }

    pub fn decide_whole(&self, atoms: &[Ground]) -> Vec<Decision> {
        let (mut interpreter, theory) = (self.interpreter(), self.theory);
        let given = super::decide::ask_background(self.program, atoms);
        let decide = |(&atom, given): (&Ground, Verdict)| {
            if given == Verdict::Yes {
                return decision(true, theory.background, None);
            }
            let verdict = interpreter.ask(atom).verdict;
            if verdict != Verdict::Yes {
                let undecided = verdict == Verdict::Undecided;
                return Decision { undecided, ..decision(false, theory.otherwise, None) };
            }
            match self.first_proof(&mut interpreter, atom) {
                Some((rule, _)) => decision(true, theory.clauses[rule].covers, Some(rule as u32)),
                None => decision(true, theory.background, None),
            }
        };
        atoms.iter().zip(given).map(decide).collect()
    }

    pub fn explain_whole(&self, atoms: &[Ground], decisions: &[Decision]) -> Vec<Explanation> {
        let mut interpreter = self.interpreter();
        let explain = |(&atom, decision): (&Ground, &Decision)| {
            let (rule, reason) = match decision.rule {
                Some(rule) => {
                    let goals = self.first_proof(&mut interpreter, atom).unwrap_or_default().1;
                    let writer = Writer::new(self.program.terms()).spaced();
                    let reason = goals.iter().map(|goal| writer.goal(goal)).join(", ");
                    (format!("{}.", self.theory.clauses[rule as usize].clause), reason)
                }
                None if decision.undecided => ("otherwise".into(), "the proof does not end".into()),
                None if decision.class == super::label(true) => (
                    "the background".into(),
                    Writer::new(self.program.terms()).spaced().ground(atom),
                ),
                None => ("otherwise".into(), self.whole_failures(&mut interpreter, atom)),
            };
            Explanation { rule, reason, blanks_that_matter: None }
        };
        atoms.iter().zip(decisions).map(explain).collect()
    }

    fn whole_failures(&self, interpreter: &mut Interpreter, atom: Ground) -> String {
        let failure = |(number, Parsed { clause, names }): (usize, &Parsed)| {
            let mut lengths = 0..=clause.body.len();
            let failed = lengths.find(|&goals| interpreter.prove(clause, goals, atom).is_none())?;
            let writer = Writer::new(self.program.terms()).names(names).spaced();
            let goal = writer.goal(&clause.body[failed.checked_sub(1)?]);
            Some(format!("clause {} fails at {goal}", self.rule_of[number] + 1))
        };
        let failures = self.parsed.iter().enumerate().filter_map(failure).join("; ");
        if failures.is_empty() { "no clause has such a head".into() } else { failures }
    }
}
