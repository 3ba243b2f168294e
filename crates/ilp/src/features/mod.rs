//! Features: connected conjunctions, each with the instances that it covers.
//!
//! A body is a set of features, and covers the AND of their bit sets. So once the features are
//! known, searching for clauses needs no resolution at all. They form a tree, in which a child adds
//! one literal and is evaluated by extending its parent's bindings. The tree looks at no label, and
//! is built only where a search asks for it.

mod exact;
mod grow;
mod library;
mod propose;
mod spine;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::OnceLock;

use inducta_base::{BitSet, bits};
use inducta_task::{Role, TypeId};
use itertools::Itertools;

pub use exact::exact_clause;
pub use grow::{Goal, Parts, grow};
pub use library::Library;
use propose::{Proposal, Proposer};
use spine::{Spine, Support};

use crate::background::Background;
use crate::hypothesis::Hypothesis;
use crate::language::{Arg, Language, Lit, REUSE_BITS};
use crate::shared::Shared;
use crate::table::{LOCAL, Table};

/// With fewer instances than this, a feature of just one is kept too.
const FEW_INSTANCES: usize = 20;

/// A feature must cover two instances, and one in this many.
const RARITY: usize = 2000;

/// A variable that a new literal may use.
#[derive(Clone, Copy)]
struct Variable {
    id: u32,
    kind: TypeId,
    depth: usize,
    /// False for an output of the head, which a literal may produce but not consume.
    known: bool,
}

#[derive(Default)]
struct Feature {
    /// The literals of the spine that it needs.
    support: Support,
    /// The columns of the spine that it makes one variable.
    equal: Vec<(u32, u32)>,
    own: Vec<Lit>,
    locals: Vec<Variable>,
    cover: BitSet,
    /// About how many rows its table has.
    rows: usize,
    /// Whether it has variables of its own that are worth refining.
    open: bool,
    /// The bits of `equal` and `own`.
    bits: f64,
    /// The outputs of the head that it binds, a bit for each slot.
    outputs: u64,
    expansion: OnceLock<Expansion>,
}

#[derive(Default)]
struct Expansion {
    children: Vec<Feature>,
    work: usize,
}

/// The features under one head mode.
pub struct Lattice {
    head: usize,
    spine: Spine,
    /// The outputs of the head, a bit for each slot.
    outputs: u64,
    root: Feature,
}

impl Lattice {
    pub fn new(shared: &Shared, head: usize) -> Self {
        let spine = shared.with_worker(|worker| Spine::new(shared, &mut worker.background, head));
        let outputs =
            spine.variables.iter().filter(|v| !v.known).fold(0, |mask, v| mask | slot_bit(v.id));
        let cover = shared.instances.frames[head].matched.clone();
        Self { head, spine, outputs, root: Feature { cover, ..Feature::default() } }
    }

