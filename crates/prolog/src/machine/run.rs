//! The loop that carries out instructions.

use inducta_base::Exhausted;

use super::extra::Layers;
use super::state::Alternative;
use super::{State, Stop};
use crate::Value;
use crate::code::{Address, Expression, Instruction, Operand};
use crate::library::{MAX_ARITY, Number, outcome_of};
use crate::memory::{Cell, Tag};

impl<'p> State<'p> {
    /// Goes on from `next` until there is a solution (true) or there are no more (false).
    #[inline]
    pub(super) fn run(
        &mut self,
        layers: &Layers<'p, '_>,
        mut next: Result<Address, Stop>,
    ) -> Result<bool, Exhausted> {
        loop {
            let mut at = Address::FAIL;
            let stop = match next {
                Ok(Address::YIELD) => return Ok(true),
                Ok(Address::FAIL) if self.choices.is_empty() => return Ok(false),
                Ok(start) => match self.execute(layers, start) {
                    Ok(found) => return Ok(found),
                    Err((stop, place)) => {
                        at = place;
                        stop
                    }
                },
                Err(stop) => stop,
            };
            self.handle(stop, at)?;
            next = Ok(Address::FAIL);
        }
    }

    /// The same, but ending at an exception too, with the instruction that raised it.
    fn execute(
        &mut self,
        layers: &Layers<'p, '_>,
        mut at: Address,
    ) -> Result<bool, (Stop, Address)> {
        loop {
            let in_callee = |stop| (stop, Address::PROCEED);
            let here = |stop| (stop, at);
            let exhausted = |Exhausted| (Stop::Exhausted, at);
            let branch = |holds, otherwise| if holds { at.next() } else { otherwise };
            at = match &layers.segments[at.segment()][at.offset()] {
                Instruction::MatchPair { slot, header, args } => {
                    let matched = self.match_compound(*slot, *header, args);
                    branch(matched.map_err(exhausted)?, Address::FAIL)
                }
                Instruction::Match { slot, header, args } => {
                    let matched = self.match_compound(*slot, *header, args);
                    branch(matched.map_err(exhausted)?, Address::FAIL)
                }
                Instruction::Build { slot, header, args } => {
                    let compound = self.build(*header, args);
                    self.set(*slot, compound);
                    at.next()
                }
                Instruction::Set { slot, value } => {
                    let value = self.load(*value);
                    self.set(*slot, value);
                    at.next()
                }
                Instruction::Unify(a, b) => {
                    let (a, b) = (self.load(*a), self.load(*b));
                    branch(self.heap.unify(a, b).map_err(exhausted)?, Address::FAIL)
                }
                Instruction::Evaluate { result, expression } => {
                    let value = match self.small_value(expression).and_then(Cell::int) {
                        Some(small) => small,
                        None => self.general_cell(expression).map_err(here)?,
                    };
                    branch(self.match_operand(*result, value).map_err(exhausted)?, Address::FAIL)
                }
                Instruction::Compare { accepts, sides, otherwise } => {
                    branch(accepts[self.compare(sides).map_err(here)?], *otherwise)
                }
                Instruction::Builtin { run, args, otherwise } => {
                    let cells = self.builtin_args(args);
                    branch(run(self, &cells).map_err(here)?, *otherwise)
                }
                Instruction::Call { callee, args, position } => {
                    self.push_frame(args, *position, at);
                    self.call(layers, layers.resolve(*callee)).map_err(in_callee)?
                }
                Instruction::Branch(other) => {
                    self.push_choice(Alternative::Branch(*other));
                    at.next()
                }
                Instruction::Jump(target) => *target,
                Instruction::Mark(slot) => {
                    self.set(*slot, Cell::small(self.choices.len() as i64));
                    at.next()
                }
                Instruction::Cut => {
                    self.cut_to(self.barrier());
                    at.next()
                }
                Instruction::CutTo(slot) => {
                    self.cut_to(self.get(*slot).as_int() as usize);
                    at.next()
                }
                Instruction::SoftCut(slot) => {
                    self.soft_cut(self.get(*slot).as_int() as usize);
                    at.next()
                }
                Instruction::Proceed => self.proceed(),
                Instruction::Fail if self.choices.is_empty() => return Ok(false),
                Instruction::Fail => self.backtrack(layers).map_err(exhausted)?,
                Instruction::Yield => return Ok(true),
            };
        }
    }

    fn soft_cut(&mut self, position: usize) {
        if position + 1 == self.choices.len() {
            self.cut_to(position);
        } else if let Some(choice) = self.choices.get_mut(position) {
            choice.alternative = Alternative::Branch(Address::FAIL);
        }
    }

    #[inline(always)]
    fn builtin_args(&mut self, args: &[Operand]) -> [Cell; MAX_ARITY] {
        let mut cells = [Cell::small(0); MAX_ARITY];
        for (cell, &arg) in cells.iter_mut().zip(args) {
            let value = self.load(arg);
            *cell = self.heap.deref(value);
        }
        cells
    }

    /// The position in `accepts` of how two expressions compare.
    #[inline(always)]
    fn compare(&mut self, [left, right]: &[Expression; 2]) -> Result<usize, Stop> {
        if let Some(a) = self.small_value(left)
            && let Some(b) = self.small_value(right)
        {
            return Ok(outcome_of(Some(a.cmp(&b))));
        }
        Ok(outcome_of(self.general_value(left)?.compare(&self.general_value(right)?)))
    }

    /// The value of an expression, if it and all its parts are integers of 64 bits.
    #[inline(always)]
    fn small_value(&self, expression: &Expression) -> Option<i64> {
        match expression {
            Expression::Binary(quick, _, operands) => {
                quick.apply(self.small_operand(&operands[0])?, self.small_operand(&operands[1])?)
            }
            _ => self.small_operand(expression),
        }
    }

    #[inline(always)]
    fn small_operand(&self, expression: &Expression) -> Option<i64> {
        match expression {
            Expression::Slot(slot) => {
                let cell = self.heap.deref(self.get(*slot));
                if cell.is(Tag::Int) {
                    return Some(cell.as_int());
                }
                match cell.is(Tag::Ground).then(|| self.heap.terms.value(cell.as_ground())) {
                    Some(Value::Int(int)) => Some(int),
                    _ => None,
                }
            }
            Expression::Int(int) => Some(*int),
            Expression::Binary(..) => self.small_nested(expression),
            _ => None,
        }
    }

    #[inline(never)]
    fn small_nested(&self, expression: &Expression) -> Option<i64> {
        self.small_value(expression)
    }

    #[inline(never)]
    fn general_cell(&mut self, expression: &Expression) -> Result<Cell, Stop> {
        let value = self.general_value(expression)?;
        Ok(self.heap.new_number(value)?)
    }

    fn general_value(&mut self, expression: &Expression) -> Result<Number, Stop> {
        let result = match expression {
            Expression::Slot(slot) => return self.heap.evaluate(self.heap.deref(self.get(*slot))),
            Expression::Int(int) => return Ok(Number::Int(*int)),
            Expression::Constant(cell) => return self.heap.evaluate(*cell),
            Expression::Unary(function, operand) => function(self.general_value(operand)?),
            Expression::Binary(_, function, operands) => {
                function(self.general_value(&operands[0])?, self.general_value(&operands[1])?)
            }
        };
        self.heap.checked(result)
    }
}
