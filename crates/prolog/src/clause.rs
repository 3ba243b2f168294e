//! A clause as a head and a flat list of goals.

use crate::{Term, Terms, Writer, atom};

/// `head :- body`, with variables numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clause {
    /// An atom or a compound term.
    pub head: Term,
    /// The goals of the conjunction; none for a fact.
    pub body: Vec<Term>,
}

impl Clause {
    /// The clause that `term` spells, or why it spells none.
    pub fn from_term(terms: &Terms, term: &Term) -> Result<Self, String> {
        let (head, body) = match term.args_of(terms, atom::NECK) {
            Some([head, body]) if body == atom::TRUE.into() => (head, Vec::new()),
            Some([head, body]) => (head, body.conjuncts(terms)),
            None => (term.clone(), Vec::new()),
        };
        let is_constant = |goal: &&Term| goal.ground().is_some() && goal.functor(terms).is_none();
        if let Some(goal) = std::iter::once(&head).chain(&body).find(is_constant) {
            return Err(format!("`{}` cannot be a head or a goal", Writer::new(terms).term(goal)));
        }
        if matches!(head, Term::Var(_)) {
            return Err("a variable cannot be the head of a clause (does a name start with a \
                        capital letter?)"
                .into());
        }
        Ok(Self { head, body })
    }

    /// The clause as one term.
    pub fn to_term(&self, terms: &Terms) -> Term {
        if self.body.is_empty() {
            return self.head.clone();
        }
        let body = Term::conjunction(terms, self.body.iter().cloned());
        Term::compound(terms, atom::NECK, [self.head.clone(), body])
    }

    /// The head, then the goals.
    pub fn literals(&self) -> impl Iterator<Item = &Term> {
        std::iter::once(&self.head).chain(&self.body)
    }

    /// One more than the highest number of a variable.
    pub fn var_count(&self) -> usize {
        self.literals().flat_map(Term::vars).max().map_or(0, |var| var as usize + 1)
    }
}
