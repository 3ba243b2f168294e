//! Which clauses of a Prolog file may be rewritten, and how far.
//!
//! Folding goals that are already next to each other changes nothing that a program can see, short
//! of reading its own clauses. Moving goals or dropping clauses keeps the set of answers but not
//! their order or repeats, which a cut, `findall/3` or a side effect would see. So a predicate is
//! free only if it is settled, and nothing but free predicates names it. Names are compared without
//! their arities, since `call/N` adds arguments.

use inducta_prolog::{Clause, Definition, Functor, Ground, Program, Term, Terms, atom};
use rustc_hash::FxHashSet;

use crate::rule::{ends_in_repeat, predicate};
use crate::{Background, is_plain_name, is_reserved};

/// A directive with one of these gives a predicate clauses or a meaning that its text does not show.
const OPENING: &str = "dynamic multifile thread_local table meta_predicate module_transparent \
    public assert asserta assertz";
/// One of these may change how later text is read, so a clause before it cannot be written afresh.
const SYNTAX: &str = "op set_prolog_flag use_module ensure_loaded consult include encoding";
/// With one of these, a program sees its own clauses.
const REFLECTIVE: &str = "clause nth_clause listing term_expansion goal_expansion";
/// With one of these, a program can come by a name that its text does not show, and so call anything.
const NAMING: &str = "atom_chars atom_codes atom_concat atom_string atom_to_term atomic_concat \
    atomic_list_concat char_code concat_atom current_atom current_functor current_predicate \
    downcase_atom gensym get_char name normalize_space predicate_property read read_clause \
    read_from_chars read_term read_term_from_atom read_term_from_chars read_term_from_codes \
    read_file_to_terms string_to_atom sub_atom term_string term_to_atom text_concat upcase_atom \
    with_output_to";

/// What may be done to one sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Licence {
    /// Nothing: it is a fact or a directive.
    NotARule,
    /// Nothing, for this reason, which completes "a rule that ...".
    Refused(&'static str),
    /// Goals that are next to each other may be folded.
    Exact,
    /// Anything that keeps the set of answers.
    Free,
}

/// The verdict on a file.
pub struct Survey<'p> {
    /// What is known of its predicates.
    pub background: Background<'p>,
    /// What may be done to each sentence.
    pub licences: Vec<Licence>,
}

/// What the directives, and the sentences as a whole, say.
#[derive(Default)]
struct Declared {
    /// The names of predicates whose clauses are not all plain to see.
    open: FxHashSet<Ground>,
    /// The sentences before the last change of syntax.
    early: usize,
    is_reflective: bool,
}

impl<'p> Survey<'p> {
    /// Surveys the `sentences` of the file from which `program` was loaded, and their `texts`.
    pub fn new(program: &'p Program, sentences: &[Term], texts: &[&str]) -> Self {
        let (terms, declared) = (program.terms(), Declared::new(program.terms(), sentences));
        // Another file may declare anything, and call anything.
        let is_open = |own: Functor| program.files().len() > 1 || declared.open.contains(&own.name);
        // Moving or dropping a goal could change whether such a clause is passed `_`.
        let is_fragile = |own: Functor| {
            matches!(program.definition(own), Definition::Rules(rules)
                if rules.clauses().iter().any(ends_in_repeat))
        };
        let background = Background::new(program, |own| is_open(own) || is_fragile(own));
        let quoting = quoting_nil(terms, sentences, texts);
        let watched = watched(program, &background, sentences);
        let licence = |(place, sentence): (usize, &Term)| {
            let Some(clause) = as_clause(terms, sentence).filter(|clause| !clause.body.is_empty())
            else {
                return Licence::NotARule;
            };
            let head = predicate(terms, &clause.head);
            if declared.is_reflective {
                Licence::Refused("is in a program that reads or expands its own clauses")
            } else if declared.open.contains(&head.name) {
                Licence::Refused("is dynamic, multifile, tabled, conditional or in another module")
            } else if place < declared.early {
                Licence::Refused("comes before a directive that may change the syntax")
            } else if clause.body.iter().any(|goal| is_built_in(program, goal)) {
                Licence::Refused("has a cut, a negation or another built-in")
            } else if quoting.contains(&head) {
                Licence::Refused("is of a predicate that has '[]' in quotes")
            } else if background.manner(head).settled && !watched.contains(&head) {
                Licence::Free
            } else {
                Licence::Exact
            }
        };
        let licences = sentences.iter().enumerate().map(licence).collect();
        Self { background, licences }
    }
}

