//! Prolog text in and out: ISO syntax, and SWI-Prolog's where the two differ.

mod chars;
mod lexer;
mod nested;
mod operators;
mod parser;
mod reader;
mod rows;
mod writer;

pub(crate) use lexer::{Lexer, MAX_DIGITS, Token};
pub(crate) use operators::DoubleQuotes;
pub use operators::{Fixity, Operators};
pub use parser::MAX_NESTING;
pub(crate) use parser::Parsed;
pub use reader::{Reader, Sentence, parse_term};
pub use writer::Writer;
pub(crate) use writer::float_text;
