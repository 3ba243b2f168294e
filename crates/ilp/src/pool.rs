//! Choosing a theory from a pool of clauses, by description length.
//!
//! A theory splits the examples into those it covers and the rest. It costs its own bits, at some
//! price, and the bits of the labels on each side. A side on which the theory is mostly wrong is
//! charged more than a coin toss, since a theory that is reliably wrong is of no use.

use std::collections::hash_map::Entry as Slot;

use inducta_base::bits::vectorised;
use inducta_base::{BitSet, Bits, code};
use inducta_task::TOLERANCE;
use rustc_hash::FxHashMap;

use crate::fold::{Candidate, Fold};
use crate::shared::Worker;

/// What a choice of clauses is judged by.
#[derive(Clone, Copy)]
pub struct Objective {
    /// What a bit of the theory costs, in bits of the labels.
    pub price: f64,
    /// The extra bits for each unit of negative weight that is covered.
    pub caution: f64,
}

struct Entry {
    candidate: Candidate,
    /// Infinite once the clause has proved to break a limit.
    bits: f64,
    /// Whether the engine has confirmed the cover.
    confirmed: bool,
}

pub struct Pool<'s, 'a, 't> {
    fold: &'s Fold<'a, 't>,
    entries: Vec<Entry>,
    by_cover: FxHashMap<BitSet, usize>,
}

impl Objective {
    /// The cost of the labels, given the weights of the positives and the negatives covered.
    #[inline]
    pub fn labels(self, fold: &Fold, positive: f64, negative: f64) -> f64 {
        let missed = (fold.negatives.total - negative, fold.positives.total - positive);
        side(positive, negative) + side(missed.0, missed.1) + self.caution * negative
    }
}

/// The bits for the labels of examples that get one answer, of which some weight is `wrong`.
#[inline]
fn side(right: f64, wrong: f64) -> f64 {
    let all = right + wrong;
    let term = |part: f64| if part > TOLERANCE { part * (all / part).log2() } else { 0.0 };
    let entropy = term(right) + term(wrong);
    if right >= wrong { entropy } else { 2.0 * all - entropy }
}

/// The description length of a theory, with every bit at its face value.
pub fn description(fold: &Fold, theory: &[Candidate]) -> Bits {
    let clauses = theory.iter().map(|rule| rule.clause.bits(&fold.shared.language));
    Bits {
        data: code::labels(&[fold.positives.total, fold.negatives.total]),
        theory: clauses.sum(),
        errors: label_bits(fold, &union(fold, theory.iter())),
    }
}

/// The bits for the labels, given what a theory covers.
pub fn label_bits(fold: &Fold, covered: &BitSet) -> f64 {
    let inside = [fold.positives.weigh(covered), fold.negatives.weigh(covered)];
    let outside = [fold.positives.total - inside[0], fold.negatives.total - inside[1]];
    code::labels(&inside) + code::labels(&outside)
}

/// The instances that any of the `rules` covers.
pub fn union<'c>(fold: &Fold, rules: impl Iterator<Item = &'c Candidate>) -> BitSet {
    rules.fold(BitSet::with_capacity(fold.all.len()), |mut covered, rule| {
        covered.union_with(&rule.cover);
        covered
    })
}

