//! Resolution in Prolog's order: depth first, over indexed rows.
//!
//! Which variables are bound at each goal is known beforehand, so there is no trail: a goal just
//! overwrites the slots that it binds. `auto` runs the same loop with conflict-directed backjumping
//! (Prosser, 1993), which skips the choices that had no part in a failure.

use super::Entail;
use crate::goal::blame_bit;
use crate::pair::{Pair, Stop};
use crate::plan::Plan;
use crate::source::{Rows, Source};

/// The rows that a goal has yet to try.
#[derive(Clone, Copy, Default)]
struct Choice<'a> {
    rows: Rows<'a>,
    /// The earlier goals that share the blame for the rows that have failed.
    blame: u64,
}

/// The engine, with its stack.
#[derive(Default)]
pub struct LeftToRight<'a> {
    choices: Vec<Choice<'a>>,
    proved: usize,
}

impl<'a> LeftToRight<'a> {
    /// The most goals that the last search had proved at once.
    pub fn proved(&self) -> usize {
        self.proved
    }

    /// Searches, going back to the latest goal to blame if `JUMP`, and else to the one before.
    pub fn search<S: Source<'a>, const JUMP: bool>(
        &mut self,
        plan: &Plan,
        pair: &mut Pair<S>,
    ) -> Result<bool, Stop> {
        if self.choices.len() < plan.goals.len() {
            self.choices.resize(plan.goals.len(), Choice::default());
        }
        self.proved = 0;
        let mut depth = 0;
        while let Some(mut goal) = plan.goals.get(depth) {
            if pair.passes_at_once(goal) {
                pair.budget.spend(1)?;
                self.choices[depth].rows.close();
                self.choices[depth].blame = 0;
                depth += 1;
                self.proved = self.proved.max(depth);
                continue;
            }
            let mut choice = Choice { rows: pair.open(goal, &goal.step)?, blame: goal.blame };
            while !pair.advance(&goal.step, &mut choice.rows)? {
                let blame = if JUMP { choice.blame } else { u64::MAX };
                let Some(culprit) = latest(blame, depth) else { return pair.refuted() };
                pair.budget.spend(1)?;
                (depth, goal, choice) = (culprit, &plan.goals[culprit], self.choices[culprit]);
                choice.blame |= blame;
            }
            self.choices[depth] = choice;
            depth += 1;
            self.proved = self.proved.max(depth);
        }
        Ok(true)
    }
}

/// The last goal before `depth` that is in `blame`.
#[inline(always)]
fn latest(blame: u64, depth: usize) -> Option<usize> {
    if depth > 63 && blame & blame_bit(63) != 0 {
        return Some(depth - 1);
    }
    (blame & (blame_bit(depth) - 1)).checked_ilog2().map(|goal| goal as usize)
}

impl<'a> Entail<'a> for LeftToRight<'a> {
    fn solve<S: Source<'a>>(&mut self, plan: &Plan, pair: &mut Pair<S>) -> Result<bool, Stop> {
        self.search::<S, false>(plan, pair)
    }
}
