//! Helper predicates that a program may invent.
//!
//! A helper joins background predicates: as alternatives, the way `parent` joins `mother` and
//! `father`, or as a chain of two. Each is added to the language in turn, and pays for its clauses.

use inducta_prolog::{Clause, Definition, Functor, Ground, Term};
use inducta_task::TypeId;
use itertools::Itertools;

use crate::Rule;
use crate::language::{Language, Template};

/// A helper's slots, and the bodies of its clauses.
struct Helper {
    types: Vec<TypeId>,
    locals: Vec<TypeId>,
    inputs: u32,
    inferred: bool,
    bodies: Vec<Vec<Term>>,
}

/// `language` with each helper in turn, under a name that is not among those `taken`.
pub(crate) fn extensions<'a>(
    language: &'a Language<'a>,
    taken: &[Rule],
) -> impl Iterator<Item = Language<'a>> + use<'a> {
    let known = language.body.iter().filter(|own| !own.recursive && !own.types.is_empty());
    let known = known.collect_vec();
    let name = fresh_name(language, taken);
    let unions =
        |count| known.clone().into_iter().combinations(count).filter_map(|own| union(&own));
    let pairs = known.clone().into_iter().cartesian_product(known.clone());
    let chains = pairs.filter_map(|(a, b)| chain(language, a, b));
    unions(2).chain(chains).chain(unions(3)).map(move |helper| extend(language, name, helper))
}

fn union(members: &[&Template]) -> Option<Helper> {
    let inputs = members.iter().fold(0, |set, own| set | own.inputs);
    members.iter().map(|own| &own.types).all_equal().then(|| Helper {
        types: members[0].types.clone(),
        locals: Vec::new(),
        inputs,
        inferred: members.iter().any(|own| own.inferred),
        bodies: members.iter().map(|own| vec![own.term.clone()]).collect(),
    })
}

/// `helper(A, B) :- a(A, C), b(C, B)`.
fn chain(language: &Language, a: &Template, b: &Template) -> Option<Helper> {
    let (&[from, left], &[right, to]) = (&a.types[..], &b.types[..]) else { return None };
    let between = |own: &Template, vars: [u32; 2]| {
        own.term.substitute(language.terms(), |slot| Term::Var(vars[slot as usize]))
    };
    (language.fits(left, right) && a.inputs < 2).then(|| Helper {
        types: vec![from, to],
        locals: vec![left],
        inputs: a.inputs | b.inputs & 2,
        inferred: a.inferred || b.inferred,
        bodies: vec![vec![between(a, [0, 2]), between(b, [2, 1])]],
    })
}

fn extend<'a>(language: &Language<'a>, name: Ground, helper: Helper) -> Language<'a> {
    let Helper { types, locals, inputs, inferred, bodies } = helper;
    let args = (0..types.len() as u32).map(Term::Var).collect_vec();
    let term = Term::compound(language.terms(), name, args.iter().cloned());
    let mut language = language.clone();
    let rule = |body| Rule {
        clause: Clause { head: term.clone(), body },
        types: [&types[..], &locals].concat(),
    };
    language.helper = bodies.into_iter().map(rule).collect();
    let (recursive, commutative) = (false, false);
    language.body.push(Template { term, args, types, inputs, recursive, commutative, inferred });
    language
}

fn fresh_name(language: &Language, taken: &[Rule]) -> Ground {
    let (task, terms) = (language.task, language.terms());
    let is_free = |&name: &Ground| {
        let is_defined = |arity| {
            !matches!(task.program.definition(Functor::new(name, arity)), Definition::Undefined)
        };
        !(0..=crate::language::MAX_SLOTS).any(is_defined)
            && task.targets.iter().all(|target| target.name != name)
            && taken
                .iter()
                .all(|own| own.clause.head.functor(terms).is_none_or(|own| own.name != name))
    };
    (1..)
        .map(|number| terms.atom(&format!("inv{number}")))
        .find(is_free)
        .expect("names do not run out")
}
