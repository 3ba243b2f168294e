//! Compiled arithmetic. It is tried first on numbers that fit in a register. Anything else (a big
//! integer, an error, a variable bound to an expression) is done again by the general functions.

use super::{State, Stop};
use crate::Value;
use crate::code::{Expression, Quick};
use crate::library::{Binary, Computed, Number, outcome_of};
use crate::memory::{Cell, Tag, View};

/// An integer of 64 bits or a float. Unlike an enum of the two, it is passed in registers.
#[derive(Clone, Copy)]
struct Plain {
    bits: u64,
    is_float: bool,
}

impl Plain {
    #[inline(always)]
    fn of_int(int: i64) -> Self {
        Self { bits: int as u64, is_float: false }
    }

    #[inline(always)]
    fn of_float(float: f64) -> Self {
        Self { bits: float.to_bits(), is_float: true }
    }

    #[inline(always)]
    fn of_result(result: Computed) -> Option<Self> {
        match result {
            Ok(Number::Int(int)) => Some(Self::of_int(int)),
            Ok(Number::Float(float)) => Some(Self::of_float(float)),
            _ => None,
        }
    }

    #[inline(always)]
    fn int(self) -> Option<i64> {
        (!self.is_float).then_some(self.bits as i64)
    }

    #[inline(always)]
    fn float(self) -> f64 {
        self.int().map_or(f64::from_bits(self.bits), |int| int as f64)
    }

    #[inline(always)]
    fn number(self) -> Number {
        self.int().map_or(Number::Float(self.float()), Number::Int)
    }

    #[inline(never)]
    fn call(self, function: Binary, other: Self) -> Option<Self> {
        Self::of_result(function(self.number(), other.number()))
    }

    /// The result, unless it needs the general function.
    #[inline(always)]
    fn apply(self, operation: Quick, other: Self) -> Option<Self> {
        if let (Some(a), Some(b)) = (self.int(), other.int()) {
            return Some(Self::of_int(match operation {
                Quick::Add => a.checked_add(b)?,
                Quick::Subtract => a.checked_sub(b)?,
                Quick::Multiply => a.checked_mul(b)?,
                Quick::Quotient => a.checked_div(b)?,
                Quick::Modulo if b > 0 => a.rem_euclid(b),
                Quick::Max => a.max(b),
                Quick::Min => a.min(b),
                _ => return None,
            }));
        }
        let result = match operation {
            Quick::Add => self.float() + other.float(),
            Quick::Subtract => self.float() - other.float(),
            Quick::Multiply => self.float() * other.float(),
            Quick::Divide => self.float() / other.float(),
            _ => return None,
        };
        result.is_finite().then_some(Self::of_float(result))
    }
}

impl State<'_> {
    #[inline(always)]
    pub(super) fn value_of(&mut self, expression: &Expression) -> Result<Cell, Stop> {
        let plain = match expression {
            Expression::Binary(quick, function, operands) => {
                self.binary(*quick, *function, operands)
            }
            _ => self.plain_value(expression),
        };
        let plain = plain.and_then(|plain| match plain.int() {
            Some(int) => Cell::int(int),
            None => Some(self.heap.new_float(plain.float())),
        });
        plain.map_or_else(|| self.general_cell(expression), Ok)
    }

    /// The [`outcome_of`] comparing two expressions.
    #[inline(always)]
    pub(super) fn compare(&mut self, sides: &[Expression; 2]) -> Result<usize, Stop> {
        let (Some(a), Some(b)) = (self.plain_value(&sides[0]), self.plain_value(&sides[1])) else {
            return self.general_outcome(sides);
        };
        Ok(outcome_of(match (a.int(), b.int()) {
            (Some(a), Some(b)) => Some(a.cmp(&b)),
            _ => a.float().partial_cmp(&b.float()),
        }))
    }

    #[inline(always)]
    fn plain_value(&self, expression: &Expression) -> Option<Plain> {
        if let Expression::Slot(slot) = *expression {
            let cell = self.heap.deref(self.get(slot));
            if cell.is(Tag::Int) {
                Some(Plain::of_int(cell.as_int()))
            } else {
                self.plain_cell(cell)
            }
        } else if let Expression::Int(int) = *expression {
            Some(Plain::of_int(int))
        } else {
            self.plain_result(expression)
        }
    }

    #[inline(always)]
    fn binary(&self, quick: Quick, function: Binary, [a, b]: &[Expression; 2]) -> Option<Plain> {
        let (a, b) = (self.plain_value(a)?, self.plain_value(b)?);
        a.apply(quick, b).or_else(|| a.call(function, b))
    }

    #[inline(never)]
    fn plain_cell(&self, cell: Cell) -> Option<Plain> {
        match self.heap.view(cell) {
            View::Atomic(Value::Int(int)) => Some(Plain::of_int(int)),
            View::Atomic(Value::Float(float)) => Some(Plain::of_float(float)),
            _ => None,
        }
    }

    #[inline(never)]
    fn plain_result(&self, expression: &Expression) -> Option<Plain> {
        match expression {
            Expression::Binary(quick, function, operands) => {
                self.binary(*quick, *function, operands)
            }
            Expression::Unary(function, operand) => {
                Plain::of_result(function(self.plain_value(operand)?.number()))
            }
            Expression::Constant(cell) => self.plain_cell(*cell),
            Expression::Slot(_) | Expression::Int(_) => None,
        }
    }

    #[cold]
    fn general_cell(&mut self, expression: &Expression) -> Result<Cell, Stop> {
        let value = self.general_value(expression)?;
        Ok(self.heap.new_number(value)?)
    }

    #[cold]
    fn general_outcome(&mut self, [left, right]: &[Expression; 2]) -> Result<usize, Stop> {
        Ok(outcome_of(self.general_value(left)?.compare(&self.general_value(right)?)))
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
