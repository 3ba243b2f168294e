//! The engine that chooses for each pair: start cheap, and escalate on a budget.
//!
//! A *probe* runs resolution with backjumping for a few steps a literal. That settles determinate
//! clauses, and the many that fail at once, without building a domain. What it leaves open goes to
//! the constraint network. A clause whose probes keep failing is probed ever more rarely.
//!
//! A skipped probe is still run before a pair is given up. So the habit of a clause decides how
//! soon an answer comes, but never whether it does.

use super::{Entail, LeftToRight};
use crate::network::{Networks, Tactics};
use crate::pair::{Pair, Stop};
use crate::plan::Plan;
use crate::source::Source;

/// A probe may take this many steps, and more for each goal.
const PROBE_STEPS: u64 = 24;
const PROBE_STEPS_PER_GOAL: u64 = 2;
/// The background's tables cost more to build than an example's, so its probes go further.
const BACKGROUND_PROBE_STEPS: u64 = 128;
const MOST_SKIPPED: u8 = 63;

/// How the probes of one clause have fared.
#[derive(Clone, Copy, Default)]
pub struct Habit {
    pause: u8,
    to_skip: u8,
}

/// The engine, over the buffers of those that it uses.
pub struct Auto<'s, 'a> {
    pub resolution: &'s mut LeftToRight<'a>,
    pub networks: &'s mut Networks,
    pub habit: &'s mut Habit,
}

impl<'a> Auto<'_, 'a> {
    /// The probe, unless the clause's habit is to skip it. `None` leaves the pair open.
    #[inline]
    pub fn probe_by_habit<S: Source<'a>>(
        &mut self,
        plan: &Plan,
        pair: &mut Pair<S>,
        steps: u64,
    ) -> Option<Result<bool, Stop>> {
        if self.habit.to_skip > 0 {
            self.habit.to_skip -= 1;
            return None;
        }
        let outcome = self.probe(plan, pair, steps);
        let Habit { pause, to_skip } = self.habit;
        if outcome == Err(Stop::Exhausted) {
            (*to_skip, *pause) = (*pause, (2 * *pause + 1).min(MOST_SKIPPED));
            return None;
        }
        *pause -= pause.div_ceil(4);
        Some(outcome)
    }

    #[inline]
    fn probe<S: Source<'a>>(
        &mut self,
        plan: &Plan,
        pair: &mut Pair<S>,
        steps: u64,
    ) -> Result<bool, Stop> {
        let fixed = if S::CLOSED { PROBE_STEPS } else { BACKGROUND_PROBE_STEPS };
        pair.allow(steps.min(fixed + PROBE_STEPS_PER_GOAL * plan.goals.len() as u64));
        self.resolution.search::<S, true>(plan, pair)
    }
}

impl<'a> Entail<'a> for Auto<'_, 'a> {
    #[inline]
    fn solve<S: Source<'a>>(&mut self, plan: &Plan, pair: &mut Pair<S>) -> Result<bool, Stop> {
        let steps = pair.budget.left();
        if let Some(outcome) = self.probe_by_habit(plan, pair, steps) {
            return outcome;
        }
        pair.allow(steps);
        match self.networks.decide(plan, pair, Tactics::Adaptive) {
            Some(Ok(covered)) => Ok(covered),
            Some(Err(_)) => self.probe(plan, pair, steps),
            None => {
                pair.allow(steps);
                self.resolution.search::<S, true>(plan, pair)
            }
        }
    }
}
