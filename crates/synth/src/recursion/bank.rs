//! What a run is made from: compiled clauses, banks of base clauses, and the background's own clauses
//! for the target.

use inducta_base::Budget;
use inducta_prolog::{Clause, Definition, Ground, Machine, Term};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::body::{Body, Literal};
use crate::calls::{CallId, Calls};
use crate::language::{Language, Vars, has};

/// A set of the base clauses of one bank.
pub(super) type Bases = u128;

pub(super) type Tuple = SmallVec<[Ground; 4]>;

/// A call with more answers than this is given up.
pub(super) const MOST_ANSWERS: usize = 300;

const GIVEN_STEPS: u64 = 100_000;

pub(super) struct Goal {
    pub literal: Literal,
    /// `None` for a recursive call.
    pub id: Option<CallId>,
    /// The variables that are bound by then.
    pub bound: Vars,
    pub keys: SmallVec<[u8; 8]>,
    pub outputs: SmallVec<[u8; 8]>,
}

pub(super) struct Compiled {
    pub body: Body,
    pub goals: Vec<Goal>,
}

impl Compiled {
    pub fn new(calls: &mut Calls, body: Body) -> Self {
        let mut bound = calls.language.heads[body.head].inputs;
        let compile = |&literal: &Literal| {
            let recursive = calls.language.body[literal.template()].recursive;
            let id = (!recursive).then(|| calls.id(literal.template(), literal.slots_of(bound)));
            let vars = || literal.args().map(|var| var as u8);
            let keys = vars().filter(|&var| has(bound, var.into())).collect();
            let outputs = vars().filter(|&var| !has(bound, var.into())).collect();
            let goal = Goal { literal, id, bound, keys, outputs };
            bound |= literal.vars();
            goal
        };
        Self { goals: body.literals.iter().map(compile).collect(), body }
    }

    pub fn is_linear(&self) -> bool {
        self.goals.iter().filter(|goal| goal.id.is_none()).count() == 1
    }
}

/// The outputs of a call.
#[derive(Clone, Default)]
pub(super) struct Found {
    pub answers: SmallVec<[(Tuple, Bases); 2]>,
    pub spoiled: Bases,
    /// Whether a cut in the background keeps the learned clauses from being tried.
    pub is_closed: bool,
}

impl Found {
    pub fn add(&mut self, outputs: Tuple, under: Bases) {
        match self.answers.iter().position(|answer| answer.0 == outputs) {
            Some(known) => self.answers[known].1 |= under,
            None if self.answers.len() < MOST_ANSWERS => self.answers.push((outputs, under)),
            None => self.spoiled |= under,
        }
    }
}

/// Base clauses, with what they and the background say of the inputs met so far. With no clauses,
/// it stands for the one program that relies on the background alone.
pub(super) struct Bank {
    pub bases: Vec<Compiled>,
    pub known: FxHashMap<Tuple, Found>,
}

impl Bank {
    pub fn new(bases: Vec<Compiled>) -> Self {
        Self { bases, known: FxHashMap::default() }
    }

    pub fn all(&self) -> Bases {
        Bases::MAX >> (Bases::BITS as usize - self.bases.len().max(1))
    }
}

/// The background's own clauses for the target.
pub(super) struct Given<'l> {
    alone: Machine<'l>,
    /// With one more clause, which always holds, and so shows whether a cut came first.
    followed: Machine<'l>,
    goal: Term,
}

impl<'l> Given<'l> {
    pub fn new(language: &Language<'l>) -> Option<Self> {
        let (program, target) = (&language.task.program, language.target);
        match program.definition(target.predicate()) {
            Definition::Facts(facts) if !facts.is_empty() => {}
            Definition::Rules(_) => {}
            _ => return None,
        }
        let args = (0..target.arity as u32).map(Term::Var);
        let goal = Term::compound(program.terms(), target.name, args);
        let mut followed = Machine::new(program);
        followed.set_extra_clauses(&[Clause { head: goal.clone(), body: Vec::new() }]);
        Some(Self { alone: Machine::new(program), followed, goal })
    }

    pub fn call(&mut self, language: &Language, inputs: &[Ground]) -> Found {
        let (args, mut inputs) = (0..language.target.arity, inputs.iter().copied());
        let is_output = |arg: &usize| has(language.output_args, *arg);
        let value = |arg| if is_output(&arg) { None } else { inputs.next() };
        let bound: Vec<_> = args.clone().map(value).collect();
        let (mut found, mut own, mut all) = (Found::default(), 0, 0);
        let budget = || Budget::new(GIVEN_STEPS);
        let outcome = self.alone.solve(&self.goal, &bound, &mut budget(), |solution| {
            own += 1;
            match args.clone().filter(is_output).map(|arg| solution.ground(arg as u32)).collect() {
                Some(outputs) => found.add(outputs, !0),
                None => found.spoiled = !0,
            }
            true
        });
        _ = self.followed.solve(&self.goal, &bound, &mut budget(), |_| {
            all += 1;
            all <= own
        });
        found.spoiled |= if outcome.is_err() || self.alone.ended_in_error() { !0 } else { 0 };
        Found { is_closed: all <= own, ..found }
    }
}
