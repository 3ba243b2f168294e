//! The features that one run of learning has asked for, one for each distinct cover.
//!
//! It starts with the cheapest features, as many as a fixed amount of work finds. After that only
//! those that the labels favour are refined, so features grow long only where length pays.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use inducta_base::BitSet;
use inducta_base::bits::Word;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Feature, Lattice};
use crate::fold::Fold;
use crate::hypothesis::Hypothesis;
use crate::language::Lit;
use crate::table::MAX_ROWS;

/// The look-ups for the first features, at the least and for each instance.
const SURVEY_WORK: (usize, usize) = (6_000_000, 10_000);

/// The same for each round of refining the features that the labels favour.
const DEEPEN_WORK: (usize, usize) = (2_000_000, 5_000);

/// Beyond this many instances the labels guide better, and the work grows only as the square root.
const MANY_INSTANCES: usize = 500;

/// A round of refining stops at this many new features, or at this many words of their covers.
const ROUND_SIZE: (usize, usize) = (5000, 4 << 20);

/// The literals in all the features that a round may meet, at the least and for each new cover. Few
/// instances have few covers, yet endlessly many features, and those take almost no look-ups.
const ROUND_LITERALS: (usize, usize) = (50_000, 250);

/// The features refined at once.
const BATCH: usize = 8;

/// A batch with fewer look-ups than this is not worth sharing among threads.
const PARALLEL_WORK: usize = 100_000;

pub struct Library<'l> {
    pub(super) lattice: &'l Lattice,
    pub(super) features: Vec<&'l Feature>,
    /// The covers of the features, end to end.
    pub(super) words: Vec<Word>,
    by_cover: FxHashMap<(&'l BitSet, u64), usize>,
    refined: FxHashSet<u64>,
}

impl<'l> Library<'l> {
    pub fn new(fold: &Fold, lattice: &'l Lattice) -> Self {
        let (features, words, by_cover, refined) = Default::default();
        let mut library = Self { lattice, features, words, by_cover, refined };
        let root = &lattice.expand(fold.shared, &lattice.root).children;
        root.iter().for_each(|feature| library.insert(fold, feature));
        // Of two features as short, the one with more instances has more to divide.
        let price = |feature: &Feature| lattice.bits(feature) - (feature.covered() as f64).log2();
        let first = root.iter().map(|feature| (price(feature), feature));
        library.refine(fold, first, SURVEY_WORK, |_, _, child| Some(price(child)));
        library
    }

    pub fn len(&self) -> usize {
        self.features.len()
    }

    /// The clause whose body is the features numbered `parts`.
    pub fn clause(&self, head: &Lit, parts: &[usize]) -> Hypothesis {
        self.lattice.clause(head, parts.iter().map(|&part| self.features[part]))
    }

    /// Refines the `favoured` features, in that order.
    ///
    /// A child that only brings in a variable gains nothing yet, so it is refined too, in its turn.
    pub fn deepen(&mut self, fold: &Fold, favoured: &[usize]) {
        let first: Vec<_> = (0..)
            .zip(favoured)
            .map(|(rank, &part)| (f64::from(rank), self.features[part]))
            .collect();
        let positives = |feature: &Feature| fold.positives.weigh(&feature.cover);
        self.refine(fold, first.into_iter(), DEEPEN_WORK, |price, parent, child| {
            let opens = child.locals.len() > parent.locals.len();
            let kept = positives(child) / positives(parent);
            (opens && kept > 0.5).then(|| (price + 8.0) * 1.5 / kept)
        });
    }

