//! Undoing a definition that has stopped paying, since later edits took its uses or its goals.

use inducta_prolog::Functor;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::Rule;
use crate::rule::predicate;
use crate::theory::{Edit, Theory};
use crate::unfold::resolve;

/// Drops each definition that nothing calls, and unfolds each conjunction that saves no literal.
///
/// One that another definition calls need only break even, as when it was made.
pub fn undo(theory: &mut Theory) {
    while undo_some(theory) {}
}

fn undo_some(theory: &mut Theory) -> bool {
    let mut callers: FxHashMap<Functor, Vec<usize>> = FxHashMap::default();
    for (slot, entry) in theory.entries() {
        let callees = entry.rule.clause.body.iter().map(|goal| predicate(theory.terms, goal));
        for callee in callees.filter(|&callee| theory.is_invented(callee)) {
            callers.entry(callee).or_default().push(slot);
        }
    }
    let mut changed = false;
    for (name, clauses) in theory.definitions() {
        let calls = callers.remove(&name).unwrap_or_default();
        let callers = calls.iter().copied().dedup().collect_vec();
        let removed = [&clauses[..], &callers].concat();
        // An earlier step of this pass may have moved some of the calls. The next pass sees them.
        if removed.iter().any(|&slot| theory.get(slot).is_none()) {
            continue;
        }
        let definition = theory.rule(clauses[0]);
        let goals = definition.clause.body.len();
        let least = goals + 2 - usize::from(theory.any_defines(&callers));
        if calls.is_empty() || clauses.len() == 1 && calls.len() * (goals - 1) < least {
            let added = callers.iter().map(|&slot| inline(theory, theory.rule(slot), definition));
            theory.apply(Edit { added: added.collect(), removed });
            changed = true;
        }
    }
    changed
}

fn inline(theory: &Theory, caller: &Rule, definition: &Rule) -> Rule {
    let (terms, mut rule) = (theory.terms, caller.clone());
    let name = definition.clause.head.functor(terms);
    while let Some(place) = rule.clause.body.iter().position(|goal| goal.functor(terms) == name) {
        let first_new = rule.labels.len() as u32;
        rule.clause = resolve(terms, &rule.clause, place, &definition.clause, first_new);
        rule.labels = rule.labels.iter().chain(&*definition.labels).cloned().collect();
    }
    rule
}
