//! The W operator, and the order in which it is applied.
//!
//! The clauses `Aᵢ ∨ Cⱼ`, for all i and j, become `z ∨ Aᵢ` and `¬z ∨ Cⱼ` with a new variable `z`.
//! Resolving on `z` gives them back, so the models over the other variables are the same. The paper's W
//! has one `A`, a shared itemset. Several single literals are the other case that is searched for.
//!
//! Every literal waits in a queue under what it last promised to save. Other steps mostly make that
//! smaller, so a literal is looked at again only when it comes to the front.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use inducta_base::Control;
use rustc_hash::FxHashMap;

use super::alternatives::Alternatives;
use super::itemsets::{self, Itemsets};
use super::prices::{Measure, Prices};
use super::store::{ClauseId, Store};
use crate::Lit;
use crate::length::NOISE;
use crate::lists::difference;

/// The literals of a plan this large share its gain as their estimate.
const LARGE_PLAN: usize = 16;

/// A literal with this many clauses for each one that its plan saves goes to the back of the queue. It is
/// slow to look at, and the plan's rarer literals will find the same.
const HUB: f64 = 256.0;

const REPORT_EVERY: usize = 256;

/// Clauses that join each of some parts with each of some remainders.
pub(super) struct Product {
    pub parts: Vec<Vec<Lit>>,
    /// For each part, its clauses, in the same order of remainders.
    pub clauses: Vec<Vec<ClauseId>>,
}

/// A step that could be taken.
struct Plan {
    gain: f64,
    /// The seed first.
    literals: Vec<Lit>,
    /// Whether the literals are alternatives, or else one itemset.
    alternatives: bool,
}

/// Applies W for as long as it saves anything.
#[derive(Default)]
pub(super) struct Inventor {
    itemsets: Itemsets,
    alternatives: Alternatives,
    /// Literals by the bits of their gain, which as a positive float sort as it does.
    queue: BinaryHeap<(u64, Reverse<Lit>)>,
    /// The gain of a plan that each literal is part of, if one has been made since the last step.
    planned: FxHashMap<Lit, f64>,
    /// How many of the store's clauses had been added when the literals were last all looked at.
    seen: usize,
    /// How many literals have been taken from the queue.
    done: usize,
}

impl Inventor {
    /// Starts from the literals of every clause that is new since the last run.
    pub fn run(
        &mut self,
        store: &mut Store,
        measure: Measure,
        min_support: usize,
        control: &Control,
    ) {
        let mut fresh = vec![false; 2 * store.variables()];
        for lit in store.since(self.seen).flat_map(|id| store.clause(id)) {
            fresh[lit.index()] = true;
        }
        self.seen = store.added();
        Lit::all(store.variables())
            .filter(|lit| fresh[lit.index()])
            .for_each(|lit| self.wait(lit, f64::INFINITY));
        let mut prices = Prices::new(measure, store);
        while let Some((promised, Reverse(seed))) =
            self.queue.pop().filter(|_| !control.should_stop())
        {
            self.done += 1;
            if self.done.is_multiple_of(REPORT_EVERY) {
                control.report("literals", self.done, self.done + self.queue.len());
            }
            // The literals of a large plan would each find much the same one again.
            if let Some(gain) = self.planned.remove(&seed).filter(|gain| gain.to_bits() < promised)
            {
                self.wait(seed, gain);
                continue;
            }
            let Some(plan) = self.plan(store, &prices, seed, min_support) else { continue };
            let is_hub = store.uses(seed) as f64 > HUB * plan.gain / prices.clause(1);
            let priority = if is_hub { NOISE } else { plan.gain };
            if self.queue.peek().is_some_and(|&(rival, _)| rival > priority.to_bits()) {
                self.wait(seed, priority);
                if plan.literals.len() >= LARGE_PLAN {
                    self.planned.extend(plan.literals[1..].iter().map(|&lit| (lit, plan.gain)));
                }
            } else if let Some(new) = self.carry_out(store, &prices, plan) {
                [seed, new, !new].into_iter().for_each(|lit| self.wait(lit, f64::INFINITY));
                self.planned = FxHashMap::default();
                prices = Prices::new(measure, store);
            }
        }
    }

    fn wait(&mut self, lit: Lit, gain: f64) {
        self.queue.push((gain.to_bits(), Reverse(lit)));
    }

    fn plan(
        &mut self,
        store: &Store,
        prices: &Prices,
        seed: Lit,
        min_support: usize,
    ) -> Option<Plan> {
        if store.uses(seed) < 2 {
            return None;
        }
        let shared = self.itemsets.best(store, prices, seed, min_support, NOISE);
        let bar = shared.as_ref().map_or(NOISE, |(gain, _)| *gain);
        let either = self.alternatives.best(store, prices, seed, min_support, bar);
        let alternatives = either.is_some();
        either.or(shared).map(|(gain, literals)| Plan { gain, literals, alternatives })
    }

    fn carry_out(&mut self, store: &mut Store, prices: &Prices, plan: Plan) -> Option<Lit> {
        let product = if plan.alternatives {
            self.alternatives.product(store, prices, &plan.literals)
        } else {
            itemsets::product(store, prices, plan.literals)?
        };
        (!product.clauses[0].is_empty()).then(|| apply(store, &product))
    }
}

/// Replaces the clauses of `product`, and returns a literal of the new variable.
fn apply(store: &mut Store, product: &Product) -> Lit {
    let new = store.invent();
    // A clause may define only one variable, so if a part is a head then the remainders define `new`.
    let new =
        if product.parts.iter().flatten().any(|&lit| store.is_head(lit)) { !new } else { new };
    product.clauses.iter().flatten().for_each(|&id| store.remove(id));
    let mut clause = Vec::new();
    for &id in &product.clauses[0] {
        clause.clear();
        clause.extend(difference(store.clause(id), &product.parts[0]).chain([!new]));
        store.add(&clause, Some(id));
    }
    for part in &product.parts {
        store.add(&[part, &[new][..]].concat(), None);
    }
    new
}
