//! Names for invented predicates, made from their definitions: `has_car_and_short`, `mother_or_father`.

use std::sync::LazyLock;

use indexmap::IndexMap;
use inducta_prolog::{Clause, Functor, Ground, Term, Terms, Value, atom};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::rule::predicate;
use crate::theory::Theory;
use crate::{Rule, Shortened};

/// A longer definition is named by its first two parts and `more`.
const MOST_PARTS: usize = 3;
/// A goal's constants are part of its name while that has at most this many characters.
const LONGEST_PART: usize = 20;

type Definitions = IndexMap<Functor, Vec<usize>, FxBuildHasher>;

/// Whether SWI-Prolog has a built-in of this name, or its library has one that could be invented.
pub fn is_reserved(name: &str) -> bool {
    static NAMES: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| include_str!("reserved.txt").split_whitespace().collect());
    NAMES.contains(name)
}

/// Whether `name` is a small letter followed by letters, digits and underscores.
pub fn is_plain_name(name: &str) -> bool {
    name.starts_with(char::is_lowercase) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// `clause` with a new name for its head and each goal, where `new_name` gives one.
pub fn renamed(
    terms: &Terms,
    clause: &Clause,
    new_name: impl Fn(Functor) -> Option<Ground>,
) -> Clause {
    let rename = |literal: &Term| match literal.functor(terms).and_then(&new_name) {
        Some(name) => Term::compound(terms, name, literal.args(terms)),
        None => literal.clone(),
    };
    Clause { head: rename(&clause.head), body: clause.body.iter().map(rename).collect() }
}

/// The theory in reading order, with a lasting name for each invented predicate.
pub(crate) fn finish(theory: &Theory, is_taken: impl Fn(&str) -> bool) -> Shortened {
    let (terms, mut definitions) = (theory.terms, theory.definitions());
    definitions.values_mut().for_each(|slots| slots.sort_by_key(|&slot| theory.rule(slot).origin));
    let rules = theory.entries().filter(|(_, entry)| !theory.is_invented(entry.head));
    let rules = rules.map(|(_, entry)| &entry.rule).sorted_by_key(|rule| rule.origin).collect_vec();

    let (mut names, mut order) = (FxHashMap::default(), Vec::new());
    let (mut given, mut numbers) = (FxHashSet::default(), FxHashMap::<String, usize>::default());
    for (place, rule) in rules.iter().enumerate() {
        let mut pending = rule.clause.body.iter().rev().collect_vec();
        while let Some(callee) = pending.pop().map(|goal| predicate(terms, goal)) {
            let Some(slots) = definitions.get(&callee).filter(|_| !names.contains_key(&callee))
            else {
                continue;
            };
            let stem = describe(theory, &definitions, slots);
            let (number, mut name) = (numbers.entry(stem.clone()).or_insert(1), stem.clone());
            while given.contains(&name) || is_reserved(&name) || is_taken(&name) {
                *number += 1;
                name = format!("{stem}_{number}");
            }
            names.insert(callee, terms.atom(&name));
            given.insert(name);
            order.push((place, slots));
            pending.extend(slots.iter().flat_map(|&slot| &theory.rule(slot).clause.body).rev());
        }
    }
    let named = |rule: &Rule| Rule {
        clause: renamed(terms, &rule.clause, |own| names.get(&own).copied()),
        ..rule.clone()
    };
    let definition = |(place, slots): (usize, &Vec<usize>)| {
        (place, slots.iter().map(|&slot| named(theory.rule(slot))).collect())
    };
    Shortened {
        definitions: order.into_iter().map(definition).collect(),
        rules: rules.into_iter().map(named).collect(),
    }
}

/// A conjunction is named by its goals, and a choice by the last goal of each alternative.
fn describe(theory: &Theory, definitions: &Definitions, slots: &[usize]) -> String {
    let body = |&slot: &usize| &theory.rule(slot).clause.body;
    let (goals, link, alone) = match slots {
        [only] => (body(only).iter().collect_vec(), "_and_", "chain"),
        _ => (slots.iter().filter_map(|slot| body(slot).last()).collect(), "_or_", "case"),
    };
    let mut parts = goals.iter().map(|goal| part(theory, definitions, goal)).unique().collect_vec();
    if parts.len() > MOST_PARTS {
        parts.splice(MOST_PARTS - 1.., ["more".into()]);
    }
    if let [only] = &parts[..] { format!("{only}_{alone}") } else { parts.join(link) }
}

/// The words for one goal. An invented one lends only its last, so that names do not grow with depth.
fn part(theory: &Theory, definitions: &Definitions, goal: &Term) -> String {
    let (terms, callee) = (theory.terms, predicate(theory.terms, goal));
    let inner = definitions.get(&callee).and_then(|slots| theory.rule(slots[0]).clause.body.last());
    if let Some(inner) = inner {
        return part(theory, definitions, inner);
    }
    if let Some([negated]) = goal.args_of(terms, atom::NOT_PROVABLE)
        && negated.functor(terms).is_some()
    {
        return format!("not_{}", part(theory, definitions, &negated));
    }
    let name = words(terms.text(callee.name).unwrap_or_default());
    let mut part = if is_plain_name(&name) { name } else { "test".into() };
    for arg in goal.args(terms).iter().filter_map(Term::ground) {
        let constant = match terms.value(arg) {
            Value::Atom(text) => words(text),
            Value::Int(int @ 0..) => int.to_string(),
            _ => continue,
        };
        // A constant such as `size3` in `size(X, size3)` says it all.
        let repeats = constant.get(..3).is_some_and(|start| part.starts_with(start));
        let longer = if repeats { constant } else { format!("{part}_{constant}") };
        if !longer.ends_with('_') && longer.chars().count() <= LONGEST_PART {
            part = longer;
        }
    }
    part
}

fn words(text: &str) -> String {
    let lower = text.to_lowercase();
    lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).join("_")
}
