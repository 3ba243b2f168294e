//! Every literal that could follow a conjunction, and what it would cover, from one pass per call.
//!
//! The data propose the literals. A mode is called in each row of the table, and each answer votes
//! for the literals that it satisfies: its constants, with each output either new or equal to a
//! variable that has the same value in that row. A literal that holds nowhere is never considered.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use indexmap::IndexMap;
use inducta_base::{BitSet, bits};
use inducta_prolog::Ground;
use inducta_task::{Role, TypeId};
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::Variable;
use crate::background::{Background, Bound};
use crate::instances::Ordered;
use crate::language::{Arg, Lit, Shape};
use crate::shared::Shared;
use crate::table::{LOCAL, Table};
use crate::threshold::{Comparison, Level, peaks};

/// The most literals from one call, by the instances that they cover.
const MAX_LITERALS: usize = 400;

/// The same for a rule, each of whose literals takes a pass of its own.
const MAX_RULE_LITERALS: usize = 40;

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

/// A literal of a call: the number of its constants, and of up to two outputs' matches.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Ballot {
    tuple: u32,
    matches: [u16; 2],
}

/// In place of a match.
const NONE: usize = u16::MAX as usize;

impl Ballot {
    #[inline]
    fn new(tuple: usize, first: usize, second: usize) -> Self {
        Self { tuple: tuple as u32, matches: [first as u16, second as u16] }
    }
}

#[derive(Default)]
struct Votes {
    instances: Vec<u32>,
    answers: usize,
    rows: usize,
    /// The row and the hash of the last answer.
    last: Option<(usize, u64)>,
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

    /// The literals of one call. `matches` pairs its output slots with the variables they may equal.
    fn poll(
        &mut self,
        background: &mut Background,
        call: &Call,
        matches: &[(usize, usize)],
        loose: bool,
    ) -> Vec<Proposal> {
        let (language, table, shape) = (&self.shared.language, self.table, self.shape(call));
        let constants = shape.places(Role::Constant).collect_vec();
        let in_pairs = shape.places(Role::Output).count() <= 3;
        let mut tuples: Ordered<SmallVec<[Ground; 3]>> = Ordered::default();
        let mut poll: IndexMap<Ballot, Votes, FxBuildHasher> = IndexMap::default();
        let (mut bound, mut equal) = (Bound::from_elem(None, shape.slots.len()), Vec::new());
        let ids = matches.iter().map(|&(slot, rank)| (slot, self.variables[rank].id)).collect_vec();
        let recent = |number: usize| call.recent || matches[number].1 >= self.old;
        let mut work = table.len();
        for row in 0..table.len() {
            if !table.bind(row, &call.lit, &mut bound) {
                continue;
            }
            background.answers(language, call.lit.mode, &bound, |answer| {
                let tuple = match constants.is_empty() {
                    true => 0,
                    false => {
                        tuples.insert_full(constants.iter().map(|&slot| answer[slot]).collect()).0
                    }
                };
                let voter = (table.instances[row], row, FxBuildHasher.hash_one(answer));
                let mut vote = |first: usize, second: usize| {
                    poll.entry(Ballot::new(tuple, first, second)).or_default().add(voter);
                };
                if call.recent || loose {
                    vote(NONE, NONE);
                }
                equal.clear();
                for (number, &(slot, id)) in ids.iter().enumerate() {
                    if table.value(row, id) == Some(answer[slot]) {
                        equal.push(number);
                    }
                }
                for (next, &first) in (1..).zip(&equal) {
                    if recent(first) {
                        vote(first, NONE);
                    }
                    for &second in equal[next..].iter().filter(|_| in_pairs) {
                        if ids[first].0 != ids[second].0 && (recent(first) || recent(second)) {
                            vote(first, second);
                        }
                    }
                }
                work += 1 + ids.len() / 4 + equal.len();
                true
            });
        }
        self.work += work;
        let enough = poll.into_iter().filter(|(_, votes)| votes.instances.len() >= self.least);
        let literals = enough.map(|(Ballot { tuple, matches }, votes)| {
            let mut args = call.lit.args.clone();
            let values = tuples.get_index(tuple as usize).into_iter().flatten();
            constants.iter().zip(values).for_each(|(&slot, &value)| args[slot] = Arg::Const(value));
            let matched = matches.into_iter().filter_map(|number| ids.get(number as usize));
            matched.for_each(|&(slot, id)| args[slot] = Arg::Var(id));
            (args, votes)
        });
        let literals = literals.collect();
        self.elect(background, call, literals)
    }

    /// The literals with the most votes, but for tests that hold in every row.
    fn elect(
        &mut self,
        background: &mut Background,
        call: &Call,
        mut poll: Vec<(Args, Votes)>,
    ) -> Vec<Proposal> {
        let (language, count) = (&self.shared.language, self.shared.instances.len());
        let is_rule = self.shape(call).facts.is_none();
        let binds_head =
            |arg: &Arg| self.variables.iter().any(|v| !v.known && *arg == Arg::Var(v.id));
        poll.retain(|(args, votes)| {
            votes.rows < self.table.len() || args.contains(&NEW) || args.iter().any(binds_head)
        });
        poll.sort_by_key(|(_, votes)| Reverse(votes.instances.len()));
        poll.truncate(if is_rule { MAX_RULE_LITERALS } else { MAX_LITERALS });
        let propose = |(args, votes): (Args, Votes)| {
            // A rule may accept values that it does not produce.
            let retest = is_rule && args != call.lit.args;
            let mut new = self.first_new..;
            let lit = Lit { mode: call.lit.mode, args }
                .renamed(|var| if Arg::Var(var) == NEW { new.next().unwrap_or(var) } else { var });
            self.work += 20 + count / 256 + if retest { self.table.len() } else { 0 };
            let cover = match retest {
                true => self.table.cover(language, background, &lit, count),
                false => bits::from_members(
                    count,
                    votes.instances.iter().map(|&instance| instance as usize),
                ),
            };
            let rows = if new.start > self.first_new { votes.answers } else { votes.rows };
            Proposal {
                lit,
                cover,
                rows,
                layer: call.layer,
                determinate: votes.answers == votes.rows,
            }
        };
        poll.into_iter().map(propose).collect()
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

impl Votes {
    #[inline]
    fn add(&mut self, (instance, row, answer): (u32, usize, u64)) {
        let last = self.last.replace((row, answer));
        // A fact that is stated twice is still one answer.
        self.answers += usize::from(last != Some((row, answer)));
        self.rows += usize::from(last.is_none_or(|last| last.0 != row));
        if self.instances.last() != Some(&instance) {
            self.instances.push(instance);
        }
    }
}
