//! The five engines, and the trait that they share.

mod auto;
mod left_to_right;
mod spd;
mod svd;

use std::fmt;
use std::str::FromStr;

pub use auto::{Auto, Habit};
use inducta_base::did_you_mean;
pub use left_to_right::LeftToRight;

use crate::goal::{Access, Goal};
use crate::network::{Networks, Tactics};
use crate::pair::{Pair, Stop};
use crate::plan::Plan;
use crate::source::Source;

/// A way to decide whether a clause covers an example. They differ in speed, never in the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Chooses for each pair of clause and example: resolution at first, and then bit-set domains.
    #[default]
    Auto,
    /// Prolog's own order.
    LeftToRight,
    /// Smallest predicate domain: the literal with the fewest solutions first.
    Spd,
    /// Smallest variable domain: the variable with the fewest values first.
    Svd,
    /// Domains for variables, and splitting into independent components at every step.
    Subsumer,
}

impl Engine {
    /// Every engine.
    pub const ALL: [Self; 5] =
        [Self::Auto, Self::LeftToRight, Self::Spd, Self::Svd, Self::Subsumer];

    /// The name that `--engine` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::LeftToRight => "left-to-right",
            Self::Spd => "spd",
            Self::Svd => "svd",
            Self::Subsumer => "subsumer",
        }
    }

    /// Decides a pair whose heads have been matched, in at most about `steps`.
    #[inline]
    pub(crate) fn solve<'a, S: Source<'a>>(
        self,
        plan: &Plan,
        pair: &mut Pair<S>,
        scratch: &mut Scratch<'a>,
        habit: &mut Habit,
        steps: u64,
    ) -> Result<bool, Stop> {
        pair.allow(steps);
        let Scratch { resolution, networks } = scratch;
        match self {
            Self::Auto => Auto { resolution, networks, habit }.solve(plan, pair),
            Self::LeftToRight => resolution.solve(plan, pair),
            Self::Spd => spd::Spd.solve(plan, pair),
            Self::Svd => svd::Svd.solve(plan, pair),
            Self::Subsumer => Subsumer(networks).solve(plan, pair),
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Engine {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|engine| engine.name() == name).ok_or_else(|| {
            let names = Self::ALL.map(Self::name);
            let near = did_you_mean(name, names);
            format!("there is no engine `{name}` (the engines are {}){near}", names.join(", "))
        })
    }
}

/// What every engine does.
pub trait Entail<'a> {
    /// Whether the goals of `plan` can all hold. If so, the pair's bindings say how.
    fn solve<S: Source<'a>>(&mut self, plan: &Plan, pair: &mut Pair<S>) -> Result<bool, Stop>;
}

/// The buffers and compiled examples of one thread.
#[derive(Default)]
pub struct Scratch<'a> {
    pub resolution: LeftToRight<'a>,
    pub networks: Networks,
}

/// Santos and Muggleton's Subsumer.
///
/// The original cannot call the background. This one turns calls into tables, and where they will
/// not go into one it does as their paper advises for impure programs, and uses SPD.
struct Subsumer<'n>(&'n mut Networks);

impl<'a> Entail<'a> for Subsumer<'_> {
    fn solve<S: Source<'a>>(&mut self, plan: &Plan, pair: &mut Pair<S>) -> Result<bool, Stop> {
        let steps = pair.budget.left();
        self.0.decide(plan, pair, Tactics::Subsumer).unwrap_or_else(|| {
            pair.allow(steps);
            spd::Spd.solve(plan, pair)
        })
    }
}

/// Whether each goal in turn may be run out of its order, when the slots `bound` have values.
///
/// A call waits for its inputs. It also waits for the earlier calls that have outputs: until they
/// have run, nobody knows whether left-to-right resolution would have bound those.
fn readiness(goals: &[Goal], bound: &[bool]) -> impl Iterator<Item = bool> {
    goals.iter().scan(false, |blocked, goal| {
        let Access::Call(call) = &goal.access else { return Some(true) };
        let ready = !*blocked && goal.inputs.iter().all(|&slot| bound[slot as usize]);
        *blocked |= !ready && call.outputs > 0;
        Some(ready)
    })
}

/// Which slots have values once the head has been matched.
fn bound_by_head(plan: &Plan) -> Vec<bool> {
    (0..plan.roles.len() as u32).map(|slot| !plan.is_free(slot)).collect()
}
