//! Gathers clauses by predicate, and compiles them once every definition is known.
//!
//! The library is compiled first and by itself. So a user's `append/3` replaces the library's in
//! the user's clauses, and the library's own calls to it are unchanged.

use std::ops::Range;
use std::path::PathBuf;

use inducta_base::Place;
use rustc_hash::FxHashMap;

use super::{Facts, Faults, Log, Predicate, Procedure, Program, Rules};
use crate::code::{Address, Callee, Code, Resolve, Segment, Selector};
use crate::library::{self, Builtin, Purpose};
use crate::{Clause, Functor, Ground, Operators, Reader, Terms, Value};

/// Most results of arithmetic are among these. Having ids already, they need no lock to find.
const COMMON_INTEGERS: Range<i64> = -16..256;

/// A [`Place`] in eight bytes: the number of a file, and a line or 0.
#[derive(Clone, Copy, Default)]
pub(crate) struct Source {
    pub file: u32,
    pub line: u32,
}

impl Source {
    pub fn place(self, files: &[PathBuf]) -> Place {
        let file = files.get(self.file as usize).cloned().unwrap_or_default();
        Place { file, line: (self.line > 0).then_some(self.line as usize) }
    }
}

/// One predicate so far. It is `facts` until a clause is anything else, and then `clauses`.
struct Gathered {
    functor: Functor,
    source: Source,
    facts: Facts,
    clauses: Vec<(Clause, Source)>,
    /// The [`Draft::unit`] of its first clause.
    unit: Option<usize>,
    /// Its first clause from another.
    elsewhere: Option<Source>,
}

/// The clauses read so far, by predicate in order of appearance.
#[derive(Default)]
pub(crate) struct Draft {
    predicates: Vec<Gathered>,
    positions: FxHashMap<Functor, usize>,
    /// A number for the file that is being consulted, which the files that it includes share.
    pub unit: usize,
    /// The predicates that are declared to lie in several files.
    pub multifile: Vec<Functor>,
}

impl Draft {
    pub fn has(&self, functor: Functor) -> bool {
        self.positions.contains_key(&functor)
    }

    /// Makes the predicate exist, even with no clauses.
    pub fn declare(&mut self, functor: Functor, source: Source) {
        self.predicate(functor, source);
    }

    #[inline]
    fn predicate(&mut self, functor: Functor, source: Source) -> &mut Gathered {
        let position = *self.positions.entry(functor).or_insert_with(|| {
            let facts = Facts::new(functor.arity as usize);
            self.predicates.push(Gathered {
                functor,
                source,
                facts,
                clauses: Vec::new(),
                unit: None,
                elsewhere: None,
            });
            self.predicates.len() - 1
        });
        &mut self.predicates[position]
    }

    /// The predicate, which is about to get a clause.
    #[inline]
    fn growing(&mut self, functor: Functor, source: Source) -> &mut Gathered {
        let (unit, predicate) = (self.unit, self.predicate(functor, source));
        if *predicate.unit.get_or_insert(unit) != unit {
            predicate.elsewhere.get_or_insert(source);
        }
        predicate
    }

    /// The predicates that go on in a second file with no declaration, and where.
    pub fn split_over_files(&self) -> impl Iterator<Item = (Functor, Source)> {
        let split = self.predicates.iter().filter_map(|own| Some((own.functor, own.elsewhere?)));
        split.filter(|(functor, _)| !self.multifile.contains(functor))
    }

    #[inline]
    pub fn add_fact(&mut self, terms: &Terms, name: Ground, row: &[Ground], source: Source) {
        let predicate = self.growing(Functor::new(name, row.len()), source);
        if predicate.clauses.is_empty() {
            predicate.facts.push(row);
        } else {
            predicate.clauses.push((fact(terms, name, row), source));
        }
    }

