//! Finding literals that are interchangeable in a group of clauses.
//!
//! If `a ∨ C` and `b ∨ C` are both clauses for many `C`, one invented variable can stand for either
//! literal. This is bounded variable addition (Manthey, Heule and Biere, 2012), and W with more than one
//! defining clause. Its usual cost is the search for clauses that differ in one literal. Here every clause
//! is filed under the hash of each of its remainders, so they are found by one look-up.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::invent::Product;
use super::prices::Prices;
use super::store::{ClauseId, Store};
use crate::Lit;
use crate::length::NOISE;
use crate::lists::difference;

/// Longer clauses are left until W has shortened them, since filing one costs a step for each literal.
const LONGEST: usize = 20;

/// A remainder with more clauses than this would be read again for each of them. The products that it is
/// part of are found from its own literals.
const CROWDED: usize = 2048;

/// What a clause of the seed says besides the seed.
struct Remainder {
    clause: ClauseId,
    price: f64,
    /// Its part of the list of matches.
    matches: Range<usize>,
}

#[derive(Default)]
pub(super) struct Alternatives {
    /// Clauses, by the hash of all their literals but the one given.
    by_remainder: FxHashMap<u64, SmallVec<[(Lit, ClauseId); 2]>>,
    /// How many of the store's clauses have been filed.
    filed: usize,
    remainders: Vec<Remainder>,
    /// Clauses that differ from one of the seed's only in having this literal for the seed.
    matches: Vec<(Lit, ClauseId)>,
    /// For each literal, the price of the remainders that it matches.
    totals: Vec<f64>,
    candidates: Vec<Lit>,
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
        self.find_matches(store, prices, seed);
        self.totals.resize(2 * store.variables(), 0.0);
        for remainder in &self.remainders {
            for (lit, _) in &self.matches[remainder.matches.clone()] {
                self.candidates.extend((self.totals[lit.index()] == 0.0).then_some(lit));
                self.totals[lit.index()] += remainder.price;
            }
        }
        let (mut chosen, mut best) = (vec![seed], 0);
        while let Some((next, price)) = self.commonest(store, prices) {
            chosen.push(next);
            self.narrow(next);
            let alternatives = chosen.len() as f64;
            let gain =
                (alternatives - 1.0) * price - alternatives * prices.clause(2) - prices.variable;
            if gain > bar && self.remainders.len() * chosen.len() >= min_support {
                (bar, best) = (gain, chosen.len());
            }
        }
        chosen.truncate(best);
        (best > 0).then_some((bar, chosen))
    }

    /// The clauses in which all of `literals` are interchangeable.
    pub fn product(&mut self, store: &Store, prices: &Prices, literals: &[Lit]) -> Product {
        self.find_matches(store, prices, literals[0]);
        let mut clauses = vec![Vec::new(); literals.len()];
        for Remainder { clause: own, matches, .. } in &self.remainders {
            let matches = &self.matches[matches.clone()];
            let partner = |&lit: &Lit| {
                let (_, other) =
                    matches[matches.binary_search_by_key(&lit, |found| found.0).ok()?];
                // Hashes can collide, so the clauses themselves are compared before any is removed.
                let same = difference(store.clause(other), &[lit])
                    .eq(difference(store.clause(*own), &literals[..1]));
                same.then_some(other)
            };
            if let Some(partners) = literals[1..].iter().map(partner).collect::<Option<Vec<_>>>() {
                clauses
                    .iter_mut()
                    .zip([*own].into_iter().chain(partners))
                    .for_each(|(row, id)| row.push(id));
            }
        }
        Product { parts: literals.iter().map(|&lit| vec![lit]).collect(), clauses }
    }

    fn find_matches(&mut self, store: &Store, prices: &Prices, seed: Lit) {
        let eligible = |&id: &ClauseId| (2..=LONGEST).contains(&store.clause(id).len());
        for id in store.since(self.filed).filter(eligible) {
            let whole = hash(store.clause(id));
            for &lit in store.clause(id) {
                self.by_remainder.entry(whole ^ key(lit)).or_default().push((lit, id));
            }
        }
        self.filed = store.added();
        self.remainders.clear();
        self.matches.clear();
        for id in store.holders(seed).filter(eligible) {
            let Some(alike) = self.by_remainder.get_mut(&(hash(store.clause(id)) ^ key(seed)))
            else {
                continue;
            };
            let is_common = |&lit: &Lit| lit == seed || store.uses(lit) > CROWDED;
            if alike.len() > CROWDED && store.clause(id).iter().all(is_common) {
                continue;
            }
            alike.retain(|&mut (_, clause)| store.is_live(clause));
            alike.sort_unstable();
            // Only the first of repeated clauses counts, or its partners would be claimed twice.
            let start = self.matches.len();
            let firsts = alike.chunk_by(|a, b| a.0 == b.0).map(|repeats| repeats[0]);
            if alike.len() > 1 && firsts.clone().any(|first| first == (seed, id)) {
                self.matches.extend(firsts.filter(|&(lit, _)| lit != seed));
                let price = prices.clause(store.clause(id).len());
                self.remainders.push(Remainder {
                    clause: id,
                    price,
                    matches: start..self.matches.len(),
                });
            }
        }
    }

    /// The literal whose matches cost most, and their price.
    fn commonest(&mut self, store: &Store, prices: &Prices) -> Option<(Lit, f64)> {
        let mut best: Option<(Lit, f64)> = None;
        self.candidates.retain(|&lit| {
            let total = self.totals[lit.index()];
            // Matches that cost no more than the literal's own defining clause can never pay.
            if total < prices.clause(2) + NOISE {
                self.totals[lit.index()] = 0.0;
                return false;
            }
            let beats = |(other, most): (Lit, f64)| {
                total > most + NOISE || total > most - NOISE && store.uses(lit) < store.uses(other)
            };
            if best.is_none_or(beats) {
                best = Some((lit, total));
            }
            true
        });
        best
    }

    /// Keeps the remainders that `next` matches.
    fn narrow(&mut self, next: Lit) {
        self.totals[next.index()] = 0.0;
        self.remainders.retain(|remainder| {
            let matches = &self.matches[remainder.matches.clone()];
            let kept = matches.binary_search_by_key(&next, |found| found.0).is_ok();
            if !kept {
                for (lit, _) in matches {
                    self.totals[lit.index()] =
                        (self.totals[lit.index()] - remainder.price).max(0.0);
                }
            }
            kept
        });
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
