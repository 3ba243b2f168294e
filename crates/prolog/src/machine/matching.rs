//! The operands of instructions: reading them, building terms from them and matching against them.

use inducta_base::Exhausted;

use super::State;
use crate::Value;
use crate::code::{Operand, Slot};
use crate::memory::{Cell, Tag};

impl State<'_> {
    #[inline(always)]
    pub(super) fn get(&self, slot: Slot) -> Cell {
        self.slots[self.base + slot as usize]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, slot: Slot, value: Cell) {
        self.slots[self.base + slot as usize] = value;
    }

    /// The value of an operand. A fresh variable gets the next cell of the heap.
    #[inline(always)]
    pub(super) fn load(&mut self, operand: Operand) -> Cell {
        if let Operand::Slot(slot) = operand {
            return self.get(slot);
        }
        match operand {
            Operand::Slot(slot) => self.get(slot),
            Operand::Fresh(slot) => {
                let var = self.heap.new_var();
                self.set(slot, var);
                var
            }
            Operand::Ground(id) => Cell::ground(id),
            Operand::Int(int) => Cell::small(int.into()),
        }
    }

    #[inline(always)]
    pub(super) fn build(&mut self, header: Cell, args: &[Operand]) -> Cell {
        let compound = Cell::pointer(Tag::Struct, self.heap.cells.len());
        self.heap.cells.push(header);
        for &arg in args {
            let value = self.load(arg);
            // A fresh variable's own cell is the argument.
            if !matches!(arg, Operand::Fresh(_)) {
                self.heap.cells.push(value);
            }
        }
        compound
    }

    #[inline(always)]
    pub(super) fn match_operand(
        &mut self,
        operand: Operand,
        value: Cell,
    ) -> Result<bool, Exhausted> {
        if let Operand::Fresh(slot) = operand {
            self.set(slot, value);
            return Ok(true);
        }
        let own = self.load(operand);
        self.heap.unify(own, value)
    }

    /// Takes apart the term in `slot`, or builds it if the slot is unbound.
    #[inline(always)]
    pub(super) fn match_compound(
        &mut self,
        slot: Slot,
        header: Cell,
        args: &[Operand],
    ) -> Result<bool, Exhausted> {
        let term = self.heap.deref(self.get(slot));
        if term.is(Tag::Struct) {
            if self.heap.cells[term.address()] != header {
                return Ok(false);
            }
            for (address, &arg) in (term.address() + 1..).zip(args) {
                if !self.match_operand(arg, self.heap.cells[address])? {
                    return Ok(false);
                }
            }
        } else if term.is(Tag::Ref) {
            let compound = self.build(header, args);
            self.heap.bind(term, compound);
        } else {
            let terms = self.heap.terms;
            let value = term.is(Tag::Ground).then(|| terms.value(term.as_ground()));
            let Some(Value::Compound(name, ids)) = value else { return Ok(false) };
            if name != header.as_functor().name || ids.len() != args.len() {
                return Ok(false);
            }
            for (&id, &arg) in ids.iter().zip(args) {
                if !self.match_operand(arg, Cell::ground(id))? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
