//! Bit sets, and counting over them with the best instructions that the processor has.
//!
//! A default x86-64 build lacks even POPCNT, and users do not build for their own processor, so the
//! instructions are chosen at run time. Count with these kernels, not with `BitSet::count_ones`.

use fearless_simd::{Level, Simd, dispatch};
use num_traits::PrimInt;

/// A fixed-length set of small integers. `as_slice` gives its words.
pub type BitSet = fixedbitset::FixedBitSet;

/// One word of a [`BitSet`].
pub type Word = fixedbitset::Block;

/// Runs `kernel` compiled for the widest instructions of this processor.
///
/// Only code inlined into `kernel` gains, so mark the closure and what it calls `#[inline(always)]`.
/// Wrap a whole loop: each call checks the processor's level once.
#[inline(always)]
pub fn vectorised<R>(kernel: impl FnOnce() -> R) -> R {
    dispatch!(Level::new(), simd => simd.vectorize(kernel))
}

/// The set `0..len`.
pub fn full(len: usize) -> BitSet {
    let mut set = BitSet::with_capacity(len);
    set.insert_range(..);
    set
}

/// The set of length `len` that holds `members`, all of which must be below `len`.
pub fn from_members(len: usize, members: impl IntoIterator<Item = usize>) -> BitSet {
    let mut set = BitSet::with_capacity(len);
    members.into_iter().for_each(|member| set.insert(member));
    set
}

/// The positions of the `values` that pass `keep`, packed a word at a time.
#[inline]
pub fn from_values<T: Copy>(values: &[T], keep: impl Fn(T) -> bool) -> BitSet {
    let mut set = BitSet::with_capacity(values.len());
    let chunks = values.chunks(Word::BITS as usize);
    vectorised(
        #[inline(always)]
        || {
            for (word, chunk) in set.as_mut_slice().iter_mut().zip(chunks) {
                let bits = chunk.iter().enumerate();
                *word = bits.fold(0, |word, (bit, &value)| word | Word::from(keep(value)) << bit);
            }
        },
    );
    set
}

/// The positions of the ones in a word of any width, from the lowest.
#[inline]
pub fn members<W: PrimInt>(mut word: W) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (!word.is_zero()).then(|| word.trailing_zeros() as usize)?;
        word = word & (word - W::one());
        Some(lowest)
    })
}

/// The size of `a`.
#[inline]
pub fn count(a: &[Word]) -> usize {
    count_pairs(a, a, |a, _| a)
}

/// The size of the intersection of `a` and `b`, which have the same length.
#[inline]
pub fn count_and(a: &[Word], b: &[Word]) -> usize {
    count_pairs(a, b, |a, b| a & b)
}

#[inline(always)]
fn count_pairs(a: &[Word], b: &[Word], combine: impl Fn(Word, Word) -> Word) -> usize {
    debug_assert_eq!(a.len(), b.len());
    vectorised(
        #[inline(always)]
        || {
            let mut total = 0;
            for (&a, &b) in a.iter().zip(b) {
                total += combine(a, b).count_ones() as usize;
            }
            total
        },
    )
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn kernels_agree_with_counting_one_by_one() {
        let mut rng = crate::seeded(1, 0);
        for len in (0..1200).step_by(7) {
            let pairs: Vec<(bool, bool)> = (0..len).map(|_| rng.random()).collect();
            let slow = |keep: fn(&&(bool, bool)) -> bool| pairs.iter().filter(keep).count();
            let a = from_values(&pairs, |pair| pair.0);
            let b = from_members(len, (0..len).filter(|&i| pairs[i].1));
            let (a, b) = (a.as_slice(), b.as_slice());
            assert_eq!(count(a), slow(|pair| pair.0));
            assert_eq!(count_and(a, b), slow(|pair| pair.0 && pair.1));
            let ones = a.iter().enumerate().flat_map(|(at, &word)| {
                members(word).map(move |bit| at * Word::BITS as usize + bit)
            });
            assert!(ones.eq((0..len).filter(|&i| pairs[i].0)));
            assert_eq!(count(full(len).as_slice()), len);
        }
    }
}
