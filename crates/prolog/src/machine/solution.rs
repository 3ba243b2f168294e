//! The caller's variables: how they get onto the heap, and how their values are read back.

use rustc_hash::FxHashMap;

use super::State;
use crate::memory::{Cell, Heap, Tag};
use crate::{Ground, Term};

/// The goal's variables, which are the first cells of the heap. This is a sparse set, so a call
/// costs nothing for the variables of a long clause that are not in its goal.
#[derive(Default)]
pub(super) struct GoalVars {
    /// The variable at each address.
    numbers: Vec<u32>,
    /// The address of each variable, if `numbers` agrees.
    addresses: Vec<u32>,
}

impl GoalVars {
    #[inline]
    pub fn clear(&mut self) {
        self.numbers.clear();
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    #[inline]
    fn cell(&self, var: u32) -> Option<Cell> {
        let address = *self.addresses.get(var as usize)? as usize;
        (self.numbers.get(address) == Some(&var)).then(|| Cell::pointer(Tag::Ref, address))
    }

    /// The value of a variable, which gets a cell if it is unbound and new.
    #[inline]
    fn place(&mut self, heap: &mut Heap<'_>, var: u32, bound: &[Option<Ground>]) -> Cell {
        given(bound, var).map(Cell::ground).or_else(|| self.cell(var)).unwrap_or_else(|| {
            if self.addresses.len() <= var as usize {
                self.addresses.resize(var as usize + 1, 0);
            }
            self.addresses[var as usize] = self.numbers.len() as u32;
            self.numbers.push(var);
            heap.new_var()
        })
    }

    /// Fills the first frame with `args`.
    #[inline]
    pub fn place_args(&mut self, state: &mut State<'_>, args: &[Term], bound: &[Option<Ground>]) {
        let State { heap, slots, .. } = state;
        let mut has_compounds = false;
        for (slot, arg) in slots.iter_mut().zip(args) {
            match *arg {
                Term::Var(var) => *slot = self.place(heap, var, bound),
                Term::Ground(id) => *slot = Cell::ground(id),
                Term::Compound(..) => {
                    has_compounds = true;
                    arg.vars().for_each(|var| _ = self.place(heap, var, bound));
                }
            }
        }
        if has_compounds {
            let value = |var| given(bound, var).map(Cell::ground).or_else(|| self.cell(var));
            for (slot, arg) in slots.iter_mut().zip(args) {
                *slot = heap.import(arg, |var| value(var).expect("every variable is placed"));
            }
        }
    }
}

#[inline]
fn given(bound: &[Option<Ground>], var: u32) -> Option<Ground> {
    bound.get(var as usize).copied().flatten()
}

/// The values of the goal's variables in one solution.
///
/// A value may be cyclic, or too large for the budget. Its variable is then left as it is,
/// [`Solution::is_whole`] turns false, and the search ends as exhausted.
pub struct Solution<'m, 'p> {
    heap: &'m mut Heap<'p>,
    vars: &'m GoalVars,
    bound: &'m [Option<Ground>],
    /// The numbers given to variables that are not the goal's, by address.
    new_vars: FxHashMap<usize, u32>,
    is_whole: bool,
}

impl<'m, 'p> Solution<'m, 'p> {
    #[inline]
    pub(super) fn new(
        heap: &'m mut Heap<'p>,
        vars: &'m GoalVars,
        bound: &'m [Option<Ground>],
    ) -> Self {
        Self { heap, vars, bound, new_vars: FxHashMap::default(), is_whole: true }
    }

    /// The value of a variable, if it is ground.
    #[inline]
    pub fn ground(&mut self, var: u32) -> Option<Ground> {
        let Some(cell) = self.vars.cell(var) else { return given(self.bound, var) };
        let cell = self.heap.deref(cell);
        if cell.is(Tag::Ground) { Some(cell.as_ground()) } else { self.term(var).ground() }
    }

    /// The value of a variable. In it, the goal's unbound variables keep their numbers, and others
    /// are numbered after those and after `bound`.
    pub fn term(&mut self, var: u32) -> Term {
        let Some(cell) = self.vars.cell(var) else {
            return given(self.bound, var).map_or(Term::Var(var), Term::Ground);
        };
        let (numbers, new_vars) = (&self.vars.numbers, &mut self.new_vars);
        let mut first_new = None;
        let after_goal = || numbers.iter().fold(self.bound.len() as u32, |n, var| n.max(var + 1));
        let exported = self.heap.export(self.heap.deref(cell), |address| {
            numbers.get(address).copied().unwrap_or_else(|| {
                let next = *first_new.get_or_insert_with(after_goal) + new_vars.len() as u32;
                *new_vars.entry(address).or_insert(next)
            })
        });
        self.is_whole &= exported.is_ok();
        exported.unwrap_or(Term::Var(var))
    }

    /// `term` with each variable replaced by its value.
    pub fn instance(&mut self, term: &Term) -> Term {
        term.substitute(self.heap.terms, |var| self.term(var))
    }

    /// Whether every value asked for so far could be given.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }
}
