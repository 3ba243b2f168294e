//! The state of one test of a hypothesis against an example, and what is kept between tests.

use inducta_base::{Budget, Exhausted};
use inducta_prolog::Ground;

use crate::goal::{Access, Call, Goal, Step, match_terms, unbound};
use crate::memo::Memo;
use crate::plan::Plan;
use crate::source::{Ending, Rows, Source};

/// Why an engine gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Stop {
    /// The budget ran out.
    Exhausted,
    /// The clause has a cut, or a call left a variable unbound that a later literal reads.
    NeedsProlog,
}

impl From<Exhausted> for Stop {
    fn from(_: Exhausted) -> Self {
        Self::Exhausted
    }
}

/// A source of rows, with the bindings and the budget of the test in hand.
pub struct Pair<S> {
    pub source: S,
    pub memo: Memo,
    /// The head of the example.
    pub example: Ground,
    /// By slot. When an engine says yes and a witness is wanted, they are that.
    pub bindings: Vec<Ground>,
    pub wants_witness: bool,
    pub budget: Budget,
    /// Whether a call was cut short, so that finding no proof does not mean "no".
    doubt: bool,
}

impl<'a, S: Source<'a>> Pair<S> {
    pub fn new(source: S) -> Self {
        let (memo, bindings, budget) = (Memo::default(), Vec::new(), Budget::new(0));
        Self {
            source,
            memo,
            example: unbound(),
            bindings,
            wants_witness: false,
            budget,
            doubt: false,
        }
    }

    /// Turns to `example`, and says whether the plan's head matches it.
    #[inline]
    pub fn begin(&mut self, plan: &Plan, example: Ground) -> bool {
        let terms = self.source.terms();
        self.example = example;
        self.bindings.clone_from(&plan.initial);
        terms.functor(example) == Some(plan.head.functor())
            && match_terms(terms, &plan.head.args, terms.args(example), &mut self.bindings)
    }

    /// Starts a new attempt at the same test.
    #[inline]
    pub fn allow(&mut self, steps: u64) {
        (self.budget, self.doubt) = (Budget::new(steps), false);
    }

    /// The outcome of a search that has found nothing.
    #[inline]
    pub fn refuted(&self) -> Result<bool, Stop> {
        if self.doubt { Err(Stop::Exhausted) } else { Ok(false) }
    }

    /// Whether every call of this attempt has given all its answers.
    pub fn is_certain(&self) -> bool {
        !self.doubt
    }

    /// Whether `goal` binds nothing and is seen at a glance to hold. If not, it may still hold.
    #[inline(always)]
    pub fn passes_at_once(&self, goal: &Goal) -> bool {
        matches!(goal.access, Access::Facts(relation)
            if goal.step.is_check() && self.source.finds_at_once(relation, &goal.step, &self.bindings))
    }

    /// The rows of `goal` that might fit the bindings.
    #[inline(always)]
    pub fn open(&mut self, goal: &Goal, step: &Step) -> Result<Rows<'a>, Stop> {
        match &goal.access {
            Access::Facts(relation) => Ok(self.source.facts(*relation, step, &self.bindings)),
            Access::Call(call) => {
                let (first_cell, count) = self.call(goal, call)?;
                Ok(Rows::remembered(first_cell, call.outputs, count))
            }
        }
    }

    /// Where the answers of a call start among the remembered cells, and how many there are.
    #[inline(always)]
    fn call(&mut self, goal: &Goal, call: &Call) -> Result<(u32, u32), Stop> {
        let inputs = goal.inputs.iter().map(|&slot| self.bindings[slot as usize]);
        let (first_cell, answers) = self.memo.answers(&mut self.source, call, inputs);
        if answers.ending == Ending::NotGround {
            return Err(Stop::NeedsProlog);
        }
        self.doubt |= answers.ending == Ending::CutShort;
        self.budget.spend(answers.cost.into())?;
        Ok((first_cell, answers.count))
    }

    /// Binds the slots of `step` from the next of `rows` that fits, if there is one.
    #[inline(always)]
    pub fn advance(&mut self, step: &Step, rows: &mut Rows<'a>) -> Result<bool, Exhausted> {
        while let Some(row) = rows.next(self.memo.cells()) {
            self.budget.spend(1)?;
            if step.matches(row, &mut self.bindings) {
                if step.is_check() {
                    rows.close();
                }
                return Ok(true);
            }
        }
        Ok(false)
    }
}
