//! What a printed theory needs so that SWI-Prolog answers as the evaluator does.
//!
//! Here a goal that raises an error fails, and so does a call to a predicate with no clauses. There
//! both end the query. So a goal that raises one on some training example is printed inside
//! `catch/3`, and the missing predicates are declared.
//!
//! This type is part of the model's format.

use inducta_base::{Budget, Verdict};
use inducta_invent::is_reserved;
use inducta_prolog::{Clause, Definition, Functor, Ground, Machine, Term, Terms, Writer, atom};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::decide::Decider;
use super::theory::{Parsed, callee, indicated};

/// The steps that one clause may take on all the examples, besides those for each. A clause that
/// needs more is guarded untried.
const STEPS: (u64, u64) = (10_000_000, 10_000);

/// Predicates, as `name/arity`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Guards {
    /// Those whose calls in the theory raise errors.
    raising: Vec<String>,
    /// Those that the theory leads to, and that have no clauses.
    undefined: Vec<String>,
}

impl Guards {
    /// The guards for a theory that has been learned from `atoms`.
    pub fn find(decider: &Decider<'_>, atoms: &[Ground]) -> Self {
        let (program, terms) = (decider.program, decider.program.terms());
        let clauses = || decider.parsed.iter().map(|parsed| &parsed.clause);
        let called = |clause: &Clause| {
            clause.body.iter().filter_map(|goal| callee(terms, goal)).unique().collect_vec()
        };
        let reached =
            clauses().flat_map(called).unique().flat_map(|own| program.undefined_from(own));
        let is_ours = |own: &Functor| {
            !decider.targets.contains(own) && !terms.text(own.name).is_some_and(is_reserved)
        };
        // A recursive program is only chosen if it raises nothing.
        let may_raise = !decider.is_recursive() && program.faults().iter().any(|own| own.is_error);
        let suspects = clauses().filter(|_| may_raise).flat_map(|clause| {
            called(clause).into_iter().filter(move |&own| {
                !matches!(program.definition(own), Definition::Facts(_))
                    && raises(decider, clause, own, atoms)
            })
        });
        let name = |own| Writer::new(terms).functor(own);
        Self {
            raising: suspects.unique().map(name).collect(),
            undefined: reached.filter(is_ours).unique().map(name).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.raising.is_empty() && self.undefined.is_empty()
    }

    /// The raising predicates and the undefined ones, as functors of this store.
    pub fn parse(&self, terms: &Terms) -> Result<[Vec<Functor>; 2], String> {
        let parse = |texts: &[String]| {
            texts.iter().map(|text| indicated(terms, text)).try_collect::<_, _, String>()
        };
        Ok([parse(&self.raising)?, parse(&self.undefined)?])
    }
}

/// `clause` with `catch/3` round each goal whose predicate `is_guarded`. Each has a new variable.
fn guarded(terms: &Terms, clause: &Clause, is_guarded: impl Fn(Functor) -> bool) -> Clause {
    let guard = |(goal, ball): (&Term, u32)| match callee(terms, goal).is_some_and(&is_guarded) {
        true => {
            let args = [goal.clone(), Term::Var(ball), atom::FAIL.into()];
            Term::compound(terms, terms.atom("catch"), args)
        }
        false => goal.clone(),
    };
    let body = clause.body.iter().zip(clause.var_count() as u32..).map(guard).collect();
    Clause { head: clause.head.clone(), body }
}

/// Whether Prolog, running `clause` from left to right, meets an error in a call to `suspect`.
fn raises(decider: &Decider<'_>, clause: &Clause, suspect: Functor, atoms: &[Ground]) -> bool {
    let (terms, mut machine) = (decider.program.terms(), Machine::new(decider.program));
    machine.set_extra_clauses(&[guarded(terms, clause, |own| own != suspect)]);
    machine.set_control(decider.control.clone());
    let mut budget = Budget::new(STEPS.0 + STEPS.1 * atoms.len() as u64);
    atoms.iter().any(|&atom| {
        machine.holds(&atom.into(), &[], &mut budget) == Verdict::Undecided
            || machine.ended_in_error()
            || decider.control.should_stop()
    })
}

/// A clause as it is printed.
pub(super) fn for_prolog(terms: &Terms, parsed: &Parsed, raising: &[Functor]) -> Parsed {
    let mut clause = guarded(terms, &parsed.clause, |own| raising.contains(&own));
    clause.body.extend(loses_a_variable(terms, &clause).then_some(atom::TRUE.into()));
    let mut names = parsed.names.clone();
    names.resize(names.len().max(clause.var_count()), "_".into());
    Parsed { clause, names }
}

/// Whether the last goal has twice an argument of the head, other than the first.
///
/// If a caller passes `_` for it, SWI-Prolog 9.0.4 takes the two for different variables, unless
/// another goal follows.
fn loses_a_variable(terms: &Terms, clause: &Clause) -> bool {
    let last = clause.body.last().map(|goal| goal.args(terms)).unwrap_or_default();
    let is_repeated = |arg: &Term| last.iter().filter(|&own| own == arg).count() > 1;
    clause
        .head
        .args(terms)
        .iter()
        .skip(1)
        .any(|arg| matches!(arg, Term::Var(_)) && is_repeated(arg))
}
