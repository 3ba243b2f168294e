//! Atoms to decide with a finished theory, from a file of their own.
//!
//! The file may hold bare atoms, GILPS's `example/2` and `example/3`, or `pos/1` and `neg/1`. A bare
//! atom has a class only in an Aleph `.f` or `.n` file.

use std::path::Path;

use inducta_base::{InputError, Place};
use inducta_prolog::{Ground, Term, Terms};

use crate::examples::{TermFiles, Written, ground_atom};
use crate::paths::has_extension;
use crate::{Example, Task, Warning};

/// A ground atom whose class may be known.
#[derive(Clone, Debug)]
pub struct Case {
    /// The atom.
    pub atom: Ground,
    /// Whether it is true, if the file says.
    pub positive: Option<bool>,
    /// Where it is written.
    pub place: Place,
}

impl From<&Example> for Case {
    fn from(example: &Example) -> Self {
        Self { atom: example.atom, positive: Some(example.positive), place: example.place.clone() }
    }
}

impl Task {
    /// The atoms of a file, and the syntax errors that were skipped. None joins the background.
    pub fn read_cases(
        &self,
        path: &Path,
        skip_syntax_errors: bool,
    ) -> Result<(Vec<Case>, Vec<Warning>), InputError> {
        let class = has_extension(path, "f").then_some(true);
        let class = class.or(has_extension(path, "n").then_some(false));
        let mut files = TermFiles::new(&self.program, skip_syntax_errors);
        let cases = files
            .terms(path)?
            .into_iter()
            .map(|(term, place)| case(self.program.terms(), &term, class, place));
        Ok((cases.collect::<Result<_, _>>()?, files.skipped))
    }
}

fn case(terms: &Terms, term: &Term, class: Option<bool>, place: Place) -> Result<Case, InputError> {
    let args = term.args(terms);
    let wraps_an_atom =
        class.is_none() && args.first().is_some_and(|first| !first.args(terms).is_empty());
    let wrapper =
        term.functor(terms).filter(|_| wraps_an_atom).and_then(|functor| terms.text(functor.name));
    let (atom, positive) = match (wrapper, args.len()) {
        (Some("example"), 2 | 3) => {
            (&args[0], Some(Written::weighted(terms, term, place.clone())?.positive()))
        }
        (Some(name @ ("pos" | "neg")), 1) => (&args[0], Some(name == "pos")),
        _ => (term, class),
    };
    Ok(Case { atom: ground_atom(terms, atom, &place)?, positive, place })
}
