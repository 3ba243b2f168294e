//! Clauses as instructions for the machine.
//!
//! Each call has a frame of slots. The arguments are its first slots and the clause's other
//! variables follow, so a variable that is a whole argument of the head costs nothing, and a choice
//! point has no registers to save. An instruction handles a whole compound term or a whole call,
//! since dispatch is the main cost of an interpreter.

mod body;
mod compiler;
mod expression;
mod selector;

pub(crate) use compiler::{Code, Resolve};
pub(crate) use expression::{Expression, Quick};
pub(crate) use selector::{Selector, Start};

use crate::Functor;
use crate::library::Builtin;
use crate::memory::Cell;

/// The separately compiled parts of what a machine runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Segment {
    Library,
    Program,
    Extra,
}

/// The address of an instruction: its segment in the top two bits, and its offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Address(u32);

impl Address {
    /// Three instructions that start the library.
    pub const YIELD: Self = Self(0);
    pub const FAIL: Self = Self(1);
    pub const PROCEED: Self = Self(2);

    pub fn new(segment: Segment, offset: usize) -> Self {
        Self((segment as u32) << 30 | offset as u32)
    }

    #[inline(always)]
    pub fn segment(self) -> usize {
        (self.0 >> 30) as usize
    }

    #[inline(always)]
    pub fn is_in(self, segment: Segment) -> bool {
        self.segment() == segment as usize
    }

    #[inline(always)]
    pub fn offset(self) -> usize {
        (self.0 & ((1 << 30) - 1)) as usize
    }

    #[inline(always)]
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// A position in the current frame.
pub(crate) type Slot = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operand {
    /// The first occurrence of a variable, whose slot holds nothing yet.
    Fresh(Slot),
    Slot(Slot),
    Constant(Cell),
}

/// How a call finds its procedure.
#[derive(Clone, Copy)]
pub(crate) enum Callee {
    /// This one, whatever extra clauses there are.
    Exact(u32),
    /// This one of the user's, unless extra clauses extend it.
    Defined(u32),
    /// Whichever has this name when the call is made.
    Named(Functor),
}

#[repr(u8)]
pub(crate) enum Instruction {
    /// Unifies a slot with a compound term.
    Match {
        slot: Slot,
        header: Cell,
        args: Box<[Operand]>,
    },
    /// The same for two arguments, as a list has.
    MatchPair {
        slot: Slot,
        header: Cell,
        args: [Operand; 2],
    },
    /// The two commonest kinds of pair: both arguments are fresh, or only the second is.
    SplitPair {
        slot: Slot,
        header: Cell,
        first: Slot,
        second: Slot,
    },
    ExtendPair {
        slot: Slot,
        header: Cell,
        first: Slot,
        second: Slot,
    },
    /// Puts a new compound term in a slot.
    Build {
        slot: Slot,
        header: Cell,
        args: Box<[Operand]>,
    },
    Set {
        slot: Slot,
        value: Operand,
    },
    Unify(Operand, Operand),
    /// `is/2`.
    Evaluate {
        result: Operand,
        expression: Box<Expression>,
    },
    /// An arithmetic comparison. `accepts` is for less, equal, greater and unordered.
    Compare {
        accepts: [bool; 4],
        sides: Box<[Expression; 2]>,
        otherwise: Address,
    },
    Builtin {
        run: Builtin,
        args: Box<[Operand]>,
        otherwise: Address,
    },
    /// A call that ends its clause may take over the frame, so its arguments are such that none
    /// overwrites a slot that a later one needs.
    Call {
        callee: Callee,
        args: Box<[Operand]>,
        is_last: bool,
    },
    /// A short cut past the next instruction, when that is a last call to the clause's own
    /// predicate: it only changes the arguments that differ, and chooses a clause again.
    Recur {
        predicate: u32,
        changes: Box<[(Slot, Operand)]>,
    },
    /// Leaves a choice point that goes on from this address.
    Branch(Address),
    Jump(Address),
    /// Notes the number of choice points in a slot.
    Mark(Slot),
    /// Drops the choice points made since the clause's predicate was called.
    Cut,
    /// Drops those made since a `Mark`.
    CutTo(Slot),
    /// Drops only the first of those made since a `Mark`.
    SoftCut(Slot),
    Proceed,
    Fail,
    /// Hands a solution to the caller.
    Yield,
}
