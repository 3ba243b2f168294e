//! The examples that a search looks at, and sets of them.
//!
//! A set keeps the positives in its first words and the negatives in the rest, so that either class
//! is counted without a mask.

use inducta_base::bits::{self, Word};
use inducta_base::seeded;
use inducta_prolog::Ground;
use rand::seq::IndexedRandom;

const WORD: usize = Word::BITS as usize;

/// A set of a sample's examples.
pub(crate) type Cover = Box<[Word]>;

/// Labelled atoms.
#[derive(Clone, Default)]
pub(crate) struct Sample {
    pub positives: Vec<Ground>,
    pub negatives: Vec<Ground>,
}

impl Sample {
    /// At most about `most` of each class, at random.
    pub fn draw(&self, most: usize, seed: u64) -> Self {
        let mut rng = seeded(seed, 0);
        let mut draw = |atoms: &[Ground]| match atoms.len() <= most + most / 4 {
            true => atoms.to_vec(),
            false => atoms.sample(&mut rng, most).copied().collect(),
        };
        Self { positives: draw(&self.positives), negatives: draw(&self.negatives) }
    }

    pub fn len(&self) -> usize {
        self.positives.len() + self.negatives.len()
    }

    /// The words that hold the positives.
    #[inline]
    pub fn split(&self) -> usize {
        self.positives.len().div_ceil(WORD)
    }

    /// The place in a set of the first negative.
    pub fn first_negative(&self) -> usize {
        self.split() * WORD
    }

    /// Each atom, with its place in a set.
    pub fn places(&self) -> impl Iterator<Item = (usize, Ground)> {
        let negatives = (self.first_negative()..).zip(self.negatives.iter().copied());
        self.positives.iter().copied().enumerate().chain(negatives)
    }

    pub fn none(&self) -> Cover {
        vec![0; self.split() + self.negatives.len().div_ceil(WORD)].into()
    }

    pub fn all(&self) -> Cover {
        let mut all = self.none();
        self.places().for_each(|(place, _)| insert(&mut all, place));
        all
    }

    /// The positives and the negatives in a set.
    pub fn count(&self, cover: &[Word]) -> [usize; 2] {
        let (positives, negatives) = cover.split_at(self.split());
        [bits::count(positives), bits::count(negatives)]
    }
}

#[inline]
pub(crate) fn insert(cover: &mut [Word], place: usize) {
    cover[place / WORD] |= 1 << (place % WORD);
}

pub(crate) fn combine(a: &[Word], b: &[Word], combine: impl Fn(Word, Word) -> Word) -> Cover {
    a.iter().zip(b).map(|(&a, &b)| combine(a, b)).collect()
}

/// The positives and the negatives that are in both sets. Call it within `bits::vectorised`.
#[inline(always)]
pub(crate) fn count_both(a: &[Word], b: &[Word], split: usize) -> [usize; 2] {
    let mut counts = [0; 2];
    for (a, b) in a[..split].iter().zip(b) {
        counts[0] += (a & b).count_ones() as usize;
    }
    for (a, b) in a[split..].iter().zip(&b[split..]) {
        counts[1] += (a & b).count_ones() as usize;
    }
    counts
}
