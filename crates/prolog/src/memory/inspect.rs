//! Walks that only look: the standard order, the variables of a term and the items of a list.

use std::cmp::Ordering;

use inducta_base::Exhausted;
use smallvec::{SmallVec, smallvec};

use super::{Cell, Heap, Tag, View};
use crate::term::compare_atomic;
use crate::{Functor, atom};

impl Heap<'_> {
    /// The standard order of two dereferenced cells. Variables go by age.
    pub fn compare(&mut self, a: Cell, b: Cell) -> Result<Ordering, Exhausted> {
        self.pairs.clear();
        let mut next = Some((a, b));
        while let Some((a, b)) = next {
            self.spend(1)?;
            let order = if a == b { Ordering::Equal } else { self.compare_tops(a, b)? };
            if order.is_ne() {
                return Ok(order);
            }
            next = self.pairs.pop();
        }
        Ok(Ordering::Equal)
    }

    /// Compares all but the arguments, which it leaves in `pairs`.
    #[inline]
    fn compare_tops(&mut self, a: Cell, b: Cell) -> Result<Ordering, Exhausted> {
        if a.is(Tag::Int) && b.is(Tag::Int) {
            return Ok(a.as_int().cmp(&b.as_int()));
        }
        if a.is(Tag::Ground) && b.is(Tag::Ground) {
            return Ok(self.terms.compare_ground(a.as_ground(), b.as_ground()));
        }
        Ok(match (self.view(a), self.view(b)) {
            (View::Var, View::Var) => a.address().cmp(&b.address()),
            (View::Atomic(x), View::Atomic(y)) => compare_atomic(x, y),
            (View::Compound(f), View::Compound(g)) if f == g => {
                self.has_room(2 * self.pairs.len())?;
                for position in (0..f.arity as usize).rev() {
                    self.pairs.push((self.arg(a, position), self.arg(b, position)));
                }
                Ordering::Equal
            }
            (View::Compound(f), View::Compound(g)) => {
                f.arity.cmp(&g.arity).then_with(|| self.terms.compare_ground(f.name, g.name))
            }
            (View::Var, _) | (View::Atomic(_), View::Compound(_)) => Ordering::Less,
            _ => Ordering::Greater,
        })
    }

    /// Shows `visit` each occurrence of a variable, from left to right, while it returns true.
    /// Says whether it saw them all.
    pub fn all_vars(
        &mut self,
        term: Cell,
        mut visit: impl FnMut(Cell) -> bool,
    ) -> Result<bool, Exhausted> {
        let mut pending: SmallVec<[Cell; 16]> = smallvec![term];
        while let Some(cell) = pending.pop() {
            if cell.is(Tag::Struct) {
                let arity = self.cells[cell.address()].as_functor().arity as usize;
                self.spend(arity)?;
                self.has_room(pending.len())?;
                pending.extend((0..arity).rev().map(|position| self.arg(cell, position)));
            } else if cell.is(Tag::Ref) && !visit(cell) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Shows `visit` each item of a dereferenced list, and returns what ends it.
    #[inline]
    pub fn walk_list(
        &mut self,
        mut list: Cell,
        mut visit: impl FnMut(Cell),
    ) -> Result<Cell, Exhausted> {
        // A list with more cells on the heap than the heap has is cyclic.
        let mut cells_left = self.cells.len();
        while self.functor(list) == Some(Functor { name: atom::CONS, arity: 2 }) {
            self.spend(1)?;
            cells_left = cells_left.checked_sub(list.is(Tag::Struct).into()).ok_or(Exhausted)?;
            visit(self.arg(list, 0));
            list = self.arg(list, 1);
        }
        Ok(list)
    }
}
