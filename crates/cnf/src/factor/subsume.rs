//! Subsumption (S), and truncation where it loses nothing.
//!
//! `B` makes `B ∨ C` needless. And `B ∨ a` lets `B ∨ C ∨ ¬a` be truncated to `B ∨ C`, which the two
//! entail: this is self-subsuming resolution, or strengthening. Both run before anything is invented.

use std::collections::VecDeque;

use inducta_base::{Budget, Control};
use itertools::Itertools;

use super::store::{ClauseId, Store};
use crate::Lit;
use crate::lists::difference;

/// Pairs of clauses compared for each literal of the input, at most. Dense rows would need all pairs.
const PAIRS_PER_LITERAL: u64 = 200;

/// Applies both until neither applies. The store must be fresh, with no repeated clauses.
pub(super) fn subsume(store: &mut Store, control: &Control) {
    let mut signatures = Signatures::new(store);
    let literals: usize = store.since(0).map(|id| store.clause(id).len()).sum();
    let mut budget = Budget::new(PAIRS_PER_LITERAL * (literals as u64 + 10_000));
    let mut queue: VecDeque<ClauseId> =
        store.since(0).sorted_by_cached_key(|&id| store.clause(id).len()).collect();
    let mut others = Vec::new();
    while let Some(id) = queue.pop_front() {
        if !store.is_live(id) {
            continue;
        }
        let Some(probes) = probes(store, store.clause(id)) else {
            // The empty clause subsumes all others.
            others = store.since(0).filter(|&other| other != id).collect();
            return others.into_iter().for_each(|other| store.remove(other));
        };
        let pairs: usize = probes.iter().map(|&lit| store.uses(lit)).sum();
        if budget.spend(pairs as u64).is_err() || control.should_stop() {
            return;
        }
        for lit in probes {
            others.extend(
                store.past_holders(lit).iter().filter(|&&other| signatures.allow(id, other)),
            );
        }
        for other in others.drain(..) {
            if let Some(shorter) = apply(store, id, other) {
                signatures.add(store.clause(shorter));
                queue.push_front(shorter);
            }
        }
    }
}

/// Removes `target` if `clause` subsumes or strengthens it, and returns what replaces it, if anything.
fn apply(store: &mut Store, clause: ClauseId, target: ClauseId) -> Option<ClauseId> {
    let (small, large) = (store.clause(clause), store.clause(target));
    if clause == target || !store.is_live(target) || large.len() < small.len() {
        return None;
    }
    let shorter = match difference(small, large).at_most_one().ok()? {
        None => None,
        Some(lit) if large.contains(&!lit) => Some(difference(large, &[!lit]).collect_vec()),
        Some(_) => return None,
    };
    store.remove(target);
    Some(store.add(&shorter?, Some(target)))
}

/// Two rare literals, one of which is in any clause that holds `clause` with at most one literal negated.
fn probes(store: &Store, clause: &[Lit]) -> Option<[Lit; 2]> {
    let rarest = clause.iter().copied().min_by_key(|&lit| store.uses(lit))?;
    let flipped = clause.iter().map(|&lit| if lit == rarest { !lit } else { lit });
    Some([rarest, flipped.min_by_key(|&lit| store.uses(lit))?])
}

/// A word for each clause, which rules out most pairs without reading them.
struct Signatures {
    /// Each literal's bit. The common ones have none, or a table's rows would set every bit.
    bits: Vec<u64>,
    words: Vec<u64>,
}

impl Signatures {
    fn new(store: &Store) -> Self {
        let mut next = 1_u64;
        let bit = |lit| {
            let is_rare = (1..=store.added() / 2).contains(&store.uses(lit));
            next = next.rotate_left(u32::from(is_rare));
            if is_rare { next } else { 0 }
        };
        let mut signatures =
            Self { bits: Lit::all(store.variables()).map(bit).collect(), words: Vec::new() };
        store.since(0).for_each(|id| signatures.add(store.clause(id)));
        signatures
    }

    /// Signs the store's next clause.
    fn add(&mut self, clause: &[Lit]) {
        self.words.push(clause.iter().fold(0, |word, lit| word | self.bits[lit.index()]));
    }

    /// Whether `target` may hold all of `clause` but one literal.
    #[inline]
    fn allow(&self, clause: ClauseId, target: ClauseId) -> bool {
        let lacking = self.words[clause.index()] & !self.words[target.index()];
        lacking & lacking.wrapping_sub(1) == 0
    }
}
