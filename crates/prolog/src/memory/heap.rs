//! The heap, the trail that undoes its bindings, and unification.

use inducta_base::Exhausted;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cell, Key, Tag};
use crate::{Functor, Ground, Terms, Value, atom};

/// What a term costs in the store, besides its text, in cells.
const INTERNED_CELLS: usize = 16;

/// The top of a term, whichever way it is spelled.
#[derive(Clone, Copy)]
pub(crate) enum View<'p> {
    Var,
    /// Never a [`Value::Compound`].
    Atomic(Value<'p>),
    Compound(Functor),
}

pub(crate) struct Heap<'p> {
    pub terms: &'p Terms,
    pub cells: Vec<Cell>,
    /// The addresses to unbind on backtracking.
    pub trail: Vec<u32>,
    /// Cells from here up are newer than every choice, so binding them needs no trail.
    pub boundary: usize,
    /// What is left of the budget.
    pub steps: u64,
    /// The memory bound, in cells.
    pub limit: usize,
    /// The texts that this call has put in the store, and their size, which counts as its memory.
    interned: FxHashSet<Ground>,
    pub interned_cells: usize,
    /// The store's mark when the search began.
    pub mark: usize,
    pub(super) pairs: Vec<(Cell, Cell)>,
    pub(super) copied_vars: FxHashMap<usize, usize>,
}

