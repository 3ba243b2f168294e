//! Arithmetic that is written out in a clause, with its functions looked up once. It is evaluated
//! straight from the frame, and builds nothing on the heap.

use super::Slot;
use super::compiler::Compiler;
use crate::library::{Binary, Function, Unary};
use crate::memory::Cell;
use crate::{Term, Value};

/// A deeper expression is built as a term and evaluated as one, which takes no call stack.
const MAX_DEPTH: usize = 32;

/// The operations that the machine can usually do without calling a function.
#[derive(Clone, Copy)]
pub(crate) enum Quick {
    Add,
    Subtract,
    Multiply,
    Divide,
    Quotient,
    Modulo,
    Max,
    Min,
    None,
}

#[repr(u8)]
pub(crate) enum Expression {
    Slot(Slot),
    Int(i64),
    Constant(Cell),
    Unary(Unary, Box<Expression>),
    Binary(Quick, Binary, Box<[Expression; 2]>),
}

impl Compiler<'_> {
    /// `term` as an expression, unless it has an unknown function or a variable that is not set.
    pub(super) fn expression(&self, term: &Term) -> Option<Expression> {
        self.expression_within(term, MAX_DEPTH)
    }

    fn expression_within(&self, term: &Term, depth: usize) -> Option<Expression> {
        let Some((name, args)) = term.parts(self.terms).filter(|(_, args)| !args.is_empty()) else {
            return match term.ground().map(|id| (id, self.terms.value(id))) {
                Some((_, Value::Int(int))) => Some(Expression::Int(int)),
                Some((id, _)) => Some(Expression::Constant(Cell::ground(id))),
                None => self.slot_of(term).map(Expression::Slot),
            };
        };
        let operand = |position| self.expression_within(&args[position], depth.checked_sub(1)?);
        let quick = match name {
            "+" => Quick::Add,
            "-" => Quick::Subtract,
            "*" => Quick::Multiply,
            "/" => Quick::Divide,
            "//" => Quick::Quotient,
            "mod" => Quick::Modulo,
            "max" => Quick::Max,
            "min" => Quick::Min,
            _ => Quick::None,
        };
        match Function::named(name, args.len())? {
            Function::Unary(function) => Some(Expression::Unary(function, operand(0)?.into())),
            Function::Binary(function) => {
                Some(Expression::Binary(quick, function, [operand(0)?, operand(1)?].into()))
            }
            Function::Constant(_) => None,
        }
    }
}
