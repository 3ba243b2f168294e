//! ProGolem (Muggleton, Santos and Tamaddoni-Nezhad, 2009): generalise a bottom clause, then reduce it.
//!
//! Each round generalises the beam's clauses towards a sample of positives, by dropping whichever
//! literals block them (the ARMG), until no score improves. The beam ignores length: reduction will
//! remove most literals, and charging for them here would reward generalising too far.

use inducta_base::{BitSet, Rng, bits};
use inducta_task::Role;
use rand::seq::IteratorRandom;

use crate::fold::{Candidate, Fold};
use crate::hypothesis::Hypothesis;
use crate::reduce::{prune, reduce};
use crate::shared::Worker;
use crate::subset::Subset;
use crate::topdown;

/// Long clauses are dear to test, so they are judged on at most this many examples of each class.
const SAMPLE: usize = 500;

/// After this many undecided tests the engine is no match for the clause, and the seed is given up.
const MAX_UNDECIDED: usize = 50;

/// The examples that long clauses are judged on.
pub struct Sample<'a> {
    pub positives: Subset<'a>,
    pub negatives: Subset<'a>,
    pub all: BitSet,
    /// The weight that each sampled positive and negative stands for.
    scale: [f64; 2],
}

impl<'a> Sample<'a> {
    pub fn new(fold: &Fold<'a, '_>, open: &Subset<'a>, head: &BitSet, rng: &mut Rng) -> Self {
        let [(positives, a), (negatives, b)] = [open, &fold.negatives].map(|class| {
            let class = class.within(head);
            let drawn = class.members.ones().sample(rng, SAMPLE);
            let sample = class.within(&bits::from_members(head.len(), drawn));
            let scale = if sample.total > 0.0 { class.total / sample.total } else { 0.0 };
            (sample, scale)
        });
        Self { all: &positives.members | &negatives.members, positives, negatives, scale: [a, b] }
    }

    /// The estimated positive and negative weight of a cover.
    pub fn weigh(&self, cover: &BitSet) -> (f64, f64) {
        (self.scale[0] * self.positives.weigh(cover), self.scale[1] * self.negatives.weigh(cover))
    }
}

/// Whether a clause that covers these weights keeps to the limits, and then its score.
pub fn merit(fold: &Fold, (positive, negative): (f64, f64), body: usize) -> (bool, f64) {
    let counter = if fold.counterexamples.total > 0.0 { negative } else { 0.0 };
    (fold.tolerates(positive, counter), fold.score(positive, negative, body))
}

/// Allowed clauses of at most `max_body` literals that generalise `bottom`, for the `open` positives.
///
/// Generalising stops once it has tested about `work` literals.
pub fn search<'a>(
    fold: &Fold<'a, '_>,
    worker: &mut Worker,
    bottom: Hypothesis,
    open: &Subset<'a>,
    max_body: usize,
    mut work: usize,
    rng: &mut Rng,
) -> Vec<Candidate> {
    let sample =
        Sample::new(fold, open, &fold.shared.instances.matching(&bottom.head, &fold.all), rng);
    let value = |candidate: &Candidate| merit(fold, sample.weigh(&candidate.cover), 0);
    let give_up = worker.undecided + MAX_UNDECIDED;
    let mut beam =
        vec![Candidate { cover: fold.cover(worker, &bottom, &sample.all), clause: bottom }];
    while work > 0 && !fold.control.should_stop() {
        let missed = sample.positives.outside(&beam[0].cover);
        let goals =
            missed.members.ones().sample(rng, fold.settings.sample_size.unwrap_or(1).min(SAMPLE));
        let mut next = Vec::new();
        for parent in &beam {
            for &goal in goals.iter().filter(|&&goal| !parent.cover.contains(goal)) {
                if worker.undecided > give_up {
                    return Vec::new();
                }
                if work > 0 && !fold.control.should_stop() {
                    next.extend(generalise(fold, worker, parent, goal, &sample, &mut work));
                }
            }
        }
        let best = value(&beam[0]);
        next.retain(|candidate| value(candidate) > best);
        if next.is_empty() {
            break;
        }
        next.sort_by(|a, b| {
            let (a, b) = (value(a), value(b));
            b.0.cmp(&a.0).then(b.1.total_cmp(&a.1))
        });
        next.dedup_by(|a, b| a.cover == b.cover);
        next.truncate(fold.settings.beam_width.unwrap_or(1).max(1));
        beam = next;
    }
    let reduced = reduce(fold, worker, beam.swap_remove(0).clause, &sample);
    let pruned = prune(fold, worker, reduced.clone(), &sample, max_body);
    let pruned = fold.candidate(worker, pruned);
    if pruned.clause.body.len() <= max_body && fold.allows(worker, &pruned) {
        vec![pruned]
    } else {
        topdown::search(fold, worker, &reduced, open, max_body)
    }
}

/// The ARMG of a clause and one more example.
fn generalise(
    fold: &Fold,
    worker: &mut Worker,
    parent: &Candidate,
    goal: usize,
    sample: &Sample,
    work: &mut usize,
) -> Option<Candidate> {
    let (language, body) = (&fold.shared.language, &parent.clause.body);
    let (mut known, mut noted) = (parent.clause.supplied(language), 0);
    let has_inputs = |place: usize, kept: &[usize]| {
        let supplied = kept[noted..].iter().flat_map(|&place| body[place].vars());
        supplied.for_each(|var| known[var as usize] = true);
        noted = kept.len();
        !fold.control.should_stop()
            && language.vars(&body[place], Role::Input).all(|var| known[var as usize])
    };
    let (clause, example) = (parent.clause.to_clause(language), fold.shared.instances.atoms[goal]);
    let general = worker.prover.generalise(&clause, example, has_inputs)?;
    fold.count_undecided(worker, general.undecided);
    let clause = parent.clause.select(general.kept);
    // What the parent covers, its generalisation covers too.
    let untested = &sample.all ^ &parent.cover;
    let tested = clause.body.len() * bits::count(untested.as_slice()) + body.len().pow(2) / 4;
    *work = work.saturating_sub(tested);
    clause.binds_outputs(language).then(|| Candidate {
        cover: &fold.cover(worker, &clause, &untested) | &parent.cover,
        clause,
    })
}
