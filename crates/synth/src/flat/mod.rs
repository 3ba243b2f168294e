//! The search for programs without recursion.
//!
//! It goes in rounds, each with more work than the last: grow parts, join them into clauses, and
//! choose two programs from those, one that covers no negative and one that tolerates noise. The
//! positives that these programs explain at the highest cost steer the next round.
//!
//! A large task is searched on a sample. When a program fits the sample and not the rest, the
//! examples that it gets wrong join the sample, and the search starts again.

mod conjoin;
mod parts;
mod select;

use std::cmp::Reverse;

use itertools::Itertools;

use self::conjoin::Conjoiner;
use self::parts::{Parts, Prize};
use self::select::{Pool, Prices, Selector};
use crate::calls::Calls;
use crate::learn::Search;
use crate::sample::{Sample, combine};
use crate::standings::Program;

/// The examples of each class in the first sample, and the most that one restart adds.
const SAMPLED: usize = 512;
const ADDED: usize = 96;
const MOST_RESTARTS: usize = 12;
/// The work on each length of part in the first round.
const FIRST_QUOTA: u64 = 400_000;
/// The longest part of the first round. Each round allows one more literal.
const FIRST_LENGTH: usize = 4;
/// The most clauses that a round adds to a program, and the most that it tries to replace.
const MOST_FOCUSES: usize = 16;

/// One broad clause can look better than any first step towards several precise ones. So a third
/// program is chosen as if a covered negative cost this much more, for the noisy one to start from.
const CAUTION: f64 = 2.5;

/// The work that may pass without a clear gain: for each squared literal of an exact program, at
/// most for such a program or one that finds the data noisy, and otherwise.
const PATIENCE_PER_SQUARE: u64 = 200_000;
const PATIENCE: u64 = 100_000_000;
const LONG_PATIENCE: u64 = 1_000_000_000;

/// Two measures of how good the refinements of a body may be, from the shares of the positives and
/// of the negatives that it covers. The first favours general bodies, and the second precise ones.
#[inline]
fn promise(positives: f32, negatives: f32) -> [f32; 2] {
    let precision = positives / (positives + negatives + 0.01);
    [positives * (1.0 - 0.5 * negatives), positives * precision.powi(3)]
}

/// Offers programs to the standings until they stop improving, or `limit` of work is done.
pub(crate) fn search(search: &mut Search, calls: &mut Calls, limit: u64) {
    let (mut sample, end) = (search.examples.draw(SAMPLED, search.seed), calls.work + limit);
    for restart in 0..=MOST_RESTARTS {
        let rounds = Rounds::new(search, calls, &sample);
        let Some(wrong) = rounds.run(search, calls, end, restart < MOST_RESTARTS) else { return };
        let added = wrong.draw(ADDED, search.seed);
        sample.positives.extend(added.positives);
        sample.negatives.extend(added.negatives);
    }
}

/// A program as entries of the pool, with the prices that it is chosen by.
struct Choice {
    prices: Prices,
    chosen: Vec<usize>,
    /// Its cost when it was last offered.
    offered: f64,
}

struct Rounds<'s> {
    sample: &'s Sample,
    parts: Parts<'s>,
    pool: Pool,
    /// The one that covers no negative, the one that tolerates noise, and a cautious one.
    choices: [Choice; 3],
}

impl<'s> Rounds<'s> {
    fn new(search: &Search, calls: &Calls, sample: &'s Sample) -> Self {
        let weight = |all: &[_], drawn: &[_]| all.len() as f64 / drawn.len().max(1) as f64;
        let noisy = Prices {
            missed: weight(&search.examples.positives, &sample.positives),
            admitted: Some(weight(&search.examples.negatives, &sample.negatives)),
        };
        let choice = |prices| Choice { prices, chosen: Vec::new(), offered: f64::INFINITY };
        let cautious = Prices { admitted: noisy.admitted.map(|price| CAUTION * price), ..noisy };
        let choices = [Prices::EXACT, noisy, cautious].map(choice);
        Self { sample, parts: Parts::new(calls, sample), pool: Pool::default(), choices }
    }

    /// Ends with the examples that the sample lacks, if it `may_restart` and there are any.
    fn run(
        mut self,
        search: &mut Search,
        calls: &mut Calls,
        end: u64,
        may_restart: bool,
    ) -> Option<Sample> {
        let (language, mut quota) = (calls.language, FIRST_QUOTA);
        let (mut gained_at, mut record) = (calls.work, [f64::INFINITY; 2]);
        for round in 0.. {
            let bound = search.standings.size_bound().saturating_sub(1 + language.helper_size());
            let longest = language.max_body.min(bound);
            let steering =
                if search.standings.fits_exactly() { 0 } else { [0, 2, 0, 1][round % 4] };
            let prizes = self.prizes(&self.choices[steering]);
            let length = longest.min(FIRST_LENGTH + round);
            self.parts.grow(calls, &prizes, length, quota, search.control);
            for which in 0..2 {
                if which == 1 && !search.standings.fits_exactly() {
                    self.choose(calls, 2, longest);
                }
                self.choose(calls, which, longest);
                if let Some(wrong) = self.offer(search, calls, which).filter(|_| may_restart) {
                    return Some(wrong);
                }
            }
            let (best, is_exact) = (search.standings.choice(), search.standings.fits_exactly());
            // An exact program gains by any literal, and one with errors by a twentieth of its cost.
            let (kind, share) = if is_exact { (0, 1.0) } else { (1, 0.95) };
            if (best.cost() as f64) < share * record[kind] {
                (gained_at, record[kind]) = (calls.work, best.cost() as f64);
            }
            let patience = match (is_exact, best.wrong.negatives.is_empty()) {
                (true, _) => PATIENCE.min(PATIENCE_PER_SQUARE * (best.size as u64).pow(2)),
                (false, false) => PATIENCE,
                (false, true) => LONG_PATIENCE,
            };
            let last = end.min(gained_at.saturating_add(patience.saturating_mul(search.effort)));
            let needed = longest.min(search.standings.size_bound().saturating_sub(2));
            if self.parts.are_exhausted(needed) {
                break;
            }
            if calls.work >= last || search.control.should_stop() {
                search.was_cut_short = true;
                break;
            }
            quota = (2 * quota).min(FIRST_QUOTA + (last - calls.work) / 3);
        }
        None
    }

