//! Atoms that stand in for the negatives of a target that has none.
//!
//! The share of them that a clause covers estimates how general it is, which is all that positives
//! alone can be weighed against (Muggleton, 1996). Random atoms of the right types are enough for one
//! argument. With several, any clause that links them covers next to none, so `parent(A, B)` would
//! look as specific as `parent(A, B), male(B)`. So there are near misses too: atoms whose outputs are
//! where a short random walk through the background ends.

use std::sync::atomic::Ordering;

use inducta_base::{Rng, seeded};
use inducta_prolog::Ground;
use inducta_task::{Role, TypeId};
use itertools::Itertools;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::background::{Background, Bound};
use crate::instances::{Frame, Ordered};
use crate::language::{Arg, Language, Shape};

/// How many of each kind are drawn: twice the examples, within these bounds.
const DRAWN: std::ops::RangeInclusive<usize> = 400..=4000;

const LONGEST_WALK: usize = 3;

/// A step of a walk takes one of this many answers.
const MOST_ANSWERS: usize = 32;

/// The stand-ins under one head mode.
pub fn draw(
    language: &Language,
    background: &mut Background,
    head: usize,
    frame: &Frame,
    seed: u64,
) -> Vec<Ground> {
    let (shape, rng) = (&language.shapes[head], &mut seeded(seed, head as u64));
    let sources: Vec<[Vec<Ground>; 2]> = (shape.slots.iter().zip(&frame.columns))
        .map(|(slot, column)| {
            [column.iter().flatten().copied().collect(), population(language, shape, slot.1)]
        })
        .collect();
    let mut random = || {
        let args = sources.iter().map(|[seen, others]| {
            let source = if others.is_empty() || rng.random() { seen } else { others };
            source.choose(rng).copied()
        });
        args.collect::<Option<Vec<Ground>>>()
    };
    let wanted = (2 * frame.matched.count_ones(..)).clamp(*DRAWN.start(), *DRAWN.end());
    let random = (0..wanted).filter_map(|_| random()).collect_vec();
    let mut walker = Walker { language, background, head: shape, rng };
    let near = random.iter().filter_map(|args| walker.near_miss(args)).collect_vec();
    // These calls came before each mode had its budget, so their faults say nothing.
    for mode in &language.shapes {
        mode.cut_short.store(false, Ordering::Relaxed);
    }
    let atom = |args: Vec<Ground>| {
        let args = args.into_iter().map(Arg::Const).collect_vec();
        shape.literal(language.terms, &args, &mut 0).to_term(language.terms).ground()
    };
    random.into_iter().chain(near).filter_map(atom).collect()
}

/// The terms of a type in the facts that the head's body may use.
fn population(language: &Language, head: &Shape, wanted: TypeId) -> Vec<Ground> {
    let mut values = Ordered::default();
    for shape in head.body.iter().map(|&mode| &language.shapes[mode]) {
        for slot in (0..shape.slots.len()).filter(|&slot| shape.slots[slot].1 == wanted) {
            values.extend(shape.facts.iter().flat_map(|facts| facts.rows()).map(|row| row[slot]));
        }
    }
    values.into_iter().collect()
}

struct Walker<'a, 'l, 't> {
    language: &'a Language<'l>,
    background: &'a mut Background<'t>,
    head: &'a Shape<'l>,
    rng: &'a mut Rng,
}

/// The terms that a walk has met, in order.
type Met = Vec<(Ground, TypeId)>;

fn latest(met: &[(Ground, TypeId)], kind: TypeId) -> Option<Ground> {
    met.iter().rfind(|own| own.1 == kind).map(|own| own.0)
}

impl Walker<'_, '_, '_> {
    /// `args` with its outputs taken from a walk. A head with none has its last input for one.
    fn near_miss(&mut self, args: &[Ground]) -> Option<Vec<Ground>> {
        let (slots, mut args) = (&self.head.slots, args.to_vec());
        let [mut inputs, mut outputs] =
            [Role::Input, Role::Output].map(|role| self.head.places(role).collect_vec());
        if outputs.is_empty() {
            outputs.extend(inputs.pop());
        }
        inputs.first()?;
        let mut met: Met = inputs.iter().map(|&slot| (args[slot], slots[slot].1)).collect();
        for _ in 0..self.rng.random_range(1..=LONGEST_WALK) {
            self.step(&mut met)?;
        }
        for slot in outputs {
            args[slot] = latest(&met[inputs.len()..], slots[slot].1)?;
        }
        Some(args)
    }

    /// Calls a random mode on the latest terms, and meets the outputs of a random answer.
    fn step(&mut self, met: &mut Met) -> Option<()> {
        let shapes = &self.language.shapes;
        let call = |&mode: &usize| {
            let shape = &shapes[mode];
            shape
                .places(Role::Output)
                .next()
                .filter(|_| !shape.cut_short.load(Ordering::Relaxed))?;
            let value = |&(role, kind)| match role {
                Role::Input => latest(met, kind).map(Some),
                _ => Some(None),
            };
            Some((mode, shape.slots.iter().map(value).collect::<Option<Bound>>()?))
        };
        let (mode, bound) = self.head.body.iter().filter_map(call).choose(self.rng)?;
        let mut answers = Vec::new();
        self.background.answers(self.language, mode, &bound, |answer| {
            answers.push(answer.to_vec());
            answers.len() < MOST_ANSWERS
        });
        let (shape, answer) = (&shapes[mode], answers.choose(self.rng)?);
        met.extend(shape.places(Role::Output).map(|slot| (answer[slot], shape.slots[slot].1)));
        Some(())
    }
}
