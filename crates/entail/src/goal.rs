//! One compiled literal, and the matching of it against one row.

use std::sync::Arc;

use inducta_prolog::{Ground, Term, Terms};
use smallvec::SmallVec;

use crate::clause::Literal;

/// A place in an engine's array of bindings. Constants have slots too, so matching has one case.
pub type Slot = u32;

/// A variable of the constraint network: a slot that the head does not bind.
pub type Node = u32;

/// What a slot holds before it is bound. No term has this id.
#[inline(always)]
pub fn unbound() -> Ground {
    Ground::from_index(u32::MAX as usize)
}

/// Where a slot's value comes from.
#[derive(Clone, Copy)]
pub enum Role {
    Constant,
    Head,
    /// `binder` is the first goal that holds it.
    Free {
        node: Node,
        binder: u32,
    },
}

/// A literal that is solved rather than looked up.
pub struct Call {
    pub id: u32,
    /// Its variables are numbered from 0: the inputs, the outputs, then those that nothing reads.
    pub literal: Literal,
    pub term: Term,
    pub inputs: usize,
    pub outputs: usize,
}

/// Where a goal's rows come from.
pub enum Access {
    /// The relation of this number: a row is a fact's arguments.
    Facts(u32),
    /// A row is the outputs of one answer.
    Call(Arc<Call>),
}

/// A column of a row, and the slot that must agree with it.
#[derive(Clone, Copy)]
pub struct Cell {
    pub column: u32,
    pub slot: Slot,
}

/// One body literal.
pub struct Goal {
    pub access: Access,
    /// The slots that a call must be given.
    pub inputs: SmallVec<[Slot; 4]>,
    pub cells: SmallVec<[Cell; 4]>,
    /// How left-to-right resolution matches a row.
    pub step: Step,
    /// The earlier goals that bind its variables, as [`blame_bit`]s.
    pub blame: u64,
    /// The slots from this one on are new in this goal.
    pub first_slot: Slot,
    pub cuts: bool,
    /// Its free slots, each once, and their nodes.
    pub scope: SmallVec<[Slot; 4]>,
    pub nodes: SmallVec<[Node; 4]>,
    /// Its rows can only be had for given values of this many slots at the front of `scope`.
    pub demanded: usize,
    pub shape: u32,
}

impl Goal {
    /// How to match a row when exactly the slots that pass `is_bound` have values.
    pub fn step_given(&self, is_bound: impl Fn(Slot) -> bool) -> Step {
        Step::new(&self.cells, is_bound)
    }
}

/// A goal's place in a set of goals. All from the 64th on share the top bit.
pub fn blame_bit(goal: usize) -> u64 {
    1 << goal.min(63)
}

/// A goal's cells, sorted for one state of the bindings: keys to compare, slots to bind, and then
/// repeats of those.
pub struct Step {
    cells: SmallVec<[Cell; 4]>,
    keys: u32,
    binds: u32,
    /// The keys among the first 64 columns, as a bit mask.
    pub key_columns: u64,
}

impl Step {
    pub fn new(cells: &[Cell], is_bound: impl Fn(Slot) -> bool) -> Self {
        let mut sorted = SmallVec::<[Cell; 4]>::with_capacity(cells.len());
        sorted.extend(cells.iter().copied().filter(|cell| is_bound(cell.slot)));
        let keys = sorted.len();
        let key_columns =
            sorted.iter().fold(0, |mask, key| mask | 1_u64.checked_shl(key.column).unwrap_or(0));
        let mut binds = keys;
        for &cell in cells.iter().filter(|cell| !is_bound(cell.slot)) {
            if sorted[keys..binds].iter().any(|earlier| earlier.slot == cell.slot) {
                sorted.push(cell);
            } else {
                sorted.insert(binds, cell);
                binds += 1;
            }
        }
        Self { cells: sorted, keys: keys as u32, binds: binds as u32, key_columns }
    }

    /// The cells whose slots have values already.
    #[inline(always)]
    pub fn keys(&self) -> &[Cell] {
        &self.cells[..self.keys as usize]
    }

    /// The cells that give a slot its value.
    #[inline(always)]
    pub fn binds(&self) -> &[Cell] {
        &self.cells[self.keys as usize..self.binds as usize]
    }

    /// Whether it binds nothing, so that one row that fits is as good as many.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.keys == self.binds
    }

    /// Whether `row` fits. The slots of [`Step::binds`] may be written either way.
    #[inline(always)]
    pub fn matches(&self, row: &[Ground], bindings: &mut [Ground]) -> bool {
        if !agree(self.keys(), row, bindings) {
            return false;
        }
        for cell in self.binds() {
            bindings[cell.slot as usize] = row[cell.column as usize];
        }
        agree(&self.cells[self.binds as usize..], row, bindings)
    }
}

/// Whether `row` has the values of the slots of `cells`.
#[inline(always)]
pub fn agree(cells: &[Cell], row: &[Ground], bindings: &[Ground]) -> bool {
    cells.iter().all(|cell| row[cell.column as usize] == bindings[cell.slot as usize])
}

/// Matches `patterns` against as many `values`, binding the variables that are [`unbound`].
#[inline]
pub fn match_terms(
    terms: &Terms,
    patterns: &[Term],
    values: &[Ground],
    bindings: &mut [Ground],
) -> bool {
    let mut inner = Vec::new();
    let mut outer = patterns.iter().zip(values);
    while let Some((pattern, &value)) = inner.pop().or_else(|| outer.next()) {
        let fits = match pattern {
            Term::Ground(constant) => *constant == value,
            Term::Var(variable) => {
                let binding = &mut bindings[*variable as usize];
                if *binding == unbound() {
                    *binding = value;
                }
                *binding == value
            }
            Term::Compound(_, args) => {
                inner.extend(args.iter().zip(terms.args(value)));
                terms.functor(value) == pattern.functor(terms)
            }
        };
        if !fits {
            return false;
        }
    }
    true
}
