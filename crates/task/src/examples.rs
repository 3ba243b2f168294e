//! Examples as they are written, and the files that hold nothing else.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use inducta_base::{InputError, Place, read_text};
use inducta_prolog::{Ground, Program, Reader, Sentence, Term, Terms, Value, atom, find_file};
use rustc_hash::FxHashSet;

use crate::Warning;

/// An example, before its predicate has been matched with a target.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub atom: Ground,
    /// Below 0 for a negative example.
    pub weight: f64,
    pub fold: Option<u32>,
    pub place: Place,
}

impl Written {
    /// A fact of an Aleph file or section.
    pub fn labelled(
        terms: &Terms,
        term: &Term,
        positive: bool,
        place: Place,
    ) -> Result<Self, InputError> {
        let weight = if positive { 1.0 } else { -1.0 };
        Ok(Self { atom: ground_atom(terms, term, &place)?, weight, fold: None, place })
    }

    /// GILPS's `example(Atom, Weight)` or `example(Atom, Weight, Fold)`.
    pub fn weighted(terms: &Terms, term: &Term, place: Place) -> Result<Self, InputError> {
        let args = term.args(terms);
        let weight = args[1].ground().and_then(|weight| terms.number(weight));
        let weight = weight.filter(|weight| weight.is_normal()).ok_or_else(|| {
            place.error("an example's weight must be a number: above 0 for a positive, below 0 for a negative")
        })?;
        let fold = args.get(2).map(|fold| match fold.ground().map(|fold| terms.value(fold)) {
            Some(Value::Int(fold)) => u32::try_from(fold).ok(),
            _ => None,
        });
        let fold = fold
            .map(|fold| fold.ok_or_else(|| place.error("an example's fold must be a whole number")))
            .transpose()?;
        Ok(Self { atom: ground_atom(terms, &args[0], &place)?, weight, fold, place })
    }

    pub fn positive(&self) -> bool {
        self.weight > 0.0
    }
}

/// The term, if it can be an example.
pub(crate) fn ground_atom(terms: &Terms, term: &Term, place: &Place) -> Result<Ground, InputError> {
    match term.functor(terms).map(|functor| functor.name) {
        Some(atom::NECK | atom::QUERY) => Err(place.error("an example must be a fact, not a rule or a directive")),
        Some(atom::COMMA) => Err(place.error("an example must end in a full stop, not a comma")),
        None => Err(place.error("an example must be a fact, such as `active(d1).`")),
        Some(_) => term.ground().ok_or_else(|| {
            place.error("an example cannot hold a variable; a name that starts with a capital or `_` needs quotes")
        }),
    }
}

/// Reads files of terms with a background's operators, and adds nothing to that background.
pub(crate) struct TermFiles<'a> {
    pub program: &'a Program,
    pub skip_syntax_errors: bool,
    /// The syntax errors that were skipped.
    pub skipped: Vec<Warning>,
    pub read: Vec<PathBuf>,
}

impl<'a> TermFiles<'a> {
    pub fn new(program: &'a Program, skip_syntax_errors: bool) -> Self {
        Self { program, skip_syntax_errors, skipped: Vec::new(), read: Vec::new() }
    }

    /// The terms of a file, less the directives that only quieten a Prolog system. Those of the files
    /// that it loads follow its own, each file's once.
    pub fn terms(&mut self, path: &Path) -> Result<Vec<(Term, Place)>, InputError> {
        let (mut read, mut waiting) = (Vec::new(), VecDeque::from([path.to_owned()]));
        let mut seen = FxHashSet::default();
        while let Some(path) = waiting.pop_front() {
            if seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                waiting.extend(self.read_one(&path, &mut read)?);
            }
        }
        Ok(read)
    }

    /// Adds a file's terms to `read`, and returns the files that it loads.
    fn read_one(
        &mut self,
        path: &Path,
        read: &mut Vec<(Term, Place)>,
    ) -> Result<Vec<PathBuf>, InputError> {
        let (text, terms) = (read_text(path)?, self.program.terms());
        self.read.push(path.to_owned());
        let (mut reader, mut loaded) = (Reader::new(&text, path), Vec::new());
        while let Some(sentence) = reader.read(terms, self.program.operators()) {
            let (term, place) = match sentence {
                Ok(Sentence { term, line, .. }) => (term, Place::line(path, line)),
                Err(error) if self.skip_syntax_errors => {
                    self.skipped.push(skipped(&error));
                    continue;
                }
                Err(error) => return Err(error),
            };
            match term.args_of(terms, atom::NECK).and_then(|[goal]| files_named(terms, &goal)) {
                Some(names) => {
                    for name in names {
                        loaded.push(find_file(terms, &name, &place)?);
                    }
                }
                None => read.push((term, place)),
            }
        }
        Ok(loaded)
    }

    /// The examples of an Aleph `.f` or `.n` file.
    pub fn examples(&mut self, path: &Path, positive: bool) -> Result<Vec<Written>, InputError> {
        let terms = self.program.terms();
        let read = self.terms(path)?.into_iter();
        read.map(|(term, place)| Written::labelled(terms, &term, positive, place)).collect()
    }
}

/// What a directive loads, if it does nothing else that matters.
fn files_named(terms: &Terms, goal: &Term) -> Option<Vec<Term>> {
    let (name, args) = goal.parts(terms)?;
    match (name, &args[..]) {
        ("style_check" | "discontiguous" | "dynamic" | "multifile", _) => Some(Vec::new()),
        ("include" | "consult" | "ensure_loaded", [files]) => {
            files.list_items(terms).or_else(|| Some(vec![files.clone()]))
        }
        _ => goal.list_items(terms),
    }
}

/// The warning for a clause that was skipped.
pub(crate) fn skipped(error: &InputError) -> Warning {
    error.place.error(format!("skipped up to the next full stop: {}", error.cause))
}
