//! Errors in background code. A learner makes the same bad call millions of times, so each kind at
//! each clause is counted, and reported once.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use inducta_base::{Place, did_you_mean};
use rustc_hash::FxHashMap;

use super::{Procedure, Program};
use crate::code::{Address, Segment};
use crate::{Functor, Ground, Term, Writer, atom};

/// The longest that a term may be in a message, in bytes.
const MAX_SHOWN: usize = 200;

/// Finding a near name reads every predicate's, so with more faults than this none is sought.
const MOST_HINTED: usize = 100;

/// One kind of error at one clause, or the calls to one undefined predicate.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    /// The clause; no place if the goal came from the caller.
    pub place: Place,
    /// What went wrong.
    pub message: String,
    /// How many calls failed for it.
    pub count: u64,
    /// Whether it ended those calls, as an error does and an undefined predicate does not.
    pub is_error: bool,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.place.error(&self.message))?;
        if self.count > 1 { write!(f, " ({} times)", self.count) } else { Ok(()) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Undefined(Functor),
    Refused(u32, Option<usize>),
    /// The name of an error, its first argument if that is an atom, and the clause.
    Thrown(Option<Functor>, Option<Ground>, Option<usize>),
}

struct Tally {
    count: u64,
    clause: Option<usize>,
    example: Term,
}

/// Of the cases of one kind it keeps the least, so the report does not depend on thread timing.
#[derive(Default)]
pub(crate) struct Faults(Mutex<FxHashMap<Kind, Tally>>);

impl Faults {
    fn lock(&self) -> MutexGuard<'_, FxHashMap<Kind, Tally>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Program {
    /// The errors that machines have met so far, in order of place.
    pub fn faults(&self) -> Vec<Fault> {
        let tallies = self.faults.lock();
        let with_hint = tallies.len() <= MOST_HINTED;
        let describe = |(&kind, tally): (&Kind, &Tally)| {
            let clause = tally.clause.map(|clause| self.clause_sources[clause]);
            let place = clause.map(|(.., source)| source.place(&self.log.files));
            let within = |(_, functor, _)| format!("in {}: ", self.writer().functor(functor));
            let message =
                clause.map(within).unwrap_or_default() + &self.message(kind, tally, with_hint);
            let is_error = !matches!(kind, Kind::Undefined(_));
            Fault { place: place.unwrap_or_default(), message, count: tally.count, is_error }
        };
        let mut faults: Vec<Fault> = tallies.iter().map(describe).collect();
        faults.sort();
        faults
    }

    pub(crate) fn count_undefined(&self, functor: Functor, site: Address) {
        self.count(Kind::Undefined(functor), self.clause_at(site), atom::NIL.into());
    }

    pub(crate) fn count_refused(&self, predicate: u32, site: Address) {
        let clause = self.clause_at(site);
        self.count(Kind::Refused(predicate, clause), clause, atom::NIL.into());
    }

    pub(crate) fn count_thrown(&self, ball: Term, site: Address) {
        let (terms, clause) = (&self.terms, self.clause_at(site));
        let error = ball.args_of(terms, atom::ERROR).map_or(ball, |[error, _]| error);
        let first = error.args(terms).first().and_then(Term::ground);
        let is_standard = error.parts(terms).is_some_and(|(name, _)| name.ends_with("_error"));
        let detail = first.filter(|&id| is_standard && terms.text(id).is_some());
        self.count(Kind::Thrown(error.functor(terms), detail, clause), clause, error);
    }

    fn count(&self, kind: Kind, clause: Option<usize>, example: Term) {
        let mut faults = self.faults.lock();
        let tally =
            faults.entry(kind).or_insert(Tally { count: 0, clause, example: example.clone() });
        tally.count += 1;
        tally.clause = tally.clause.into_iter().chain(clause).min();
        if self.terms.compare(&example, &tally.example).is_lt() {
            tally.example = example;
        }
    }

    fn clause_at(&self, site: Address) -> Option<usize> {
        let after = self.clause_sources.partition_point(|&(start, ..)| start <= site);
        after.checked_sub(1).filter(|_| site.is_in(Segment::Program))
    }

    fn writer(&self) -> Writer<'_> {
        Writer::new(&self.terms).abridged(MAX_SHOWN)
    }

    fn message(&self, kind: Kind, tally: &Tally, with_hint: bool) -> String {
        let writer = self.writer();
        match kind {
            Kind::Undefined(functor) => {
                let name = writer.functor(functor);
                let known = self.predicates[self.first_own..].iter().filter(|_| with_hint);
                let hint = did_you_mean(&name, known.map(|known| writer.functor(known.functor)));
                format!("{name} has no clauses, so calls to it fail{hint}")
            }
            Kind::Refused(number, _) => {
                let predicate = &self.predicates[number as usize];
                let Procedure::Refused(reason) = predicate.procedure else { return String::new() };
                format!("{} is not supported: {reason}", writer.functor(predicate.functor))
            }
            Kind::Thrown(..) => self.error_message(&tally.example),
        }
    }

    fn error_message(&self, error: &Term) -> String {
        let writer = self.writer();
        let (name, args) = error.parts(&self.terms).unwrap_or_default();
        let args: Vec<String> = args.iter().map(|arg| writer.term(arg)).collect();
        let words = |name: &str| name.replace('_', " ");
        match (name, &args[..]) {
            ("instantiation_error", []) => "a variable is unbound where a value is needed".into(),
            ("type_error", [kind, found]) if kind == "evaluable" => {
                format!("type error: {found} is not a number or an arithmetic function")
            }
            ("type_error" | "domain_error", [kind, found]) => {
                format!("{}: expected {}, but found {found}", words(name), words(kind))
            }
            ("evaluation_error", [kind]) => format!("arithmetic error: {}", words(kind)),
            _ => format!("uncaught exception: {}", writer.term(error)),
        }
    }
}
