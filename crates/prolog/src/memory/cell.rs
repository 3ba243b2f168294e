//! One word of a machine's memory: a three-bit tag, and an address, an id or an integer.
//!
//! A ground term stays an id however large it is, so matching a fact copies and decodes nothing.
//! The price is that a number or a ground compound has two spellings: its id, and the form that
//! the machine computed. Unification and [`Key`] treat the two alike.

use crate::{Functor, Ground, Term, Terms, Value};

const TAG_BITS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tag {
    /// The address of a variable, which holds its own address while it is unbound.
    Ref,
    /// The address of a header, which the arguments follow.
    Struct,
    /// The address of a header, which the two halves of a float follow as integers.
    Float,
    Ground,
    Int,
    Header,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cell(u64);

impl Cell {
    #[inline(always)]
    pub fn pointer(tag: Tag, address: usize) -> Self {
        Self((address as u64) << TAG_BITS | tag as u64)
    }

    #[inline(always)]
    pub const fn ground(id: Ground) -> Self {
        Self((id.0 as u64) << TAG_BITS | Tag::Ground as u64)
    }

    /// An integer that is known to fit in 61 bits.
    #[inline(always)]
    pub fn small(int: i64) -> Self {
        Self((int << TAG_BITS) as u64 | Tag::Int as u64)
    }

    /// An integer, if it fits.
    #[inline(always)]
    pub fn int(int: i64) -> Option<Self> {
        Some(Self::small(int)).filter(|cell| cell.as_int() == int)
    }

    #[inline(always)]
    pub fn header(Functor { name, arity }: Functor) -> Self {
        Self(u64::from(name.0) << 32 | u64::from(arity << TAG_BITS) | Tag::Header as u64)
    }

    #[inline(always)]
    pub fn is(self, tag: Tag) -> bool {
        self.0 & 7 == tag as u64
    }

    #[inline(always)]
    pub fn tag(self) -> Tag {
        match self.0 & 7 {
            0 => Tag::Ref,
            1 => Tag::Struct,
            2 => Tag::Float,
            3 => Tag::Ground,
            4 => Tag::Int,
            _ => Tag::Header,
        }
    }

    #[inline(always)]
    pub fn is_pointer(self) -> bool {
        self.0 & 7 <= Tag::Float as u64
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        (self.0 >> TAG_BITS) as usize
    }

    /// The same cell, with its address, if it has one, changed by `moved`.
    #[inline(always)]
    pub fn relocated(self, moved: impl FnOnce(usize) -> usize) -> Self {
        if self.is_pointer() { Self::pointer(self.tag(), moved(self.address())) } else { self }
    }

    #[inline(always)]
    pub fn as_ground(self) -> Ground {
        Ground((self.0 >> TAG_BITS) as u32)
    }

    #[inline(always)]
    pub fn as_int(self) -> i64 {
        self.0 as i64 >> TAG_BITS
    }

    #[inline(always)]
    pub fn as_functor(self) -> Functor {
        Functor { name: Ground((self.0 >> 32) as u32), arity: self.0 as u32 >> TAG_BITS }
    }
}

/// A summary of the top of a term. Bound terms with different keys do not unify.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub(super) Cell);

impl Key {
    /// The key of a variable.
    pub const ANY: Self = Self(Cell(0));

    pub fn of_term(terms: &Terms, term: &Term) -> Self {
        match term {
            Term::Var(_) => Self::ANY,
            Term::Ground(id) => Self::of_ground(terms, *id),
            Term::Compound(name, args) => Self(Cell::header(Functor::new(*name, args.len()))),
        }
    }

    #[inline(always)]
    pub fn of_ground(terms: &Terms, id: Ground) -> Self {
        if let Some(functor) = terms.functor(id) {
            return Self(Cell::header(functor));
        }
        match terms.value(id) {
            Value::Int(int) => Self(Cell::small(int)),
            Value::Float(float) => Self::of_float(float),
            _ => Self(Cell::ground(id)),
        }
    }

    /// The header, if it is the key of a compound.
    pub fn header(self) -> Option<Cell> {
        Some(self.0).filter(|cell| cell.is(Tag::Header) && cell.as_functor().arity > 0)
    }

    pub fn of_float(float: f64) -> Self {
        Self(Cell(float.to_bits().rotate_left(20) << TAG_BITS | Tag::Float as u64))
    }
}
