//! Which instances a conjunction covers, remembered across seeds and folds.
//!
//! The unit is a connected part of a body, with its variables numbered canonically. Clauses are far
//! more varied than their parts, so most cost only an AND of bit sets. A part goes to the engine
//! just for the instances that someone has asked about, and when it mentions a single argument of
//! the head, just for one instance of each value of that argument.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex};

use inducta_base::{BitSet, bits, position_or_push};
use inducta_entail::Prover;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::hypothesis::Hypothesis;
use crate::instances::{Column, Instances, Ordered};
use crate::language::{Arg, Lit};
use crate::shared::{Shared, lock};

const SHARDS: usize = 32;

/// The bytes that a shard may hold before it is emptied.
const SHARD_BYTES: usize = 6 << 20;

/// With more values than this, a bit set for each would cost more than it saves.
const MAX_CLASSES: usize = 1024;

#[derive(Default)]
struct Shard {
    parts: FxHashMap<Box<[u64]>, Arc<Part>>,
    bytes: usize,
}

/// The instances, grouped by the value of one argument.
struct Classes {
    class: Vec<usize>,
    members: Vec<BitSet>,
}

pub struct Coverage {
    shards: [Mutex<Shard>; SHARDS],
    /// For each slot of each head, its classes if they are few.
    classes: Vec<Vec<Option<Classes>>>,
}

/// A connected conjunction, and what is known of it so far.
pub struct Part {
    clause: Hypothesis,
    sole_slot: Option<usize>,
    verdicts: Mutex<Verdicts>,
}

struct Verdicts {
    known: BitSet,
    covered: BitSet,
    undecided: BitSet,
}

impl Coverage {
    pub fn new(instances: &Instances) -> Self {
        let classes = |column: &Column| {
            let mut values = Ordered::default();
            let class: Vec<usize> =
                column.iter().map(|value| values.insert_full(value).0).collect();
            (values.len() <= MAX_CLASSES.min(column.len() / 2)).then(|| {
                let members =
                    (0..values.len()).map(|wanted| bits::from_values(&class, |c| c == wanted));
                Classes { members: members.collect(), class }
            })
        };
        let frames = instances.frames.iter();
        let classes = frames.map(|frame| frame.columns.iter().map(classes).collect()).collect();
        Self { shards: Default::default(), classes }
    }

    /// The entry for `lits`, which are a connected part of a clause with this `head`.
    pub fn part<'a>(
        &self,
        head: &Lit,
        lits: impl Iterator<Item = &'a Lit> + Clone,
        instances: usize,
    ) -> Arc<Part> {
        let mut order: SmallVec<[Arg; 32]> = head.args.iter().copied().collect();
        let mut number = |var| position_or_push(&mut order, Arg::Var(var)) as u32;
        let mut key = SmallVec::<[u64; 32]>::from_elem(head.mode as u64, 1);
        for lit in lits.clone() {
            key.push(lit.mode as u64);
            for &arg in &lit.args {
                key.push(match arg {
                    Arg::Var(var) => number(var).into(),
                    Arg::Const(value) => value.index() as u64,
                });
            }
        }
        let hash = FxBuildHasher.hash_one(&key[..]);
        let mut shard = lock(&self.shards[(hash >> 32) as usize % SHARDS]);
        if let Some(part) = shard.parts.get(&key[..]) {
            return Arc::clone(part);
        }
        if shard.bytes > SHARD_BYTES {
            *shard = Shard::default();
        }
        let slots = head.args.len() as u32;
        let clause = Hypothesis {
            head: Lit { mode: head.mode, args: (0..slots).map(Arg::Var).collect() },
            body: lits.map(|lit| lit.renamed(&mut number)).collect(),
        };
        shard.bytes += 300 + instances / 2 + 24 * key.len();
        let part = Arc::new(Part::new(clause, instances));
        shard.parts.insert(key[..].into(), Arc::clone(&part));
        part
    }
}

impl Part {
    fn new(clause: Hypothesis, instances: usize) -> Self {
        let slots = clause.head.args.len();
        let mut used = clause
            .body
            .iter()
            .flat_map(Lit::vars)
            .map(|var| var as usize)
            .filter(|&var| var < slots);
        let sole_slot = used.next().filter(|&first| used.all(|slot| slot == first));
        drop(used);
        let empty = || BitSet::with_capacity(instances);
        let verdicts = Verdicts { known: empty(), covered: empty(), undecided: BitSet::new() };
        Self { clause, sole_slot, verdicts: Mutex::new(verdicts) }
    }

    /// Keeps the members of `set` that are covered, and returns those that are undecided, if any.
    pub fn narrow(&self, shared: &Shared, prover: &mut Prover, set: &mut BitSet) -> Option<BitSet> {
        let mut verdicts = lock(&self.verdicts);
        if !set.is_subset(&verdicts.known) {
            self.decide(shared, prover, &mut verdicts, set);
        }
        let undecided = (!verdicts.undecided.is_disjoint(set)).then(|| &verdicts.undecided & &*set);
        set.intersect_with(&verdicts.covered);
        undecided
    }

    fn decide(&self, shared: &Shared, prover: &mut Prover, verdicts: &mut Verdicts, set: &BitSet) {
        let classes = &shared.coverage.classes[self.clause.head.mode];
        let classes = self.sole_slot.and_then(|slot| classes[slot].as_ref());
        let mut asked = set.clone();
        asked.difference_with(&verdicts.known);
        if let Some(Classes { class, members }) = classes {
            let mut left = std::mem::replace(&mut asked, BitSet::with_capacity(set.len()));
            while let Some(first) = left.minimum() {
                asked.insert(first);
                left.difference_with(&members[class[first]]);
            }
        }
        let clause = self.clause.to_clause(&shared.language);
        let found = prover.cover(&clause, &shared.instances.atoms, &asked);
        let record = |all: &mut BitSet, new: &BitSet| match classes {
            Some(classes) => {
                new.ones().for_each(|i| all.union_with(&classes.members[classes.class[i]]))
            }
            None if new.is_clear() => {}
            None => all.union_with(new),
        };
        record(&mut verdicts.known, &asked);
        record(&mut verdicts.covered, &found.covered);
        record(&mut verdicts.undecided, &found.undecided);
    }
}
