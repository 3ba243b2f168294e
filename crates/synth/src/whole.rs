//! Running a whole program on an atom, as Prolog would once it is loaded after the background.

use inducta_base::{Budget, Control, Verdict};
use inducta_prolog::{Clause, Ground, Machine, Program, Term, atom};

/// The steps that one atom may take. A program that needs more is taken not to terminate.
const STEPS: u64 = 20_000_000;

/// After this many atoms have run out of those, the program loops, and the rest get these steps.
const WHEN_LOOPING: (usize, u64) = (8, 500_000);

/// A background with learned clauses laid over it.
pub struct Interpreter<'p> {
    machine: Machine<'p>,
    control: Control,
    steps: u64,
    undecided: usize,
}

/// What a program says of an atom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// Whether it is proved. An error ends the search as a failure.
    pub verdict: Verdict,
    /// Whether an error ended the search.
    pub raised: bool,
}

impl<'p> Interpreter<'p> {
    /// An interpreter of `clauses`, which may call each other.
    pub fn new(program: &'p Program, clauses: &[Clause]) -> Self {
        let mut machine = Machine::new(program);
        machine.set_extra_clauses(clauses);
        Self { machine, control: Control::default(), steps: 0, undecided: 0 }
    }

    /// The same, but leaving every atom undecided once `control` stops.
    #[must_use]
    pub fn with_control(mut self, control: &Control) -> Self {
        self.machine.set_control(control.clone());
        Self { control: control.clone(), ..self }
    }

    /// Runs the program on `atom`.
    pub fn ask(&mut self, atom: Ground) -> Answer {
        if self.control.should_stop() {
            return Answer { verdict: Verdict::Undecided, raised: false };
        }
        let steps = if self.undecided < WHEN_LOOPING.0 { STEPS } else { WHEN_LOOPING.1 };
        let mut budget = Budget::new(steps);
        let verdict = self.machine.holds(&atom.into(), &[], &mut budget);
        self.steps += steps - budget.left();
        self.undecided += usize::from(verdict == Verdict::Undecided);
        Answer { verdict, raised: self.machine.ended_in_error() }
    }

    /// The first `goals` of `clause`, with their values filled in, if they hold for `atom`.
    pub fn prove(&mut self, clause: &Clause, goals: usize, atom: Ground) -> Option<Vec<Term>> {
        let (terms, body) = (self.machine.program().terms(), &clause.body[..goals]);
        let matched = Term::compound(terms, atom::EQUALS, [clause.head.clone(), atom.into()]);
        let query = Term::conjunction(terms, [matched].into_iter().chain(body.iter().cloned()));
        let mut proof = None;
        let outcome = self.machine.solve(&query, &[], &mut Budget::new(STEPS), |solution| {
            proof = Some(body.iter().map(|goal| solution.instance(goal)).collect());
            false
        });
        outcome.ok().and(proof)
    }

    /// The steps that [`Interpreter::ask`] has taken so far.
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }
}
