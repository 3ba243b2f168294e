//! A loaded program: the user's predicates over the library, compiled and ready to share.

mod calls;
mod facts;
mod faults;
mod index;
mod link;

use std::fmt;
use std::path::PathBuf;

use inducta_base::{InputError, Place};
use rustc_hash::FxHashMap;

pub use facts::Facts;
pub use faults::Fault;
pub(crate) use faults::Faults;
pub use index::Index;
pub(crate) use link::{Draft, Source};

use crate::code::{Address, Code, Selector};
use crate::library::{Builtin, Purpose};
use crate::{Clause, Functor, Loader, Operators, Terms};

/// What a predicate is.
#[derive(Clone, Copy)]
pub enum Definition<'p> {
    /// Nothing defines or declares it. A call to it fails, with a warning.
    Undefined,
    /// It is built in or in the library, and the user has not defined it.
    BuiltIn,
    /// It has only ground facts.
    Facts(&'p Facts),
    /// It has a rule, or a fact with a variable.
    Rules(&'p Rules),
}

/// The clauses of a predicate that is more than ground facts.
#[derive(Default)]
pub struct Rules {
    clauses: Vec<Clause>,
    pub(crate) selector: Selector,
}

impl Rules {
    /// The clauses, in source order.
    pub fn clauses(&self) -> &[Clause] {
        &self.clauses
    }
}

/// What the machine does for a call.
pub(crate) enum Procedure {
    Rules(Rules),
    Facts(Facts),
    Builtin(Builtin, Purpose),
    /// `call/N`.
    Call,
    /// A built-in of other systems that is not provided, and why.
    Refused(&'static str),
}

pub(crate) struct Predicate {
    pub functor: Functor,
    pub procedure: Procedure,
}

/// What loading has to report.
#[derive(Default)]
pub(crate) struct Log {
    pub files: Vec<PathBuf>,
    pub warnings: Vec<InputError>,
    pub skipped: Vec<InputError>,
}

/// A program that no longer changes. Threads share it, each with its own
/// [`Machine`](crate::Machine).
pub struct Program {
    terms: Terms,
    operators: Operators,
    log: Log,
    /// The library's predicates, and then the user's in order of appearance.
    pub(crate) predicates: Vec<Predicate>,
    /// The number of the user's first predicate.
    first_own: usize,
    /// The number of the predicate that each name means: the user's, if there are two.
    numbers: FxHashMap<Functor, u32>,
    /// Where each of the user's predicates starts.
    sources: Vec<Source>,
    /// Where each of the user's clauses starts, in the code and in the files.
    clause_sources: Vec<(Address, Functor, Source)>,
    pub(crate) library_code: Code,
    pub(crate) code: Code,
    /// The number of the library's `catch/3`.
    pub(crate) catch: u32,
    pub(crate) faults: Faults,
}

impl Program {
    /// The program that `text` spells.
    pub fn from_text(text: &str) -> Result<Self, InputError> {
        let mut loader = Loader::new();
        loader.consult_text(text, "", &mut |_| Ok(false))?;
        Ok(loader.finish())
    }

    /// The store of its terms.
    #[inline]
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The operators in force when loading ended.
    pub fn operators(&self) -> &Operators {
        &self.operators
    }

    /// Every file that was read, in order.
    pub fn files(&self) -> &[PathBuf] {
        &self.log.files
    }

    /// What loading met and did not act on, such as a directive that it does not run.
    pub fn warnings(&self) -> &[InputError] {
        &self.log.warnings
    }

    /// The faulty clauses that [`Loader::skip_syntax_errors`] left out.
    pub fn skipped(&self) -> &[InputError] {
        &self.log.skipped
    }

    /// The user's predicates in order of appearance, each with its number of clauses and its start.
    pub fn predicates(&self) -> impl Iterator<Item = (Functor, usize, Place)> {
        self.predicates[self.first_own..].iter().zip(&self.sources).map(|(predicate, source)| {
            let count = match &predicate.procedure {
                Procedure::Facts(facts) => facts.len(),
                Procedure::Rules(rules) => rules.clauses.len(),
                _ => 0,
            };
            (predicate.functor, count, source.place(&self.log.files))
        })
    }

    /// What `functor` means in this program.
    #[inline]
    pub fn definition(&self, functor: Functor) -> Definition<'_> {
        let Some(number) = self.number(functor) else { return Definition::Undefined };
        match &self.predicates[number as usize].procedure {
            Procedure::Facts(facts) if self.is_own(number) => Definition::Facts(facts),
            Procedure::Rules(rules) if self.is_own(number) => Definition::Rules(rules),
            _ => Definition::BuiltIn,
        }
    }

    #[inline]
    pub(crate) fn number(&self, functor: Functor) -> Option<u32> {
        self.numbers.get(&functor).copied()
    }

    pub(crate) fn is_own(&self, number: u32) -> bool {
        number as usize >= self.first_own
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("files", &self.log.files).finish_non_exhaustive()
    }
}
