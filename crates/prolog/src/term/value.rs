//! The id of a ground term, and what an id stands for.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;

#[cfg(doc)]
use super::{Terms, atom};

/// A ground term. Two ids from one [`Terms`] are equal exactly when the terms are identical.
///
/// Ids are dense from 0. Those made while several threads run depend on timing, so **no result may
/// depend on their order or their hash**: to order terms, use [`Terms::compare_ground`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ground(pub(crate) u32);

impl Ground {
    /// The id as an index, below [`Terms::count`].
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The inverse of [`Ground::index`].
    #[inline]
    pub fn from_index(index: usize) -> Self {
        Self(narrow(index))
    }
}

/// The name and arity of a predicate or of a compound term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Functor {
    /// An atom.
    pub name: Ground,
    /// The number of arguments.
    pub arity: u32,
}

impl Functor {
    /// `name/arity`.
    #[inline]
    pub fn new(name: Ground, arity: usize) -> Self {
        Self { name, arity: narrow(arity) }
    }
}

/// The top of a ground term.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    /// An atom; `[]` is one.
    Atom(&'a str),
    /// An integer.
    Int(i64),
    /// An integer beyond 64 bits, in decimal digits.
    BigInt(&'a str),
    /// A float. `1.0` and `1` are different terms.
    Float(f64),
    /// A string, written in double quotes.
    Str(&'a str),
    /// A name and at least one argument. A list cell is [`atom::CONS`] with two.
    Compound(Ground, &'a [Ground]),
}

impl Value<'_> {
    #[inline(always)]
    pub(super) fn hash_code(self) -> u64 {
        let mut hasher = FxBuildHasher.build_hasher();
        match self {
            Self::Atom(text) | Self::BigInt(text) | Self::Str(text) => {
                hasher.write(text.as_bytes());
            }
            Self::Int(int) => int.hash(&mut hasher),
            // A round float has no low bits, and the hash needs some.
            Self::Float(float) => (float.to_bits() ^ float.to_bits() >> 32).hash(&mut hasher),
            Self::Compound(name, args) => {
                name.hash(&mut hasher);
                args.iter().for_each(|arg| arg.hash(&mut hasher));
            }
        }
        hasher.finish()
    }

    /// Unlike `==`, this tells `0.0` from `-0.0`, and a NaN is itself.
    #[inline(always)]
    pub(crate) fn identical(self, other: Value<'_>) -> bool {
        match (self, other) {
            (Value::Float(a), Value::Float(b)) => a.to_bits() == b.to_bits(),
            _ => self == other,
        }
    }
}

pub(super) fn narrow(size: usize) -> u32 {
    u32::try_from(size).expect("the term store holds fewer than 2^32 items")
}
