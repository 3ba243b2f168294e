//! A clause with what must travel with it, and the length of its description.

use std::iter::Sum;
use std::ops::Sub;
use std::sync::Arc;

use inducta_base::{BitSet, position_or_push};
use inducta_prolog::{Clause, Functor, Term, Terms};
use itertools::Itertools;
use smallvec::SmallVec;

/// What a predicate's name costs, where a variable or a constant costs one.
const LITERAL: i64 = 4;

/// A clause to be shortened, or one that results.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The clause. No goal is a variable or holds a cut.
    pub clause: Clause,
    /// A word for each variable, such as its type. It follows the variable into a definition.
    pub labels: Arc<[String]>,
    /// The caller's number for the clause. One that stands for several has the lowest of theirs.
    pub origin: usize,
    /// Whether only the set of its predicate's answers matters, and not their order or repeats.
    pub free: bool,
    /// The examples that it covers, if there are any.
    pub cover: BitSet,
}

impl Rule {
    /// The same rule, with other goals.
    pub(crate) fn with_body(&self, body: Vec<Term>) -> Self {
        Self { clause: Clause { head: self.clause.head.clone(), body }, ..self.clone() }
    }

    /// The goals that are not at `places`.
    pub(crate) fn goals_outside(&self, places: &[u8]) -> impl Iterator<Item = &Term> {
        let numbered = (0..=u8::MAX).zip(&self.clause.body);
        numbered.filter(|(place, _)| !places.contains(place)).map(|(_, goal)| goal)
    }

    /// The goals at `places`, in that order.
    pub(crate) fn goals_at(&self, places: &[u8]) -> Vec<Term> {
        places.iter().map(|&place| self.clause.body[usize::from(place)].clone()).collect()
    }

    /// Every occurrence of a variable in the head, or in a goal that is not at `places`.
    pub(crate) fn vars_outside(&self, places: &[u8]) -> SmallVec<[u32; 16]> {
        self.goals_outside(places).chain([&self.clause.head]).flat_map(Term::vars).collect()
    }

    /// The rule without the goals at `places`, and with `call` after the first `position` others.
    pub(crate) fn folded(&self, places: &[u8], position: usize, call: Term) -> Self {
        let mut body: Vec<Term> = self.goals_outside(places).cloned().collect();
        body.insert(position, call);
        self.with_body(body)
    }

    /// The same rule, made to stand for `others` too.
    pub(crate) fn standing_for<'r>(mut self, others: impl IntoIterator<Item = &'r Self>) -> Self {
        for other in others {
            self.origin = self.origin.min(other.origin);
            self.cover.union_with(&other.cover);
        }
        self
    }
}

pub(crate) fn predicate(terms: &Terms, literal: &Term) -> Functor {
    literal.functor(terms).expect("a literal is not a variable")
}

/// Whether the last goal has a variable of the head twice.
///
/// If a caller passes `_` for it, SWI-Prolog 9.0.4 takes the two for different variables.
pub(crate) fn ends_in_repeat(clause: &Clause) -> bool {
    let in_head = |var: &u32| clause.head.vars().any(|own| own == *var);
    clause.body.last().is_some_and(|goal| !goal.vars().filter(in_head).all_unique())
}

/// The clause with its variables numbered as they first occur, so that variants are equal.
pub(crate) fn canonical(terms: &Terms, clause: &Clause) -> Clause {
    let mut seen: SmallVec<[u32; 16]> = SmallVec::new();
    let mut renumber = |literal: &Term| {
        literal.substitute(terms, |var| Term::Var(position_or_push(&mut seen, var) as u32))
    };
    Clause { head: renumber(&clause.head), body: clause.body.iter().map(renumber).collect() }
}

/// The length of a clause's description: four for each literal, and one for each symbol in its
/// arguments. A ground argument is one symbol.
pub fn length(terms: &Terms, clause: &Clause) -> usize {
    Size::of(terms, clause.literals()).length as usize
}

/// How long some literals are, or how much a change saves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Size {
    pub length: i64,
    pub literals: i64,
}

impl Size {
    pub fn of<'a>(terms: &Terms, literals: impl IntoIterator<Item = &'a Term>) -> Self {
        let symbols = |literal: &Term| match literal {
            Term::Ground(id) => terms.args(*id).len(),
            _ => literal.subterms().count() - 1,
        };
        literals.into_iter().map(|literal| Self::of_flat_literal(symbols(literal) as i64)).sum()
    }

    pub fn of_flat_literal(arguments: i64) -> Self {
        Self { length: LITERAL + arguments, literals: 1 }
    }

    /// A saving counts only if a reader would see it in the number of literals too.
    pub fn pays(self) -> bool {
        self.length > 0 && self.literals > 0
    }
}

impl Sub for Size {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { length: self.length - other.length, literals: self.literals - other.literals }
    }
}

impl Sum for Size {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self::default(), |sum, size| Self {
            length: sum.length + size.length,
            literals: sum.literals + size.literals,
        })
    }
}
