//! Choosing a program from a pool of clauses.
//!
//! This is weighted set cover with a price on errors. It is solved by local search: take out one
//! clause or two, fill the gap greedily, and keep the result if it costs less.

use inducta_base::bits::vectorised;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::body::Body;
use crate::calls::Calls;
use crate::language::Language;
use crate::sample::{Cover, Sample, combine, count_both};

/// A larger program has only single clauses taken out.
const MOST_PAIRED: usize = 12;
/// The cost of a variable that occurs once: enough to break ties, and no more.
const SINGLETON: f64 = 1e-3;

/// What an error costs, in literals.
#[derive(Clone, Copy)]
pub(super) struct Prices {
    pub missed: f64,
    /// `None` if no negative may be covered.
    pub admitted: Option<f64>,
}

impl Prices {
    /// No clause is too long if it covers one more positive.
    pub const EXACT: Self = Self { missed: 1000.0, admitted: None };

    #[inline(always)]
    pub fn gain(self, [positives, negatives]: [usize; 2]) -> f64 {
        self.missed * positives as f64 - self.admitted.unwrap_or(0.0) * negatives as f64
    }
}

pub(super) struct Entry {
    pub body: Body,
    pub cover: Cover,
    cost: f64,
    is_clean: bool,
}

/// The shortest clause known for each set of examples.
#[derive(Default)]
pub(super) struct Pool {
    pub entries: Vec<Entry>,
    numbers: FxHashMap<Cover, usize>,
}

impl Pool {
    pub fn add(&mut self, language: &Language, sample: &Sample, body: Body, cover: Cover) {
        let number = *self.numbers.entry(cover.clone()).or_insert(self.entries.len());
        let cost = body.size() as f64 + SINGLETON * body.singletons(language) as f64;
        let entry = Entry { is_clean: sample.count(&cover)[1] == 0, body, cover, cost };
        match self.entries.get_mut(number) {
            Some(old) if entry.cost < old.cost => *old = entry,
            Some(_) => {}
            None => self.entries.push(entry),
        }
    }
}

pub(super) struct Selector<'a> {
    pub sample: &'a Sample,
    pub pool: &'a Pool,
    pub prices: Prices,
}

impl Selector<'_> {
    /// The examples that none of the `chosen` covers.
    pub fn open(&self, chosen: &[usize]) -> Cover {
        let covers = chosen.iter().map(|&entry| &self.pool.entries[entry].cover);
        covers.fold(self.sample.all(), |open, cover| combine(&open, cover, |a, b| a & !b))
    }

    pub fn cost(&self, chosen: &[usize]) -> f64 {
        let [missed, excluded] = self.sample.count(&self.open(chosen));
        let admitted = self.sample.negatives.len() - excluded;
        let clauses: f64 = chosen.iter().map(|&entry| self.pool.entries[entry].cost).sum();
        clauses + self.prices.gain([missed, 0]) - self.prices.gain([0, admitted])
    }

    /// Replaces `chosen` by cheaper programs for as long as one is near.
    pub fn improve(&self, calls: &mut Calls, chosen: &mut Vec<usize>) {
        loop {
            let (count, cost) = (chosen.len(), self.cost(chosen));
            let pairs = (0..if count <= MOST_PAIRED { count } else { 0 }).combinations(2);
            let gaps = [Vec::new(), (0..count).collect()].into_iter();
            let gaps = gaps.chain((0..count).map(|only| vec![only])).chain(pairs);
            let better = gaps.cartesian_product([true, false]).find_map(|(gap, by_rate)| {
                let kept = (0..count).filter(|place| !gap.contains(place));
                let kept = kept.map(|place| chosen[place]).collect();
                Some(self.fill(calls, kept, by_rate)).filter(|new| self.cost(new) < cost - 1e-6)
            });
            let Some(better) = better else { return };
            *chosen = better;
        }
    }

    /// Adds the clauses that gain most, in all or for each literal, then drops any that do not pay.
    pub fn fill(&self, calls: &mut Calls, mut chosen: Vec<usize>, by_rate: bool) -> Vec<usize> {
        let Self { sample, pool, prices } = *self;
        let usable = pool.entries.iter().positions(|own| own.is_clean || prices.admitted.is_some());
        let (mut usable, split, kept) = (usable.collect_vec(), sample.split(), chosen.len());
        loop {
            let open = self.open(&chosen);
            let size: usize = chosen.iter().map(|&entry| pool.entries[entry].body.size()).sum();
            calls.work += (usable.len() * (2 + open.len() / 4) + 20 * chosen.len()) as u64;
            let (mut best, mut left) = ((0.0, None), 0);
            vectorised(
                #[inline(always)]
                || {
                    for place in 0..usable.len() {
                        let entry = &pool.entries[usable[place]];
                        let gain = prices.gain(count_both(&open, &entry.cover, split));
                        let score = if by_rate { gain / entry.cost } else { gain - entry.cost };
                        if gain <= entry.cost {
                            continue;
                        }
                        if score > best.0
                            && calls.language.allows(chosen.len() + 1, size + entry.body.size())
                        {
                            best = (score, Some(usable[place]));
                        }
                        usable[left] = usable[place];
                        left += 1;
                    }
                },
            );
            usable.truncate(left);
            let Some(best) = best.1 else { break };
            chosen.push(best);
        }
        if chosen.len() > kept {
            calls.work += (10 * chosen.len() * chosen.len()) as u64;
            let mut cost = self.cost(&chosen);
            for place in (0..chosen.len()).rev() {
                let entry = chosen.remove(place);
                match self.cost(&chosen) {
                    without if without < cost => cost = without,
                    _ => chosen.insert(place, entry),
                }
            }
        }
        chosen
    }
}
