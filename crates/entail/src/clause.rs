//! Hypotheses: definite clauses over numbered variables.

use inducta_prolog::{Functor, Ground, Term, Terms, atom};

/// A predicate applied to terms. `\+ G`, `X = 3` and `X > Y` are literals like any other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Literal {
    /// The predicate's name, an atom.
    pub name: Ground,
    /// The arguments.
    pub args: Vec<Term>,
}

impl Literal {
    /// The literal that `term` stands for, if it is an atom or a compound term.
    pub fn from_term(terms: &Terms, term: &Term) -> Option<Self> {
        Some(Self { name: term.functor(terms)?.name, args: term.args(terms).into_vec() })
    }

    /// The literal as one term.
    pub fn to_term(&self, terms: &Terms) -> Term {
        Term::compound(terms, self.name, self.args.iter().cloned())
    }

    /// The predicate's name and arity.
    pub fn functor(&self) -> Functor {
        Functor::new(self.name, self.args.len())
    }

    /// Every occurrence of a variable, from left to right.
    pub fn variables(&self) -> impl Iterator<Item = u32> {
        // Nearly every literal is flat, and needs no stack to walk.
        let flat = self.args.iter().take_while(|arg| !matches!(arg, Term::Compound(..))).count();
        let (flat, nested) = self.args.split_at(flat);
        let flat = flat
            .iter()
            .filter_map(|arg| if let Term::Var(variable) = arg { Some(*variable) } else { None });
        flat.chain(nested.iter().flat_map(Term::vars).collect::<Vec<_>>())
    }

    /// The literal with each variable replaced by `value`, which is called from left to right.
    pub fn substitute(&self, terms: &Terms, mut value: impl FnMut(u32) -> Term) -> Self {
        let args = self.args.iter().map(|arg| match arg {
            Term::Var(variable) => value(*variable),
            Term::Ground(_) => arg.clone(),
            Term::Compound(..) => arg.substitute(terms, &mut value),
        });
        Self { name: self.name, args: args.collect() }
    }

    /// Whether running the literal can cut the choices of those before it.
    pub(crate) fn cuts(&self, terms: &Terms) -> bool {
        let transparent =
            |name| matches!(name, atom::COMMA | atom::SEMICOLON | atom::ARROW | atom::SOFT_ARROW);
        let mut branches = if transparent(self.name) { self.args.clone() } else { Vec::new() };
        while let Some(branch) = branches.pop() {
            match branch.functor(terms) {
                Some(Functor { name: atom::CUT, .. }) => return true,
                Some(Functor { name, .. }) if transparent(name) => {
                    branches.extend(branch.args(terms));
                }
                _ => {}
            }
        }
        self.name == atom::CUT
    }
}

/// A definite clause. Its variables need not be numbered densely.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clause {
    /// What the clause concludes.
    pub head: Literal,
    /// Its conditions, in the order in which Prolog would run them.
    pub body: Vec<Literal>,
}

impl Clause {
    /// The clause `Head :- Body` or `Head`, unless its head or one of its goals is not callable.
    pub fn from_term(terms: &Terms, term: &Term) -> Option<Self> {
        Some(Self::from_prolog(terms, &inducta_prolog::Clause::from_term(terms, term).ok()?))
    }

    /// The same clause, as literals. As in Prolog, a variable `G` in place of a goal means `call(G)`.
    pub fn from_prolog(terms: &Terms, clause: &inducta_prolog::Clause) -> Self {
        let literal = |term: &Term| {
            let call = || Literal { name: atom::CALL, args: vec![term.clone()] };
            Literal::from_term(terms, term).unwrap_or_else(call)
        };
        Self { head: literal(&clause.head), body: clause.body.iter().map(literal).collect() }
    }

    /// The clause as one term: `Head :- Body`, or `Head` if the body is empty.
    pub fn to_term(&self, terms: &Terms) -> Term {
        let head = self.head.to_term(terms);
        if self.body.is_empty() {
            return head;
        }
        let body = Term::conjunction(terms, self.body.iter().map(|goal| goal.to_term(terms)));
        Term::compound(terms, atom::NECK, [head, body])
    }

    /// The head, then the body.
    pub fn literals(&self) -> impl Iterator<Item = &Literal> {
        std::iter::once(&self.head).chain(&self.body)
    }

    /// One more than the highest number of a variable.
    pub fn variable_count(&self) -> usize {
        self.literals().flat_map(Literal::variables).max().map_or(0, |last| last as usize + 1)
    }
}
