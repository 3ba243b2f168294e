//! Growing bodies from features, by beam search on bit sets.
//!
//! No one measure leads to the clause that a theory needs, so three run side by side and all their
//! finds go to the pool: how much a body tells about the labels, how pure it is for its size, and
//! how many errors it mends within the limits. The first two steer the beam.

use std::f64::consts::LN_2;

use inducta_base::BitSet;
use inducta_base::bits::vectorised;
use rayon::prelude::*;
use smallvec::SmallVec;

use super::Library;
use crate::fold::Fold;
use crate::subset::Subset;

/// The bodies kept for each measure at each step.
const WIDTH: usize = 4;

const MAX_FEATURES: usize = 10;

/// A step that reads more words than this is shared among threads.
const PARALLEL_WORDS: usize = 2_000_000;

/// The numbers of some features in a library.
pub type Parts = SmallVec<[usize; 6]>;

/// What a new clause is wanted for.
pub struct Goal<'a> {
    /// The positives to cover.
    pub positives: Subset<'a>,
    /// The negatives to avoid.
    pub negatives: Subset<'a>,
    /// What a bit of the clause costs, in bits of the labels.
    pub price: f64,
}

#[derive(Clone)]
pub struct Body {
    pub parts: Parts,
    pub cover: BitSet,
    spine: BitSet,
    len: usize,
    bits: f64,
    outputs: u64,
}

/// A body of the beam with one more feature.
#[derive(Clone, Copy)]
struct Step {
    value: f64,
    weights: (f64, f64),
    body: usize,
    feature: usize,
}

/// The best steps by one measure, no two with the same weights.
struct Best {
    steps: SmallVec<[Step; WIDTH + 1]>,
    /// The value that a step must beat.
    bar: f64,
}

impl Best {
    fn above(bar: f64) -> Self {
        Self { steps: SmallVec::new(), bar }
    }

    fn offer(&mut self, step: Step) {
        let beaten = |other: &Step| other.weights == step.weights && other.value >= step.value;
        if step.value > self.bar && !self.steps.iter().any(beaten) {
            self.steps.retain(|other| other.weights != step.weights);
            self.steps.insert(self.steps.partition_point(|other| other.value >= step.value), step);
            self.steps.truncate(WIDTH);
            self.bar = self.steps.get(WIDTH - 1).map_or(self.bar, |last| last.value);
        }
    }
}

struct Growth<'s, 'a, 't> {
    fold: &'s Fold<'a, 't>,
    library: &'s Library<'s>,
    goal: &'s Goal<'a>,
    /// The negative weight that is too little to matter to purity.
    slack: f64,
}

/// Good bodies for a goal, among the instances `among`, that extend one of the `starts`.
pub fn grow<'a>(
    fold: &Fold<'a, '_>,
    library: &Library,
    goal: &Goal<'a>,
    among: &BitSet,
    starts: &[Parts],
) -> Vec<Body> {
    let usual = goal.negatives.total.min(goal.positives.total) / 50.0;
    let slack = fold
        .settings
        .max_negatives
        .map_or(usual, |most| most.min(5.0 * usual))
        .max(goal.negatives.lightest());
    let growth = Growth { fold, library, goal, slack };
    let spine = BitSet::with_capacity(library.lattice.spine.lits.len());
    let empty =
        Body { parts: Parts::new(), cover: among.clone(), spine, len: 0, bits: 0.0, outputs: 0 };
    let start =
        |parts: &Parts| parts.iter().fold(empty.clone(), |body, &part| growth.extend(&body, part));
    let mut beam: Vec<Body> = starts.iter().map(start).collect();
    let mut found = beam.clone();
    for _ in (0..MAX_FEATURES).take_while(|_| !fold.control.should_stop()) {
        let [telling, pure, mending] = growth.best_steps(&beam).map(|best| best.steps);
        let take = |step: &Step| growth.extend(&beam[step.body], step.feature);
        found.extend(mending.iter().map(take));
        let novel =
            pure.iter().filter(|step| telling.iter().all(|other| other.weights != step.weights));
        beam = telling.iter().chain(novel).map(take).collect();
        found.extend(beam.iter().cloned());
    }
    found.retain(|body| body.outputs == library.lattice.outputs);
    found
}

