//! Mining closed itemsets of literals for the W operator.
//!
//! From one literal, add again and again the literal that most of the remaining clauses hold. That walks
//! down one chain of closed itemsets, and the one that saves most is kept. A chain from every literal
//! stands in for the paper's list of all frequent closed itemsets, and needs no support threshold.

use super::invent::Product;
use super::prices::Prices;
use super::store::{ClauseId, Store};
use crate::Lit;
use crate::lists::is_subset;

/// A literal with more clauses than this is judged on an evenly spaced sample of them.
const SAMPLE: usize = 512;

/// The support in a sample below which an itemset's support in the whole is too uncertain.
const TELLING: usize = 16;

/// Scratch space for the walk.
#[derive(Default)]
pub(super) struct Itemsets {
    /// For each literal, how many of the remaining clauses hold it.
    counts: Vec<u32>,
    candidates: Vec<Lit>,
    clauses: Vec<ClauseId>,
    chain: Vec<Lit>,
}

impl Itemsets {
    /// What the best itemset on the chain from `seed` would save, if above `bar`, and that itemset.
    pub fn best(
        &mut self,
        store: &Store,
        prices: &Prices,
        seed: Lit,
        min_support: usize,
        mut bar: f64,
    ) -> Option<(f64, Vec<Lit>)> {
        let stride = store.uses(seed).div_ceil(SAMPLE).max(1);
        let min_support = if stride > 1 { min_support.max(TELLING) } else { min_support };
        self.start(store, seed, stride);
        let mut best = 0;
        loop {
            self.candidates.retain(|lit| {
                let count = &mut self.counts[lit.index()];
                *count = if (*count as usize) < min_support { 0 } else { *count };
                *count > 0
            });
            // Of equally frequent literals, the rarest elsewhere has the least to lose by being taken.
            let rank =
                |lit: &&Lit| (self.counts[lit.index()], std::cmp::Reverse(store.uses(**lit)));
            let Some(&next) = self.candidates.iter().max_by_key(rank) else { break };
            self.narrow(store, next);
            let shared = self.chain.len();
            let gain = gain(store, prices, &self.clauses, shared, stride);
            if gain > bar {
                (bar, best) = (gain, shared);
            }
        }
        (best > 0).then(|| (bar, self.chain[..best].to_vec()))
    }

    fn start(&mut self, store: &Store, seed: Lit, stride: usize) {
        self.counts.resize(2 * store.variables(), 0);
        self.chain.clear();
        self.chain.push(seed);
        self.clauses.clear();
        self.clauses
            .extend(store.holders(seed).step_by(stride).filter(|&id| store.clause(id).len() > 2));
        for &lit in self.clauses.iter().flat_map(|&id| store.clause(id)) {
            let count = &mut self.counts[lit.index()];
            self.candidates.extend((*count == 0).then_some(lit));
            *count += 1;
        }
        self.counts[seed.index()] = 0;
    }

    /// Keeps the clauses that hold `next`, and adds their closure to the chain.
    fn narrow(&mut self, store: &Store, next: Lit) {
        self.clauses.retain(|&id| {
            let holds = store.clause(id).binary_search(&next).is_ok();
            if !holds {
                for lit in store.clause(id) {
                    self.counts[lit.index()] = self.counts[lit.index()].saturating_sub(1);
                }
            }
            holds
        });
        for &lit in &self.candidates {
            if self.counts[lit.index()] as usize == self.clauses.len() {
                self.counts[lit.index()] = 0;
                self.chain.push(lit);
            }
        }
    }
}

/// What is saved by naming `shared` literals of these clauses, if each stands for `stride` like it.
fn gain(store: &Store, prices: &Prices, clauses: &[ClauseId], shared: usize, stride: usize) -> f64 {
    let lengths = clauses.iter().map(|&id| store.clause(id).len());
    let saved = lengths.map(|length| prices.clause(length) - prices.clause(length - shared + 1));
    stride as f64 * saved.sum::<f64>() - (prices.clause(shared + 1) + prices.variable)
}

/// The clauses that hold `itemset`, as its product with their remainders. `None` if it saves nothing,
/// whatever a sample promised.
pub(super) fn product(store: &Store, prices: &Prices, mut itemset: Vec<Lit>) -> Option<Product> {
    let seed = itemset[0];
    itemset.sort_unstable();
    let holds = |&id: &ClauseId| is_subset(&itemset, store.clause(id));
    let clauses: Vec<ClauseId> = store.holders(seed).filter(holds).collect();
    (gain(store, prices, &clauses, itemset.len(), 1) > 0.0)
        .then(|| Product { parts: vec![itemset], clauses: vec![clauses] })
}
