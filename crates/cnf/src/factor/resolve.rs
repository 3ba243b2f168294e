//! Resolving away the invented variables that no longer pay for themselves.
//!
//! Later steps take clauses from an earlier W, which may then cost more than it saves.

use super::prices::{Measure, Prices};
use super::store::{ClauseId, Store};
use crate::Lit;
use crate::length::NOISE;
use crate::lists::clash;

/// Undoes each W whose undoing costs nothing.
pub(super) fn resolve(store: &mut Store, measure: Measure) {
    let mut prices = Prices::new(measure, store);
    for var in store.original..store.variables() {
        let lit = Lit::new(var, true);
        if store.uses(lit) + store.uses(!lit) > 0 && is_needless(store, &prices, lit) {
            eliminate(store, lit);
            prices = Prices::new(measure, store);
        }
    }
}

fn is_needless(store: &Store, prices: &Prices, lit: Lit) -> bool {
    let lengths = |lit| store.holders(lit).map(|id| store.clause(id).len());
    let mut left = prices.variable
        + NOISE
        + lengths(lit).chain(lengths(!lit)).map(|length| prices.clause(length)).sum::<f64>();
    lengths(lit).all(|own| {
        left -= lengths(!lit).map(|other| prices.clause(own + other - 2)).sum::<f64>();
        left > 0.0
    })
}

/// Replaces the clauses of `lit`'s variable by all their resolvents.
fn eliminate(store: &mut Store, lit: Lit) {
    let [definitions, users]: [Vec<ClauseId>; 2] =
        [lit, !lit].map(|lit| store.holders(lit).collect());
    definitions.iter().chain(&users).for_each(|&id| store.remove(id));
    for &user in &users {
        for &definition in &definitions {
            let mut resolvent = [store.clause(user), store.clause(definition)].concat();
            resolvent.retain(|other| other.var() != lit.var());
            resolvent.sort_unstable();
            resolvent.dedup();
            debug_assert!(clash(&resolvent).is_none(), "it is part of a clause of the input");
            store.add(&resolvent, Some(user));
        }
    }
    store.invented -= 1;
}
