//! Subsumption (S), and truncation where it loses nothing.
//!
//! `B` makes `B ∨ C` needless. And `B ∨ a` lets `B ∨ C ∨ ¬a` be truncated to `B ∨ C`, which the two
//! entail: this is self-subsuming resolution, or strengthening. Both run before anything is invented.

use std::collections::VecDeque;

use inducta_base::{Budget, Control};

use super::store::{ClauseId, Store};
use crate::Lit;
use crate::lists::difference;

/// Pairs of clauses compared for each literal of the input, at most. Dense rows would need all pairs.
const PAIRS_PER_LITERAL: u64 = 200;

/// Applies both until neither applies. The store must hold no repeated clauses.
pub(super) fn subsume(store: &mut Store, control: &Control) {
    let mut queue: Vec<ClauseId> = store.since(0).collect();
    queue.sort_by_key(|&id| store.clause(id).len());
    let literals: usize = queue.iter().map(|&id| store.clause(id).len()).sum();
    let mut budget = Budget::new(PAIRS_PER_LITERAL * (literals as u64 + 10_000));
    let mut queue = VecDeque::from(queue);
    let (mut clause, mut others) = (Vec::new(), Vec::new());
    while let Some(id) = queue.pop_front() {
        if !store.is_live(id) {
            continue;
        }
        store.clause(id).clone_into(&mut clause);
        candidates(store, &clause, &mut others);
        if budget.spend(others.len() as u64).is_err() || control.should_stop() {
            return;
        }
        for &other in &others {
            if other == id || !store.is_live(other) || store.clause(other).len() < clause.len() {
                continue;
            }
            let target = store.clause(other);
            let mut extra = difference(&clause, target);
            let shorter: Option<Vec<Lit>> = match extra.next() {
                None => None,
                Some(lit) if target.binary_search(&!lit).is_ok() && extra.next().is_none() => {
                    Some(difference(target, &[!lit]).collect())
                }
                Some(_) => continue,
            };
            drop(extra);
            store.remove(other);
            if let Some(shorter) = shorter {
                queue.push_front(store.add(&shorter, Some(other)));
            }
        }
    }
}

/// Every clause that holds all of `clause`, with at most one literal negated, and few others.
fn candidates(store: &Store, clause: &[Lit], found: &mut Vec<ClauseId>) {
    found.clear();
    let Some(&rarest) = clause.iter().min_by_key(|&&lit| store.uses(lit)) else {
        return found.extend(store.since(0));
    };
    let flipped = clause.iter().map(|&lit| if lit == rarest { !lit } else { lit });
    let second = flipped.min_by_key(|&lit| store.uses(lit)).unwrap_or(!rarest);
    found.extend(store.holders(rarest).chain(store.holders(second)));
}