    /// Refines features, the lowest in price first, until the work is spent.
    ///
    /// `price` says, from a parent's price, the parent and its child, when that child's turn comes.
    fn refine(
        &mut self,
        fold: &Fold,
        first: impl Iterator<Item = (f64, &'l Feature)>,
        (least, each): (usize, usize),
        price: impl Fn(f64, &Feature, &Feature) -> Option<f64>,
    ) {
        let (shared, lattice) = (fold.shared, self.lattice);
        let count = shared.instances.len();
        let mut left = least.max(each * count.min((count * MANY_INSTANCES).isqrt()));
        let modes = shared.language.shapes[lattice.head].body.len().max(1);
        let max_rows = MAX_ROWS.min(least.max(each * count) / modes.isqrt() / 8);
        let mut waiting = Waiting::default();
        let open = |feature: &Feature| {
            feature.open && feature.len() < fold.max_body() && feature.rows <= max_rows
        };
        first
            .filter(|(_, feature)| open(feature))
            .for_each(|(price, feature)| waiting.push(price, feature));
        let full = (self.len() + ROUND_SIZE.0, self.words.len() + ROUND_SIZE.1);
        let (before, mut literals) = (self.len(), 0);
        while left > 0
            && literals < ROUND_LITERALS.0 + ROUND_LITERALS.1 * (self.len() - before)
            && self.len() < full.0
            && self.words.len() < full.1
            && !fold.control.should_stop()
        {
            let new = std::iter::from_fn(|| waiting.pop())
                .filter(|next| self.refined.insert(next.1.signature()));
            let batch: Vec<(f64, &Feature)> = new.take(BATCH).collect();
            if batch.is_empty() {
                break;
            }
            let missing = batch.iter().filter(|(_, feature)| feature.expansion.get().is_none());
            if missing.map(|(_, feature)| feature.rows * modes).sum::<usize>() > PARALLEL_WORK {
                batch.par_iter().for_each(|(_, feature)| _ = lattice.expand(shared, feature));
            }
            for (paid, parent) in batch {
                let expansion = lattice.expand(shared, parent);
                left = left.saturating_sub(expansion.work + 100 * modes);
                literals += expansion.children.iter().map(Feature::len).sum::<usize>();
                for child in &expansion.children {
                    self.insert(fold, child);
                    if let Some(price) = open(child).then(|| price(paid, parent, child)).flatten() {
                        waiting.push(price, child);
                    }
                }
            }
        }
    }

    fn insert(&mut self, fold: &Fold, feature: &'l Feature) {
        if feature.len() > fold.max_body() {
            return;
        }
        match self.by_cover.entry((&feature.cover, feature.outputs)) {
            Entry::Occupied(twin) => {
                let twin = &mut self.features[*twin.get()];
                if feature.len() <= twin.len()
                    && self.lattice.bits(feature) < self.lattice.bits(twin)
                {
                    *twin = feature;
                }
            }
            Entry::Vacant(entry) => {
                entry.insert(self.features.len());
                self.features.push(feature);
                self.words.extend(feature.cover.as_slice());
            }
        }
    }
}

/// Features by price, and then in order of arrival.
#[derive(Default)]
struct Waiting<'l> {
    arrived: Vec<(f64, &'l Feature)>,
    order: BinaryHeap<Reverse<(i64, usize)>>,
}

impl<'l> Waiting<'l> {
    fn push(&mut self, price: f64, feature: &'l Feature) {
        self.order.push(Reverse(((price * 1024.0) as i64, self.arrived.len())));
        self.arrived.push((price, feature));
    }

    fn pop(&mut self) -> Option<(f64, &'l Feature)> {
        self.order.pop().map(|Reverse((_, arrival))| self.arrived[arrival])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::planted::{graphs, resolved, with_fold};

    #[test]
    fn the_survey_of_a_tiny_task_ends_once_its_few_covers_are_found() {
        let text = ":- modeh(1, child(+p, +p)). :- modeb(*, parent(+p, -p)).
            parent(a, b). parent(a, c). parent(b, d).
            example(child(b, a), 1). example(child(c, a), 1). example(child(d, b), 1).
            example(child(a, b), -1). example(child(d, a), -1). example(child(c, b), -1).";
        with_fold(&inducta_task::Task::from_text(text).unwrap(), |fold| {
            let library = Library::new(fold, fold.shared.lattice(0));
            assert!(library.features.iter().any(|it| it.cover == fold.positives.members));
            assert!(library.refined.len() < 2000, "{}", library.refined.len());
        });
    }

    #[test]
    fn features_and_their_pairs_cover_what_their_clauses_do() {
        with_fold(&graphs(3, ":- set(clause_length, 7)."), |fold| {
            let library = Library::new(fold, fold.shared.lattice(0));
            let head = fold.shared.instances.head_of(&fold.shared.language, 0, 0).unwrap();
            assert!(library.len() > 100);
            for (part, feature) in library.features.iter().enumerate() {
                let clause = library.clause(&head, &[part]);
                assert!(fold.is_well_formed(&clause));
                assert_eq!(resolved(fold, &clause), feature.cover, "{clause:?}");
                let other = part * 7 % library.len();
                let both = &feature.cover & &library.features[other].cover;
                assert_eq!(resolved(fold, &library.clause(&head, &[part, other])), both);
            }
        });
    }
}
