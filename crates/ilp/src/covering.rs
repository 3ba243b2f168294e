//! The classic ways to a theory: clause by clause, or greedily from the clauses of many seeds.

use inducta_base::seeded;
use inducta_task::Construction;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::bottom::bottom_clause;
use crate::fold::{Candidate, Fold};
use crate::options::Method;
use crate::pool::union;
use crate::subset::Subset;
use crate::{progolem, threshold, topdown};

/// The most seeds that are searched at once.
const BATCH: usize = 8;

/// The literals that ProGolem may test for one seed when it is the only search.
const SEED_WORK: usize = 4_000_000;

/// A search from one seed.
#[derive(Clone, Copy)]
pub enum Search {
    TopDown,
    ProGolem { work: usize },
}

impl Search {
    /// The clauses that it finds from `seed`, under every head mode that fits.
    pub fn run<'a>(
        self,
        fold: &Fold<'a, '_>,
        seed: usize,
        open: &Subset<'a>,
        max_body: usize,
    ) -> Vec<Candidate> {
        let shared = fold.shared;
        shared.with_worker(|worker| {
            let mut found = Vec::new();
            for head in shared.language.heads() {
                let bottom =
                    bottom_clause(shared, &mut worker.background, head, seed, shared.layers);
                let Some(bottom) = bottom.filter(|bottom| bottom.binds_outputs(&shared.language))
                else {
                    continue;
                };
                found.extend(match self {
                    Self::TopDown => topdown::search(fold, worker, &bottom, open, max_body),
                    Self::ProGolem { work } => {
                        let rng = &mut seeded(shared.options.seed, seed as u64);
                        progolem::search(fold, worker, bottom, open, max_body, work, rng)
                    }
                });
            }
            found
        })
    }

    /// The seeds in a row that may yield nothing before the rest are given up.
    fn patience(self) -> usize {
        match self {
            Self::TopDown => 500,
            Self::ProGolem { .. } => 2 * BATCH,
        }
    }
}

/// A theory that grows by the best of the clauses offered.
struct Covering<'s, 'a, 't> {
    fold: &'s Fold<'a, 't>,
    theory: Vec<Candidate>,
    open: Subset<'a>,
    /// The score that a clause must beat.
    least: f64,
}

/// The theory of [`Method::TopDown`] or [`Method::ProGolem`].
pub fn learn(fold: &Fold) -> Vec<Candidate> {
    let progolem = Search::ProGolem { work: SEED_WORK };
    let theory = match (fold.shared.options.method, fold.settings.construction) {
        (Method::TopDown, _) => return incremental(fold, Search::TopDown),
        (_, Some(Construction::Incremental)) => incremental(fold, progolem),
        _ => global(fold, progolem),
    };
    purify(fold, progolem, theory.clone()).unwrap_or(theory)
}

/// A theory with the same positives and no negatives, if each impure clause has a replacement.
///
/// A clause can outscore the right one by positives that later clauses cover anyway. If any has no
/// replacement the labels are probably noisy, and pure clauses would only fit the noise.
fn purify(fold: &Fold, search: Search, mut theory: Vec<Candidate>) -> Option<Vec<Candidate>> {
    let mut strict = fold.clone();
    strict.settings.max_negatives = Some(0.0);
    for place in 0..theory.len() {
        if fold.counterexamples.members.is_disjoint(&theory[place].cover) {
            continue;
        }
        let mut others = Covering::new(fold);
        others.theory = [&theory[..place], &theory[place + 1..]].concat();
        let covered = union(fold, others.theory.iter());
        let own = fold.positives.within(&theory[place].cover).outside(&covered);
        // The clause that is sought covers them all, so any of them is a seed for it.
        let seed = own.members.minimum().filter(|_| !fold.control.should_stop())?;
        let mut found = search.run(&strict, seed, &own, others.max_body()).into_iter();
        theory[place] = found.find(|pure| own.members.is_subset(&pure.cover))?;
    }
    Some(theory)
}

