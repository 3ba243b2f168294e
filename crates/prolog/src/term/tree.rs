//! Terms with numbered variables.
//!
//! A list or a clause body is as deep as it is long, so nothing here recurses: not even dropping,
//! comparing or hashing.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::{Functor, Ground, Terms, Value, atom};

/// A term. Cloning one is cheap.
///
/// A term with no variables is always `Ground`, so `==` means identical. [`Term::compound`] keeps
/// to that. Use [`Term::functor`] and [`Term::args`] to look inside a term of either kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// A variable, numbered within its clause.
    Var(u32),
    /// A term with no variables.
    Ground(Ground),
    /// A name and arguments, with a variable somewhere among them.
    Compound(Ground, Args),
}

/// The arguments of a [`Term::Compound`]: a shared slice.
#[derive(Clone, Debug)]
pub struct Args(Arc<[Term]>);

impl Deref for Args {
    type Target = [Term];

    #[inline]
    fn deref(&self) -> &[Term] {
        &self.0
    }
}

impl Args {
    fn shapes(&self) -> impl Iterator<Item = (u32, u32, usize)> {
        self.iter().flat_map(Term::subterms).map(|term| match term {
            Term::Var(var) => (0, *var, 0),
            Term::Ground(id) => (1, id.0, 0),
            Term::Compound(name, args) => (2, name.0, args.len()),
        })
    }

    /// Moves out the compound arguments, if nothing else shares them.
    fn detach_into(&mut self, detached: &mut Vec<Term>) {
        let owned = Arc::get_mut(&mut self.0).into_iter().flatten();
        let compounds = owned.filter(|arg| matches!(arg, Term::Compound(..)));
        detached.extend(compounds.map(|arg| std::mem::replace(arg, Term::Var(0))));
    }
}

impl PartialEq for Args {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.shapes().eq(other.shapes())
    }
}

impl Eq for Args {}

impl Hash for Args {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.shapes().for_each(|shape| shape.hash(hasher));
    }
}

impl Drop for Args {
    fn drop(&mut self) {
        let mut detached = Vec::new();
        self.detach_into(&mut detached);
        while let Some(Term::Compound(_, mut args)) = detached.pop() {
            args.detach_into(&mut detached);
        }
    }
}

impl From<Ground> for Term {
    #[inline]
    fn from(id: Ground) -> Self {
        Self::Ground(id)
    }
}

impl Term {
    /// `name(args)`, interned if it is ground; the atom `name` if there are no arguments.
    pub fn compound(terms: &Terms, name: Ground, args: impl IntoIterator<Item = Term>) -> Self {
        let args: SmallVec<[Term; 8]> = args.into_iter().collect();
        Self::build(name, &args, |ids| terms.compound(name, ids))
    }

    #[inline]
    pub(crate) fn build(
        name: Ground,
        args: &[Term],
        intern: impl FnOnce(&[Ground]) -> Ground,
    ) -> Self {
        match args.iter().map(Term::ground).collect::<Option<SmallVec<[Ground; 8]>>>() {
            Some(ids) => Self::Ground(intern(&ids)),
            None => Self::Compound(name, Args(args.into())),
        }
    }

    /// The list `[items|tail]`.
    pub fn list(terms: &Terms, items: impl DoubleEndedIterator<Item = Term>, tail: Term) -> Self {
        items.rfold(tail, |tail, item| Self::compound(terms, atom::CONS, [item, tail]))
    }

    /// `goals` joined by commas; `true` if there are none.
    pub fn conjunction(terms: &Terms, goals: impl DoubleEndedIterator<Item = Term>) -> Self {
        let join = |rest, goal| Self::compound(terms, atom::COMMA, [goal, rest]);
        goals.rev().reduce(join).unwrap_or(atom::TRUE.into())
    }

    /// The id, if the term is ground.
    #[inline]
    pub fn ground(&self) -> Option<Ground> {
        if let Self::Ground(id) = self { Some(*id) } else { None }
    }

    /// The name and arity of an atom or a compound term.
    #[inline]
    pub fn functor(&self, terms: &Terms) -> Option<Functor> {
        match self {
            Self::Var(_) => None,
            Self::Ground(id) => terms.functor(*id),
            Self::Compound(name, args) => Some(Functor::new(*name, args.len())),
        }
    }