    /// The positives that each clause adds to those before it, and those that none covers.
    fn prizes(&self, choice: &Choice) -> Vec<Prize> {
        let sample = self.sample;
        let entries = choice.chosen.iter().map(|&entry| &self.pool.entries[entry]);
        let (mut prizes, mut open) = (Vec::new(), sample.all());
        open[sample.split()..].fill(0);
        let entries = entries.sorted_by_key(|entry| Reverse(sample.count(&entry.cover)[0]));
        for entry in entries.take(MOST_FOCUSES) {
            let positives = combine(&open, &entry.cover, |a, b| a & b);
            open = combine(&open, &entry.cover, |a, b| a & !b);
            prizes.push(Prize { positives, worth: entry.body.size() as f32 });
        }
        prizes.push(Prize { worth: 10.0 + sample.count(&open)[0] as f32, positives: open });
        prizes.retain(|prize| sample.count(&prize.positives)[0] > 0);
        prizes
    }

    /// Looks for clauses to add to a program or to replace its own, and then chooses it afresh.
    fn choose(&mut self, calls: &mut Calls, which: usize, max_length: usize) {
        let Self { sample, parts, pool, choices } = self;
        let (language, noisy) = (calls.language, choices[which.max(1)].prices);
        let conjoiner =
            Conjoiner { language, sample, parts: &parts.found, prices: noisy, max_length };
        if which == 1 {
            let (selector, mut start) =
                (Selector { sample, pool, prices: noisy }, choices[2].chosen.clone());
            selector.improve(calls, &mut start);
            if selector.cost(&start) < selector.cost(&choices[1].chosen) {
                choices[1].chosen = start;
            }
        }
        let Choice { prices, ref mut chosen, .. } = choices[which];
        let count = chosen.len();
        let others = |place| [&chosen[..place], &chosen[place + 1..]].concat();
        // For each clause the others, and then the larger half, so that the rest can merge.
        let mut rests = (0..count).rev().take(MOST_FOCUSES).map(others).collect_vec();
        let by_reach = |&entry: &usize| Reverse(sample.count(&pool.entries[entry].cover)[0]);
        let by_reach = chosen.iter().copied().sorted_by_key(by_reach).collect_vec();
        rests.extend((0..count.saturating_sub(1).min(4)).map(|kept| by_reach[..kept].to_vec()));
        for rest in rests {
            let focus = Selector { sample, pool, prices }.open(&rest);
            conjoiner.search(calls, &focus, pool);
        }
        Selector { sample, pool, prices }.improve(calls, chosen);
        for _ in 0..MOST_FOCUSES {
            let selector = Selector { sample, pool, prices };
            let (focus, cost) = (selector.open(chosen), selector.cost(chosen));
            conjoiner.search(calls, &focus, pool);
            let selector = Selector { sample, pool, prices };
            *chosen = selector.fill(calls, std::mem::take(chosen), true);
            if selector.cost(chosen) >= cost {
                break;
            }
        }
        Selector { sample, pool, prices }.improve(calls, chosen);
    }

    /// Offers a program that has improved. Gives its errors if only the sample hid them.
    fn offer(&mut self, search: &mut Search, calls: &mut Calls, which: usize) -> Option<Sample> {
        let Self { sample, pool, choices, .. } = self;
        let is_repeat = which == 1 && choices[0].chosen == choices[1].chosen;
        let Choice { prices, chosen, offered } = &mut choices[which];
        let selector = Selector { sample, pool, prices: *prices };
        let cost = selector.cost(chosen);
        if cost >= std::mem::replace(offered, cost) || is_repeat || chosen.is_empty() {
            return None;
        }
        let bodies = chosen.iter().map(|&entry| pool.entries[entry].body.clone()).collect_vec();
        let program = Program::run(calls, &bodies, search.examples)?;
        search.standings.offer(&program);
        let fits_sample = sample.count(&selector.open(chosen)) == [0, sample.negatives.len()];
        let is_hidden = |(_, atom)| sample.places().all(|(_, own)| own != atom);
        let has_hidden = program.wrong.places().next().is_some_and(is_hidden);
        (fits_sample && has_hidden).then_some(program.wrong)
    }
}
