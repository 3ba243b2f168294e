//! Every literal that could follow a conjunction, and what it would cover, from one pass per call.
//!
//! Each mode is called with every choice of inputs. A comparison of numbers gets evenly spread
//! thresholds, and any other call is polled.

mod poll;

use inducta_base::{BitSet, bits};
use inducta_task::{Role, TypeId};
use itertools::Itertools;
use smallvec::SmallVec;

use super::Variable;
use crate::background::Background;
use crate::language::{Arg, Lit, Shape};
use crate::shared::Shared;
use crate::table::{LOCAL, Table};
use crate::threshold::{Comparison, Level, peaks};

/// The most choices of inputs for one mode.
const MAX_CALLS: usize = 3000;

/// The thresholds proposed for one variable. The chosen one is tuned later.
const THRESHOLDS: usize = 12;

/// An output that is a new variable, before it has its number.
const NEW: Arg = Arg::Var(u32::MAX);

type Args = SmallVec<[Arg; 5]>;

pub(super) struct Proposal {
    pub lit: Lit,
    pub cover: BitSet,
    /// The rows of the table once joined with the literal.
    pub rows: usize,
    pub layer: usize,
    /// Whether no row has two answers.
    determinate: bool,
}

/// A mode with its inputs chosen.
struct Call {
    lit: Lit,
    layer: usize,
    /// Whether an input is one of the recent variables.
    recent: bool,
}

pub(super) struct Proposer<'a, 't> {
    shared: &'a Shared<'t>,
    head: usize,
    table: &'a Table<'a>,
    variables: Vec<Variable>,
    /// A literal must use one of the variables after the `old` ones, if there are old ones.
    old: usize,
    /// The fewest instances that a literal must cover.
    least: usize,
    first_new: u32,
    work: usize,
}

impl<'a, 't> Proposer<'a, 't> {
    pub fn new(
        shared: &'a Shared<'t>,
        head: usize,
        table: &'a Table<'a>,
        variables: Vec<Variable>,
        old: usize,
        least: usize,
    ) -> Self {
        let first_new =
            LOCAL + variables.iter().filter(|variable| variable.id >= LOCAL).count() as u32;
        Self { shared, head, table, variables, old, least, first_new, work: table.len() }
    }

    /// The literals whose outputs are all new and have at most one answer in each row.
    pub fn determinate(mut self, background: &mut Background) -> Vec<Proposal> {
        let mut found = Vec::new();
        for call in self.calls() {
            if call.recent && self.shape(&call).places(Role::Output).next().is_some() {
                found.extend(
                    self.poll(background, &call, &[], true).into_iter().filter(|p| p.determinate),
                );
            }
        }
        found
    }

    /// Every literal, and the look-ups that finding them took.
    pub fn all(mut self, background: &mut Background) -> (Vec<Proposal>, usize) {
        let mut found = Vec::new();
        let control = &self.shared.options.control;
        for call in self.calls().into_iter().take_while(|_| !control.should_stop()) {
            let shape = self.shape(&call);
            if call.recent && shape.may_compare() && self.thresholds(background, &call, &mut found)
            {
                continue;
            }
            let outputs = shape.places(Role::Output);
            let matches = outputs.clone().cartesian_product(0..self.variables.len());
            let matches = matches
                .filter(|&(slot, rank)| shape.slots[slot].1 == self.variables[rank].kind)
                .collect_vec();
            let loose =
                !call.recent && outputs.clone().any(|slot| self.could_link(shape.slots[slot].1));
            if call.recent || loose || matches.iter().any(|&(_, rank)| rank >= self.old) {
                found.extend(self.poll(background, &call, &matches, loose));
            }
        }
        (found, self.work)
    }

    fn shape(&self, call: &Call) -> &'a Shape<'t> {
        &self.shared.language.shapes[call.lit.mode]
    }