    /// The arguments of a compound term, ground or not; none for any other term.
    #[inline]
    pub fn args(&self, terms: &Terms) -> SmallVec<[Term; 4]> {
        match self {
            Self::Var(_) => SmallVec::new(),
            Self::Ground(id) => terms.args(*id).iter().map(|&arg| arg.into()).collect(),
            Self::Compound(_, args) => args.iter().cloned().collect(),
        }
    }

    /// The arguments, if the term is `name` with `N` of them.
    pub fn args_of<const N: usize>(&self, terms: &Terms, name: Ground) -> Option<[Term; N]> {
        (self.functor(terms)? == Functor::new(name, N)).then(|| {
            std::array::from_fn(|position| match self {
                Self::Compound(_, args) => args[position].clone(),
                Self::Ground(id) => terms.args(*id)[position].into(),
                Self::Var(_) => unreachable!("a variable has no functor"),
            })
        })
    }

    /// The name as text and the arguments of an atom or a compound term, to match on.
    pub fn parts<'t>(&self, terms: &'t Terms) -> Option<(&'t str, SmallVec<[Term; 4]>)> {
        Some((terms.text(self.functor(terms)?.name)?, self.args(terms)))
    }

    /// The predicate that the term names, if it is `name/arity`.
    pub fn indicated(&self, terms: &Terms) -> Option<Functor> {
        let [name, arity] = self.args_of(terms, atom::SLASH)?;
        match (terms.value(name.ground()?), terms.value(arity.ground()?)) {
            (Value::Atom(_), Value::Int(arity @ 0..1_000_000)) => {
                Some(Functor::new(name.ground()?, arity as usize))
            }
            _ => None,
        }
    }

    /// The items of a proper list.
    pub fn list_items(&self, terms: &Terms) -> Option<Vec<Term>> {
        let (mut items, mut rest) = (Vec::new(), self.clone());
        while let Some([item, tail]) = rest.args_of(terms, atom::CONS) {
            items.push(item);
            rest = tail;
        }
        (rest == atom::NIL.into()).then_some(items)
    }

    /// The goals of a conjunction, however it is bracketed, from left to right.
    pub fn conjuncts(&self, terms: &Terms) -> Vec<Term> {
        let (mut goals, mut pending) = (Vec::new(), vec![self.clone()]);
        while let Some(term) = pending.pop() {
            match term.args_of(terms, atom::COMMA) {
                Some([left, right]) => pending.extend([right, left]),
                None => goals.push(term),
            }
        }
        goals
    }

    /// The term and all within it, parents first and left to right. A ground term is a leaf.
    pub fn subterms(&self) -> impl Iterator<Item = &Term> {
        let mut pending: SmallVec<[&Term; 8]> = smallvec![self];
        std::iter::from_fn(move || {
            let term = pending.pop()?;
            if let Self::Compound(_, args) = term {
                pending.extend(args.iter().rev());
            }
            Some(term)
        })
    }

    /// Every occurrence of a variable, from left to right.
    pub fn vars(&self) -> impl Iterator<Item = u32> {
        self.subterms().filter_map(|term| if let Self::Var(var) = term { Some(*var) } else { None })
    }

    /// The term with each variable replaced by `value`, which is called from left to right.
    pub fn substitute(&self, terms: &Terms, mut value: impl FnMut(u32) -> Term) -> Term {
        let mut done: SmallVec<[Term; 8]> = SmallVec::new();
        let mut open: SmallVec<[(Ground, usize, usize); 4]> = SmallVec::new();
        for term in self.subterms() {
            match term {
                Self::Var(var) => done.push(value(*var)),
                Self::Ground(_) => done.push(term.clone()),
                Self::Compound(name, args) => open.push((*name, done.len(), args.len())),
            }
            while let Some(&(name, start, arity)) = open.last()
                && done.len() == start + arity
            {
                let built = Self::compound(terms, name, done.drain(start..));
                done.push(built);
                open.pop();
            }
        }
        done.swap_remove(0)
    }
}
