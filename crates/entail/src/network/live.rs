//! A solver that takes a clause one literal at a time, and keeps those that leave it satisfiable.
//!
//! ProGolem finds each blocking literal by bisection, at one whole test a step. Here the domains
//! stay arc consistent and one solution is kept. Most literals either empty a domain or extend that
//! solution. Only the rest need a search, which tries the old solution's values first.

use inducta_base::{Budget, Exhausted, Verdict};

use super::graph::Graph;
use super::search::{Aim, Tactics};
use super::set::Domain;
use super::{Solver, Trouble};
use crate::goal::Goal;
use crate::pair::Pair;
use crate::plan::Plan;
use crate::source::Source;

/// The goals kept so far, over one example. The network's preferred values are a solution of them.
pub struct Live<'s, D: Domain> {
    solver: Solver<'s, D>,
    graph: Graph,
    /// The domains before the goal in hand, and after it but before any search.
    before: Vec<D>,
    after: Vec<D>,
}

impl<'s, D: Domain> Live<'s, D> {
    pub fn new(solver: Solver<'s, D>) -> Self {
        Self { solver, graph: Graph::default(), before: Vec::new(), after: Vec::new() }
    }

    /// Keeps `goal` if it can hold together with those kept, which in `plan` are all before it.
    pub fn add<'a, S: Source<'a>>(
        &mut self,
        plan: &Plan,
        goal: &Goal,
        pair: &mut Pair<S>,
        steps: u64,
    ) -> Result<Verdict, Trouble> {
        self.before.clone_from(&self.solver.network.domains);
        let mut verdict = Verdict::No;
        if self.solver.load(plan, goal, pair)? {
            self.solver.world.rank::<S>(pair.source.terms());
            self.graph.push(&goal.nodes);
            verdict = self.solve(goal, &mut Budget::new(steps)).into();
            if verdict != Verdict::Yes {
                self.graph.pop();
            }
        }
        if verdict != Verdict::Yes {
            let network = &mut *self.solver.network;
            network.tables.pop();
            network.preferred.truncate(self.before.len());
            std::mem::swap(&mut network.domains, &mut self.before);
        }
        Ok(verdict)
    }

    fn solve(&mut self, goal: &Goal, budget: &mut Budget) -> Result<bool, Exhausted> {
        let Solver { world, network } = &mut self.solver;
        let changed = goal.nodes.iter().map(|&node| node as usize);
        if !network.pursue(Aim::Consistency, world, &self.graph, changed, budget)? {
            return Ok(false);
        }
        if self.extend(goal) {
            return Ok(true);
        }
        let Solver { world, network } = &mut self.solver;
        network.preferred.truncate(self.before.len());
        self.after.clone_from(&network.domains);
        let aim = Aim::Solution(Tactics::Adaptive);
        let solved = network.pursue(aim, world, &self.graph, std::iter::empty(), budget)?;
        if solved {
            let values = network.domains.iter().map(|domain| D::of([world.pick(domain)]));
            network.preferred.clear();
            network.preferred.extend(values);
            std::mem::swap(&mut network.domains, &mut self.after);
        }
        Ok(solved)
    }

    /// Extends the solution to the new variables of the last goal, if that makes the goal hold.
    fn extend(&mut self, goal: &Goal) -> bool {
        let Solver { world, network } = &mut self.solver;
        let (solution, old) = (&mut network.preferred, self.before.len());
        let table = network.tables[network.tables.len() - 1].0;
        solution.extend_from_slice(&network.domains[old..]);
        (old..=solution.len()).all(|node| {
            if node > old {
                solution[node - 1] = D::of([world.pick(&solution[node - 1])]);
            }
            let settled = node > old && node == solution.len();
            settled || world.revise(table, &goal.nodes, solution, |_| {}).is_some()
        })
    }
}
