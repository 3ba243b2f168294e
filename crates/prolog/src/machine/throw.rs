//! Exceptions.
//!
//! `catch/3` is two clauses of the library: the first calls the goal, and the second takes the
//! thrown term. So throwing is backtracking to the choice point of a `catch/3` whose frame is still
//! an ancestor of the current one.

use inducta_base::Exhausted;

use super::State;
use super::state::Alternative;
use crate::code::{Address, Segment};
use crate::memory::{Cell, Heap, Saved, Tag};
use crate::{Functor, atom};

/// The steps that copying an uncaught term for its report may take.
const REPORT_STEPS: u64 = 100;

/// Why instructions stop running, other than by success or failure.
#[derive(Clone, Copy)]
pub(crate) enum Stop {
    Exhausted,
    Throw(Cell),
    /// A call to this unsupported built-in. It cannot be caught, so it is always reported.
    Refused(u32),
}

impl From<Exhausted> for Stop {
    fn from(_: Exhausted) -> Self {
        Self::Exhausted
    }
}

impl State<'_> {
    /// Prepares to backtrack into the `catch/3` that takes what was raised at `at`. If there is
    /// none, it counts the fault and leaves nothing to backtrack to.
    #[cold]
    pub(super) fn handle(&mut self, stop: Stop, at: Address) -> Result<(), Exhausted> {
        let site = if at.is_in(Segment::Library) { self.frames[self.frame].site } else { at };
        match stop {
            Stop::Exhausted => return Err(Exhausted),
            Stop::Refused(predicate) => self.program.count_refused(predicate, site),
            Stop::Throw(ball) => {
                if let Some(position) = self.active_catch() {
                    let mut saved = Saved::new();
                    self.heap.save(ball, &mut saved)?;
                    self.ball = Some(saved);
                    // If it is thrown again, it is still reported where it was first raised.
                    self.frames[self.choices[position].frame as usize].site = site;
                    self.cut_to(position + 1);
                    return Ok(());
                }
                let steps = std::mem::replace(&mut self.heap.steps, REPORT_STEPS);
                let ball = self.heap.export(ball, |_| 0);
                self.heap.steps = steps;
                let ball = ball.unwrap_or_else(|_| self.heap.terms.atom("a large term").into());
                self.program.count_thrown(ball, site);
            }
        }
        self.ended_in_error = true;
        self.cut_to(0);
        Ok(())
    }

    /// The position of the newest choice point of a `catch/3` whose goal is running.
    fn active_catch(&self) -> Option<usize> {
        let mut ancestor = self.frame as u32;
        self.choices.iter().rposition(|choice| match choice.alternative {
            Alternative::Clauses { predicate, .. } if predicate == self.program.catch => {
                while ancestor > choice.frame {
                    ancestor = self.frames[ancestor as usize].parent;
                }
                ancestor == choice.frame
            }
            _ => false,
        })
    }
}

impl Heap<'_> {
    /// Throws `error(name(kind, culprit), _)`, with as many arguments as are given.
    #[cold]
    pub fn error(&mut self, name: &str, kind: Option<&str>, culprit: Option<Cell>) -> Stop {
        let kind = kind.map(|kind| Cell::ground(self.terms.atom(kind)));
        let (name, args) = (self.terms.atom(name), Vec::from_iter(kind.into_iter().chain(culprit)));
        let formal =
            if args.is_empty() { Cell::ground(name) } else { self.new_compound(name, &args) };
        let context = self.new_var();
        Stop::Throw(self.new_compound(atom::ERROR, &[formal, context]))
    }

    /// A type error, or an instantiation error if the dereferenced `culprit` is unbound.
    #[cold]
    pub fn type_error(&mut self, expected: &str, culprit: Cell) -> Stop {
        if culprit.is(Tag::Ref) {
            return self.error("instantiation_error", None, None);
        }
        self.error("type_error", Some(expected), Some(culprit))
    }

    #[cold]
    pub fn not_evaluable(&mut self, functor: Functor) -> Stop {
        let parts = [Cell::ground(functor.name), Cell::small(functor.arity.into())];
        let indicator = self.new_compound(atom::SLASH, &parts);
        self.type_error("evaluable", indicator)
    }
}
