//! Naming the parts that several rules share.
//!
//! A conjunction of size `s` that `n` rules contain costs `s * n` conditions. Defined once and
//! called from each, it costs `s + n`, and one more literal for the definition's head. The part
//! that saves most is named first. Every rule holds on exactly the rows that it did before.

use std::collections::{BTreeSet, BinaryHeap};

use inducta_base::position_or_push;
use inducta_table::Condition;

use crate::theory::{Rule, RuleList};

/// Some conditions, by their numbers, in order.
type Part = Vec<usize>;

/// Factors shared conjunctions out of `lists`, and returns their definitions.
pub fn invent(lists: &mut [RuleList]) -> Vec<Vec<Condition>> {
    let mut rules: Vec<&mut Rule> = lists.iter_mut().flat_map(|list| &mut list.rules).collect();
    let mut known = Vec::new();
    let mut bodies: Vec<Part> =
        rules.iter().map(|rule| number(&rule.conditions, &mut known)).collect();
    let saving = |bodies: &[Part], part: &Part| {
        let size: usize = part.iter().map(|&condition| known[condition].test.size()).sum();
        let users = bodies.iter().filter(|body| contains(body, part)).count();
        (size * users).saturating_sub(size + users + 1)
    };

    // Savings only fall as parts are named, so one that is still as it was queued is the greatest.
    let parts = shared_parts(&bodies, known.len()).into_iter();
    let mut queue: BinaryHeap<_> = parts.map(|part| (saving(&bodies, &part), part)).collect();
    let mut invented = Vec::new();
    while let Some((queued, part)) = queue.pop().filter(|entry| entry.0 > 0) {
        let current = saving(&bodies, &part);
        if current < queued {
            queue.push((current, part));
            continue;
        }
        let mut definition: Vec<_> =
            part.iter().map(|&condition| known[condition].clone()).collect();
        definition.sort_by_key(|condition| condition.column);
        for (rule, body) in rules.iter_mut().zip(&mut bodies).filter(|it| contains(it.1, &part)) {
            body.retain(|condition| !part.contains(condition));
            rule.conditions.retain(|condition| !definition.contains(condition));
            rule.invented.push(invented.len());
        }
        invented.push(definition);
    }
    invented
}

/// The places of `conditions` among the `known` ones, to which new ones are added.
fn number(conditions: &[Condition], known: &mut Vec<Condition>) -> Part {
    let place = |condition: &Condition| position_or_push(known, condition.clone());
    let mut part: Part = conditions.iter().map(place).collect();
    part.sort_unstable();
    part
}

/// What each pair of `bodies` has in common, and each of the `known` conditions alone, since a set
/// or an interval may be worth a name.
fn shared_parts(bodies: &[Part], known: usize) -> BTreeSet<Part> {
    let mut parts: BTreeSet<Part> = (0..known).map(|condition| vec![condition]).collect();
    for (index, first) in bodies.iter().enumerate() {
        for second in &bodies[..index] {
            let common = first.iter().copied().filter(|condition| second.contains(condition));
            if common.clone().count() > 1 {
                parts.insert(common.collect());
            }
        }
    }
    parts
}

fn contains(body: &[usize], part: &[usize]) -> bool {
    part.iter().all(|condition| body.contains(condition))
}

#[cfg(test)]
mod tests {
    use inducta_table::Test;

    use super::*;
    use crate::theory::Outcome;

    type Columns = Vec<usize>;

    /// The definitions, and each rule's own columns and calls, for rules that test these columns.
    fn factored(rules: &[&[usize]]) -> (Vec<Columns>, Vec<(Columns, Vec<usize>)>) {
        let outcome = Outcome { class: 0, counts: Vec::new(), probabilities: Vec::new() };
        let condition = |&column: &usize| Condition { column, test: Test::Present };
        let rule = |columns: &&[usize]| Rule {
            conditions: columns.iter().map(condition).collect(),
            invented: Vec::new(),
            outcome: outcome.clone(),
        };
        let mut lists =
            [RuleList { rules: rules.iter().map(rule).collect(), default: outcome.clone() }];
        let columns = |body: &Vec<Condition>| body.iter().map(|it| it.column).collect::<Vec<_>>();
        let invented = invent(&mut lists).iter().map(columns).collect();
        (
            invented,
            lists[0]
                .rules
                .iter()
                .map(|it| (columns(&it.conditions), it.invented.clone()))
                .collect(),
        )
    }

    #[test]
    fn the_part_that_saves_most_is_named() {
        let (invented, rules) = factored(&[&[0, 1, 2, 3], &[0, 1, 2, 4], &[0, 1, 5], &[0, 1, 2]]);
        assert_eq!(invented, [[0, 1, 2]]);
        assert_eq!(
            rules,
            [(vec![3], vec![0]), (vec![4], vec![0]), (vec![0, 1, 5], vec![]), (vec![], vec![0])]
        );
    }

    #[test]
    fn a_part_that_saves_nothing_is_not() {
        assert!(factored(&[&[0, 1, 2], &[0, 1, 3], &[0, 1, 4]]).0.is_empty());
    }
}
