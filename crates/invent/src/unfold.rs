//! Putting definitions in the place of their calls.

use inducta_prolog::{Clause, Term, Terms, atom};

/// The clauses with no call to any of `definitions` that together mean what `clause` does, in the
/// order in which Prolog would try them. The variables of `clause` keep their numbers.
///
/// Gives `None` if there would be more than `most` of them, or a definition is recursive.
pub fn unfold(
    terms: &Terms,
    clause: &Clause,
    definitions: &[Clause],
    most: usize,
) -> Option<Vec<Clause>> {
    let own = |goal: &Term| {
        let callee = goal.functor(terms);
        definitions.iter().filter(move |definition| definition.head.functor(terms) == callee)
    };
    // A recursive definition never runs out of calls, so the steps on the way to a clause count too.
    let (mut done, mut pending) = (Vec::new(), vec![(clause.clone(), 0)]);
    while let Some((clause, steps)) = pending.pop() {
        match clause.body.iter().position(|goal| own(goal).next().is_some()) {
            None => done.push(clause),
            Some(place) => {
                let first_new = clause.var_count() as u32;
                let resolvent = |definition| resolve(terms, &clause, place, definition, first_new);
                pending
                    .extend(own(&clause.body[place]).rev().map(|own| (resolvent(own), steps + 1)));
            }
        }
        if done.len() + pending.len() > most || steps > MOST_STEPS {
            return None;
        }
    }
    Some(done)
}

/// The most calls that are replaced to make one clause.
const MOST_STEPS: usize = 256;

/// `clause` with the body of `definition` for its goal at `place`.
///
/// The definition's own variables are numbered from `first_new`. An argument of its head that is not
/// a new variable becomes a goal `=`.
pub(crate) fn resolve(
    terms: &Terms,
    clause: &Clause,
    place: usize,
    definition: &Clause,
    first_new: u32,
) -> Clause {
    let (mut values, mut goals) = (vec![None; definition.var_count()], Vec::new());
    let mut equal = Vec::new();
    for (own, given) in definition.head.args(terms).into_iter().zip(clause.body[place].args(terms))
    {
        match own {
            Term::Var(var) if values[var as usize].is_none() => values[var as usize] = Some(given),
            _ => equal.push((given, own)),
        }
    }
    let value = |var: u32| values[var as usize].clone().unwrap_or(Term::Var(first_new + var));
    for (given, own) in equal {
        goals.push(Term::compound(terms, atom::EQUALS, [given, own.substitute(terms, value)]));
    }
    goals.extend(definition.body.iter().map(|goal| goal.substitute(terms, value)));
    let mut resolvent = clause.clone();
    resolvent.body.splice(place..=place, goals);
    resolvent
}