impl<'p> Heap<'p> {
    pub fn new(terms: &'p Terms, limit: usize) -> Self {
        Self {
            terms,
            cells: Vec::new(),
            trail: Vec::new(),
            boundary: 0,
            steps: 0,
            limit,
            interned: FxHashSet::default(),
            interned_cells: 0,
            mark: 0,
            pairs: Vec::new(),
            copied_vars: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn reset(&mut self, steps: u64) {
        self.cells.clear();
        self.trail.clear();
        if self.interned_cells > 0 {
            self.interned.clear();
        }
        (self.boundary, self.steps, self.interned_cells) = (0, steps, 0);
        self.mark = self.terms.mark();
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        let left = self.steps.checked_sub(steps as u64);
        self.steps = left.unwrap_or(0);
        left.map(|_| ()).ok_or(Exhausted)
    }

    /// Checks that `cells` more, here or in a working buffer, are within the memory bound.
    #[inline]
    pub fn has_room(&self, cells: usize) -> Result<(), Exhausted> {
        let room = self.limit.saturating_sub(self.cells.len() + self.interned_cells);
        if cells <= room { Ok(()) } else { Err(Exhausted) }
    }

    /// Checks that the search may go on adding to the store.
    #[inline]
    pub fn may_store(&self) -> Result<(), Exhausted> {
        if self.terms.has_room_since(self.mark) { Ok(()) } else { Err(Exhausted) }
    }

    #[inline(always)]
    pub fn deref(&self, mut cell: Cell) -> Cell {
        while cell.is(Tag::Ref) {
            let next = self.cells[cell.address()];
            if next == cell {
                break;
            }
            cell = next;
        }
        cell
    }

    /// The top of a dereferenced cell.
    #[inline(always)]
    pub fn view(&self, cell: Cell) -> View<'p> {
        match cell.tag() {
            Tag::Ref | Tag::Header => View::Var,
            Tag::Struct => View::Compound(self.cells[cell.address()].as_functor()),
            Tag::Float => View::Atomic(Value::Float(self.float_at(cell))),
            Tag::Int => View::Atomic(Value::Int(cell.as_int())),
            Tag::Ground => match self.terms.value(cell.as_ground()) {
                Value::Compound(name, args) => View::Compound(Functor::new(name, args.len())),
                value => View::Atomic(value),
            },
        }
    }

    /// The name and arity of a dereferenced atom or compound.
    #[inline(always)]
    pub fn functor(&self, cell: Cell) -> Option<Functor> {
        match cell.tag() {
            Tag::Struct => Some(self.cells[cell.address()].as_functor()),
            Tag::Ground => self.terms.functor(cell.as_ground()),
            _ => None,
        }
    }

    /// An argument, counted from 0, of a dereferenced compound; itself dereferenced.
    #[inline(always)]
    pub fn arg(&self, compound: Cell, position: usize) -> Cell {
        if compound.is(Tag::Struct) {
            self.deref(self.cells[compound.address() + 1 + position])
        } else {
            Cell::ground(self.terms.args(compound.as_ground())[position])
        }
    }

    /// The key of a dereferenced cell.
    #[inline(always)]
    pub fn key(&self, cell: Cell) -> Key {
        if cell.is(Tag::Struct) {
            Key(self.cells[cell.address()])
        } else if cell.is(Tag::Int) {
            Key(cell)
        } else if cell.is(Tag::Ref) {
            Key::ANY
        } else {
            self.stored_key(cell)
        }
    }

    #[inline(never)]
    fn stored_key(&self, cell: Cell) -> Key {
        if cell.is(Tag::Ground) {
            Key::of_ground(self.terms, cell.as_ground())
        } else {
            Key::of_float(self.float_at(cell))
        }
    }

    #[inline(always)]
    pub fn new_var(&mut self) -> Cell {
        let var = Cell::pointer(Tag::Ref, self.cells.len());
        self.cells.push(var);
        var
    }

    /// `name(args)`.
    pub fn new_compound(&mut self, name: Ground, args: &[Cell]) -> Cell {
        let compound = Cell::pointer(Tag::Struct, self.cells.len());
        self.cells.push(Cell::header(Functor::new(name, args.len())));
        self.cells.extend_from_slice(args);
        compound
    }

    pub fn new_list(&mut self, items: &[Cell]) -> Result<Cell, Exhausted> {
        self.has_room(3 * items.len())?;
        let cons = |tail, &item| self.new_compound(atom::CONS, &[item, tail]);
        Ok(items.iter().rfold(Cell::ground(atom::NIL), cons))
    }

    /// A float is split so that every cell has a tag, which the collector relies on.
    #[inline]
    pub fn new_float(&mut self, float: f64) -> Cell {
        let bits = float.to_bits();
        let halves = [bits >> 32, bits & 0xffff_ffff].map(|half| Cell::small(half as i64));
        Cell::pointer(Tag::Float, self.new_compound(atom::NIL, &halves).address())
    }

    #[inline]
    fn float_at(&self, cell: Cell) -> f64 {
        let half = |offset: usize| self.cells[cell.address() + offset].as_int() as u64;
        f64::from_bits(half(1) << 32 | half(2))
    }

    /// The cell for a value that is not compound.
    #[inline]
    pub fn new_atomic(&mut self, value: Value<'_>) -> Result<Cell, Exhausted> {
        match value {
            Value::Int(int) => Cell::int(int).map_or_else(|| self.intern(value, 0), Ok),
            Value::Float(float) => Ok(self.new_float(float)),
            Value::Atom(text) | Value::Str(text) | Value::BigInt(text) => {
                self.intern(value, text.len() / size_of::<Cell>())
            }
            Value::Compound(_, args) => self.intern(value, args.len()),
        }
    }

    fn intern(&mut self, value: Value<'_>, cells: usize) -> Result<Cell, Exhausted> {
        self.spend(cells)?;
        self.has_room(cells + INTERNED_CELLS)?;
        self.may_store()?;
        let id = self.terms.intern(value);
        if self.interned.insert(id) {
            self.interned_cells += cells + INTERNED_CELLS;
        }
        Ok(Cell::ground(id))
    }

    #[inline(always)]
    pub fn bind(&mut self, var: Cell, value: Cell) {
        self.cells[var.address()] = value;
        if var.address() < self.boundary {
            self.trail.push(var.address() as u32);
        }
    }

    /// Goes back to when the heap and the trail had these lengths.
    #[inline(always)]
    pub fn undo(&mut self, cells: usize, trail: usize) {
        for &address in &self.trail[trail..] {
            self.cells[address as usize] = Cell::pointer(Tag::Ref, address as usize);
        }
        self.trail.truncate(trail);
        self.cells.truncate(cells);
    }

    #[inline(always)]
    pub fn unify(&mut self, a: Cell, b: Cell) -> Result<bool, Exhausted> {
        let (a, b) = (self.deref(a), self.deref(b));
        self.unify_at_a_glance(a, b).map_or_else(|| self.unify_deeply(a, b), Ok)
    }

    /// Whether two terms unify. It leaves them as they were.
    #[inline]
    pub fn can_unify(&mut self, a: Cell, b: Cell) -> Result<bool, Exhausted> {
        let (boundary, trail) = (self.boundary, self.trail.len());
        self.boundary = self.cells.len();
        let unifies = self.unify(a, b);
        self.undo(self.cells.len(), trail);
        self.boundary = boundary;
        unifies
    }

    /// Unifies two dereferenced cells, unless that needs a look inside them.
    #[inline(always)]
    fn unify_at_a_glance(&mut self, a: Cell, b: Cell) -> Option<bool> {
        // The newer variable points to the older, which outlives it.
        if a.is(Tag::Ref) && !(b.is(Tag::Ref) && b.address() > a.address()) {
            self.bind(a, b);
        } else if b.is(Tag::Ref) {
            self.bind(b, a);
        } else if a != b {
            let same_spelling =
                a.is(Tag::Ground) && b.is(Tag::Ground) || a.is(Tag::Int) && b.is(Tag::Int);
            return same_spelling.then_some(false);
        }
        Some(true)
    }

    #[inline(never)]
    fn unify_deeply(&mut self, a: Cell, b: Cell) -> Result<bool, Exhausted> {
        self.pairs.clear();
        let mut next = Some((a, b));
        while let Some((a, b)) = next {
            match (self.view(a), self.view(b)) {
                (View::Atomic(x), View::Atomic(y)) if x.identical(y) => {}
                (View::Compound(f), View::Compound(g)) if f == g => {
                    self.spend(1)?;
                    self.has_room(2 * self.pairs.len())?;
                    for position in (0..f.arity as usize).rev() {
                        let (x, y) = (self.arg(a, position), self.arg(b, position));
                        match self.unify_at_a_glance(x, y) {
                            Some(true) => {}
                            Some(false) => return Ok(false),
                            None => self.pairs.push((x, y)),
                        }
                    }
                }
                _ => return Ok(false),
            }
            next = self.pairs.pop();
        }
        Ok(true)
    }
}
