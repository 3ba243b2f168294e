//! The literals of one call, found by a vote of its answers.
//!
//! The data propose the literals. A mode is called in each row of the table, and each answer votes
//! for the literals that it satisfies: its constants, with each output either new or equal to a
//! variable that has the same value in that row. A literal that holds nowhere is never considered.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use indexmap::IndexMap;
use inducta_base::bits;
use inducta_prolog::Ground;
use inducta_task::Role;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{Args, Call, NEW, Proposal, Proposer};
use crate::background::{Background, Bound};
use crate::instances::Ordered;
use crate::language::{Arg, Lit};

/// The most literals from one call, by the instances that they cover.
const MAX_LITERALS: usize = 400;
/// The same for a rule, each of whose literals takes a pass of its own.
const MAX_RULE_LITERALS: usize = 40;
/// In place of a match.
const NONE: usize = u16::MAX as usize;

/// A literal of a call: the number of its constants, and of up to two outputs' matches.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Ballot {
    tuple: u32,
    matches: [u16; 2],
}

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

impl Proposer<'_, '_> {
    /// The literals of one call. `matches` pairs its output slots with the variables they may equal.
    pub(super) fn poll(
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
}
