//! Between the heap and the terms that callers see.

use inducta_base::Exhausted;
use smallvec::{SmallVec, smallvec};

use super::{Cell, Heap, Tag, View};
use crate::{Functor, Ground, Term, Value};

/// What one node of a [`Term`] may cost, in cells.
const TERM_CELLS: usize = 8;

/// How deep [`Heap::stored_id`] looks.
const MAX_KEY_DEPTH: usize = 3;

/// Whether a cell is a term that a stored fact could hold.
pub(crate) enum Stored {
    As(Ground),
    Never,
    /// It has variables, or is too deep to be worth looking up.
    Unknown,
}

impl Heap<'_> {
    /// `term` on the heap, with `var` giving each of its variables.
    pub fn import(&mut self, term: &Term, var: impl Fn(u32) -> Cell) -> Cell {
        let root = self.new_var().address();
        let mut holes: SmallVec<[usize; 16]> = smallvec![root];
        for part in term.subterms() {
            let hole = holes.pop().expect("each part has a place");
            let start = self.cells.len();
            self.cells[hole] = match part {
                Term::Var(number) => var(*number),
                Term::Ground(id) => Cell::ground(*id),
                Term::Compound(name, args) => {
                    let header = Cell::header(Functor::new(*name, args.len()));
                    self.cells.resize(start + 1 + args.len(), header);
                    holes.extend((start + 1..self.cells.len()).rev());
                    Cell::pointer(Tag::Struct, start)
                }
            };
        }
        self.cells[root]
    }

    /// A dereferenced cell as a term, with `number` naming each variable by its address.
    pub fn export(
        &mut self,
        mut cell: Cell,
        mut number: impl FnMut(usize) -> u32,
    ) -> Result<Term, Exhausted> {
        let mut done: SmallVec<[Term; 8]> = SmallVec::new();
        let mut open: SmallVec<[(Cell, Functor, usize); 8]> = SmallVec::new();
        let mut size = 0;
        loop {
            self.may_store()?;
            match self.view(cell) {
                _ if cell.is(Tag::Ground) => done.push(cell.as_ground().into()),
                View::Var => done.push(Term::Var(number(cell.address()))),
                View::Atomic(value) => done.push(self.terms.intern(value).into()),
                // A path with more cells than the heap has goes round a cycle.
                View::Compound(_) if open.len() > self.cells.len() => return Err(Exhausted),
                View::Compound(functor) => {
                    size += functor.arity as usize * TERM_CELLS;
                    self.spend(1)?;
                    self.has_room(size)?;
                    open.push((cell, functor, done.len()));
                }
            }
            cell = loop {
                let Some(&(parent, functor, start)) = open.last() else {
                    return Ok(done.swap_remove(0));
                };
                if done.len() - start < functor.arity as usize {
                    break self.arg(parent, done.len() - start);
                }
                let built = Term::compound(self.terms, functor.name, done.drain(start..));
                done.push(built);
                open.pop();
            };
        }
    }

    /// The id that a dereferenced cell has in the program's facts.
    #[inline(always)]
    pub fn stored_id(&self, cell: Cell) -> Stored {
        match cell.tag() {
            Tag::Ground => Stored::As(cell.as_ground()),
            Tag::Ref => Stored::Unknown,
            _ => self.look_up(cell, MAX_KEY_DEPTH),
        }
    }

    fn look_up(&self, cell: Cell, depth: usize) -> Stored {
        let mut ids: SmallVec<[Ground; 8]> = SmallVec::new();
        let value = match self.view(cell) {
            _ if cell.is(Tag::Ground) => return Stored::As(cell.as_ground()),
            View::Atomic(value) => value,
            View::Compound(functor) if depth > 0 && functor.arity as usize <= ids.capacity() => {
                for position in 0..functor.arity as usize {
                    match self.look_up(self.arg(cell, position), depth - 1) {
                        Stored::As(id) => ids.push(id),
                        other => return other,
                    }
                }
                Value::Compound(functor.name, &ids)
            }
            _ => return Stored::Unknown,
        };
        self.terms.find_settled(value).map_or(Stored::Never, Stored::As)
    }
}
