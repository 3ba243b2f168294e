//! The facts of a bias file: those that it states, and those that its rules derive.
//!
//! Rules are applied to the facts until nothing is new, those with `not` last. A rule about anything
//! else, such as Popper's own encoding of clauses, is named and left out.

use inducta_base::{Budget, InputError, Place, did_you_mean};
use inducta_prolog::{
    Clause, Definition, Fixity, Functor, Ground, Machine, Operators, Program, Term, Terms, Writer,
    atom, parse_term,
};
use rustc_hash::FxHashSet;

use super::statements::Statement;
use crate::Warning;

/// What a bias can declare.
const DECLARATIONS: [(&str, u32); 11] = [
    ("head_pred", 2),
    ("body_pred", 2),
    ("type", 2),
    ("direction", 2),
    ("max_vars", 1),
    ("max_body", 1),
    ("max_clauses", 1),
    ("enable_recursion", 0),
    ("enable_pi", 0),
    ("non_datalog", 0),
    ("allow_singletons", 0),
];

const STEPS: u64 = 10_000_000;
/// Rules that derive more facts than this, or take more rounds, are taken never to end.
const MOST_FACTS: usize = 100_000;
const MOST_ROUNDS: usize = 100;

/// A declaration, with each argument as a tuple of texts.
pub(super) struct Fact {
    pub name: &'static str,
    pub args: Vec<Vec<String>>,
    pub place: Place,
}

/// The declarations of `statements`. What has no effect goes to `ignored`.
pub(super) fn declarations(
    statements: &[&Statement],
    ignored: &mut Vec<Warning>,
) -> Result<Vec<Fact>, InputError> {
    let program = Program::from_text("")?;
    let terms = program.terms();
    let mut operators = Operators::standard();
    operators.add(900, Fixity::Fy, "not");
    let mut clauses = Vec::new();
    for &statement in statements {
        let Some(text) = statement.as_prolog() else {
            let cause = "is not applied: only facts and plain rules are read";
            ignored.push(statement.place.error(format!("{} {cause}", statement.quoted())));
            continue;
        };
        let refuse = |cause| statement.place.error(format!("in {}: {cause}", statement.quoted()));
        let term = parse_term(&text, terms, &operators).map_err(|error| refuse(error.cause))?.term;
        let clause = Clause::from_term(terms, &term).map_err(refuse)?;
        if clause.head.functor(terms).is_some_and(|head| head.name == atom::COMMA) {
            return Err(refuse("a fact must end in a full stop, not a comma".into()));
        }
        clauses.push((clause, statement));
    }
    let facts = saturate(&program, keep_useful(&program, clauses, ignored))?;
    let fact = |(atom, place): (Ground, Place)| {
        let tuple = |&arg: &Ground| {
            let members = Term::from(arg).conjuncts(terms);
            members.iter().map(|member| Writer::new(terms).unquoted().term(member)).collect()
        };
        let name = declaration(terms, terms.functor(atom)?)?;
        Some(Fact { name, args: terms.args(atom).iter().map(tuple).collect(), place })
    };
    Ok(facts.into_iter().filter_map(fact).collect())
}

fn declaration(terms: &Terms, predicate: Functor) -> Option<&'static str> {
    let own = (terms.text(predicate.name)?, predicate.arity);
    DECLARATIONS.into_iter().find(|known| *known == own).map(|known| known.0)
}

fn is_negation(terms: &Terms, goal: &Term) -> bool {
    goal.args_of::<1>(terms, atom::NOT).is_some()
}

