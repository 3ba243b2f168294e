//! Sets of small numbers in the narrowest word that holds them, and relations between two sets.
//!
//! The inner loop of the solver asks which values have a partner in a given set. A relation keeps
//! each value's partners as one word, so one vector instruction answers for 8 to 16 values, with
//! no branch. Beyond 128 values the sets grow as needed and the relations are lists.

use fearless_simd::{Simd, SimdBase, SimdMask, u16x16, u32x16, u64x8};
use smallvec::SmallVec;

/// A set of values or of nodes.
pub trait Set: Clone + Default + PartialEq {
    /// Every member is below this.
    const CAPACITY: usize;

    /// Adds `member` if `wanted`.
    fn insert_if(&mut self, member: usize, wanted: bool);
    fn remove(&mut self, member: usize);
    fn contains(&self, member: usize) -> bool;
    fn len(&self) -> u32;
    fn is_empty(&self) -> bool;
    fn and(&self, other: &Self) -> Self;
    fn and_not(&self, other: &Self) -> Self;
    fn unite(&mut self, other: &Self);
    fn first(&self) -> Option<usize>;
    fn members(&self) -> impl Iterator<Item = usize> + Clone;
    /// The same set, all of whose members must fit.
    fn narrowed(wide: &Wide) -> Self;

    #[inline(always)]
    fn insert(&mut self, member: usize) {
        self.insert_if(member, true);
    }

    #[inline(always)]
    fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::default();
        members.into_iter().for_each(|member| set.insert(member));
        set
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let first = self.first()?;
        self.remove(first);
        Some(first)
    }
}

/// The values that a variable may still take.
pub trait Domain: Set {
    /// A relation between two variables, readable from either side.
    type Matrix;

    fn matrix() -> Self::Matrix;
    fn link(matrix: &mut Self::Matrix, pair: [usize; 2]);
    /// The partners of `value`, which stands on `side`.
    fn partners(matrix: &Self::Matrix, side: bool, value: usize) -> Self;

    /// The partners of all these values, which stand on `side`.
    #[inline(always)]
    fn image(&self, matrix: &Self::Matrix, side: bool) -> Self {
        let mut image = Self::default();
        self.members().for_each(|value| image.unite(&Self::partners(matrix, side, value)));
        image
    }

    /// The same, given that every value is below `used`.
    #[inline(always)]
    fn vector_image(&self, _: impl Simd, matrix: &Self::Matrix, side: bool, _used: usize) -> Self {
        self.image(matrix, side)
    }
}

/// For each side, each value's partners. The alignment keeps a vector within one cache line.
#[repr(align(64))]
pub struct Square<W, const N: usize>([[W; N]; 2]);

