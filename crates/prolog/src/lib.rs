//! Prolog terms, reader, writer, fact store and machine.

mod term;

pub use term::{Args, Functor, Ground, Term, Terms, Value, atom};
