//! Saturation: the most specific clause that the modes allow for one example (Muggleton, 1995).
//!
//! Each layer calls every body mode with every choice of known terms that includes a new one, and
//! keeps up to the mode's recall of the answers. Each term of each type becomes one variable.

use std::sync::atomic::Ordering;

use inducta_prolog::Ground;
use inducta_task::{Role, TypeId};
use itertools::Itertools;

use crate::background::{Background, Bound};
use crate::hypothesis::Hypothesis;
use crate::instances::Ordered;
use crate::language::{Arg, Lit, Shape};
use crate::shared::Shared;

/// Modes with several inputs multiply, so a bottom clause is cut off at this many literals.
pub const MAX_LITERALS: usize = 3000;
/// The same, for the calls to the background that build one.
pub const MAX_CALLS: usize = 100_000;

#[derive(Default)]
struct Saturation {
    variables: Ordered<(Ground, TypeId)>,
    /// The variables that may be inputs, in the order in which they became known.
    known: Ordered<u32>,
    body: Ordered<Lit>,
    calls: usize,
}

/// The bottom clause of an instance under a head mode, if it fits that mode.
pub fn bottom_clause(
    shared: &Shared,
    background: &mut Background,
    head: usize,
    instance: usize,
    layers: usize,
) -> Option<Hypothesis> {
    let mut bottom = saturate(shared, background, head, instance, layers)?;
    let mut seen = Ordered::default();
    bottom.body.retain(|lit| {
        let shape = &shared.language.shapes[lit.mode];
        shape.facts.is_none() || seen.insert((shape.mode.name, lit.args.clone()))
    });
    Some(bottom)
}

/// The same, but a fact that two modes reach is there twice.
pub fn saturate(
    shared: &Shared,
    background: &mut Background,
    head: usize,
    instance: usize,
    layers: usize,
) -> Option<Hypothesis> {
    let (language, frame) = (&shared.language, &shared.instances.frames[head]);
    if !frame.matched.contains(instance) {
        return None;
    }
    let mut saturation = Saturation::default();
    let values: Vec<Ground> = frame.columns.iter().filter_map(|column| column[instance]).collect();
    let head = saturation.literal(&language.shapes[head], head, &values);
    saturation.known.extend(language.vars(&head, Role::Input));
    let mut old = 0;
    for layer in 0..layers {
        let usable = saturation.known.len();
        if layer > 0 && usable == old {
            break;
        }
        for &mode in &language.shapes[head.mode].body {
            for bound in
                saturation.calls(&language.shapes[mode], (layer > 0).then_some(old), usable)
            {
                if saturation.body.len() == MAX_LITERALS {
                    break;
                }
                let mut left = language.shapes[mode].mode.recall;
                background.answers(language, mode, &bound, |answer| {
                    if left == 0 || saturation.body.len() == MAX_LITERALS {
                        return false;
                    }
                    let lit = saturation.literal(&language.shapes[mode], mode, answer);
                    saturation.known.extend(lit.vars());
                    saturation.body.insert(lit);
                    left -= 1;
                    true
                });
            }
        }
        old = usable;
    }
    // One layer more is only ever tried to explain an uncovered example.
    let is_full = saturation.body.len() == MAX_LITERALS || saturation.calls == MAX_CALLS;
    shared.has_cut_off.fetch_or(is_full && layers <= shared.layers, Ordering::Relaxed);
    Some(Hypothesis { head, body: saturation.body.into_iter().collect() })
}

impl Saturation {
    fn literal(&mut self, shape: &Shape, mode: usize, values: &[Ground]) -> Lit {
        let args = shape.slots.iter().zip(values).map(|(&(role, kind), &value)| match role {
            Role::Constant => Arg::Const(value),
            _ => Arg::Var(self.variables.insert_full((value, kind)).0 as u32),
        });
        Lit { mode, args: args.collect() }
    }

    /// The calls of a mode on the first `usable` known terms, less those on the first `old` alone.
    fn calls(&mut self, shape: &Shape, old: Option<usize>, usable: usize) -> Vec<Bound> {
        let term = |rank: usize| self.variables[self.known[rank] as usize];
        let choices = shape.places(Role::Input).map(|slot| {
            (0..usable).filter(|&rank| term(rank).1 == shape.slots[slot].1).collect::<Vec<_>>()
        });
        let wanted = |ranks: &Vec<usize>| {
            old.is_none_or(|old| ranks.iter().any(|&rank| rank >= old))
                && (!shape.mode.commutative || ranks.is_sorted())
        };
        let calls = choices.multi_cartesian_product().take(MAX_CALLS - self.calls).filter(wanted);
        let bind = |ranks: Vec<usize>| {
            let mut bound = Bound::from_elem(None, shape.slots.len());
            let inputs = shape.places(Role::Input).zip(ranks);
            inputs.for_each(|(slot, rank)| bound[slot] = Some(term(rank).0));
            bound
        };
        let calls: Vec<Bound> = calls.map(bind).collect();
        self.calls += calls.len();
        calls
    }
}
