//! Weighing the part of a cover that falls in a set of examples.

use std::ops::Range;

use inducta_base::BitSet;
use inducta_base::bits::{Word, vectorised};
use itertools::Itertools;

/// Some weighted instances.
#[derive(Clone)]
pub struct Subset<'a> {
    pub members: BitSet,
    pub total: f64,
    weights: &'a [f64],
    /// The weight of every member, if they are all alike. A count is then enough.
    each: Option<f64>,
    /// The words that hold members. Positives and negatives usually lie apart.
    span: Range<usize>,
}

impl<'a> Subset<'a> {
    pub fn new(members: BitSet, weights: &'a [f64]) -> Self {
        let each = members.ones().map(|member| weights[member]).all_equal_value().ok();
        Self::with(members, weights, each)
    }

    fn with(members: BitSet, weights: &'a [f64], each: Option<f64>) -> Self {
        let words = members.as_slice();
        let start = words.iter().position(|&word| word != 0).unwrap_or(0);
        let end = words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        let mut subset = Self { members, total: 0.0, weights, each, span: start..end };
        subset.total = subset.weigh(&subset.members);
        subset
    }

    /// The members that are in `cover`.
    pub fn within(&self, cover: &BitSet) -> Self {
        Self::with(&self.members & cover, self.weights, self.each)
    }

    /// The members that are not in `cover`.
    pub fn outside(&self, cover: &BitSet) -> Self {
        let mut members = self.members.clone();
        members.difference_with(cover);
        Self::with(members, self.weights, self.each)
    }

    /// The least weight of a member.
    pub fn lightest(&self) -> f64 {
        let least = || self.members.ones().map(|member| self.weights[member]).reduce(f64::min);
        self.each.or_else(least).unwrap_or(1.0)
    }

    /// The weight of the members that are in `cover`.
    pub fn weigh(&self, cover: &BitSet) -> f64 {
        vectorised(
            #[inline(always)]
            || self.weigh_words(cover.as_slice()),
        )
    }

    /// The same, for use inside a loop that is [`vectorised`].
    #[inline(always)]
    pub fn weigh_words(&self, cover: &[Word]) -> f64 {
        let pairs =
            self.members.as_slice()[self.span.clone()].iter().zip(&cover[self.span.clone()]);
        if let Some(each) = self.each {
            let mut count = 0;
            for (a, b) in pairs {
                count += u64::from((a & b).count_ones());
            }
            return each * count as f64;
        }
        let mut total = 0.0;
        for (place, (a, b)) in self.span.clone().zip(pairs) {
            let mut word = a & b;
            while word != 0 {
                total += self.weights[place * Word::BITS as usize + word.trailing_zeros() as usize];
                word &= word - 1;
            }
        }
        total
    }
}