impl Growth<'_, '_, '_> {
    fn extend(&self, body: &Body, part: usize) -> Body {
        let feature = self.library.features[part];
        let mut longer = body.clone();
        (longer.len, longer.bits) = self.size_with(body, part);
        longer.parts.push(part);
        longer.cover.intersect_with(&feature.cover);
        longer.spine.extend(feature.support.iter().map(|&place| place as usize));
        longer.outputs |= feature.outputs;
        longer
    }

    /// The literals and the bits of a body with one more feature.
    fn size_with(&self, body: &Body, part: usize) -> (usize, f64) {
        let feature = self.library.features[part];
        let (mut len, mut bits) = (body.len + feature.own.len(), body.bits + feature.bits);
        for &place in feature.support.iter().filter(|&&place| !body.spine.contains(place as usize))
        {
            len += 1;
            bits += self.library.lattice.spine.bits[place as usize];
        }
        (len, bits)
    }

    /// The three measures of a body.
    #[inline(always)]
    fn measure(&self, (positive, negative): (f64, f64), bits: f64) -> [f64; 3] {
        let (all_positive, all_negative) =
            (self.goal.positives.total, self.goal.negatives.total + 0.5);
        let (covered, all) = (positive + negative, all_positive + all_negative);
        let cost = self.goal.price * bits;
        // The chi-squared statistic is the information gain to second order, without logarithms.
        let excess = positive * all_negative - negative * all_positive;
        let spread = 2.0 * LN_2 * all_positive * all_negative * covered * (all - covered);
        let net = positive - cost / 2.0;
        [all * excess * excess.abs() / spread - cost, net / (negative + self.slack), net - negative]
    }

    fn best_steps(&self, beam: &[Body]) -> [Best; 3] {
        let scan = |(number, body)| self.scan(number, body);
        let scans: Vec<[Best; 3]> = match beam.len() * self.library.words.len() > PARALLEL_WORDS {
            true => beam.par_iter().enumerate().map(scan).collect(),
            false => beam.iter().enumerate().map(scan).collect(),
        };
        let mut best = [f64::NEG_INFINITY; 3].map(Best::above);
        for scan in scans {
            for (best, found) in best.iter_mut().zip(scan) {
                found.steps.into_iter().for_each(|step| best.offer(step));
            }
        }
        best
    }

    /// Tries every feature after one body.
    fn scan(&self, number: usize, body: &Body) -> [Best; 3] {
        let Self { fold, library, goal, .. } = *self;
        let (positives, negatives) =
            (goal.positives.within(&body.cover), goal.negatives.within(&body.cover));
        let unbound = library.lattice.outputs & !body.outputs;
        let (max_body, least) = (fold.max_body(), fold.min_positives());
        let limited = fold.counterexamples.total > 0.0;
        let mends = |positive, negative| {
            positive > negative && fold.tolerates(positive, if limited { negative } else { 0.0 })
        };
        // A body that is no clause yet takes its best step even if that seems a loss.
        let settled =
            !body.parts.is_empty() && unbound == 0 && mends(positives.total, negatives.total);
        let bars = match settled {
            true => self.measure((positives.total, negatives.total), body.bits),
            false => [f64::NEG_INFINITY; 3],
        };
        let mut best = bars.map(Best::above);
        if (negatives.total == 0.0 && unbound == 0)
            || body.len >= max_body
            || positives.total < least
        {
            return best;
        }
        vectorised(
            #[inline(always)]
            || {
                for (feature, cover) in
                    library.words.chunks_exact(body.cover.as_slice().len()).enumerate()
                {
                    let positive = positives.weigh_words(cover);
                    if positive < least {
                        continue;
                    }
                    let negative = negatives.weigh_words(cover);
                    let helps = match unbound {
                        0 => negative * positives.total < positive * negatives.total,
                        _ => library.features[feature].outputs & unbound != 0,
                    };
                    // Its own bits are not looked up unless it might win without them.
                    let hopes = self.measure((positive, negative), body.bits);
                    let mending = hopes[2] > best[2].bar && mends(positive, negative);
                    if !(helps & ((hopes[0] > best[0].bar) | (hopes[1] > best[1].bar) | mending)) {
                        continue;
                    }
                    let ((len, bits), weights) =
                        (self.size_with(body, feature), (positive, negative));
                    for (k, value) in self.measure(weights, bits).into_iter().enumerate() {
                        if len <= max_body && value > best[k].bar && (k < 2 || mending) {
                            best[k].offer(Step { value, weights, body: number, feature });
                        }
                    }
                }
            },
        );
        best
    }
}
