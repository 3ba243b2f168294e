//! What a Popper bias says beyond its predicates, and the options that override it.

use inducta_base::{InputError, Place, did_you_mean};
use inducta_prolog::Functor;

use super::derive::Fact;
use crate::{ReadOptions, Settings, TypeId};

/// Popper's own defaults.
const MAX_VARS: usize = 6;
const MAX_BODY: usize = 10;

const NAMES: [&str; 4] = ["max_vars", "max_body", "max_clauses", "effort"];

/// The part of a Popper bias that modes and [`Settings`] cannot hold.
///
/// A body predicate with no direction has only output arguments, each of which may be known or not.
/// A head with none has only inputs.
#[derive(Clone, Debug)]
pub struct PopperBias {
    /// The most variables in a clause.
    pub max_vars: usize,
    /// What the search's limits on work are multiplied by.
    pub effort: usize,
    /// Whether helper predicates may be invented.
    pub invents: bool,
    /// Whether the body may leave an input of the head unmentioned.
    pub non_datalog: bool,
    /// The types of which each clause has exactly one variable.
    pub single_types: Vec<TypeId>,
    /// The type of an argument that has none, which goes with every other.
    pub any_type: TypeId,
    /// The predicates that have a direction.
    pub directed: Vec<Functor>,
    /// Each limit in force, with its value and whether the task or the caller stated it.
    pub limits: Vec<(&'static str, usize, bool)>,
}

pub(super) fn read(
    facts: &[Fact],
    options: &ReadOptions,
) -> Result<(PopperBias, Settings), InputError> {
    let written =
        facts.iter().filter(|fact| NAMES.contains(&fact.name) && !options.ignore_settings);
    let written = written.map(|fact| (fact.name, fact.args[0].join(","), fact.place.clone()));
    let set = options.set.iter().map(|(name, value)| (&**name, value.clone(), Place::default()));
    let mut stated = [None; NAMES.len()];
    for (name, value, place) in written.chain(set) {
        let slot = NAMES.iter().position(|known| *known == name).ok_or_else(|| {
            let (all, near) = (NAMES.join(", "), did_you_mean(name, NAMES.map(String::from)));
            place.error(format!("a Popper task has no setting `{name}`, only {all}{near}"))
        })?;
        let value = value.parse::<u16>().ok().filter(|&value| value > 0).ok_or_else(|| {
            place.error(format!("`{name}` must be a whole number from 1 to 65535, not `{value}`"))
        })?;
        stated[slot] = Some(usize::from(value));
    }
    let usual = [Some(MAX_VARS), Some(MAX_BODY), None, None];
    let limit = |own: usize| Some((NAMES[own], stated[own].or(usual[own])?, stated[own].is_some()));
    let [max_vars, max_body, max_clauses, effort] = stated;
    let has = |name| facts.iter().any(|fact| fact.name == name);
    let bias = PopperBias {
        max_vars: max_vars.unwrap_or(MAX_VARS),
        effort: effort.unwrap_or(1),
        invents: has("enable_pi"),
        non_datalog: has("non_datalog"),
        single_types: Vec::new(),
        any_type: TypeId(0),
        directed: Vec::new(),
        limits: (0..NAMES.len()).filter_map(limit).collect(),
    };
    let clause_length = Some(max_body.unwrap_or(MAX_BODY) + 1);
    Ok((bias, Settings { clause_length, max_clauses, ..Settings::default() }))
}
