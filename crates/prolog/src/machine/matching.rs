//! The operands of instructions: reading them, building terms from them and matching against them.

use inducta_base::Exhausted;

use super::State;
use crate::Value;
use crate::code::{Operand, Slot};
use crate::library::MAX_ARITY;
use crate::memory::{Cell, Heap, Tag};

/// The value of an operand in the frame `slots`. A fresh variable gets the heap's next cell.
#[inline(always)]
pub(super) fn load(operand: Operand, slots: &mut [Cell], heap: &mut Heap<'_>) -> Cell {
    match operand {
        Operand::Slot(slot) => slots[slot as usize],
        Operand::Constant(cell) => cell,
        Operand::Fresh(slot) => {
            let var = heap.new_var();
            slots[slot as usize] = var;
            var
        }
    }
}

/// The same for an argument that will be stored at `address`, where a fresh variable then lives.
#[inline(always)]
fn argument(operand: Operand, slots: &mut [Cell], address: usize) -> Cell {
    match operand {
        Operand::Slot(slot) => slots[slot as usize],
        Operand::Constant(cell) => cell,
        Operand::Fresh(slot) => {
            let var = Cell::pointer(Tag::Ref, address);
            slots[slot as usize] = var;
            var
        }
    }
}

#[inline(always)]
fn unify(
    operand: Operand,
    value: Cell,
    slots: &mut [Cell],
    heap: &mut Heap<'_>,
) -> Result<bool, Exhausted> {
    let own = match operand {
        Operand::Fresh(slot) => {
            slots[slot as usize] = value;
            return Ok(true);
        }
        Operand::Slot(slot) => slots[slot as usize],
        Operand::Constant(cell) => cell,
    };
    heap.unify(own, value)
}

impl State<'_> {
    #[inline(always)]
    pub(super) fn get(&self, slot: Slot) -> Cell {
        self.slots[self.base + slot as usize]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, slot: Slot, value: Cell) {
        self.slots[self.base + slot as usize] = value;
    }

    #[inline(always)]
    pub(super) fn load(&mut self, operand: Operand) -> Cell {
        load(operand, &mut self.slots[self.base..], &mut self.heap)
    }

    #[inline(always)]
    pub(super) fn builtin_args(&mut self, args: &[Operand]) -> [Cell; MAX_ARITY] {
        let (slots, mut cells) = (&mut self.slots[self.base..], [Cell::small(0); MAX_ARITY]);
        for (cell, &arg) in cells.iter_mut().zip(args) {
            let value = load(arg, slots, &mut self.heap);
            *cell = self.heap.deref(value);
        }
        cells
    }

    #[inline(always)]
    pub(super) fn build(&mut self, header: Cell, args: &[Operand]) -> Cell {
        let (slots, cells) = (&mut self.slots[self.base..], &mut self.heap.cells);
        let start = cells.len();
        if let [first, second] = *args {
            let first = argument(first, slots, start + 1);
            cells.extend_from_slice(&[header, first, argument(second, slots, start + 2)]);
        } else {
            cells.push(header);
            args.iter().for_each(|&arg| cells.push(argument(arg, slots, cells.len())));
        }
        Cell::pointer(Tag::Struct, start)
    }

    #[inline(always)]
    pub(super) fn match_operand(
        &mut self,
        operand: Operand,
        value: Cell,
    ) -> Result<bool, Exhausted> {
        unify(operand, value, &mut self.slots[self.base..], &mut self.heap)
    }

    /// Takes apart the term in `slot`, or builds it if the slot is unbound.
    #[inline(always)]
    pub(super) fn match_pair(
        &mut self,
        slot: Slot,
        header: Cell,
        args: &[Operand; 2],
    ) -> Result<bool, Exhausted> {
        let (slots, heap) = (&mut self.slots[self.base..], &mut self.heap);
        let term = heap.deref(slots[slot as usize]);
        let (first, second) = if term.is(Tag::Struct) {
            match heap.cells[term.address()..] {
                [own, first, second, ..] if own == header => (first, second),
                _ => return Ok(false),
            }
        } else if term.is(Tag::Ref) {
            let compound = self.build(header, args);
            self.heap.bind(term, compound);
            return Ok(true);
        } else {
            match term.is(Tag::Ground).then(|| heap.terms.value(term.as_ground())) {
                Some(Value::Compound(name, &[first, second]))
                    if name == header.as_functor().name =>
                {
                    (Cell::ground(first), Cell::ground(second))
                }
                _ => return Ok(false),
            }
        };
        Ok(unify(args[0], first, slots, heap)? && unify(args[1], second, slots, heap)?)
    }

    /// The same, for any number of arguments.
    #[inline(never)]
    pub(super) fn match_compound(
        &mut self,
        slot: Slot,
        header: Cell,
        args: &[Operand],
    ) -> Result<bool, Exhausted> {
        let term = self.heap.deref(self.get(slot));
        if term.is(Tag::Ref) {
            let compound = self.build(header, args);
            self.heap.bind(term, compound);
            return Ok(true);
        }
        if self.heap.functor(term) != Some(header.as_functor()) {
            return Ok(false);
        }
        for (position, &arg) in args.iter().enumerate() {
            if !self.match_operand(arg, self.heap.arg(term, position))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
