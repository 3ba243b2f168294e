//! A pair as a constraint network: a domain for each variable, and a table for each goal.
//!
//! The solver is compiled for each width of word, and an example uses the narrowest that holds the
//! terms met so far. When one more will not fit, its world is dropped and the job starts again in
//! the next width. That happens at most four times in an example's life.

mod graph;
mod live;
mod search;
mod set;
mod world;

pub use graph::Graph;
use inducta_base::Exhausted;
use inducta_prolog::Ground;
pub use live::Live;
use rustc_hash::FxHashMap;
pub use search::Tactics;
use search::{Aim, Network};
pub use set::Domain;
use set::Wide;
use world::World;

use crate::goal::Goal;
use crate::pair::{Pair, Stop};
use crate::plan::Plan;
use crate::source::Source;

/// Why a network could not be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// The example has more terms than the domains' word has bits.
    TooNarrow,
    /// A call's answers will not go into a table: they are endless, too many, or not ground.
    Unsuited,
}

/// Work on one example's network, in whatever width that has.
pub trait Job {
    type Output;

    fn run<D: Domain>(&mut self, solver: Solver<'_, D>) -> Result<Self::Output, Trouble>;
}

/// An example's world, with an empty network over it.
pub struct Solver<'s, D: Domain> {
    world: &'s mut World<D>,
    network: &'s mut Network<D>,
}

impl<D: Domain> Solver<'_, D> {
    /// Adds the table of the next goal, and narrows its variables to it. False if one empties.
    #[inline(always)]
    fn load<'a, S: Source<'a>>(
        &mut self,
        plan: &Plan,
        goal: &Goal,
        pair: &mut Pair<S>,
    ) -> Result<bool, Trouble> {
        let Network { domains, tables, .. } = &mut *self.network;
        let number = self.world.table(plan, goal, pair, domains)?;
        let table = &self.world.tables[number as usize];
        tables.push((number, table.matrix));
        let mut alive = table.holds;
        for (&node, column) in goal.nodes.iter().zip(&table.columns) {
            match domains.get_mut(node as usize) {
                Some(domain) => {
                    *domain = domain.and(column);
                    alive &= !domain.is_empty();
                }
                None => domains.push(column.clone()),
            }
        }
        // The columns of a table that grows on demand also hold what other clauses have asked for.
        if alive && goal.demanded > 0 && goal.nodes.len() > 1 {
            alive = self.world.revise(number, &goal.nodes, domains, |_| {}).is_some();
        }
        Ok(alive)
    }
}

/// The worlds of one width.
struct Tier<D: Domain> {
    worlds: FxHashMap<Ground, World<D>>,
    network: Network<D>,
}

impl<D: Domain> Default for Tier<D> {
    fn default() -> Self {
        Self { worlds: FxHashMap::default(), network: Network::default() }
    }
}

impl<D: Domain> Tier<D> {
    #[inline]
    fn run<J: Job>(
        &mut self,
        example: Ground,
        job: &mut J,
        bytes: &mut usize,
    ) -> Result<J::Output, Trouble> {
        let (world, network) = (self.worlds.entry(example).or_default(), &mut self.network);
        network.clear();
        *bytes -= world.bytes();
        let outcome = job.run(Solver { world, network });
        if matches!(outcome, Err(Trouble::TooNarrow)) {
            self.worlds.remove(&example);
        } else {
            *bytes += world.bytes();
        }
        outcome
    }
}

#[derive(Default)]
struct Tiers(Tier<u16>, Tier<u32>, Tier<u64>, Tier<u128>, Tier<Wide>);

/// The worlds of the examples that one thread has met.
#[derive(Default)]
pub struct Networks {
    tiers: Tiers,
    tier_of: FxHashMap<Ground, u8>,
    bytes: usize,
}

impl Networks {
    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Does `job` on the world of `example`, unless the clause is [`Trouble::Unsuited`].
    pub fn run<J: Job>(&mut self, example: Ground, job: &mut J) -> Option<J::Output> {
        let (tier, bytes) = (self.tier_of.entry(example).or_default(), &mut self.bytes);
        loop {
            let outcome = match *tier {
                0 => self.tiers.0.run(example, job, bytes),
                1 => self.tiers.1.run(example, job, bytes),
                2 => self.tiers.2.run(example, job, bytes),
                3 => self.tiers.3.run(example, job, bytes),
                _ => self.tiers.4.run(example, job, bytes),
            };
            match outcome {
                Err(Trouble::TooNarrow) => *tier += 1,
                _ => return outcome.ok(),
            }
        }
    }

    /// Decides a pair whose heads have been matched, unless the clause is [`Trouble::Unsuited`].
    pub fn decide<'a, S: Source<'a>>(
        &mut self,
        plan: &Plan,
        pair: &mut Pair<S>,
        tactics: Tactics,
    ) -> Option<Result<bool, Stop>> {
        let (example, steps) = (pair.example, pair.budget.left());
        let outcome = self.run(example, &mut Decide { plan, pair, tactics, steps })?;
        Some(outcome.map_err(Stop::from))
    }
}

struct Decide<'j, S> {
    plan: &'j Plan,
    pair: &'j mut Pair<S>,
    tactics: Tactics,
    steps: u64,
}

impl<'a, S: Source<'a>> Job for Decide<'_, S> {
    type Output = Result<bool, Exhausted>;

    fn run<D: Domain>(&mut self, mut solver: Solver<'_, D>) -> Result<Self::Output, Trouble> {
        let (plan, pair) = (self.plan, &mut *self.pair);
        for goal in &plan.goals {
            if !solver.load(plan, goal, pair)? {
                return Ok(Ok(false));
            }
        }
        let Solver { world, network } = solver;
        world.rank::<S>(pair.source.terms());
        pair.allow(self.steps);
        let (aim, nodes) = (Aim::Solution(self.tactics), 0..network.domains.len());
        let outcome = network.pursue(aim, world, plan.graph(), nodes, &mut pair.budget);
        if outcome == Ok(true) && pair.wants_witness {
            let free = (0..plan.roles.len()).filter(|&slot| plan.is_free(slot as u32));
            for (slot, domain) in free.zip(&network.domains) {
                pair.bindings[slot] = world.terms[world.pick(domain)];
            }
        }
        Ok(outcome)
    }
}
