//! The machine that solves goals: depth first and left to right, as any Prolog does.
//!
//! Its stacks are vectors, so recursion in a program is never recursion here. They are kept from
//! call to call, and a call to a single predicate neither compiles nor allocates.

mod arithmetic;
mod call;
mod collect;
mod extra;
mod facts;
mod matching;
mod run;
mod solution;
mod state;
mod throw;

use inducta_base::{Budget, Control, Exhausted, Verdict};

use self::extra::{Extra, Layers};
use self::solution::GoalVars;
pub use self::solution::Solution;
pub(crate) use self::state::State;
pub(crate) use self::throw::Stop;
use crate::code::Address;
use crate::memory::Cell;
use crate::{Clause, Ground, Program, Term, atom};

const DEFAULT_MEMORY_LIMIT: usize = 256 << 20;

/// One thread's machine for a shared [`Program`].
///
/// A step of the [`Budget`] pays for one call, return or retry, or one part of a term that a
/// built-in visits. Running out of memory counts as running out of budget. An error that nothing
/// catches ends the search as if it had failed, and is counted in [`Program::faults`].
pub struct Machine<'p> {
    state: State<'p>,
    extra: Extra,
    vars: GoalVars,
}

impl<'p> Machine<'p> {
    /// A machine with no extra clauses, no depth limit and 256 MiB to work in.
    pub fn new(program: &'p Program) -> Self {
        let state = State::new(program, DEFAULT_MEMORY_LIMIT / size_of::<Cell>());
        Self { state, extra: Extra::default(), vars: GoalVars::default() }
    }

    /// The program that it runs.
    pub fn program(&self) -> &'p Program {
        self.state.program
    }

    /// Lays `clauses` over the program, in place of any that were there before. They come after the
    /// user's clauses for the same predicate, and replace a predicate of the library.
    pub fn set_extra_clauses(&mut self, clauses: &[Clause]) {
        self.extra = Extra::new(self.state.program, clauses);
    }

    /// Makes calls fail that are nested more than `limit` deep. The goal itself is at depth 1, and
    /// the library's calls are not counted.
    pub fn set_depth_limit(&mut self, limit: Option<u32>) {
        self.state.depth_limit = limit.unwrap_or(u32::MAX);
    }

    /// Once `control` stops, a search that is not over in about a thousand steps is out of budget.
    pub fn set_control(&mut self, control: Control) {
        self.state.control = control;
    }

    /// Bounds the memory of one search, to at most 16 GiB.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.state.heap.limit = (bytes / size_of::<Cell>()).min(1 << 31);
    }

    /// Whether the depth limit made a call fail during the last search.
    pub fn reached_depth_limit(&self) -> bool {
        self.state.reached_depth_limit
    }

    /// Whether an error ended the last search.
    pub fn ended_in_error(&self) -> bool {
        self.state.ended_in_error
    }

    /// Shows `visit` the solutions of `goal`, in Prolog's order, for as long as it returns true.
    /// Says whether there was one.
    ///
    /// `bound` gives the variables' values by number. It may be shorter than there are variables.
    pub fn solve(
        &mut self,
        goal: &Term,
        bound: &[Option<Ground>],
        budget: &mut Budget,
        mut visit: impl FnMut(&mut Solution<'_, 'p>) -> bool,
    ) -> Result<bool, Exhausted> {
        self.solve_goal(goal, bound, budget, &mut visit)
    }

    /// Whether `goal` has a solution.
    pub fn holds(&mut self, goal: &Term, bound: &[Option<Ground>], budget: &mut Budget) -> Verdict {
        self.solve(goal, bound, budget, |_| false).into()
    }

    /// Not generic, so that it is compiled here, with what it inlines.
    fn solve_goal(
        &mut self,
        goal: &Term,
        bound: &[Option<Ground>],
        budget: &mut Budget,
        visit: &mut Visit<'_, 'p>,
    ) -> Result<bool, Exhausted> {
        let Self { state, extra, vars } = self;
        let terms = state.program.terms();
        let Some(functor) = goal.functor(terms) else {
            let call = Term::compound(terms, atom::CALL, [goal.clone()]);
            return self.solve_goal(&call, bound, budget, visit);
        };
        state.reset(budget.left(), functor.arity as usize);
        vars.clear();
        match goal {
            Term::Compound(_, args) => vars.place_args(state, args, bound),
            _ => {
                let args = goal.ground().map_or(&[][..], |id| terms.args(id));
                state.slots.iter_mut().zip(args).for_each(|(slot, &id)| *slot = Cell::ground(id));
            }
        }
        let layers = Layers::new(state.program, extra);
        state.pinned = vars.len();
        let start = state.call_goal(&layers, functor);
        search(state, vars, &layers, start, bound, budget, visit)
    }
}

type Visit<'v, 'p> = dyn FnMut(&mut Solution<'_, 'p>) -> bool + 'v;

#[inline]
fn search<'p>(
    state: &mut State<'p>,
    vars: &mut GoalVars,
    layers: &Layers<'p, '_>,
    mut next: Result<Address, Stop>,
    bound: &[Option<Ground>],
    budget: &mut Budget,
    visit: &mut Visit<'_, 'p>,
) -> Result<bool, Exhausted> {
    let mut found = false;
    let outcome = loop {
        match state.run(layers, next) {
            Ok(true) => found = true,
            ended => break ended.map(|_| found),
        }
        let mut solution = Solution::new(&mut state.heap, vars, bound);
        let wants_more = visit(&mut solution);
        if !solution.is_whole() {
            break Err(Exhausted);
        } else if !wants_more || state.choices.is_empty() {
            break Ok(true);
        }
        next = Ok(Address::FAIL);
    };
    _ = budget.spend(budget.left() - state.heap.steps);
    if outcome.is_err() {
        state.heap.terms.count_waste(state.heap.mark);
        state.release_memory();
    }
    outcome
}
