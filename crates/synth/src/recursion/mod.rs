//! The search for recursive programs: one or two recursive clauses, and up to two base clauses.
//!
//! Programs are tried roughly in order of size. Base clauses come in tiers by size, and long ones
//! wait longer than their size asks, since there are very many and few programs need them.

mod bank;
mod clauses;
mod run;
mod score;

use std::cell::Cell;

use itertools::Itertools;

use self::bank::{Bank, Bases, Compiled, Given};
use self::clauses::Lister;
use self::run::{Run, Scratch};
use self::score::{Score, Scorer};
use crate::calls::Calls;
use crate::learn::Search;
use crate::sample::{Cover, Sample, combine};
use crate::standings::Program;

/// The largest base clause of the first tier. Each other tier has one size.
const FIRST_TIER: usize = 3;
const TIERS: usize = 3;
/// The examples of each class that recursive clauses are listed on.
const LISTED_ON: usize = 12;
/// The work that may follow a program that fits exactly, and one that fits well.
const PATIENCE_IF_EXACT: u64 = 60_000_000;
const PATIENCE_IF_GOOD: u64 = 300_000_000;

struct Step {
    clause: Compiled,
    reach: Cover,
    /// Whether it has been seen to recurse without end, whatever the base clause.
    is_endless: Cell<bool>,
}

/// What scoring needs, apart from the clauses.
struct Judge<'a, 'l, 's> {
    search: &'a mut Search<'s>,
    calls: &'a mut Calls<'l>,
    scorer: &'a Scorer,
    given: Option<Given<'l>>,
    scratch: Scratch,
    /// The work at which the search ends.
    end: u64,
    limit: u64,
}

/// Offers recursive programs to the standings, until none can be smaller or `limit` of work is done.
/// With `one_output`, a program must compute no other output for an example than the example's own.
pub(crate) fn search(search: &mut Search, calls: &mut Calls, limit: u64, one_output: bool) {
    let (language, control) = (calls.language, search.control);
    let scorer = Scorer::new(language.terms(), search.examples, one_output);
    let few = scorer.sample.draw(LISTED_ON, search.seed);
    let [mut bases, mut recursive] =
        [false, true].map(|own| Lister::new(calls, &few, control, own));
    let (given, limit) = (Given::new(language), calls.work + limit);
    let mut tiers: Vec<Vec<Bank>> = Vec::new();
    let mut steps: Vec<Vec<Step>> = vec![Vec::new()];
    // Popper allows two clauses unless told otherwise, and Aleph any number.
    let usual = if language.task.popper.is_some() { 2 } else { 3 };
    let least = usize::from(given.is_none());
    let may_pair = language.max_clauses.unwrap_or(usual) >= 2 + least + language.helper.len();
    let longest = language.max_body.min(16) + 1;
    let scratch = Scratch::default();
    let mut judge = Judge { search, calls, scorer: &scorer, given, scratch, end: limit, limit };

    for rank in 2..=longest * (1 + usize::from(may_pair)) + 2 * TIERS {
        for tier in (0..TIERS).filter(|tier| rank >= 2 + 2 * tier) {
            let size = rank - 2 * tier;
            let smallest = if tier == 0 { 2 * least } else { FIRST_TIER + tier };
            let is_in_reach = size <= longest || may_pair && size <= 2 * longest;
            if !is_in_reach || !judge.could_gain(1 + usize::from(smallest > 0), size + smallest) {
                continue;
            }
            if judge.should_stop() {
                judge.search.was_cut_short = true;
                return;
            }
            while tiers.len() <= tier {
                tiers.push(judge.next_tier(&mut bases, tiers.is_empty()));
            }
            // Two recursive clauses are seldom both long, and long ones are very many.
            while steps.len() <= size.min(longest)
                && (!may_pair || steps.len() <= 2 + size / 2 || steps.len() <= 6)
            {
                steps.push(judge.next_steps(&mut recursive));
            }
            for step in steps.get(size).into_iter().flatten() {
                if 3 * few.count(&step.reach)[0] >= few.positives.len() {
                    judge.try_steps(&[step], &mut tiers[tier]);
                }
            }
            if may_pair && tier == 0 {
                judge.try_pairs(&steps, size, &few, &mut tiers[0]);
            }
        }
    }
    judge.search.was_cut_short |= bases.is_partial || recursive.is_partial || judge.should_stop();
}