macro_rules! word_set {
    ($word:ty $(, $vector:ident, $lanes:literal)?) => {
        impl Set for $word {
            const CAPACITY: usize = <$word>::BITS as usize;

            #[inline(always)]
            fn insert_if(&mut self, member: usize, wanted: bool) {
                *self |= Self::from(wanted) << member;
            }
            #[inline(always)]
            fn remove(&mut self, member: usize) {
                *self &= !(1 << member);
            }
            #[inline(always)]
            fn contains(&self, member: usize) -> bool {
                self >> member & 1 == 1
            }
            #[inline(always)]
            fn len(&self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn is_empty(&self) -> bool {
                *self == 0
            }
            #[inline(always)]
            fn and(&self, other: &Self) -> Self {
                self & other
            }
            #[inline(always)]
            fn and_not(&self, other: &Self) -> Self {
                self & !other
            }
            #[inline(always)]
            fn unite(&mut self, other: &Self) {
                *self |= other;
            }
            #[inline(always)]
            fn first(&self) -> Option<usize> {
                (*self != 0).then(|| self.trailing_zeros() as usize)
            }
            #[inline(always)]
            fn members(&self) -> impl Iterator<Item = usize> + Clone {
                let mut rest = *self;
                std::iter::from_fn(move || rest.pop())
            }
            #[inline(always)]
            fn pop(&mut self) -> Option<usize> {
                let first = self.first()?;
                *self &= *self - 1;
                Some(first)
            }
            #[inline(always)]
            fn narrowed(wide: &Wide) -> Self {
                (u128::from(wide.word(1)) << 64 | u128::from(wide.word(0))) as Self
            }
        }

        impl Domain for $word {
            type Matrix = Square<$word, { <$word>::BITS as usize }>;

            fn matrix() -> Self::Matrix {
                Square([[0; Self::CAPACITY]; 2])
            }
            #[inline(always)]
            fn link(matrix: &mut Self::Matrix, [a, b]: [usize; 2]) {
                matrix.0[0][a].insert(b);
                matrix.0[1][b].insert(a);
            }
            #[inline(always)]
            fn partners(matrix: &Self::Matrix, side: bool, value: usize) -> Self {
                matrix.0[usize::from(side)][value % Self::CAPACITY]
            }
            $(
                #[inline(always)]
                fn vector_image(
                    &self,
                    simd: impl Simd,
                    matrix: &Self::Matrix,
                    side: bool,
                    used: usize,
                ) -> Self {
                    let (chunks, _) = matrix.0[usize::from(!side)].as_chunks::<$lanes>();
                    let mut image = 0;
                    for (index, chunk) in chunks.iter().enumerate() {
                        // Over half of the values are in use, or a narrower word would serve.
                        if 2 * index * $lanes > Self::CAPACITY && index * $lanes >= used {
                            break;
                        }
                        let shared = $vector::load_array_ref(simd, chunk) & *self;
                        image |= shared.simd_ne(0).to_bitmask() << (index * $lanes);
                    }
                    image as Self
                }
            )?
        }
    };
}

word_set!(u16, u16x16, 16);
word_set!(u32, u32x16, 16);
word_set!(u64, u64x8, 8);
word_set!(u128);

/// A set with no limit. Its last word is never zero, so equal sets have equal words.
#[derive(Default, PartialEq)]
pub struct Wide(SmallVec<[u64; 4]>);

impl Clone for Wide {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Wide {
    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    #[inline]
    fn grow(&mut self, words: usize) {
        if self.0.len() < words {
            self.0.resize(words, 0);
        }
    }

    #[inline]
    fn trim(&mut self) {
        while self.0.last() == Some(&0) {
            self.0.pop();
        }
    }

    #[inline]
    fn combined(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let mut result = self.clone();
        for (index, word) in result.0.iter_mut().enumerate() {
            *word = combine(*word, other.word(index));
        }
        result.trim();
        result
    }
}

impl Set for Wide {
    const CAPACITY: usize = usize::MAX;

    #[inline]
    fn insert_if(&mut self, member: usize, wanted: bool) {
        if wanted {
            self.grow(member / 64 + 1);
            self.0[member / 64].insert(member % 64);
        }
    }

    #[inline]
    fn remove(&mut self, member: usize) {
        if let Some(word) = self.0.get_mut(member / 64) {
            word.remove(member % 64);
            self.trim();
        }
    }

    #[inline]
    fn contains(&self, member: usize) -> bool {
        self.word(member / 64).contains(member % 64)
    }

    #[inline(always)]
    fn len(&self) -> u32 {
        self.0.iter().map(Set::len).sum()
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    fn and(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a & b)
    }

    #[inline]
    fn and_not(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }

    #[inline]
    fn unite(&mut self, other: &Self) {
        self.grow(other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    #[inline]
    fn first(&self) -> Option<usize> {
        self.members().next()
    }

    #[inline]
    fn members(&self) -> impl Iterator<Item = usize> + Clone {
        let words = self.0.iter().enumerate();
        words.flat_map(|(index, word)| word.members().map(move |bit| 64 * index + bit))
    }

    #[inline]
    fn narrowed(wide: &Wide) -> Self {
        wide.clone()
    }
}

impl Domain for Wide {
    type Matrix = [Vec<SmallVec<[u32; 4]>>; 2];

    fn matrix() -> Self::Matrix {
        Self::Matrix::default()
    }

    fn link(matrix: &mut Self::Matrix, [a, b]: [usize; 2]) {
        for (lists, (value, partner)) in matrix.iter_mut().zip([(a, b), (b, a)]) {
            lists.resize(lists.len().max(value + 1), SmallVec::new());
            lists[value].push(partner as u32);
        }
    }

    fn partners(matrix: &Self::Matrix, side: bool, value: usize) -> Self {
        Self::of([value]).image(matrix, side)
    }

    fn image(&self, matrix: &Self::Matrix, side: bool) -> Self {
        let lists = self.members().map_while(|value| matrix[usize::from(side)].get(value));
        Self::of(lists.flatten().map(|&partner| partner as usize))
    }
}