impl<'s, 'a, 't> Pool<'s, 'a, 't> {
    pub fn new(fold: &'s Fold<'a, 't>) -> Self {
        Self { fold, entries: Vec::new(), by_cover: FxHashMap::default() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, entry: usize) -> &Candidate {
        &self.entries[entry].candidate
    }

    /// Adds an allowed clause and gives its number, unless one as short has the same cover.
    pub fn add(&mut self, candidate: Candidate) -> Option<usize> {
        let (bits, next) = (candidate.clause.bits(&self.fold.shared.language), self.entries.len());
        match self.by_cover.entry(candidate.cover.clone()) {
            Slot::Occupied(twin) if self.entries[*twin.get()].bits <= bits + TOLERANCE => {
                return None;
            }
            slot => slot.insert_entry(next),
        };
        self.entries.push(Entry { candidate, bits, confirmed: false });
        Some(next)
    }

    /// Puts a clause in the place of one with the same cover and length.
    pub fn restate(&mut self, entry: usize, candidate: Candidate) {
        self.entries[entry].candidate = candidate;
    }

    /// The instances that the `chosen` clauses cover.
    pub fn covered(&self, chosen: &[usize]) -> BitSet {
        union(self.fold, chosen.iter().map(|&entry| self.get(entry)))
    }

    pub fn cost(&self, objective: Objective, chosen: &[usize]) -> f64 {
        let (fold, covered) = (self.fold, self.covered(chosen));
        let bits: f64 = chosen.iter().map(|&entry| self.entries[entry].bits).sum();
        objective.price * bits
            + objective.labels(fold, fold.positives.weigh(&covered), fold.negatives.weigh(&covered))
    }

    /// Adds, drops and swaps in clauses numbered from `first`, while that helps. True if it did.
    pub fn improve(&self, objective: Objective, chosen: &mut Vec<usize>, first: usize) -> bool {
        let start = self.cost(objective, chosen);
        let (mut cost, mut place, mut stale) = (start, chosen.len(), 0);
        while stale <= chosen.len() {
            let mut others = chosen.clone();
            let removed = (place < others.len()).then(|| others.remove(place));
            let (value, added) = self.best_addition(objective, &others, first);
            stale += 1;
            if value < cost - 1e-6 {
                others.splice(place..place, added);
                (*chosen, cost, stale) = (others, value, 0);
                if removed.is_none() {
                    place = chosen.len();
                    continue;
                }
            }
            place = (place + 1) % (chosen.len() + 1);
        }
        cost < start
    }

    /// The least cost of the `others` with at most one more clause, and that clause.
    fn best_addition(
        &self,
        objective: Objective,
        others: &[usize],
        first: usize,
    ) -> (f64, Option<usize>) {
        let (fold, covered) = (self.fold, self.covered(others));
        let mut best = (self.cost(objective, others), None);
        if others.len() >= fold.max_rules() {
            return best;
        }
        let conditions: usize = others.iter().map(|&entry| self.get(entry).clause.body.len()).sum();
        let room = fold
            .shared
            .options
            .max_conditions
            .map_or(usize::MAX, |most| most.saturating_sub(conditions));
        let bits: f64 = others.iter().map(|&entry| self.entries[entry].bits).sum();
        let (positives, negatives) =
            (fold.positives.outside(&covered), fold.negatives.outside(&covered));
        let before =
            (fold.positives.total - positives.total, fold.negatives.total - negatives.total);
        vectorised(
            #[inline(always)]
            || {
                for (number, entry) in self.entries.iter().enumerate().skip(first) {
                    let cover = entry.candidate.cover.as_slice();
                    let (positive, negative) =
                        (positives.weigh_words(cover), negatives.weigh_words(cover));
                    // A clause must mend more errors than it makes.
                    if positive > negative && entry.candidate.clause.body.len() <= room {
                        let labels =
                            objective.labels(fold, before.0 + positive, before.1 + negative);
                        let cost = labels + objective.price * (bits + entry.bits);
                        if cost < best.0 {
                            best = (cost, Some(number));
                        }
                    }
                }
            },
        );
        best
    }

    /// Has the engine confirm what each chosen clause covers, and chooses again if it differs.
    pub fn confirm(&mut self, worker: &mut Worker, objective: Objective, chosen: &mut Vec<usize>) {
        while let Some(&number) = chosen.iter().find(|&&number| !self.entries[number].confirmed) {
            let entry = &mut self.entries[number];
            let cover = self.fold.cover(worker, &entry.candidate.clause, &self.fold.all);
            entry.confirmed = true;
            if cover != entry.candidate.cover {
                entry.candidate.cover = cover;
                if !self.fold.allows(worker, &entry.candidate) {
                    entry.bits = f64::INFINITY;
                }
                chosen.retain(|&other| other != number);
                self.improve(objective, chosen, 0);
            }
        }
    }
}
