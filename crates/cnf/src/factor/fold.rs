//! The V operator, where it loses nothing.
//!
//! If `z ∨ B` is the one definition of an invented `z`, then `B ∨ C` can be written `¬z ∨ C`: resolving
//! on `z` gives it back and gives nothing else. W takes every clause that holds `B` when it invents `z`,
//! so the clauses found here are those that resolve has spelled out again since.

use itertools::Itertools;

use super::store::{ClauseId, Store};
use crate::Lit;
use crate::lists::{difference, is_subset};

/// Uses each definition wherever its body occurs, the longest bodies first.
pub(super) fn fold(store: &mut Store) {
    let heads = (store.original..store.variables()).map(|var| Lit::new(var, true));
    let only_definition = |store: &Store, head| store.holders(head).exactly_one().ok();
    let length = |head| only_definition(store, head).map_or(0, |id| store.clause(id).len());
    for head in heads.sorted_by_cached_key(|&head| std::cmp::Reverse(length(head))) {
        let Some(definition) = only_definition(store, head) else { continue };
        let body: Vec<Lit> = difference(store.clause(definition), &[head]).collect();
        let rarest = body.iter().min_by_key(|&&lit| store.uses(lit));
        let Some(&rarest) = rarest.filter(|_| body.len() > 1) else { continue };
        let holds_body = |&id: &ClauseId| id != definition && is_subset(&body, store.clause(id));
        for id in store.holders(rarest).filter(holds_body).collect_vec() {
            let rest = difference(store.clause(id), &body).filter(|&lit| lit != !head);
            let shorter = rest.chain([!head]).collect_vec();
            store.remove(id);
            store.add(&shorter, Some(id));
        }
    }
}
