//! The T operator: clauses that share a head and some goals are cut down to what they share.
//!
//! The result covers more. The search that made the rules has already traded length against errors
//! at a price of its own, so a cut is taken only if it is no worse on either.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::mine::{Pattern, mine};
use crate::order::Order;
use crate::theory::{Edit, Theory};

/// Makes every cut that the examples allow. The theory has no definitions yet.
pub fn truncate(theory: &mut Theory) {
    let Some(evidence) = theory.evidence() else { return };
    let mut patterns = mine(theory, true);
    patterns.sort_by_cached_key(|pattern| Reverse(cut(theory, pattern).map(|e| theory.saving(&e))));
    for pattern in &patterns {
        let Some(mut edit) = cut(theory, pattern).filter(|_| theory.may_go_on()) else { continue };
        let cover = evidence.cover(&edit.added[0].clause);
        // A shorter clause can cover less, if a goal that is gone bound what another one tests.
        if let Some(cover) = cover.filter(|cover| edit.added[0].cover.is_subset(cover))
            && theory.may_also_cover(&cover)
        {
            edit.added[0].cover = cover;
            theory.apply(edit);
        }
    }
}

fn cut(theory: &Theory, pattern: &Pattern) -> Option<Edit> {
    let uses = pattern.disjoint_uses(theory).collect_vec();
    let [first, _, ..] = uses[..] else { return None };
    let rule = theory.rule(first.slot);
    Order::new(theory, rule).allows(&first.places, 0).then(|| {
        let removed = uses.iter().map(|found| found.slot).collect_vec();
        let shared = rule.with_body(rule.goals_at(&first.places));
        let added = vec![shared.standing_for(removed.iter().map(|&slot| theory.rule(slot)))];
        Edit { removed, added }
    })
}