    /// The children of a feature on all instances, found once.
    fn expand<'f>(&self, shared: &Shared, feature: &'f Feature) -> &'f Expansion {
        feature.expansion.get_or_init(|| {
            let count = shared.task.examples.len();
            let least = if count < FEW_INSTANCES { 1 } else { 2.max(count / RARITY) };
            shared.with_worker(|worker| {
                self.refine(shared, &mut worker.background, feature, &feature.cover, least)
            })
        })
    }

    /// The children of a feature that cover at least `least` of the instances `among`.
    fn refine(
        &self,
        shared: &Shared,
        background: &mut Background,
        parent: &Feature,
        among: &BitSet,
        least: usize,
    ) -> Expansion {
        let language = &shared.language;
        if shared.options.control.should_stop() {
            return Expansion::default();
        }
        let Some(table) =
            Table::new(language, background, &self.spine.columns, &parent.own, among.ones())
        else {
            return Expansion::default();
        };
        let variables = self.spine.variables.iter().chain(&parent.locals).copied().collect();
        let old = if parent.own.is_empty() { 0 } else { self.spine.variables.len() };
        let (proposals, work) =
            Proposer::new(shared, self.head, &table, variables, old, least).all(background);
        let new = proposals.into_iter().filter(|proposal| !parent.own.contains(&proposal.lit));
        Expansion {
            children: new.map(|proposal| self.child(language, parent, proposal)).collect(),
            work,
        }
    }

    fn child(&self, language: &Language, parent: &Feature, proposal: Proposal) -> Feature {
        let Proposal { lit, cover, rows, layer, .. } = proposal;
        let mut support = self.spine.support(&parent.support, &lit);
        let shape = &language.shapes[lit.mode];
        let made = language.vars(&lit, Role::Output).fold(0, |mask, var| mask | slot_bit(var));
        let outputs = parent.outputs | (made & self.outputs);
        if let Some(place) = parent.own.is_empty().then(|| self.spine.find(shape, &lit)).flatten() {
            support.push(place as u16);
            support.sort_unstable();
            support.dedup();
            let pairs = self.spine.lits[place].vars().zip(lit.vars());
            let equal = pairs.filter(|&(column, var)| var < LOCAL && var != column).collect_vec();
            let bits = REUSE_BITS * equal.len() as f64;
            return Feature { support, equal, cover, bits, outputs, ..Feature::default() };
        }
        let mut locals = parent.locals.clone();
        for (arg, &(_, kind)) in lit.args.iter().zip(&shape.slots) {
            let id = LOCAL + locals.len() as u32;
            if *arg == Arg::Var(id) {
                locals.push(Variable { id, kind, depth: layer, known: true });
            }
        }
        let reused = shape.places(Role::Output).count() - (locals.len() - parent.locals.len());
        let bits = parent.bits + shape.bits() + REUSE_BITS * reused as f64;
        let open = !(locals.is_empty() || self.spine.repeats(shape, &lit));
        let own = parent.own.iter().cloned().chain([lit]).collect();
        Feature { support, own, locals, cover, rows, open, bits, outputs, ..Feature::default() }
    }

    /// The bits of a feature on its own, spine and all.
    fn bits(&self, feature: &Feature) -> f64 {
        feature.bits
            + feature.support.iter().map(|&place| self.spine.bits[place as usize]).sum::<f64>()
    }

    /// The clause whose body is these features.
    fn clause<'f>(
        &self,
        head: &Lit,
        features: impl IntoIterator<Item = &'f Feature>,
    ) -> Hypothesis {
        let (mut body, mut used, mut locals) =
            (Vec::new(), BitSet::with_capacity(self.spine.lits.len()), 0);
        let mut equal: Vec<(u32, u32)> = Vec::new();
        for feature in features {
            equal.extend(&feature.equal);
            let unused = feature
                .support
                .iter()
                .map(|&place| place as usize)
                .filter(|&place| !used.put(place));
            body.extend(unused.map(|place| self.spine.lits[place].clone()));
            body.extend(
                feature
                    .own
                    .iter()
                    .map(|lit| lit.renamed(|var| if var < LOCAL { var } else { var + locals })),
            );
            locals += feature.locals.len() as u32;
        }
        let mut clause = Hypothesis { head: head.clone(), body };
        while let Some((old, new)) = equal.pop() {
            let rename = |var| if var == old { new } else { var };
            equal.iter_mut().for_each(|pair| *pair = (rename(pair.0), rename(pair.1)));
            clause.head = clause.head.renamed(rename);
            clause.body.iter_mut().for_each(|lit| *lit = lit.renamed(rename));
        }
        clause.renumbered()
    }
}

fn slot_bit(var: u32) -> u64 {
    1_u64.checked_shl(var).unwrap_or(0)
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl Feature {
    fn len(&self) -> usize {
        self.support.len() + self.own.len()
    }

    fn covered(&self) -> usize {
        bits::count(self.cover.as_slice())
    }

    /// A hash that ignores the order of the literals and the names of their own variables.
    fn signature(&self) -> u64 {
        let colour_of = |lit: &Lit, colours: &[u64]| {
            let args = lit.args.iter().map(|&arg| match arg {
                Arg::Var(var) if var >= LOCAL => (None, colours[(var - LOCAL) as usize]),
                _ => (Some(arg), 0),
            });
            hash((lit.mode, args.collect_vec()))
        };
        let mut colours = vec![0; self.locals.len()];
        for _ in 0..2 {
            let mut next = vec![0_u64; colours.len()];
            for lit in &self.own {
                let colour = colour_of(lit, &colours);
                for (slot, var) in lit.vars().enumerate().filter(|&(_, var)| var >= LOCAL) {
                    let own = &mut next[(var - LOCAL) as usize];
                    *own = own.wrapping_add(hash((colour, slot)));
                }
            }
            colours = next;
        }
        self.own.iter().fold(0, |sum, lit| sum.wrapping_add(colour_of(lit, &colours)))
    }
}
