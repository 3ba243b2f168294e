//! Files into a [`Program`]. The caller sees each clause and directive first, and may take it.

mod directives;
mod files;
mod grammar;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use inducta_base::{InputError, Place, read_text};

use self::directives::Conditions;
use self::files::Visits;
pub use self::files::find_file;
use crate::program::{Draft, Log, Source};
use crate::syntax::Parsed;
use crate::{Clause, Functor, Operators, Program, Reader, Term, Terms, Writer, atom};

/// Sees an [`Item`] before the loader does. It returns true to take it, and false to leave it.
pub type Hook<'h> = dyn FnMut(&Item<'_>) -> Result<bool, InputError> + 'h;

/// A clause, or one goal of a directive.
pub struct Item<'a> {
    /// The store of its terms.
    pub terms: &'a Terms,
    /// The name and arity of the whole term: `:-/2` for a rule.
    pub functor: Option<Functor>,
    /// The names of its variables, by number.
    pub names: &'a [String],
    /// Whether it is a goal of a directive.
    pub is_directive: bool,
    /// The file that it is in.
    pub file: &'a Path,
    /// The line that it starts on.
    pub line: usize,
    parsed: &'a Parsed,
}

impl Item<'_> {
    /// The clause or the goal. This interns a ground fact, so look at `functor` first.
    pub fn term(&self) -> Term {
        match self.parsed {
            Parsed::Term(term) => term.clone(),
            Parsed::Row(name, args) => self.terms.compound(*name, args).into(),
        }
    }

    /// Its file and line.
    pub fn place(&self) -> Place {
        Place::line(self.file, self.line)
    }
}

/// Reads files, and follows the files that they load. It runs none of their goals.
///
/// A predicate's clauses may be scattered, over several files too: they are all kept, in order.
#[derive(Default)]
pub struct Loader {
    terms: Terms,
    operators: Operators,
    draft: Draft,
    log: Log,
    visits: Visits,
    skips_errors: bool,
}

impl Loader {
    /// A loader with the standard operators and no clauses.
    pub fn new() -> Self {
        Self::default()
    }

    /// The store of terms, which the program will keep.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The operators now in force.
    pub fn operators(&self) -> &Operators {
        &self.operators
    }

    /// The same, to add to.
    pub fn operators_mut(&mut self) -> &mut Operators {
        &mut self.operators
    }

    /// From now on, a faulty clause is left out and listed in [`Program::skipped`].
    pub fn skip_syntax_errors(&mut self) {
        self.skips_errors = true;
    }

    /// Loads a file.
    pub fn consult(&mut self, file: &Path) -> Result<(), InputError> {
        self.consult_with(file, &mut |_| Ok(false))
    }

    /// Loads a file, showing `hook` all that it and the files that it loads hold.
    pub fn consult_with(&mut self, file: &Path, hook: &mut Hook<'_>) -> Result<(), InputError> {
        self.consult_text(read_text(file)?, file, hook)
    }

