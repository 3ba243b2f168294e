//! The one evaluator: what a theory and a background say of ground atoms.
//!
//! Proofs have no depth limit, so the answers are Prolog's. But a task may rely on `depth` to end a
//! background that loops, so a proof that does not end is tried again within that depth.

use inducta_base::{BitSet, Budget, Control, Verdict, bits};
use inducta_entail::{Clause, Coverage, Engine, Prover};
use inducta_prolog::{Definition, Functor, Ground, Machine, Program};
use rayon::prelude::*;

use super::label;
use super::theory::{Counts, Parsed, RelationTheory};
use crate::Decision;

/// The atoms that one thread takes at a time. Fewer would not repay compiling the clauses.
pub(super) const BATCH: usize = 1024;

/// The steps that the background's own clauses may take on one atom.
pub(super) const BACKGROUND_STEPS: u64 = 1_000_000;

/// After this many atoms in a row run out of those, the clauses loop, and the next get these steps.
const WHEN_LOOPING: (usize, u64) = (4, 10_000);

/// After this many atoms run out of budget under one clause, it loops, and the rest get these steps.
pub(super) const WHEN_A_CLAUSE_LOOPS: (usize, u64) = (8, 100_000);

/// A theory, read against a background.
pub(super) struct Decider<'a> {
    pub theory: &'a RelationTheory,
    pub program: &'a Program,
    pub engine: Engine,
    pub targets: Vec<Functor>,
    /// The clauses that the rules unfold to, as they are read and as they are run.
    pub parsed: Vec<Parsed>,
    pub clauses: Vec<Clause>,
    /// The rule from which each of them comes.
    pub rule_of: Vec<usize>,
    /// Once this stops, the atoms that are left are undecided.
    pub control: Control,
}

impl<'a> Decider<'a> {
    pub fn new(theory: &'a RelationTheory, program: &'a Program, engine: Engine) -> Self {
        let terms = program.terms();
        let (targets, rules) = theory.parse(terms);
        let unfolded =
            theory.unfolded(terms, rules).expect("a theory is validated when it is read");
        let (rule_of, parsed): (_, Vec<_>) = unfolded.into_iter().unzip();
        let convert = |parsed: &Parsed| {
            Clause::from_term(terms, &parsed.clause.to_term(terms))
                .expect("a theory is validated when it is read")
        };
        let clauses = parsed.iter().map(convert).collect();
        let control = Control::default();
        Self { theory, program, engine, targets, parsed, clauses, rule_of, control }
    }

    /// The same, but keeping to the very end of the time limit of `control`.
    pub fn in_time(self, control: &Control) -> Self {
        Self { control: control.for_finishing(), ..self }
    }

    pub fn provers(&self) -> Provers<'a> {
        let prover = || Prover::new(self.program, self.engine).with_control(&self.control);
        let bounded = self.theory.depth.map(|depth| {
            let mut prover = prover();
            prover.machine().set_depth_limit(Some(depth));
            prover
        });
        let hasty = prover().with_budget(WHEN_A_CLAUSE_LOOPS.1);
        Provers { free: prover(), hasty, bounded, control: self.control.clone() }
    }

    /// A decision for each atom, by the first clause that proves it.
    pub fn decide(&self, atoms: &[Ground]) -> Vec<Decision> {
        atoms.par_chunks(BATCH).flat_map_iter(|batch| self.decide_batch(batch)).collect()
    }

    fn decide_batch(&self, atoms: &[Ground]) -> Vec<Decision> {
        if self.is_recursive() {
            return self.decide_whole(atoms);
        }
        let mut decisions = vec![decision(false, self.theory.otherwise, None); atoms.len()];
        let mut open = bits::full(atoms.len());
        for (index, verdict) in ask_background(self.program, atoms).enumerate() {
            decisions[index].undecided = verdict == Verdict::Undecided;
            if verdict == Verdict::Yes {
                decisions[index] = decision(true, self.theory.background, None);
                open.remove(index);
            }
        }
        let mut provers = self.provers();
        for (clause, &rule) in self.clauses.iter().zip(&self.rule_of) {
            let (saved, rule) = (&self.theory.clauses[rule], rule as u32);
            let coverage = provers.cover(clause, atoms, &open);
            coverage.undecided.ones().for_each(|index| decisions[index].undecided = true);
            coverage
                .covered
                .ones()
                .for_each(|index| decisions[index] = decision(true, saved.covers, Some(rule)));
            open.difference_with(&coverage.covered);
        }
        decisions
    }
}

/// One thread's provers: without the theory's depth limit, for a clause that loops, and with it.
pub(super) struct Provers<'a> {
    free: Prover<'a>,
    hasty: Prover<'a>,
    bounded: Option<Prover<'a>>,
    control: Control,
}

impl<'a> Provers<'a> {
    pub fn cover(&mut self, clause: &Clause, atoms: &[Ground], among: &BitSet) -> Coverage {
        let (mut covered, mut undecided) = (BitSet::with_capacity(atoms.len()), among.clone());
        let passes = [
            (Some(&mut self.free), WHEN_A_CLAUSE_LOOPS.0),
            (Some(&mut self.hasty), usize::MAX),
            (self.bounded.as_mut(), usize::MAX),
        ];
        for (prover, mut loops_left) in passes {
            let goes_on = !undecided.is_clear() && !self.control.should_stop();
            let Some(prover) = prover.filter(|_| goes_on) else { continue };
            prover.cover_while(clause, atoms, &undecided.clone(), |index, verdict| {
                covered.set(index, verdict == Verdict::Yes);
                undecided.set(index, verdict == Verdict::Undecided);
                loops_left -= usize::from(verdict == Verdict::Undecided);
                loops_left > 0 && !self.control.should_stop()
            });
        }
        Coverage { covered, undecided }
    }

    /// The prover whose verdict counts for this clause and atom.
    pub fn for_pair(&mut self, clause: &Clause, atom: Ground) -> &mut Prover<'a> {
        match &mut self.bounded {
            Some(bounded) if self.free.test(clause, atom) == Verdict::Undecided => bounded,
            _ => &mut self.free,
        }
    }
}

pub(super) fn decision(positive: bool, evidence: Counts, rule: Option<u32>) -> Decision {
    let chance = evidence.chance_of_positive();
    Decision {
        class: label(positive),
        probability: if positive { chance } else { 1.0 - chance },
        rule,
        undecided: false,
    }
}

/// Whether the background has clauses of its own for `predicate`.
pub(super) fn has_clauses(program: &Program, predicate: Functor) -> bool {
    match program.definition(predicate) {
        Definition::Facts(facts) => !facts.is_empty(),
        Definition::Rules(_) => true,
        Definition::Undefined | Definition::BuiltIn => false,
    }
}

/// Whether the background proves each atom with no help, as a given base case does.
pub(super) fn ask_background<'a>(
    program: &'a Program,
    atoms: &'a [Ground],
) -> impl Iterator<Item = Verdict> + 'a {
    let (mut machine, mut undecided) = (Machine::new(program), 0);
    atoms.iter().map(move |&atom| match program.terms().functor(atom) {
        Some(predicate) if has_clauses(program, predicate) => {
            let steps = if undecided < WHEN_LOOPING.0 { BACKGROUND_STEPS } else { WHEN_LOOPING.1 };
            let verdict = machine.holds(&atom.into(), &[], &mut Budget::new(steps));
            undecided = if verdict == Verdict::Undecided { undecided + 1 } else { 0 };
            verdict
        }
        _ => Verdict::No,
    })
}
