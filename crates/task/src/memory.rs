//! A task that is given from memory. Its facts and examples are values, which are never parsed.

use std::path::Path;
use std::sync::Arc;

use inducta_base::{InputError, Place};
use inducta_prolog::{Functor, Ground, Hook, Loader, Terms, Writer};
use rustc_hash::FxHashSet;

use crate::directives::Declarations;
use crate::examples::Written;
use crate::{ReadOptions, Task};

/// An argument of a fact.
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    /// A name, whatever characters it has.
    Atom(Arc<str>),
    /// A whole number.
    Int(i64),
    /// A floating-point number.
    Float(f64),
    /// No value. It equals nothing, not even another blank, and no comparison holds on it.
    Blank,
}

/// The facts of one predicate.
#[derive(Clone, Debug, Default)]
pub struct Relation {
    /// The predicate's name.
    pub name: String,
    /// Its number of arguments.
    pub arity: usize,
    /// The arguments of each fact in turn.
    pub cells: Vec<Constant>,
}

/// All that a task's files would say.
#[derive(Clone, Debug, Default)]
pub struct Given {
    /// Aleph's directives for modes, determinations and settings. The `:-` and the full stop may be left
    /// off. A bare literal such as `parent(+person, -person)` is a `modeb`, or the `modeh` if it comes
    /// first and there is no other.
    pub modes: Vec<String>,
    /// Clauses of the background, in Prolog.
    pub rules: String,
    /// The rest of the background.
    pub facts: Vec<Relation>,
    /// The atoms to learn from or to decide. With no name, they are those of the first `modeh`.
    pub examples: Relation,
    /// Whether each is true. Atoms that are only to be decided have no labels.
    pub labels: Option<Vec<bool>>,
}

impl Task {
    /// The task that `given` describes. Where it has no labels, every example is positive.
    pub fn from_memory(given: &Given, options: &ReadOptions) -> Result<Self, InputError> {
        let (name, text) = (Path::new("modes"), &given.directives());
        Self::without_answers(|withheld| Self::assemble(name, text, Some(given), options, withheld))
    }
}

impl Relation {
    /// Each fact as a term. `blanks` counts those met so far, so that each gets a NaN of its own.
    fn atoms(
        &self,
        terms: &Terms,
        name: Ground,
        blanks: &mut u64,
    ) -> Result<Vec<Ground>, InputError> {
        if self.arity == 0 || !self.cells.len().is_multiple_of(self.arity) {
            let name = Writer::new(terms).ground(name);
            return Err(Place::default()
                .error(format!("`{name}` needs at least one column, and whole rows")));
        }
        let mut term = |constant: &Constant| match *constant {
            Constant::Atom(ref text) => terms.atom(text),
            Constant::Int(int) => terms.int(int),
            Constant::Float(float) if !float.is_nan() => terms.float(float),
            Constant::Float(_) | Constant::Blank => {
                *blanks += 1;
                terms.float(f64::from_bits(f64::NAN.to_bits() | *blanks))
            }
        };
        let cells: Vec<Ground> = self.cells.iter().map(&mut term).collect();
        Ok(cells.chunks(self.arity).map(|row| terms.compound(name, row)).collect())
    }
}

impl Given {
    /// The modes as the text of a file, each on a line of its own.
    fn directives(&self) -> String {
        const NAMES: [&str; 7] =
            ["mode", "modeh", "modeb", "determination", "set", "commutative", "lazy_evaluate"];
        let has_head = self.modes.iter().any(|mode| mode.contains("modeh("));
        let directive = |(place, mode): (usize, &String)| {
            let mode = mode.trim();
            let bare = mode.trim_start_matches(":-").trim_end_matches('.').trim();
            match bare.split_once('(') {
                _ if mode.starts_with(":-") && mode.contains('\n') => format!("{mode}\n"),
                Some((name, _)) if NAMES.contains(&name) => format!(":- {bare}.\n"),
                _ if place == 0 && !has_head => format!(":- modeh(1, {bare}).\n"),
                _ => format!(":- modeb(*, {bare}).\n"),
            }
        };
        self.modes.iter().enumerate().map(directive).collect()
    }

    /// Adds the rules and the facts, less those in `withheld`. Returns the number of blanks.
    pub(crate) fn load(
        &self,
        loader: &mut Loader,
        hook: &mut Hook<'_>,
        withheld: &FxHashSet<String>,
    ) -> Result<u64, InputError> {
        loader.consult_text(&*self.rules, "rules", hook)?;
        let mut blanks = 0;
        for relation in &self.facts {
            let (name, place) = (loader.terms().atom(&relation.name), Place::file("background"));
            let atoms = relation.atoms(loader.terms(), name, &mut blanks)?;
            if atoms.is_empty() {
                let predicate =
                    Writer::new(loader.terms()).functor(Functor::new(name, relation.arity));
                loader.consult_text(format!(":- dynamic({predicate})."), &place.file, hook)?;
            }
            for atom in atoms {
                if withheld.is_empty()
                    || !withheld.contains(&Writer::new(loader.terms()).ground(atom))
                {
                    loader.add_clause(&atom.into(), &place)?;
                }
            }
        }
        Ok(blanks)
    }

    /// The examples, whose blanks are numbered after the `blanks` of the background.
    pub(crate) fn written(
        &self,
        terms: &Terms,
        declared: &Declarations,
        mut blanks: u64,
    ) -> Result<Vec<Written>, InputError> {
        let refuse = |cause: String| Place::default().error(cause);
        let (Relation { name, arity, .. }, labels) = (&self.examples, self.labels.as_deref());
        let name = match declared.modes.iter().find(|declared| declared.head) {
            _ if !name.is_empty() => terms.atom(name),
            Some(head) if head.mode.args.len() == *arity => head.mode.name,
            Some(head) => {
                let (text, wanted) = (&head.mode.text, head.mode.args.len());
                return Err(refuse(format!(
                    "`{text}` takes a column for each of its {wanted} arguments, and the examples have {arity}"
                )));
            }
            None => return Err(refuse("no `modeh` says which predicate to learn".into())),
        };
        let atoms = self.examples.atoms(terms, name, &mut blanks)?;
        if !declared.examples.is_empty() {
            return Err(refuse(
                "the rules hold examples, which must be given apart from them".into(),
            ));
        } else if let Some(labels) = labels.filter(|labels| labels.len() != atoms.len()) {
            return Err(refuse(format!(
                "there are {} examples, but {} labels",
                atoms.len(),
                labels.len()
            )));
        }
        let written = |(row, atom): (usize, Ground)| {
            let weight = if labels.is_none_or(|labels| labels[row]) { 1.0 } else { -1.0 };
            Written { atom, weight, fold: None, place: Place::line("examples", row + 1) }
        };
        Ok(atoms.into_iter().enumerate().map(written).collect())
    }
}