impl Judge<'_, '_, '_> {
    fn should_stop(&self) -> bool {
        self.calls.work >= self.end || self.search.control.should_stop()
    }

    /// Whether a program of this size is allowed, and could replace the smallest exact one. It may
    /// be as long as one without recursion, which is the likelier to fit by chance.
    fn could_gain(&self, clauses: usize, size: usize) -> bool {
        let (language, exact) = (self.calls.language, self.search.standings.exact.as_ref());
        let total = size + language.helper_size();
        language.allows(clauses, size)
            && exact.is_none_or(|exact| total + usize::from(exact.is_recursive) <= exact.size)
    }

    fn next_steps(&mut self, lister: &mut Lister) -> Vec<Step> {
        let listed = lister.next_size(self.calls, self.end).into_iter();
        let compile = |own: clauses::Listed| Step {
            clause: Compiled::new(self.calls, own.body),
            reach: own.reach,
            is_endless: Cell::new(false),
        };
        listed.map(compile).collect()
    }

    fn next_tier(&mut self, lister: &mut Lister, is_first: bool) -> Vec<Bank> {
        let sizes = 0..if is_first { FIRST_TIER } else { 1 };
        let mut listed = sizes.flat_map(|_| lister.next_size(self.calls, self.end)).collect_vec();
        let tolerance = if self.scorer.tolerates_noise() { 0.34 } else { 0.0 };
        listed.retain(|own| lister.admits(self.calls, &own.body) <= tolerance);
        let compiled = listed.into_iter().map(|own| Compiled::new(self.calls, own.body));
        let banks = compiled.chunks(Bases::BITS as usize);
        let unaided = (is_first && self.given.is_some()).then(|| Bank::new(Vec::new()));
        unaided
            .into_iter()
            .chain(banks.into_iter().map(|bases| Bank::new(bases.collect())))
            .collect()
    }

    /// Tries the pairs of recursive clauses that have `size` literals between them.
    fn try_pairs(&mut self, steps: &[Vec<Step>], size: usize, few: &Sample, banks: &mut [Bank]) {
        for smaller in (1..=size / 2).rev().filter(|smaller| size - smaller < steps.len()) {
            let usable = |size: usize| {
                let usable = steps[size].iter().filter(|own| !own.is_endless.get());
                usable.filter(|own| own.clause.is_linear()).collect_vec()
            };
            let larger = usable(size - smaller);
            for (place, a) in usable(smaller).into_iter().enumerate() {
                for &b in &larger[if 2 * smaller == size { place + 1 } else { 0 }..] {
                    if self.should_stop() {
                        return;
                    }
                    self.calls.work += 10;
                    let reached = few.count(&combine(&a.reach, &b.reach, |a, b| a | b))[0];
                    if 3 * reached >= 2 * few.positives.len() {
                        self.try_steps(&[a, b], banks);
                    }
                }
            }
        }
    }

    fn try_steps(&mut self, steps: &[&Step], banks: &mut [Bank]) {
        let clauses = steps.iter().map(|step| &step.clause).collect_vec();
        let size: usize = clauses.iter().map(|clause| clause.body.size()).sum();
        // A proof with one recursive call in each clause ends in one base clause, so two such
        // clauses together prove just what each does alone.
        let is_linear = clauses.iter().all(|clause| clause.is_linear());
        for bank in banks {
            let (count, least) = bank.bases.first().map_or((0, 0), |base| (1, base.body.size()));
            let is_endless = steps.iter().any(|step| step.is_endless.get());
            if is_endless
                || !self.could_gain(steps.len() + count, size + least)
                || self.should_stop()
            {
                return;
            }
            let pairs =
                is_linear && count > 0 && self.could_gain(steps.len() + 2, size + 2 * least);
            let noisy = steps.len() == 1 && self.scorer.tolerates_noise();
            let mut run =
                Run::new(self.calls, self.given.as_mut(), bank, &clauses, &mut self.scratch);
            match self.scorer.score(&mut run, pairs, noisy) {
                Ok(scores) => {
                    self.calls.work += 5000;
                    scores.iter().for_each(|score| self.offer(&clauses, bank, score));
                }
                Err(true) if steps.len() == 1 && (is_linear || count == 0) => {
                    steps[0].is_endless.set(true)
                }
                Err(_) => {}
            }
        }
    }

    fn offer(&mut self, steps: &[&Compiled], bank: &Bank, score: &Score) {
        let bases = score.bases.iter().sorted().filter_map(|&base| bank.bases.get(base));
        let bodies = bases.chain(steps.iter().copied()).map(|own| own.body.clone()).collect_vec();
        let size: usize = bodies.iter().map(|body| body.size()).sum();
        let cost = (size + self.calls.language.helper_size()) as f64 + score.errors;
        let may_win = score.errors == 0.0 || cost < self.search.standings.shortest.cost() as f64;
        if !may_win || !self.could_gain(bodies.len(), size) {
            return;
        }
        let Search { examples, effort, .. } = *self.search;
        let program = Program::run(self.calls, &bodies, examples);
        let Some(program) = program.and_then(|own| self.search.demands.admit(own)) else { return };
        let before = self.search.standings.choice().cost();
        self.search.standings.offer(&program);
        let patience = match program.wrong.len() {
            0 => PATIENCE_IF_EXACT,
            errors if program.cost() < before && 4 * errors < examples.len() => PATIENCE_IF_GOOD,
            _ => return,
        };
        self.end = self.limit.min(self.calls.work.saturating_add(patience.saturating_mul(effort)));
    }
}
