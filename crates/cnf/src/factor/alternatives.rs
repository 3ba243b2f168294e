//! Finding literals that are interchangeable in a group of clauses.
//!
//! If `a ∨ C` and `b ∨ C` are both clauses for many `C`, one invented variable can stand for either
//! literal. This is bounded variable addition (Manthey, Heule and Biere, 2012), and W with more than one
//! defining clause. Its usual cost is the search for clauses that differ in one literal. Here every clause
//! is filed under the hash of each of its remainders, so they are found by one look-up.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::invent::Product;
use super::prices::Prices;
use super::store::{ClauseId, Store};
use crate::Lit;
use crate::lists::difference;

/// A clause that differs from one of the seed's only in having `lit` for the seed.
#[derive(Clone, Copy)]
struct Match {
    /// Which of the seed's clauses.
    remainder: u32,
    lit: Lit,
    clause: ClauseId,
}

#[derive(Default)]
pub(super) struct Alternatives {
    /// Clauses, by the hash of all their literals but the one given.
    by_remainder: FxHashMap<u64, SmallVec<[(Lit, ClauseId); 2]>>,
    /// How many of the store's clauses have been filed.
    filed: usize,
    /// The seed's clauses, each with whether it is still in the product.
    remainders: Vec<(ClauseId, bool)>,
    matches: Vec<Match>,
    /// For each literal, the price of its clauses among `matches`.
    totals: Vec<f64>,
}

impl Alternatives {
    /// What the best product with `seed` as one alternative would save, if above `bar`, and its literals.
    pub fn best(
        &mut self,
        store: &Store,
        prices: &Prices,
        seed: Lit,
        min_support: usize,
        mut bar: f64,
    ) -> Option<(f64, Vec<Lit>)> {
        self.find_matches(store, seed);
        let (mut chosen, mut best) = (vec![seed], 0);
        while let Some((next, price)) = self.commonest(store, prices) {
            chosen.push(next);
            let left = self.narrow(next);
            let alternatives = chosen.len() as f64;
            let gain =
                (alternatives - 1.0) * price - alternatives * prices.clause(2) - prices.variable;
            if gain > bar && left * chosen.len() >= min_support {
                (bar, best) = (gain, chosen.len());
            }
            if left < 2 {
                break;
            }
        }
        chosen.truncate(best);
        (best > 0).then_some((bar, chosen))
    }

    /// The clauses in which all of `literals` are interchangeable.
    pub fn product(&mut self, store: &Store, literals: &[Lit]) -> Product {
        self.find_matches(store, literals[0]);
        let mut clauses = vec![Vec::new(); literals.len()];
        for group in self.matches.chunk_by(|a, b| a.remainder == b.remainder) {
            let own = self.remainders[group[0].remainder as usize].0;
            // Hashes can collide, so the clauses themselves are compared before any is removed.
            let same = |found: &&Match| {
                let (lit, seed) = ([found.lit], [literals[0]]);
                difference(store.clause(found.clause), &lit)
                    .eq(difference(store.clause(own), &seed))
            };
            let partner = |&lit: &Lit| {
                group.iter().filter(|found| found.lit == lit).find(same).map(|found| found.clause)
            };
            if let Some(partners) = literals[1..].iter().map(partner).collect::<Option<Vec<_>>>() {
                clauses
                    .iter_mut()
                    .zip([own].into_iter().chain(partners))
                    .for_each(|(row, id)| row.push(id));
            }
        }
        Product { parts: literals.iter().map(|&lit| vec![lit]).collect(), clauses }
    }

    fn find_matches(&mut self, store: &Store, seed: Lit) {
        for id in store.since(self.filed) {
            let whole = hash(store.clause(id));
            for &lit in store.clause(id) {
                self.by_remainder.entry(whole ^ key(lit)).or_default().push((lit, id));
            }
        }
        self.filed = store.added();
        self.totals.resize(2 * store.variables(), 0.0);
        self.remainders.clear();
        self.matches.clear();
        for id in store.holders(seed).filter(|&id| store.clause(id).len() > 1) {
            let Some(alike) = self.by_remainder.get_mut(&(hash(store.clause(id)) ^ key(seed)))
            else {
                continue;
            };
            alike.retain(|&mut (_, clause)| store.is_live(clause));
            // A repeated clause would claim its partners twice.
            if alike.iter().find(|(lit, _)| *lit == seed) != Some(&(seed, id)) {
                continue;
            }
            let remainder = self.remainders.len() as u32;
            let others = alike.iter().filter(|(lit, _)| *lit != seed);
            self.matches.extend(others.map(|&(lit, clause)| Match { remainder, lit, clause }));
            self.remainders.push((id, true));
        }
    }

    /// The literal whose matches cost most, and their price.
    fn commonest(&mut self, store: &Store, prices: &Prices) -> Option<(Lit, f64)> {
        for found in &self.matches {
            self.totals[found.lit.index()] += prices.clause(store.clause(found.clause).len());
        }
        let mut best: Option<(Lit, f64)> = None;
        for found in &self.matches {
            let total = std::mem::take(&mut self.totals[found.lit.index()]);
            if best.is_none_or(|(lit, most)| {
                total > most || total == most && store.uses(found.lit) < store.uses(lit)
            }) {
                best = Some((found.lit, total));
            }
        }
        best
    }

    /// Keeps the remainders that `next` matches, and returns how many they are.
    fn narrow(&mut self, next: Lit) -> usize {
        self.remainders.iter_mut().for_each(|(_, kept)| *kept = false);
        for found in self.matches.iter().filter(|found| found.lit == next) {
            self.remainders[found.remainder as usize].1 = true;
        }
        self.matches
            .retain(|found| found.lit != next && self.remainders[found.remainder as usize].1);
        self.remainders.iter().filter(|(_, kept)| *kept).count()
    }
}

/// The hash of a set of literals, from which any one can be taken out again by exclusive or.
fn hash(clause: &[Lit]) -> u64 {
    clause.iter().fold(0, |hash, &lit| hash ^ key(lit))
}

fn key(lit: Lit) -> u64 {
    let spread = (lit.index() as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ spread >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}