    pub fn add(&mut self, terms: &Terms, functor: Functor, clause: Clause, source: Source) {
        if let (Some(head), []) = (clause.head.ground(), &clause.body[..]) {
            return self.add_fact(terms, functor.name, terms.args(head), source);
        }
        let predicate = self.growing(functor, source);
        let facts = std::mem::replace(&mut predicate.facts, Facts::new(0));
        let earlier = facts.rows().map(|row| (fact(terms, functor.name, row), predicate.source));
        predicate.clauses.extend(earlier.chain([(clause, source)]));
    }
}

fn fact(terms: &Terms, name: Ground, row: &[Ground]) -> Clause {
    Clause { head: terms.compound(name, row).into(), body: Vec::new() }
}

impl Program {
    pub(crate) fn link(mut terms: Terms, operators: Operators, draft: Draft, log: Log) -> Self {
        let natives = library::natives(&mut terms);
        let library = read_library(&mut terms);
        COMMON_INTEGERS.for_each(|int| _ = terms.intern_mut(Value::Int(int)));
        let mut program = Self {
            operators,
            log,
            first_own: usize::MAX,
            numbers: (0..).zip(&natives).map(|(number, native)| (native.functor, number)).collect(),
            predicates: natives,
            sources: draft.predicates.iter().map(|predicate| predicate.source).collect(),
            clause_sources: Vec::new(),
            library_code: Code::new(Segment::Library),
            code: Code::new(Segment::Program),
            catch: 0,
            faults: Faults::default(),

            terms,
        };
        program.library_code = program.define(library, Segment::Library).0;
        let catch = program.number(Functor::new(program.terms.atom("catch"), 3));
        program.catch = catch.expect("the library defines catch/3");
        program.first_own = program.predicates.len();
        (program.code, program.clause_sources) = program.define(draft, Segment::Program);
        program
    }

    fn define(
        &mut self,
        draft: Draft,
        segment: Segment,
    ) -> (Code, Vec<(Address, Functor, Source)>) {
        let first = self.predicates.len() as u32;
        self.numbers.extend(draft.predicates.iter().map(|own| own.functor).zip(first..));
        let (mut code, mut sources) = (Code::new(segment), Vec::new());
        for Gathered { functor, facts, clauses, .. } in draft.predicates {
            let mut selector = Selector::default();
            for (clause, source) in &clauses {
                sources.push((code.end(), functor, *source));
                code.add(&self.terms, self, clause, &mut selector);
            }
            selector.finish();
            let clauses: Vec<Clause> = clauses.into_iter().map(|(clause, _)| clause).collect();
            let procedure = match clauses[..] {
                [] => Procedure::Facts(facts),
                _ => Procedure::Rules(Rules { clauses, selector }),
            };
            self.predicates.push(Predicate { functor, procedure });
        }
        (code, sources)
    }
}

impl Resolve for Program {
    fn builtin(&self, functor: Functor) -> Option<(Builtin, Purpose)> {
        match self.predicates.get(self.number(functor)? as usize)?.procedure {
            Procedure::Builtin(run, purpose) => Some((run, purpose)),
            _ => None,
        }
    }

    fn callee(&self, functor: Functor) -> Callee {
        let is_linking_library = self.first_own == usize::MAX;
        match self.number(functor) {
            Some(number) if is_linking_library => Callee::Exact(number),
            Some(number) if self.is_own(number) => Callee::Defined(number),
            // Extra clauses may yet define it, or replace the library's.
            _ => Callee::Named(functor),
        }
    }
}

fn read_library(terms: &mut Terms) -> Draft {
    let mut draft = Draft::default();
    for text in library::SOURCES {
        let mut reader = Reader::new(*text, "library");
        while let Some(sentence) = reader.read_mut(terms, Operators::shared_standard()) {
            let term = sentence.expect("the library is valid Prolog").term;
            let clause = Clause::from_term(terms, &term).expect("the library has only clauses");
            let functor = clause.head.functor(terms).expect("a head has a name");
            draft.add(terms, functor, clause, Source::default());
        }
    }
    draft
}
