//! The S operator: a clause that another subsumes is dropped, and so is a goal that adds nothing.
//!
//! Both are θ-subsumption (Plotkin, 1970). It says nothing of goals that test how far their
//! arguments are bound, or that may not end, so only free rules of settled goals take part.

use indexmap::IndexMap;
use inducta_prolog::Functor;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::Rule;
use crate::matching::Matcher;
use crate::theory::{Edit, Theory};

pub fn drop_redundant(theory: &mut Theory) {
    for slot in logical_rules(theory).into_values().flatten() {
        if !theory.may_go_on() {
            return;
        }
        let first = condense(theory, theory.rule(slot));
        let shorter = std::iter::successors(first, |rule| condense(theory, rule));
        let edits = shorter.map(|rule| Edit { removed: vec![slot], added: vec![rule] });
        if let Some(edit) = edits.filter(|edit| theory.is_portable(edit)).last() {
            theory.apply(edit);
        }
    }
    for slots in logical_rules(theory).into_values() {
        // From the last, so that the first of two variants is the one that stays.
        for &slot in slots.iter().rev() {
            let subsumed = theory.may_go_on()
                && theory.spend(slots.len() / 16)
                && slots.iter().any(|&other| other != slot && subsumes(theory, other, slot));
            if subsumed {
                theory.apply(Edit { removed: vec![slot], added: Vec::new() });
            }
        }
    }
}

/// The slots of each predicate's free rules of settled goals, in the order of their origins.
fn logical_rules(theory: &Theory) -> IndexMap<Functor, Vec<usize>, FxBuildHasher> {
    let mut slots: IndexMap<_, Vec<_>, _> = IndexMap::default();
    for (slot, entry) in theory.editable().sorted_by_key(|(_, entry)| entry.rule.origin) {
        let Rule { clause, free, .. } = &entry.rule;
        if *free && clause.body.iter().all(|goal| theory.manner(goal).settled) {
            slots.entry(entry.head).or_default().push(slot);
        }
    }
    slots
}

fn subsumes(theory: &Theory, general: usize, specific: usize) -> bool {
    theory.get(general).zip(theory.get(specific)).is_some_and(|(general, specific)| {
        general.signature & !specific.signature == 0 && {
            let mut matcher = Matcher::new(theory, &general.rule, &specific.rule);
            matcher.heads() && matcher.goals(0, &mut |_| true)
        }
    })
}

/// A part of the rule onto which the whole can be mapped.
///
/// Its goals come in the order of those that map onto them, which keeps inputs after their binders.
fn condense(theory: &Theory, rule: &Rule) -> Option<Rule> {
    let body = &rule.clause.body;
    let calls = body.iter().map(|goal| goal.functor(theory.terms)).collect_vec();
    let is_repeated = |&place: &usize| calls.iter().filter(|&&own| own == calls[place]).count() > 1;
    (0..body.len()).rev().filter(is_repeated).find_map(|place| {
        let mut matcher = Matcher::new(theory, rule, rule);
        (matcher.heads() && matcher.goals(1 << place, &mut |_| true)).then(|| {
            rule.with_body(rule.goals_at(&matcher.places.into_iter().unique().collect_vec()))
        })
    })
}
