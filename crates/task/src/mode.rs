//! Mode declarations: which literals a clause may hold, and how they connect.
//!
//! An argument is `+type` (a term that is already known), `-type` (a new or a known one), `#type`
//! (a constant), a fixed term, or a structure of these. Types are only labels.

use inducta_base::{Place, position_or_push, some_of};
use inducta_prolog::{Functor, Ground, Term, Terms, atom};

/// A type, numbered from 0 within its task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(pub u32);

impl TypeId {
    /// The type as an index.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a marked argument of a mode stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// `+type`
    Input,
    /// `-type`
    Output,
    /// `#type`
    Constant,
}

/// An argument of a mode.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// `+type`
    Input(TypeId),
    /// `-type`
    Output(TypeId),
    /// `#type`
    Constant(TypeId),
    /// A term with no marks in it.
    Ground(Ground),
    /// A structure with a mark somewhere in it.
    Compound(Ground, Vec<Pattern>),
}

impl Pattern {
    /// Whether it is an input, or has one at any depth.
    pub fn has_input(&self) -> bool {
        match self {
            Self::Compound(_, args) => args.iter().any(Self::has_input),
            other => matches!(other, Self::Input(_)),
        }
    }
}

/// A `modeh` or `modeb` declaration.
#[derive(Clone, Debug)]
pub struct Mode {
    /// The predicate's name.
    pub name: Ground,
    /// Its arguments.
    pub args: Vec<Pattern>,
    /// Whether the literal is wrapped in `not/1` or `\+`.
    pub negated: bool,
    /// The most answers taken from one call.
    pub recall: usize,
    /// Whether the order of the inputs makes no difference.
    pub commutative: bool,
    /// Where it is declared.
    pub place: Place,
    /// The literal as written, for messages.
    pub text: String,
}

impl Mode {
    /// The predicate, inside any negation.
    pub fn predicate(&self) -> Functor {
        Functor::new(self.name, self.args.len())
    }

    /// The marked arguments, at any depth, from left to right.
    pub fn slots(&self) -> impl Iterator<Item = (Role, TypeId)> {
        let mut pending: Vec<&Pattern> = self.args.iter().rev().collect();
        std::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    Pattern::Input(id) => return Some((Role::Input, *id)),
                    Pattern::Output(id) => return Some((Role::Output, *id)),
                    Pattern::Constant(id) => return Some((Role::Constant, *id)),
                    Pattern::Ground(_) => {}
                    Pattern::Compound(_, args) => pending.extend(args.iter().rev()),
                }
            }
        })
    }

    /// The types of the marked arguments in one role.
    pub fn types(&self, role: Role) -> impl Iterator<Item = TypeId> {
        self.slots().filter(move |slot| slot.0 == role).map(|slot| slot.1)
    }

    /// "the mode `p(+a)`", or "the modes `p(+a)`, `q(+a)`, `r(+a)` and 2 more".
    pub fn name_some(modes: &[&Self]) -> String {
        let named = some_of(modes.iter().map(|mode| &mode.text), 3);
        format!("the {} {named}", if modes.len() == 1 { "mode" } else { "modes" })
    }

    /// Whether a ground atom has this mode's predicate, structures and fixed terms.
    pub fn fits(&self, terms: &Terms, atom: Ground) -> bool {
        has_shape(terms, atom, self.name, &self.args)
    }
}

fn has_shape(terms: &Terms, term: Ground, name: Ground, args: &[Pattern]) -> bool {
    terms.functor(term) == Some(Functor::new(name, args.len()))
        && args.iter().zip(terms.args(term)).all(|(pattern, &arg)| match pattern {
            Pattern::Ground(fixed) => *fixed == arg,
            Pattern::Compound(name, args) => has_shape(terms, arg, *name, args),
            _ => true,
        })
}

/// Deeper structures than this are refused, so that patterns can be walked by recursion.
const MAX_DEPTH: usize = 100;

/// The literal of a mode declaration: whether it is negated, its name and its arguments.
///
/// `types` holds each type met so far, at the index of its [`TypeId`].
pub(crate) fn parse_literal(
    terms: &Terms,
    literal: &Term,
    types: &mut Vec<Ground>,
) -> Result<(bool, Ground, Vec<Pattern>), &'static str> {
    let literal = literal.ground().ok_or(
        "a mode cannot hold a variable; a type's name starts with a small letter, as in `+drug`",
    )?;
    let (negated, literal) = match (terms.functor(literal), terms.args(literal)) {
        (Some(Functor { name: atom::NOT | atom::NOT_PROVABLE, .. }), &[inner]) => (true, inner),
        _ => (false, literal),
    };
    let functor = terms.functor(literal).ok_or("a mode must be a literal, such as `p(+a, -b)`")?;
    let args = terms.args(literal).iter().map(|&arg| parse_pattern(terms, arg, types, 0));
    Ok((negated, functor.name, args.collect::<Result<_, _>>()?))
}

fn parse_pattern(
    terms: &Terms,
    term: Ground,
    types: &mut Vec<Ground>,
    depth: usize,
) -> Result<Pattern, &'static str> {
    let mut id = |name: Ground| TypeId(position_or_push(types, name) as u32);
    Ok(match (terms.functor(term).map(|functor| functor.name), terms.args(term)) {
        (Some(atom::PLUS), &[name]) => Pattern::Input(id(name)),
        (Some(atom::MINUS), &[name]) => Pattern::Output(id(name)),
        (Some(atom::HASH), &[name]) => Pattern::Constant(id(name)),
        (Some(atom::PLUS | atom::MINUS | atom::HASH), []) => {
            return Err("each `+`, `-` and `#` needs a type after it, as in `+drug`");
        }
        (None, _) | (_, []) => Pattern::Ground(term),
        _ if depth == MAX_DEPTH => return Err("a mode may nest at most 100 deep"),
        (Some(name), args) => {
            let args = args.iter().map(|&arg| parse_pattern(terms, arg, types, depth + 1));
            let args: Vec<Pattern> = args.collect::<Result<_, _>>()?;
            let fixed = args.iter().all(|arg| matches!(arg, Pattern::Ground(_)));
            if fixed { Pattern::Ground(term) } else { Pattern::Compound(name, args) }
        }
    })
}
