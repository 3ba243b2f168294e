//! Prolog terms, reader, writer, fact store and machine.
//!
//! A [`Loader`] reads files into a [`Program`], which never changes again and which any number of
//! threads share. Each thread solves goals with a [`Machine`] of its own.
//!
//! ```
//! use inducta_base::Budget;
//! use inducta_prolog::{Machine, Program, Writer, parse_term};
//!
//! let program = Program::from_text("size(a, 2). size(b, 7). big(X) :- size(X, N), N > 5.")?;
//! let goal = parse_term("big(X)", program.terms(), program.operators())?.term;
//! let mut found = Vec::new();
//! let outcome = Machine::new(&program).solve(&goal, &[], &mut Budget::new(100), |solution| {
//!     found.push(Writer::new(program.terms()).term(&solution.term(0)));
//!     true
//! });
//! assert_eq!((outcome, found), (Ok(true), vec!["b".to_string()]));
//! # Ok::<(), inducta_base::InputError>(())
//! ```

mod clause;
mod code;
mod library;
mod load;
mod machine;
mod memory;
mod program;
mod syntax;
mod term;

pub use clause::Clause;
pub use load::{Hook, Item, Loader, find_file};
pub use machine::{Machine, Solution};
pub use program::{Definition, Facts, Fault, Index, Program, Rules};
pub use syntax::{Fixity, MAX_NESTING, Operators, Reader, Sentence, Writer, parse_term};
pub use term::{Args, Functor, Ground, Term, Terms, Value, atom};
