//! Prolog text in and out: ISO syntax, and SWI-Prolog's where the two differ.

mod chars;
mod lexer;
mod operators;
mod parser;
mod reader;
mod writer;

pub use operators::{Fixity, Operators};
pub use parser::MAX_NESTING;
pub use reader::{Reader, Sentence, parse_term};
pub use writer::Writer;