    /// The same, for a text that stands for `file`.
    pub fn consult_text<'t>(
        &mut self,
        text: impl Into<Cow<'t, str>>,
        file: impl AsRef<Path>,
        hook: &mut Hook<'_>,
    ) -> Result<(), InputError> {
        let file = file.as_ref();
        self.visits.enter(file);
        let outcome = self.read_all(Reader::new(text, file), file, hook);
        self.visits.leave();
        outcome
    }

    /// Adds a clause after those of its predicate.
    pub fn add_clause(&mut self, clause: &Term, place: &Place) -> Result<(), InputError> {
        let line = place.line.unwrap_or(0) as u32;
        let source = Source { file: self.file_number(&place.file), line };
        self.add(clause, source).map_err(|cause| place.error(cause))
    }

    /// Compiles what has been loaded.
    pub fn finish(mut self) -> Program {
        for (functor, source) in self.draft.split_over_files() {
            let name = Writer::new(&self.terms).functor(functor);
            self.log.warnings.push(source.place(&self.log.files).error(format!(
                "`{name}` has clauses in an earlier file too; all are kept, but SWI-Prolog drops the \
                 earlier ones unless told `:- multifile {name}.`"
            )));
        }
        Program::link(self.terms, self.operators, self.draft, self.log)
    }

    fn file_number(&mut self, file: &Path) -> u32 {
        let files: &mut Vec<PathBuf> = &mut self.log.files;
        let known = files.iter().rposition(|known| known == file);
        known.unwrap_or_else(|| {
            files.push(file.into());
            files.len() - 1
        }) as u32
    }

    fn read_all(
        &mut self,
        mut reader: Reader<'_>,
        file: &Path,
        hook: &mut Hook<'_>,
    ) -> Result<(), InputError> {
        let (number, mut conditions) = (self.file_number(file), Conditions::default());
        while let Some(read) = reader.read_raw(&mut self.terms, &self.operators) {
            let sentence = match read {
                Ok(sentence) => sentence,
                Err(error) if conditions.hold() => {
                    self.skip(error)?;
                    continue;
                }
                Err(_) => continue,
            };
            let source = Source { file: number, line: sentence.line as u32 };
            let at = Position { file, source, names: &sentence.names };
            let functor = self.functor_of(&sentence.parsed);
            match functor.map(|functor| (functor.name, functor.arity)) {
                Some((atom::NECK | atom::QUERY, 1)) => {
                    let goals = self.item(&sentence.parsed, true, at).term().args(&self.terms);
                    self.directive(&goals[0], at, &mut conditions, hook)?;
                }
                _ if !conditions.hold() => {}
                Some((atom::END_OF_FILE, 0)) => break,
                _ => self.clause(&sentence.parsed, at, hook)?,
            }
        }
        conditions.finish(file)
    }

    fn skip(&mut self, error: InputError) -> Result<(), InputError> {
        if !self.skips_errors {
            return Err(error);
        }
        self.log.skipped.push(error);
        Ok(())
    }

    #[inline]
    fn functor_of(&self, parsed: &Parsed) -> Option<Functor> {
        match parsed {
            Parsed::Term(term) => term.functor(&self.terms),
            Parsed::Row(name, args) => Some(Functor::new(*name, args.len())),
        }
    }

    #[inline]
    fn item<'a>(&'a self, parsed: &'a Parsed, is_directive: bool, at: Position<'a>) -> Item<'a> {
        let Position { file, source, names } = at;
        let (functor, line) = (self.functor_of(parsed), source.line as usize);
        Item { terms: &self.terms, functor, names, is_directive, file, line, parsed }
    }

    fn clause(
        &mut self,
        parsed: &Parsed,
        at: Position<'_>,
        hook: &mut Hook<'_>,
    ) -> Result<(), InputError> {
        let item = self.item(parsed, false, at);
        if hook(&item)? {
            return Ok(());
        }
        match parsed {
            Parsed::Row(name, args) if !atom::is_known(*name) => {
                self.draft.add_fact(&self.terms, *name, args, at.source);
                Ok(())
            }
            _ => self.add(&item.term(), at.source).or_else(|why| self.skip(at.place().error(why))),
        }
    }

    fn add(&mut self, term: &Term, source: Source) -> Result<(), String> {
        let terms = &self.terms;
        let mut clause = match term.args_of(terms, atom::GRAMMAR_ARROW) {
            Some([head, body]) => grammar::translate(terms, &head, &body)?,
            None => Clause::from_term(terms, &unqualified(terms, term))?,
        };
        clause.head = unqualified(terms, &clause.head);
        let functor = clause.head.functor(terms).ok_or("the head of this clause has no name")?;
        let name = || Writer::new(terms).functor(functor);
        match (terms.text(functor.name).unwrap_or_default(), functor.arity) {
            ("=>", 2) => Err("rules written with `=>` are not supported".into()),
            (",", 2) => Err("a clause cannot define `,`: is a comma there for a full stop?".into()),
            (";" | "|" | "->" | "*->" | ":-" | "[|]", 2)
            | ("\\+" | ":-" | "call", 1)
            | ("!" | "true" | "fail", 0) => Err(format!("a clause cannot define {}", name())),
            _ => {
                self.draft.add(terms, functor, clause, source);
                Ok(())
            }
        }
    }
}

/// `term` without a `module:` before it. There is one name space.
fn unqualified(terms: &Terms, term: &Term) -> Term {
    let mut term = term.clone();
    while let Some([_, inner]) = term.args_of(terms, atom::COLON) {
        term = inner;
    }
    term
}

/// Where the sentence being loaded is, and what it calls its variables.
#[derive(Clone, Copy)]
struct Position<'a> {
    file: &'a Path,
    source: Source,
    names: &'a [String],
}

impl Position<'_> {
    fn place(self) -> Place {
        Place::line(self.file, self.source.line as usize)
    }
}
