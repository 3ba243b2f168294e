//! Arithmetic on a term that is built at run time, and so may be of any depth.

use inducta_base::Exhausted;
use smallvec::{SmallVec, smallvec};

use super::number::{Computed, MathError};
use super::{Arguments, Binary, Function, Number, Outcome, Unary};
use crate::machine::{State, Stop};
use crate::memory::{Cell, Heap, View};
use crate::{Functor, Value, atom};

enum Task {
    Evaluate(Cell),
    Unary(Unary),
    Binary(Binary),
}

pub(super) fn is(state: &mut State<'_>, &[result, expression, ..]: &Arguments) -> Outcome {
    let value = state.heap.evaluate(expression)?;
    let value = state.heap.new_number(value)?;
    Ok(state.heap.unify(result, value)?)
}

impl Heap<'_> {
    /// The value of a dereferenced cell.
    #[inline]
    pub fn evaluate(&mut self, cell: Cell) -> Result<Number, Stop> {
        match self.view(cell) {
            View::Atomic(Value::Int(int)) => Ok(Number::Int(int)),
            View::Atomic(Value::Float(float)) => Ok(Number::Float(float)),
            _ => self.evaluate_deeply(cell),
        }
    }

    #[inline(never)]
    fn evaluate_deeply(&mut self, cell: Cell) -> Result<Number, Stop> {
        let mut tasks: SmallVec<[Task; 8]> = smallvec![Task::Evaluate(cell)];
        let mut values: SmallVec<[Number; 4]> = SmallVec::new();
        while let Some(task) = tasks.pop() {
            let mut operand = || values.pop().expect("operands are evaluated first");
            let value = match task {
                Task::Evaluate(cell) => self.expand(cell, &mut tasks)?,
                Task::Unary(function) => Some(self.checked(function(operand()))?),
                Task::Binary(function) => {
                    let right = operand();
                    Some(self.checked(function(operand(), right))?)
                }
            };
            values.extend(value);
        }
        Ok(values.swap_remove(0))
    }

    /// The value of a constant; or nothing, with the tasks that will compute it.
    fn expand(
        &mut self,
        cell: Cell,
        tasks: &mut SmallVec<[Task; 8]>,
    ) -> Result<Option<Number>, Stop> {
        self.spend(1)?;
        self.has_room(4 * tasks.len())?;
        let Some(functor) = self.functor(cell) else { return self.constant(cell).map(Some) };
        let operand = |position| Task::Evaluate(self.arg(cell, position));
        let name = self.terms.text(functor.name).unwrap_or_default();
        match Function::named(name, functor.arity as usize) {
            Some(Function::Constant(value)) => return Ok(Some(value)),
            Some(Function::Unary(function)) => tasks.extend([Task::Unary(function), operand(0)]),
            Some(Function::Binary(function)) => {
                tasks.extend([Task::Binary(function), operand(1), operand(0)]);
            }
            None if functor == Functor::new(atom::CONS, 2)
                && self.arg(cell, 1) == Cell::ground(atom::NIL) =>
            {
                tasks.push(operand(0));
            }
            None => return Err(self.not_evaluable(functor)),
        }
        Ok(None)
    }

    fn constant(&mut self, cell: Cell) -> Result<Number, Stop> {
        let number = match self.view(cell) {
            View::Atomic(Value::Int(int)) => Some(Number::Int(int)),
            View::Atomic(Value::Float(float)) => Some(Number::Float(float)),
            View::Atomic(Value::BigInt(digits)) => {
                self.spend(digits.len())?;
                digits.parse().ok().map(|big| Number::Big(Box::new(big)))
            }
            View::Atomic(Value::Str(text)) => {
                text.parse::<char>().ok().map(|c| Number::Int(u32::from(c).into()))
            }
            _ => None,
        };
        number.ok_or_else(|| self.type_error("evaluable", cell))
    }

    /// The result of a function, with its error as an exception and a big integer paid for.
    #[inline]
    pub fn checked(&mut self, result: Computed) -> Result<Number, Stop> {
        match result {
            Ok(Number::Big(big)) => {
                self.spend(big.bits() as usize / 8)?;
                Ok(Number::Big(big))
            }
            Ok(number) => Ok(number),
            Err(MathError::Evaluation(kind)) => {
                Err(self.error("evaluation_error", Some(kind), None))
            }
            Err(MathError::NotAnInteger(float)) => {
                let culprit = self.new_float(float);
                Err(self.type_error("integer", culprit))
            }
        }
    }

    #[inline]
    pub fn new_number(&mut self, number: Number) -> Result<Cell, Exhausted> {
        match number {
            Number::Int(int) => self.new_atomic(Value::Int(int)),
            Number::Float(float) => Ok(self.new_float(float)),
            Number::Big(big) => self.new_atomic(Value::BigInt(&big.to_string())),
        }
    }
}