/// Takes the best clause from each positive, in order, that is still uncovered.
///
/// After a seed fails, the next few are searched at once on the guess that they will fail too.
/// Results after the first success are dropped, so the theory is that of searching one by one.
fn incremental(fold: &Fold, search: Search) -> Vec<Candidate> {
    let mut covering = Covering::new(fold);
    let (mut next, mut failures) = (0, 0);
    while covering.has_room() && failures < search.patience() {
        let waiting = covering.open.members.ones().filter(|&seed| seed >= next);
        let seeds: Vec<usize> = waiting.take((failures / 4).clamp(1, BATCH)).collect();
        let run = |&seed: &usize| search.run(fold, seed, &covering.open, covering.max_body());
        let results: Vec<_> = match &seeds[..] {
            [] => break,
            [seed] => vec![run(seed)],
            _ => seeds.par_iter().map(run).collect(),
        };
        for (seed, found) in seeds.into_iter().zip(results) {
            (next, failures) = (seed + 1, failures + 1);
            if covering.add_best(&found) {
                failures = 0;
                break;
            }
        }
        let all = &fold.positives.members;
        fold.control.report("seeds", all.count_ones(..next), all.count_ones(..));
    }
    covering.theory
}

/// Pools the clauses of random seeds and chooses among them, then seeds from what is uncovered.
fn global(fold: &Fold, search: Search) -> Vec<Candidate> {
    let mut waiting: Vec<usize> = fold.positives.members.ones().collect();
    waiting.shuffle(&mut seeded(fold.shared.options.seed, 0));
    let (mut pool, mut best, mut failures) = (Vec::new(), Covering::new(fold), 0);
    let total = waiting.len();
    while !waiting.is_empty() && failures < search.patience() && !fold.control.should_stop() {
        let seeds = waiting.split_off(waiting.len().saturating_sub(BATCH));
        let run = |&seed: &usize| search.run(fold, seed, &best.open, fold.max_body());
        pool.par_extend(seeds.par_iter().flat_map_iter(run));
        let mut covering = Covering::new(fold);
        while covering.theory.len() < fold.max_rules() && covering.add_best(&pool) {}
        failures += BATCH;
        if covering.score() > best.score() {
            (best, failures) = (covering, 0);
        }
        waiting.retain(|&seed| best.open.members.contains(seed));
        fold.control.report("seeds", total - waiting.len(), total);
    }
    best.theory
}

impl<'s, 'a, 't> Covering<'s, 'a, 't> {
    fn new(fold: &'s Fold<'a, 't>) -> Self {
        Self { fold, theory: Vec::new(), open: fold.positives.clone(), least: fold.least_score() }
    }

    fn has_room(&self) -> bool {
        self.theory.len() < self.fold.max_rules() && !self.fold.control.should_stop()
    }

    fn conditions(&self) -> usize {
        self.theory.iter().map(|rule| rule.clause.body.len()).sum()
    }

    fn max_body(&self) -> usize {
        let most = self.fold.shared.options.max_conditions.unwrap_or(usize::MAX);
        self.fold.max_body().min(most - self.conditions())
    }

    /// How much the theory gets right, for telling whether a larger pool has helped.
    fn score(&self) -> f64 {
        let covered = union(self.fold, self.theory.iter());
        self.fold.positives.weigh(&covered) - self.fold.negatives.weigh(&covered)
    }

    /// Adds the clause with the best score on the open positives, if any is good enough.
    fn add_best(&mut self, offered: &[Candidate]) -> bool {
        let (fold, max_body) = (self.fold, self.max_body());
        let scored = offered.iter().filter_map(|candidate| {
            let Candidate { clause, cover } = candidate;
            let positive = self.open.weigh(cover);
            let score = fold.score(positive, fold.negatives.weigh(cover), clause.body.len());
            let tolerated = fold.tolerates(positive, fold.counterexamples.weigh(cover));
            (tolerated && score > self.least && clause.body.len() <= max_body)
                .then_some((score, candidate))
        });
        let Some((_, best)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) else { return false };
        let body = best.clause.body.len();
        let merit = |positive, negative| fold.score(positive, negative, body);
        let tuned = fold.shared.with_worker(|worker| {
            threshold::tune(fold, worker, best.clone(), [&self.open, &fold.negatives], merit)
        });
        self.open = self.open.outside(&tuned.cover);
        self.theory.push(tuned);
        true
    }
}