    fn calls(&self) -> Vec<Call> {
        let shapes = &self.shared.language.shapes;
        let mut calls = Vec::new();
        for &mode in &shapes[self.head].body {
            let shape = &shapes[mode];
            let choices = shape.places(Role::Input).map(|slot| {
                let fits = |v: &Variable| {
                    v.known && v.kind == shape.slots[slot].1 && v.depth < self.shared.layers
                };
                self.variables.iter().positions(fits).collect_vec()
            });
            let choices = choices
                .multi_cartesian_product()
                .filter(|ranks| !shape.mode.commutative || ranks.is_sorted());
            calls.extend(choices.take(MAX_CALLS).map(|ranks| {
                let mut args = Args::from_elem(NEW, shape.slots.len());
                shape
                    .places(Role::Input)
                    .zip(&ranks)
                    .for_each(|(slot, &rank)| args[slot] = Arg::Var(self.variables[rank].id));
                let layer =
                    1 + ranks.iter().map(|&rank| self.variables[rank].depth).max().unwrap_or(0);
                let recent = self.old == 0 || ranks.iter().any(|&rank| rank >= self.old);
                Call { lit: Lit { mode, args }, layer, recent }
            }));
        }
        calls
    }

    /// Whether some test takes a variable of this type together with one of a few recent ones.
    ///
    /// Only then is a literal worth adding before anything connects it to the others.
    fn could_link(&self, kind: TypeId) -> bool {
        let (shapes, recent) = (&self.shared.language.shapes, &self.variables[self.old..]);
        let links = |shape: &Shape| {
            let inputs = shape.places(Role::Input).map(|slot| shape.slots[slot].1);
            let mut pairs = inputs.permutations(2);
            shape.places(Role::Output).next().is_none()
                && pairs.any(|pair| {
                    pair[0] == kind && recent.iter().any(|variable| variable.kind == pair[1])
                })
        };
        recent.len() <= 3 && shapes[self.head].body.iter().any(|&mode| links(&shapes[mode]))
    }

    /// Proposes evenly spread thresholds, if the call is a comparison of numbers.
    fn thresholds(
        &mut self,
        background: &mut Background,
        call: &Call,
        found: &mut Vec<Proposal>,
    ) -> bool {
        let (language, count) = (&self.shared.language, self.shared.instances.len());
        let Some(var) = language.vars(&call.lit, Role::Input).next() else { return false };
        let Some(comparison) = Comparison::of(language, background, call.lit.mode, self.table, var)
        else {
            return false;
        };
        let levels = comparison.levels(language.terms, self.table, var);
        let peaks = peaks(&levels);
        let spread = |levels: &[(usize, Level)], wanted: usize| -> Vec<Level> {
            (0..wanted)
                .filter_map(|k| Some(levels.get((2 * k + 1) * levels.len() / (2 * wanted))?.1))
                .collect()
        };
        let distinct =
            peaks.iter().copied().dedup_by(|a, b| a.1.height == b.1.height).collect_vec();
        let wanted = if var < LOCAL { 3 * THRESHOLDS } else { THRESHOLDS };
        let mut chosen = spread(if distinct.len() <= wanted { &distinct } else { &peaks }, wanted);
        // Below the peaks lie the thresholds that matter once another literal narrows the rows.
        chosen.extend(spread(&levels, if levels.len() > peaks.len() { THRESHOLDS / 3 } else { 0 }));
        for Level { height, value } in chosen.into_iter().unique_by(|level| level.value) {
            let passes = |row: &&(usize, Level)| comparison.passes(row.1.height, height);
            let (passed, rows) =
                (peaks.partition_point(|peak| passes(&peak)), levels.iter().filter(passes).count());
            if passed >= self.least && rows < self.table.len() {
                let cover = bits::from_members(count, peaks[..passed].iter().map(|peak| peak.0));
                let args = call
                    .lit
                    .args
                    .iter()
                    .map(|&arg| if arg == NEW { Arg::Const(value) } else { arg });
                let lit = Lit { mode: call.lit.mode, args: args.collect() };
                found.push(Proposal { lit, cover, rows, layer: call.layer, determinate: true });
                self.work += 20 + count / 256;
            }
        }
        self.work += 2 * self.table.len();
        true
    }
}