impl Declared {
    fn new(terms: &Terms, sentences: &[Term]) -> Self {
        let (mut declared, mut conditions) = (Self::default(), 0_usize);
        let listed = |list: &str| list.split(' ').map(|name| terms.atom(name)).collect::<Vec<_>>();
        let (opening, syntax, reflective) = (listed(OPENING), listed(SYNTAX), listed(REFLECTIVE));
        for (place, sentence) in sentences.iter().enumerate() {
            let all = functors(terms, sentence);
            let has = |names: &[Ground]| all.iter().any(|f| f.arity > 0 && names.contains(&f.name));
            declared.is_reflective |= has(&reflective);
            let is_open = match directive(terms, sentence) {
                Some(goal) => {
                    match goal.parts(terms).map(|(name, _)| name) {
                        Some("if") => conditions += 1,
                        Some("endif") => conditions = conditions.saturating_sub(1),
                        Some("[|]") => declared.early = place,
                        _ if has(&syntax) => declared.early = place,
                        _ => {}
                    }
                    has(&opening)
                }
                None => {
                    let head = as_clause(terms, sentence).and_then(|own| own.head.functor(terms));
                    conditions > 0 || head.is_some_and(|head| head.name == atom::COLON)
                }
            };
            declared.open.extend(all.iter().filter(|_| is_open).map(|own| own.name));
        }
        declared
    }
}

/// The predicates with a clause that has `'[]'`. It is read as `[]`, which SWI-Prolog tells from it.
fn quoting_nil(terms: &Terms, sentences: &[Term], texts: &[&str]) -> FxHashSet<Functor> {
    let quoting = sentences.iter().zip(texts).filter(|(_, text)| text.contains("'[]'"));
    quoting.filter_map(|(sentence, _)| as_clause(terms, sentence)?.head.functor(terms)).collect()
}

/// Whether `own` may be a call that makes a name from text.
fn makes_names(background: &Background, own: Functor) -> bool {
    let name = background.terms.text(own.name).unwrap_or_default();
    // A bare `atom_codes` is there to be called, but a bare `name` or `read` is likely to be data.
    let is_call = (own.arity > 0 || name.contains('_')) && !background.manner(own).settled;
    is_call
        && (NAMING.split(' ').any(|listed| listed == name) || name == "format" && own.arity == 3)
}

/// The predicates whose answers something may count, or take in order.
fn watched(program: &Program, background: &Background, sentences: &[Term]) -> FxHashSet<Functor> {
    let (terms, mut named) = (program.terms(), FxHashSet::default());
    let mut note = |term: &Term| named.extend(functors(terms, term));
    for sentence in sentences {
        let only_lists_names = directive(terms, sentence)
            .is_some_and(|goal| matches!(goal.parts(terms), Some(("module" | "discontiguous", _))));
        match as_clause(terms, sentence) {
            // What is passed as data may be called elsewhere.
            Some(clause) if background.manner(predicate(terms, &clause.head)).settled => {
                clause
                    .literals()
                    .flat_map(|literal| literal.args(terms))
                    .for_each(|arg| note(&arg));
            }
            _ if only_lists_names => {}
            _ => note(sentence),
        }
    }
    if named.iter().any(|&own| makes_names(background, own)) {
        return program.predicates().map(|(own, ..)| own).collect();
    }
    let names: FxHashSet<Ground> = named.iter().map(|own| own.name).collect();
    let mut watched = FxHashSet::default();
    for (own, ..) in program.predicates().filter(|(own, ..)| names.contains(&own.name)) {
        if background.manner(own).settled && !watched.contains(&own) {
            watched.extend(program.reachable_from(own));
        }
    }
    watched
}

fn directive(terms: &Terms, sentence: &Term) -> Option<Term> {
    let [goal] = sentence.args_of(terms, atom::NECK).or(sentence.args_of(terms, atom::QUERY))?;
    Some(goal)
}

fn as_clause(terms: &Terms, sentence: &Term) -> Option<Clause> {
    directive(terms, sentence).is_none().then(|| Clause::from_term(terms, sentence).ok())?
}

/// The name and arity of every atom and compound term in `term`.
fn functors(terms: &Terms, term: &Term) -> Vec<Functor> {
    let (mut found, mut pending) = (Vec::new(), vec![term.clone()]);
    while let Some(term) = pending.pop() {
        found.extend(term.functor(terms));
        pending.extend(term.args(terms));
    }
    found
}

/// Whether `goal` is a variable, a control construct, or a built-in other than `=`.
fn is_built_in(program: &Program, goal: &Term) -> bool {
    let Some(callee) = goal.functor(program.terms()) else { return true };
    let name = program.terms().text(callee.name).unwrap_or_default();
    matches!(program.definition(callee), Definition::BuiltIn | Definition::Undefined)
        && callee != Functor::new(atom::EQUALS, 2)
        && (is_reserved(name) || !is_plain_name(name))
}
