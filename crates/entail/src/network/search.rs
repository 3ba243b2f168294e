//! Search that maintains arc consistency on bit-set domains.
//!
//! A decision binds a variable; if that fails, the value is removed and the variable chosen anew.
//! Each decision records the variables that are its business. When they are split from the rest and
//! have been solved, the decision is forgotten, so that a later failure elsewhere does not retry
//! it. That is Subsumer's decomposition, without recursion.
//!
//! `auto` chooses variables by dom/wdeg (Boussemart et al., 2004), with the weights on variables.
//! It restarts, keeping the weights and all that the root has refuted. It splits only from the
//! first restart on, since most searches end before splitting could pay, and it does not propagate
//! from domains that are still large.

use fearless_simd::{Level, Simd, dispatch};
use inducta_base::{Budget, Exhausted};

use super::graph::Graph;
use super::set::{Domain, Set, Wide};
use super::world::World;

/// The failures before the first restart. Each run is allowed four times as many as the last.
const FIRST_CUTOFF: u64 = 100;

/// A domain of more values than this, and than a quarter of the widest, seldom narrows another.
const TELLING_VALUES: u32 = 4;

/// How to search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tactics {
    /// The smallest domain first, splitting at every step.
    Subsumer,
    /// Weights and restarts, splitting when the search proves hard.
    Adaptive,
}

/// A clause's goals over one example, and the solver's buffers.
#[derive(Default)]
pub struct Network<D> {
    /// By node.
    pub domains: Vec<D>,
    /// By goal, its table and its matrix.
    pub tables: Vec<(u32, u32)>,
    /// By node, the value to try first if it is still there. This may be short.
    pub preferred: Vec<D>,
    /// By node, the failures that it has had a part in.
    pub failures: Vec<u32>,
    /// The domains before each decision.
    saved: Vec<D>,
}

struct Decision<V> {
    node: usize,
    value: usize,
    business: V,
}

/// One search, with sets of nodes of type `V`.
struct Search<'s, D: Domain> {
    network: &'s mut Network<D>,
    world: &'s World<D>,
    graph: &'s Graph,
    budget: &'s mut Budget,
}

/// How far to take a network.
#[derive(Clone, Copy)]
pub enum Aim {
    /// To arc consistency, with no search.
    Consistency,
    /// To where any value of each domain is part of one solution.
    Solution(Tactics),
}

impl<D: Domain> Network<D> {
    /// Takes off every goal.
    pub fn clear(&mut self) {
        self.domains.clear();
        self.tables.clear();
        self.preferred.clear();
        self.failures.clear();
    }

    /// Pursues `aim`, starting with the goals around the nodes `changed`. False if there is no solution.
    pub fn pursue(
        &mut self,
        aim: Aim,
        world: &World<D>,
        graph: &Graph,
        changed: impl Iterator<Item = usize>,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        self.failures.resize(self.domains.len(), 0);
        let few_nodes = self.domains.len() <= u64::CAPACITY;
        let mut search = Search { network: self, world, graph, budget };
        if few_nodes {
            let changed = u64::of(changed);
            dispatch!(Level::new(), simd => search.run(simd, aim, changed))
        } else {
            let changed = Wide::of(changed);
            dispatch!(Level::new(), simd => search.run(simd, aim, changed))
        }
    }
}

