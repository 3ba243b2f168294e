//! Smallest predicate domain: at every step, resolve the literal that has the fewest solutions.
//!
//! This is Smith and Genesereth's "cheapest first". Counting stops at the best count so far, and at
//! once when a literal has no solution.

use super::{Entail, bound_by_head, readiness};
use crate::goal::Step;
use crate::pair::{Pair, Stop};
use crate::plan::Plan;
use crate::source::{Rows, Source};

/// The engine.
pub struct Spd;

/// A goal that is being resolved.
struct Choice<'a> {
    goal: usize,
    step: Step,
    rows: Rows<'a>,
}

struct Progress {
    bound: Vec<bool>,
    solved: Vec<bool>,
}

impl Progress {
    fn mark(&mut self, choice: &Choice<'_>, done: bool) {
        self.solved[choice.goal] = done;
        choice.step.binds().iter().for_each(|cell| self.bound[cell.slot as usize] = done);
    }

    /// The unsolved goal with the fewest solutions. The leftmost is always ready to be counted.
    fn cheapest<'a, S: Source<'a>>(
        &self,
        plan: &Plan,
        pair: &mut Pair<S>,
    ) -> Result<Option<Choice<'a>>, Stop> {
        let (mut best, mut fewest) = (None, usize::MAX);
        let ready = readiness(&plan.goals, &self.bound);
        for ((index, goal), ready) in plan.goals.iter().enumerate().zip(ready) {
            if self.solved[index] || !ready {
                continue;
            }
            pair.budget.spend(1)?;
            let step = goal.step_given(|slot| self.bound[slot as usize]);
            let rows = pair.open(goal, &step)?;
            let (mut counted, mut solutions) = (rows, 0);
            while solutions < fewest && pair.advance(&step, &mut counted)? {
                solutions += 1;
            }
            if solutions < fewest {
                (best, fewest) = (Some(Choice { goal: index, step, rows }), solutions);
            }
            if fewest == 0 {
                break;
            }
        }
        Ok(best)
    }
}

impl<'a> Entail<'a> for Spd {
    fn solve<S: Source<'a>>(&mut self, plan: &Plan, pair: &mut Pair<S>) -> Result<bool, Stop> {
        let solved = vec![false; plan.goals.len()];
        let mut progress = Progress { bound: bound_by_head(plan), solved };
        let mut choices = Vec::new();
        while let Some(mut choice) = progress.cheapest(plan, pair)? {
            while !pair.advance(&choice.step, &mut choice.rows)? {
                let Some(earlier) = choices.pop() else { return pair.refuted() };
                choice = earlier;
                progress.mark(&choice, false);
            }
            progress.mark(&choice, true);
            choices.push(choice);
        }
        Ok(true)
    }
}
