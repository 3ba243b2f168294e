//! Built-ins that take terms apart and put them together.

use inducta_base::Exhausted;
use rustc_hash::FxHashMap;

use super::{Arguments, Outcome};
use crate::machine::{State, Stop};
use crate::memory::{Cell, Heap, Saved, Tag, View};
use crate::{Functor, Value, atom};

const NIL: Cell = Cell::ground(atom::NIL);

impl Heap<'_> {
    /// The items of what must be a proper list.
    pub(super) fn items(&mut self, list: Cell) -> Result<Vec<Cell>, Stop> {
        let mut items = Vec::new();
        match self.walk_list(list, |item| items.push(item))? {
            NIL => Ok(items),
            end => Err(self.type_error("list", if end.is(Tag::Ref) { end } else { list })),
        }
    }

    /// What must be an integer of 64 bits.
    pub(super) fn integer(&mut self, cell: Cell) -> Result<i64, Stop> {
        match self.view(cell) {
            View::Atomic(Value::Int(int)) => Ok(int),
            _ => Err(self.type_error("integer", cell)),
        }
    }

    pub(super) fn unify_list(&mut self, cell: Cell, items: &[Cell]) -> Outcome {
        let list = self.new_list(items)?;
        Ok(self.unify(cell, list)?)
    }

    /// `name` with `args`. With none, any constant will do as the name.
    fn assemble(&mut self, name: Cell, args: &[Cell]) -> Result<Cell, Stop> {
        self.spend(args.len())?;
        match self.view(name) {
            View::Atomic(_) if args.is_empty() => Ok(name),
            View::Atomic(Value::Atom(_)) => Ok(self.new_compound(name.as_ground(), args)),
            View::Atomic(_) => Err(self.type_error("callable", name)),
            _ => Err(self.type_error("atomic", name)),
        }
    }

    /// The name and the arity of a term that is bound.
    fn name_and_arity(&self, term: Cell) -> (Cell, usize) {
        let parts = |functor: Functor| (Cell::ground(functor.name), functor.arity as usize);
        self.functor(term).map_or((term, 0), parts)
    }
}

pub(super) fn is_list(state: &mut State<'_>, &[list, ..]: &Arguments) -> Outcome {
    Ok(state.heap.walk_list(list, |_| {})? == NIL)
}

/// `'$skip_list'(List, Length, End)`.
pub(super) fn skip_list(state: &mut State<'_>, &[list, length, end, _]: &Arguments) -> Outcome {
    let (heap, mut count) = (&mut state.heap, 0);
    let rest = heap.walk_list(list, |_| count += 1)?;
    Ok(heap.unify(length, Cell::small(count))? && heap.unify(end, rest)?)
}

pub(super) fn memberchk(state: &mut State<'_>, &[wanted, list, ..]: &Arguments) -> Outcome {
    let (heap, mut rest) = (&mut state.heap, list);
    while heap.functor(rest) == Some(Functor::new(atom::CONS, 2)) {
        heap.spend(1)?;
        if heap.can_unify(wanted, heap.arg(rest, 0))? {
            return Ok(heap.unify(wanted, heap.arg(rest, 0))?);
        }
        rest = heap.arg(rest, 1);
    }
    if !rest.is(Tag::Ref) {
        return if rest == NIL { Ok(false) } else { Err(heap.type_error("list", rest)) };
    }
    let tail = heap.new_var();
    let extended = heap.new_compound(atom::CONS, &[wanted, tail]);
    Ok(heap.unify(rest, extended)?)
}

pub(super) fn functor(state: &mut State<'_>, &[term, name, arity, _]: &Arguments) -> Outcome {
    let heap = &mut state.heap;
    if !term.is(Tag::Ref) {
        let (own, count) = heap.name_and_arity(term);
        return Ok(heap.unify(name, own)? && heap.unify(arity, Cell::small(count as i64))?);
    }
    let Ok(count) = usize::try_from(heap.integer(arity)?) else {
        return Err(heap.type_error("not_less_than_zero", arity));
    };
    heap.has_room(count.checked_mul(8).ok_or(Exhausted)?)?;
    let args: Vec<Cell> = (0..count).map(|_| heap.new_var()).collect();
    let built = heap.assemble(name, &args)?;
    Ok(heap.unify(term, built)?)
}

/// `arg/3` with its position given.
pub(super) fn arg(state: &mut State<'_>, &[position, term, arg, _]: &Arguments) -> Outcome {
    let heap = &mut state.heap;
    let View::Compound(functor) = heap.view(term) else {
        return Err(heap.type_error("compound", term));
    };
    let position = heap.integer(position)?;
    let exists = (1..=functor.arity.into()).contains(&position);
    Ok(exists && heap.unify(arg, heap.arg(term, position as usize - 1))?)
}

pub(super) fn univ(state: &mut State<'_>, &[term, list, ..]: &Arguments) -> Outcome {
    let heap = &mut state.heap;
    if !term.is(Tag::Ref) {
        let (name, arity) = heap.name_and_arity(term);
        heap.spend(arity)?;
        let args = (0..arity).map(|position| heap.arg(term, position));
        let parts: Vec<Cell> = std::iter::once(name).chain(args).collect();
        return heap.unify_list(list, &parts);
    }
    let built = match heap.items(list)?.split_first() {
        Some((&name, args)) => heap.assemble(name, args)?,
        None => return Err(heap.error("domain_error", Some("non_empty_list"), Some(list))),
    };
    Ok(heap.unify(term, built)?)
}

pub(super) fn copy_term(state: &mut State<'_>, &[term, copy, ..]: &Arguments) -> Outcome {
    let (heap, mut saved) = (&mut state.heap, Saved::new());
    heap.save(term, &mut saved)?;
    let list = heap.restore(&saved)?;
    Ok(heap.unify(copy, heap.arg(list, 0))?)
}

/// The variables of a term whose number of occurrences `keeps` accepts, from left to right.
pub(super) fn variables(
    state: &mut State<'_>,
    &[term, list, ..]: &Arguments,
    keeps: fn(usize) -> bool,
) -> Outcome {
    let (mut vars, mut counts) = (Vec::new(), FxHashMap::<Cell, usize>::default());
    state.heap.all_vars(term, |var| {
        let count = counts.entry(var).or_default();
        vars.extend((*count == 0).then_some(var));
        *count += 1;
        true
    })?;
    vars.retain(|var| keeps(counts[var]));
    state.heap.unify_list(list, &vars)
}
