//! Naming the parts that several rules share.
//!
//! A conjunction of size `s` that `n` rules contain costs `s * n` conditions. Defined once and
//! called from each, it costs `s + n`, and one more literal for the definition's head. The part
//! that saves most is named first. Every rule holds on exactly the rows that it did before.

use std::collections::BTreeSet;

use inducta_table::Condition;

use crate::theory::{Rule, RuleList, size};

/// Factors shared conjunctions out of `lists`, and returns their definitions.
pub fn invent(lists: &mut [RuleList]) -> Vec<Vec<Condition>> {
    let mut rules: Vec<&mut Rule> = lists.iter_mut().flat_map(|list| &mut list.rules).collect();
    let mut known: Vec<Condition> = Vec::new();
    let mut bodies: Vec<Vec<usize>> = Vec::new();
    for rule in &rules {
        let mut number = |condition: &Condition| {
            known.iter().position(|other| other == condition).unwrap_or_else(|| {
                known.push(condition.clone());
                known.len() - 1
            })
        };
        let mut body: Vec<usize> = rule.conditions.iter().map(&mut number).collect();
        body.sort_unstable();
        bodies.push(body);
    }
    let conditions = |part: &[usize]| part.iter().map(|&it| known[it].clone()).collect::<Vec<_>>();

    let mut parts: Vec<_> =
        shared_parts(&bodies).into_iter().map(|part| (size(&conditions(&part)), part)).collect();
    let mut invented = Vec::new();
    loop {
        let mut best = (0, Vec::new());
        parts.retain(|(size, part)| {
            let users = bodies.iter().filter(|body| contains(body, part)).count();
            let saving = (size * users).saturating_sub(size + users + 1);
            if saving > best.0 {
                best = (saving, part.clone());
            }
            saving > 0
        });
        if parts.is_empty() {
            return invented;
        }
        let mut definition = conditions(&best.1);
        definition.sort_by_key(|condition| condition.column);
        for (rule, body) in rules.iter_mut().zip(&mut bodies).filter(|it| contains(it.1, &best.1)) {
            body.retain(|condition| !best.1.contains(condition));
            rule.conditions.retain(|condition| !definition.contains(condition));
            rule.invented.push(invented.len());
        }
        invented.push(definition);
    }
}

/// What each pair of `bodies` has in common, and each single condition of that, since a set or an
/// interval may be worth a name alone.
fn shared_parts(bodies: &[Vec<usize>]) -> BTreeSet<Vec<usize>> {
    let mut parts = BTreeSet::new();
    for (index, first) in bodies.iter().enumerate() {
        for second in &bodies[..index] {
            let common: Vec<usize> =
                first.iter().copied().filter(|it| second.contains(it)).collect();
            parts.extend(common.iter().map(|&condition| vec![condition]));
            parts.insert(common);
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