impl<D: Domain> Search<'_, D> {
    #[inline(always)]
    fn run<V: Set>(
        &mut self,
        simd: impl Simd,
        aim: Aim,
        mut changed: V,
    ) -> Result<bool, Exhausted> {
        let nodes = self.network.domains.len();
        let everything = V::of(0..nodes);
        let mut decisions: Vec<Decision<V>> = Vec::new();
        let (mut failures, mut cutoff) = (0, FIRST_CUTOFF);
        self.network.saved.clear();
        let telling = match aim {
            Aim::Solution(Tactics::Adaptive) => {
                let widest =
                    self.network.domains.iter().fold(0, |widest, domain| domain.len().max(widest));
                (widest / 4).max(TELLING_VALUES)
            }
            _ => u32::MAX,
        };
        loop {
            if !self.propagate(simd, changed, telling)? {
                let Some(Decision { node, value, .. }) = decisions.pop() else { return Ok(false) };
                self.restore(decisions.len());
                self.network.domains[node].remove(value);
                changed = V::of([node]);
                failures += 1;
                continue;
            }
            let Aim::Solution(tactics) = aim else { return Ok(true) };
            if tactics == Tactics::Adaptive && failures >= cutoff {
                cutoff *= 4;
                if !decisions.is_empty() {
                    decisions.clear();
                    self.restore(0);
                }
            }
            let split = tactics == Tactics::Subsumer || cutoff > FIRST_CUTOFF;
            let (node, open) = loop {
                let open = self.open(decisions.last().map_or(&everything, |last| &last.business));
                match self.choose(&open, tactics) {
                    Some(node) => break (node, open),
                    None if split && decisions.pop().is_some() => {
                        self.network.saved.truncate(decisions.len() * nodes);
                    }
                    None => return Ok(true),
                }
            };
            self.budget.spend(1 + nodes as u64 / 8)?;
            let business = if split { self.component(node, open) } else { open };
            decisions.push(Decision { node, value: self.decide(node), business });
            changed = V::of([node]);
        }
    }

    /// Binds `node`, and returns its value.
    #[inline(always)]
    fn decide(&mut self, node: usize) -> usize {
        let Network { domains, preferred, saved, .. } = &mut *self.network;
        saved.extend_from_slice(domains);
        let preferred = preferred.get(node).and_then(|value| value.and(&domains[node]).first());
        let value = preferred.unwrap_or_else(|| self.world.pick(&domains[node]));
        domains[node] = D::of([value]);
        value
    }

    /// Goes back to before the decision at `depth`.
    #[inline(always)]
    fn restore(&mut self, depth: usize) {
        let Network { domains, saved, .. } = &mut *self.network;
        let start = depth * domains.len();
        let end = start + domains.len();
        domains.clone_from_slice(&saved[start..end]);
        saved.truncate(start);
    }

    /// The nodes of `among` that have a choice of values.
    #[inline(always)]
    fn open<V: Set>(&self, among: &V) -> V {
        let mut open = V::default();
        for node in among.members() {
            open.insert_if(node, self.network.domains[node].len() > 1);
        }
        open
    }

    /// The node to bind next. One with no open neighbour needs no choice: any of its values will do.
    #[inline(always)]
    fn choose<V: Set>(&self, open: &V, tactics: Tactics) -> Option<usize> {
        let mut best = 0;
        for node in open.members() {
            let degree = V::narrowed(&self.graph.links[node].neighbours).and(open).len();
            let size = self.network.domains[node].len();
            let merit = match tactics {
                Tactics::Subsumer => !size.min(0xffff) << 16 | degree.min(0xffff),
                Tactics::Adaptive => {
                    let weight = degree as f32 + self.network.failures[node] as f32;
                    (weight / size as f32).to_bits()
                }
            };
            best = best.max(if degree > 0 { u64::from(merit) << 32 | node as u64 } else { 0 });
        }
        (best > 0).then_some(best as u32 as usize)
    }

    /// The nodes that `start` is tied to through `open` ones.
    #[inline(always)]
    fn component<V: Set>(&self, start: usize, open: V) -> V {
        let mut frontier = V::of([start]);
        let mut unreached = open.and_not(&frontier);
        while let Some(node) = frontier.pop()
            && !unreached.is_empty()
        {
            let found = V::narrowed(&self.graph.links[node].neighbours).and(&unreached);
            unreached = unreached.and_not(&found);
            frontier.unite(&found);
        }
        open.and_not(&unreached)
    }

    /// Narrows the neighbours of the nodes `pending`, round by round, and in turn those of each node
    /// that shrinks to at most `telling` values. False if a domain empties.
    #[inline(always)]
    fn propagate<V: Set>(
        &mut self,
        simd: impl Simd,
        mut pending: V,
        telling: u32,
    ) -> Result<bool, Exhausted> {
        let Network { domains, tables, failures, .. } = &mut *self.network;
        let (domains, tables, world) = (&mut domains[..], &tables[..], self.world);
        let (matrices, used) = (&world.matrices[..], world.terms.len());
        let (mut round, mut work) = (V::default(), 0);
        let culprits = 'fixpoint: loop {
            if round.is_empty() {
                round = pending.clone();
            }
            let Some(node) = round.pop() else { break None };
            pending.remove(node);
            let (links, domain) = (&self.graph.links[node], domains[node].clone());
            work += (1 + links.arcs.len() as u64 / 4) * (1 + u64::from(domain.len() / 64));
            for arc in &links.arcs {
                let (other, matrix) = (arc.other as usize, tables[arc.goal as usize].1 as usize);
                let image = domain.vector_image(simd, &matrices[matrix], arc.side, used);
                let narrowed = image.and(&domains[other]);
                if narrowed.is_empty() {
                    break 'fixpoint Some([node, other]);
                }
                pending
                    .insert_if(other, (narrowed != domains[other]) & (narrowed.len() <= telling));
                domains[other] = narrowed;
            }
            for &goal in &links.tuples {
                let (table, scope) = (tables[goal as usize].0, self.graph.scope(goal as usize));
                let mut changed = V::default();
                match world.revise(table, scope, domains, |node| changed.insert(node)) {
                    Some(rows) => work += rows,
                    None => break 'fixpoint Some([node, node]),
                }
                pending.unite(&changed);
            }
        };
        culprits
            .iter()
            .flatten()
            .for_each(|&node| failures[node] = failures[node].saturating_add(1));
        self.budget.spend(work)?;
        Ok(culprits.is_none())
    }
}
