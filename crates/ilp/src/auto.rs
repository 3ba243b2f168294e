//! The default method: every search feeds one pool, and description length picks the theory.
//!
//! Top-down search and ProGolem contribute clauses from a few seeds, and a local search over
//! features does the rest. What is decided here is the price of a bit of theory.
//!
//! A limit on negatives is met in a second pass. Searching under it from the start finds clauses
//! that are pure by chance. So the first pass ignores it, and the second rebuilds what that theory
//! covers from clauses that keep to it.

use inducta_base::{bits, seeded};
use itertools::Itertools;
use rand::seq::{IteratorRandom, SliceRandom};
use rayon::prelude::*;

use crate::climb::Climber;
use crate::covering::Search;
use crate::fold::{Candidate, Fold};
use crate::options::FEW_EXAMPLES;
use crate::pool::union;

/// What a bit of the theory costs, for each doubling of the number of distinct features.
///
/// Many clauses cover nearly the same examples, so naming one overstates how much was chosen, and
/// the more so the fewer features there really are.
pub const PRICE: f64 = 0.031;

/// The same for the pieces that replace a clause with too many negatives, which vouches for them.
const PIECE_PRICE: f64 = 0.008;

/// With more examples than this, real patterns can afford more, and the price rises towards 1.
const PLENTY: f64 = 2000.0;

/// How much higher the price is set if held-out examples say that the usual one fits noise.
const STRICTER: f64 = 2.2;

/// The parts of the training examples that are held out in turn to decide that.
const PARTS: usize = 3;

/// In a task of no more examples, no clause may pay its way, so the price is cut by this factor.
const SMALL_TASK: (usize, f64) = (FEW_EXAMPLES, 0.08);

/// The searches that start from a seed.
const SEEDED: [Search; 6] = {
    let progolem = Search::ProGolem { work: 60_000 };
    [progolem, progolem, Search::TopDown, Search::TopDown, Search::TopDown, Search::TopDown]
};

/// The theory of [`Method::Auto`](crate::Method::Auto).
pub fn learn(fold: &Fold) -> Vec<Candidate> {
    let seeded = search_from_seeds(fold);
    let mut theory = search(&fold.tolerant(), seeded.clone());
    let (region, count) = (union(fold, theory.iter()), theory.len());
    fold.shared.with_worker(|worker| theory.retain(|rule| fold.allows(worker, rule)));
    if theory.len() < count {
        let narrowed = fold.seeking(&region);
        let mut climber = climber(&narrowed, PIECE_PRICE);
        climber.offer([theory, seeded].concat());
        climber.search_features();
        theory = climber.theory();
    }
    theory
        .sort_by(|a, b| fold.positives.weigh(&b.cover).total_cmp(&fold.positives.weigh(&a.cover)));
    theory
}

/// The clauses that top-down search and ProGolem find from a few random seeds.
fn search_from_seeds(fold: &Fold) -> Vec<Candidate> {
    let seeds = fold
        .positives
        .members
        .ones()
        .sample(&mut seeded(fold.shared.options.seed, 0), SEEDED.len());
    let jobs = SEEDED.into_iter().zip(seeds.into_iter().cycle()).collect_vec();
    let run = |&(search, seed): &(Search, usize)| {
        search.run(fold, seed, &fold.positives, fold.max_body())
    };
    jobs.par_iter().flat_map_iter(run).collect()
}

pub fn climber<'s, 'a, 't>(fold: &'s Fold<'a, 't>, price: f64) -> Climber<'s, 'a, 't> {
    let plenty = (fold.all.count_ones(..) as f64 / PLENTY).sqrt().max(1.0);
    Climber::new(fold, |features| (price * (features as f64 + 2.0).log2() * plenty).min(1.0))
}

/// The shortest description that the searches find, given some allowed clauses to start from.
fn search(fold: &Fold, known: Vec<Candidate>) -> Vec<Candidate> {
    let mut climber = climber(fold, PRICE);
    climber.offer(known);
    climber.search_features();
    climber.search_exactly();
    let (usual, exact) = (climber.theory(), climber.fits_exactly());
    let positives = fold.positives.members.count_ones(..);
    let examples = positives + fold.counterexamples.members.count_ones(..);
    if examples <= SMALL_TASK.0 && !(exact && fold.counterexamples.total > 0.0) {
        climber.reprice(SMALL_TASK.1);
        climber.search_features();
        let short = climber.theory().len() <= climber.head_count().max(positives / 2);
        return if short && climber.fits_exactly() { climber.theory() } else { usual };
    }
    if (SMALL_TASK.0 + 1..=PLENTY as usize).contains(&examples) {
        climber.reprice(STRICTER);
        let strict = climber.theory();
        if union(fold, strict.iter()) != union(fold, usual.iter()) && usual_price_fits_noise(fold) {
            return strict;
        }
    }
    usual
}

/// Whether theories at the stricter price make fewer errors on held-out training examples.
fn usual_price_fits_noise(fold: &Fold) -> bool {
    let rng = &mut seeded(fold.shared.options.seed, 1);
    let mut order = Vec::new();
    for class in [&fold.positives, &fold.negatives] {
        let start = order.len();
        order.extend(class.members.ones());
        order[start..].shuffle(rng);
    }
    let excess = |part: usize| {
        let held_out =
            bits::from_members(fold.all.len(), order.iter().copied().skip(part).step_by(PARTS));
        let inner = fold.without(&held_out);
        let right = |theory: Vec<Candidate>| {
            let mut covered = bits::from_members(held_out.len(), []);
            fold.shared.with_worker(|worker| {
                theory.iter().for_each(|rule| {
                    covered.union_with(&fold.cover(worker, &rule.clause, &held_out))
                });
            });
            fold.positives.weigh(&covered) - fold.negatives.weigh(&covered)
        };
        let mut climber = climber(&inner, PRICE);
        climber.search_features();
        let usual = right(climber.theory());
        climber.reprice(STRICTER);
        right(climber.theory()) - usual
    };
    let excesses: Vec<f64> = (0..PARTS).into_par_iter().map(excess).collect();
    !fold.control.should_stop() && excesses.iter().sum::<f64>() > 0.0
}
