//! Files that load other files. A name is found relative to the file that gives it.

use std::path::{Path, PathBuf};

use inducta_base::{InputError, Place};
use rustc_hash::FxHashSet;

use super::{Hook, Loader, Position};
use crate::{Term, Terms, Value, Writer, atom};

/// How many files may be open within one another.
const MAX_DEPTH: usize = 64;

/// How many may be read in all. Files that each include the next twice would never end.
const MAX_READS: usize = 100_000;

/// How much text may be included again, which makes a large program of small files.
const MAX_REREAD_MEGABYTES: u64 = 16;

/// What to do with a file that has been read already, or is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Loading {
    /// Read it again; a cycle is an error.
    Include,
    /// Its clauses are there already; a cycle is an error.
    Consult,
    /// Nothing, even in a cycle.
    Ensure,
}

#[derive(Default)]
pub(super) struct Visits {
    open: Vec<PathBuf>,
    seen: FxHashSet<PathBuf>,
    reads: usize,
    reread_bytes: u64,
}

fn identity(file: &Path) -> PathBuf {
    file.canonicalize().unwrap_or_else(|_| file.into())
}

impl Visits {
    pub fn enter(&mut self, file: &Path) {
        let file = identity(file);
        self.seen.insert(file.clone());
        self.open.push(file);
        self.reads += 1;
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }
}

impl Loader {
    /// Loads the file that `name` names.
    pub(super) fn load(
        &mut self,
        name: &Term,
        loading: Loading,
        at: Position<'_>,
        hook: &mut Hook<'_>,
    ) -> Result<(), InputError> {
        let refuse = |cause: String| Err(at.place().error(cause));
        let file = &find_file(&self.terms, name, &at.place())?;
        let identity = identity(file);
        if loading == Loading::Include && self.visits.seen.contains(&identity) {
            self.visits.reread_bytes += file.metadata().map_or(0, |about| about.len());
        }
        if loading != Loading::Ensure && self.visits.open.contains(&identity) {
            refuse(format!("{} is already being loaded: the files form a cycle", file.display()))
        } else if loading != Loading::Include && self.visits.seen.contains(&identity) {
            Ok(())
        } else if self.visits.open.len() >= MAX_DEPTH {
            refuse(format!("files may load one another at most {MAX_DEPTH} deep"))
        } else if self.visits.reads >= MAX_READS {
            refuse(format!("at most {MAX_READS} files may be loaded"))
        } else if self.visits.reread_bytes > MAX_REREAD_MEGABYTES << 20 {
            refuse(format!("at most {MAX_REREAD_MEGABYTES} MB may be included a second time"))
        } else {
            let outer = self.draft.unit;
            if loading != Loading::Include {
                self.draft.unit = self.visits.reads;
            }
            let outcome = self.consult_with(file, hook);
            self.draft.unit = outer;
            outcome
        }
    }
}

/// The file that `name` names in a directive at `place`.
pub fn find_file(terms: &Terms, name: &Term, place: &Place) -> Result<PathBuf, InputError> {
    let Some(written) = path(terms, name) else {
        let name = Writer::new(terms).abridged(80).term(name);
        return Err(place.error(format!("`{name}` is not the name of a file")));
    };
    let folder = place.file.parent().unwrap_or(Path::new(""));
    let tried = [folder.join(format!("{written}.pl")), folder.join(&written)];
    tried.iter().find(|file| file.is_file()).cloned().ok_or_else(|| {
        let [first, second] = tried.each_ref().map(|file| file.display());
        place.error(format!("cannot load `{written}`: there is no {first} or {second}"))
    })
}

/// The path that an atom, a string or `folder/name` spells.
fn path(terms: &Terms, name: &Term) -> Option<String> {
    let text = |part: &Term| match terms.value(part.ground()?) {
        Value::Atom(text) | Value::Str(text) => Some(text),
        _ => None,
    };
    let (mut parts, mut rest) = (Vec::new(), name.clone());
    while let Some([folder, last]) = rest.args_of(terms, atom::SLASH) {
        parts.push(text(&last)?);
        rest = folder;
    }
    parts.push(text(&rest)?);
    parts.reverse();
    Some(parts.join("/"))
}
