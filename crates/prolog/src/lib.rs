//! Prolog terms, reader, writer, fact store and machine.

mod clause;
mod syntax;
mod term;

pub use clause::Clause;
pub use syntax::{Fixity, MAX_NESTING, Operators, Reader, Sentence, Writer, parse_term};
pub use term::{Args, Functor, Ground, Term, Terms, Value, atom};