/// The clauses that lead to a declaration, and need nothing that the file lacks.
fn keep_useful<'s>(
    program: &Program,
    mut clauses: Vec<(Clause, &'s Statement)>,
    ignored: &mut Vec<Warning>,
) -> Vec<(Clause, &'s Statement)> {
    let terms = program.terms();
    let head = |clause: &Clause| clause.head.functor(terms).expect("a clause has a head");
    let called = |goal: &Term| {
        goal.args_of(terms, atom::NOT).map_or(goal.clone(), |[own]| own).functor(terms)
    };
    let defined: FxHashSet<Functor> = clauses.iter().map(|own| head(&own.0)).collect();
    let mut useful = defined.clone();
    useful.retain(|&own| declaration(terms, own).is_some());
    loop {
        let users = clauses.iter().filter(|own| useful.contains(&head(&own.0)));
        let needed: Vec<_> = users.flat_map(|own| &own.0.body).filter_map(called).collect();
        let before = useful.len();
        useful.extend(needed);
        if useful.len() == before {
            break;
        }
    }
    let mut named = FxHashSet::default();
    clauses.retain(|(clause, statement)| {
        let is_unknown = |own: &Functor| {
            !defined.contains(own) && matches!(program.definition(*own), Definition::Undefined)
        };
        let writer = Writer::new(terms);
        let cause = if !useful.contains(&head(clause)) {
            let (name, known) = (writer.functor(head(clause)), DECLARATIONS.iter());
            let near = did_you_mean(&name, known.map(|(name, arity)| format!("{name}/{arity}")));
            let is_first = named.insert(head(clause)) || !clause.body.is_empty();
            is_first.then(|| format!("`{name}` is no declaration, and none depends on it{near}"))
        } else if let Some(unknown) = clause
            .body
            .iter()
            .filter(|goal| !is_negation(terms, goal))
            .filter_map(called)
            .find(is_unknown)
        {
            Some(format!("the file has no `{}`", writer.functor(unknown)))
        } else {
            return true;
        };
        let warn = |cause| format!("{} is not applied: {cause}", statement.quoted());
        ignored.extend(cause.map(|cause| statement.place.error(warn(cause))));
        false
    });
    clauses
}

fn saturate(
    program: &Program,
    mut clauses: Vec<(Clause, &Statement)>,
) -> Result<Vec<(Ground, Place)>, InputError> {
    let (terms, mut machine) = (program.terms(), Machine::new(program));
    let is_test = |goal: &Term| {
        goal.functor(terms).is_some_and(|own| {
            own.name != atom::EQUALS && matches!(program.definition(own), Definition::BuiltIn)
        })
    };
    let negates = |clause: &Clause| clause.body.iter().any(|goal| is_negation(terms, goal));
    // The order of a body means nothing in the file, so tests wait for their variables.
    clauses.iter_mut().for_each(|own| own.0.body.sort_by_key(is_test));
    let (mut facts, mut seen) = (Vec::<(Ground, Place)>::new(), FxHashSet::default());
    let (mut with_negation, mut rounds) = (false, 0);
    loop {
        let before = facts.len();
        for (clause, statement) in clauses.iter().filter(|own| with_negation || !negates(&own.0)) {
            let mut heads = vec![clause.head.ground()];
            let mut outcome = Ok(true);
            if !clause.body.is_empty() {
                let fact = |own: &(Ground, _)| Clause { head: own.0.into(), body: Vec::new() };
                machine.set_extra_clauses(&facts.iter().map(fact).collect::<Vec<_>>());
                heads.clear();
                let body = Term::conjunction(terms, clause.body.iter().cloned());
                outcome = machine.solve(&body, &[], &mut Budget::new(STEPS), |solution| {
                    heads.push(solution.instance(&clause.head).ground());
                    heads.len() < MOST_FACTS
                });
            }
            let refuse = |cause| statement.place.error(format!("{} {cause}", statement.quoted()));
            for head in heads {
                let cause = "has a variable that nothing binds; does a name start with a capital?";
                let head = head.ok_or_else(|| refuse(cause))?;
                if seen.insert(head) {
                    facts.push((head, statement.place.clone()));
                }
            }
            let is_endless =
                facts.len() > MOST_FACTS || rounds > MOST_ROUNDS && facts.len() > before;
            if outcome.is_err() || is_endless {
                return Err(refuse("derives facts without end"));
            }
            if !clause.body.is_empty() && machine.ended_in_error() {
                return Err(refuse("raises an error"));
            }
        }
        rounds += 1;
        if facts.len() == before && std::mem::replace(&mut with_negation, true) {
            return Ok(facts);
        }
    }
}
