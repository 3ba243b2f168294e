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

use super::alternatives::Alternatives;
use super::itemsets::{self, Itemsets};
use super::prices::{Measure, Prices};
use super::store::{ClauseId, Store};
use crate::Lit;
use crate::length::NOISE;
use crate::lists::difference;

/// Clauses that join each of some parts with each of some remainders.
pub(super) struct Product {
    pub parts: Vec<Vec<Lit>>,
    /// For each part, its clauses, in the same order of remainders.
    pub clauses: Vec<Vec<ClauseId>>,
}

enum Plan {
    Itemset(Vec<Lit>),
    Alternatives(Vec<Lit>),
}

/// Applies W for as long as it saves anything.
#[derive(Default)]
pub(super) struct Inventor {
    itemsets: Itemsets,
    alternatives: Alternatives,
    /// Literals by the bits of their gain, which as a positive float sort as it does.
    queue: BinaryHeap<(u64, Reverse<Lit>)>,
    /// How many of the store's clauses had been added when the literals were last all looked at.
    seen: usize,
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
        while let Some((_, Reverse(seed))) = self.queue.pop().filter(|_| !control.should_stop()) {
            let Some((gain, plan)) = self.plan(store, &prices, seed, min_support) else { continue };
            self.wait_or_apply(store, seed, gain, plan)
                .then(|| prices = Prices::new(measure, store));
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
    ) -> Option<(f64, Plan)> {
        if store.uses(seed) < 2 {
            return None;
        }
        let shared = self.itemsets.best(store, prices, seed, min_support, NOISE);
        let bar = shared.as_ref().map_or(NOISE, |(gain, _)| *gain);
        let either = self.alternatives.best(store, prices, seed, min_support, bar);
        let either = either.map(|(gain, literals)| (gain, Plan::Alternatives(literals)));
        either.or(shared.map(|(gain, itemset)| (gain, Plan::Itemset(itemset))))
    }

    fn wait_or_apply(&mut self, store: &mut Store, seed: Lit, gain: f64, plan: Plan) -> bool {
        if self.queue.peek().is_some_and(|&(rival, _)| rival > gain.to_bits()) {
            self.wait(seed, gain);
            return false;
        }
        let product = match plan {
            Plan::Itemset(itemset) => itemsets::product(store, itemset),
            Plan::Alternatives(literals) => self.alternatives.product(store, &literals),
        };
        if product.clauses[0].len() < 2 {
            return false;
        }
        let new = apply(store, &product);
        [seed, new, !new].into_iter().for_each(|lit| self.wait(lit, f64::INFINITY));
        true
    }
}

/// Replaces the clauses of `product`, and returns a literal of the new variable.
pub(super) fn apply(store: &mut Store, product: &Product) -> Lit {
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
