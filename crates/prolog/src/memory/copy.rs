//! Copies of terms that survive backtracking: the answers of `findall/3`, and thrown terms.
//!
//! The copy is its own work queue (Cheney's algorithm), so copying needs no stack.

use inducta_base::Exhausted;

use super::{Cell, Heap, Tag};
use crate::{Functor, atom};

/// A list kept off the heap. Its addresses count from its own first cell, which is the list.
pub(crate) struct Saved {
    cells: Vec<Cell>,
    /// Where the `[]` that ends it is.
    end: usize,
}

impl Saved {
    pub fn new() -> Self {
        Self { cells: vec![Cell::ground(atom::NIL)], end: 0 }
    }

    pub fn size(&self) -> usize {
        self.cells.len()
    }
}

impl Heap<'_> {
    /// Appends a copy of `term`, with new variables, to `saved`.
    pub fn save(&mut self, term: Cell, saved: &mut Saved) -> Result<(), Exhausted> {
        let Saved { cells: copy, end } = saved;
        let start = copy.len();
        copy[*end] = Cell::pointer(Tag::Struct, start);
        copy.extend([Cell::header(Functor::new(atom::CONS, 2)), term, Cell::ground(atom::NIL)]);
        *end = start + 2;
        self.copied_vars.clear();
        let mut next = start;
        while let Some(&cell) = copy.get(next) {
            let cell = self.deref(cell);
            copy[next] = cell;
            if cell.is(Tag::Ref) {
                let first = *self.copied_vars.entry(cell.address()).or_insert(next);
                copy[next] = Cell::pointer(Tag::Ref, first);
            } else if cell.is_pointer() {
                let arity = self.cells[cell.address()].as_functor().arity as usize;
                self.spend(arity)?;
                self.has_room(copy.len() + arity)?;
                copy[next] = Cell::pointer(cell.tag(), copy.len());
                copy.extend_from_slice(&self.cells[cell.address()..][..=arity]);
            }
            next += 1;
        }
        Ok(())
    }

    /// Puts a saved list back on the heap.
    pub fn restore(&mut self, saved: &Saved) -> Result<Cell, Exhausted> {
        self.has_room(saved.size())?;
        let start = self.cells.len();
        self.cells.extend(saved.cells.iter().map(|cell| cell.relocated(|address| address + start)));
        Ok(self.cells[start])
    }
}
