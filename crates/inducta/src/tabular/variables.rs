//! Columns as propositional variables, for Mistle.
//!
//! A column with two categories is one variable, and any other has one for each category. A number or
//! date has one for each of a few thresholds. A blank leaves its column's variables unknown.

use inducta_base::code;
use inducta_cnf::Lit;
use inducta_table::{Test, Values, readable_cut};
use itertools::Itertools;

/// Splitting this deep gives at most seven thresholds a column.
const SPLIT_DEPTH: usize = 3;
/// A column with at most this many values gets a threshold between each two.
const FEW_VALUES: usize = 5;

/// A variable is false where its first test holds, true where its second does, and else unknown.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Variable {
    pub column: usize,
    pub tests: [Test; 2],
}

/// The test that says a variable is false where `test` says that it is true, and the other way round.
pub(super) fn opposite(test: &Test, categories: &[String]) -> Option<Test> {
    match (test, categories) {
        (&Test::AtMost(cut), _) => Some(Test::Above(cut)),
        (&Test::Above(cut), _) => Some(Test::AtMost(cut)),
        (Test::OneOf(names) | Test::NoneOf(names), _) if names.len() != 1 => None,
        (Test::OneOf(names), [a, b]) => {
            Some(Test::OneOf(vec![if names[0] == *a { b } else { a }.clone()]))
        }
        (Test::NoneOf(_), [_, _]) => None,
        (Test::OneOf(names), _) => Some(Test::NoneOf(names.clone())),
        (Test::NoneOf(names), _) => Some(Test::OneOf(names.clone())),
        _ => None,
    }
}

/// The variables of one column, given the two-class `labels` of its rows.
pub(super) fn variables(column: usize, values: &Values, labels: &[u32]) -> Vec<Variable> {
    let (tests, categories) = match values {
        Values::Categories(categories) => {
            let names = &categories.names;
            let seen = names
                .iter()
                .zip(categories.counts())
                .filter(|(_, rows)| *rows > 0)
                .map(|(name, _)| name);
            let chosen = if names.len() == 2 { vec![&names[1]] } else { seen.collect() };
            (
                chosen.into_iter().map(|name| Test::OneOf(vec![name.clone()])).collect_vec(),
                &names[..],
            )
        }
        Values::Numbers(numbers) | Values::Dates(numbers) => {
            let cuts = thresholds(numbers, labels)
                .into_iter()
                .map(|(low, high)| readable_cut(values, low, high));
            (cuts.map(Test::Above).collect(), &[][..])
        }
    };
    let variable =
        |test: Test| Some(Variable { column, tests: [opposite(&test, categories)?, test] });
    tests.into_iter().filter_map(variable).collect()
}

/// The known literals of each row.
pub(super) fn interpretations(
    variables: &[Variable],
    values: &[&Values],
    rows: usize,
) -> Vec<Vec<Lit>> {
    let mut known = vec![Vec::with_capacity(values.len().min(variables.len()).min(64)); rows];
    for (number, variable) in variables.iter().enumerate() {
        for (test, value) in variable.tests.iter().zip([false, true]) {
            test.holds(values[variable.column])
                .ones()
                .for_each(|row| known[row].push(Lit::new(number, value)));
        }
    }
    known
}

/// A distinct value, and the rows of each class that have it.
type Level = (f64, [f64; 2]);

/// The pairs of neighbouring values to cut between, ascending.
fn thresholds(numbers: &[f64], labels: &[u32]) -> Vec<(f64, f64)> {
    let known = numbers.iter().zip(labels).filter(|(number, _)| !number.is_nan());
    let mut levels: Vec<Level> = Vec::new();
    for (&number, &label) in known.sorted_unstable_by(|a, b| a.0.total_cmp(b.0)) {
        if levels.last().is_none_or(|level| level.0 != number) {
            levels.push((number, [0.0; 2]));
        }
        levels.last_mut().expect("one was just pushed").1[label as usize] += 1.0;
    }
    if levels.len() <= FEW_VALUES {
        return levels.iter().map(|level| level.0).tuple_windows().collect();
    }
    let mut cuts = Vec::new();
    split(&levels, 0, &mut cuts);
    if cuts.is_empty() {
        // A column that says nothing alone may yet tell something together with another.
        let middle = levels.len() / 2;
        cuts.push((levels[middle - 1].0, levels[middle].0));
    }
    cuts
}

/// Cuts where that most shortens the labels, and again on each side while a cut pays for naming it.
fn split(levels: &[Level], depth: usize, cuts: &mut Vec<(f64, f64)>) {
    let add = |sum: [f64; 2], level: &Level| [sum[0] + level.1[0], sum[1] + level.1[1]];
    let total = levels.iter().fold([0.0; 2], add);
    let mut below = [0.0; 2];
    let costs = levels[..levels.len() - 1].iter().map(|level| {
        below = add(below, level);
        code::labels(&below) + code::labels(&[total[0] - below[0], total[1] - below[1]])
    });
    let Some((last, cost)) = costs.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)) else { return };
    if depth < SPLIT_DEPTH && cost + (levels.len() as f64).log2() < code::labels(&total) {
        split(&levels[..=last], depth + 1, cuts);
        cuts.push((levels[last].0, levels[last + 1].0));
        split(&levels[last + 1..], depth + 1, cuts);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thresholds_fall_where_the_class_changes() {
        let numbers = (0..90).map(f64::from).chain([f64::NAN]).collect_vec();
        let labels =
            numbers.iter().map(|number| u32::from((30.0..60.0).contains(number))).collect_vec();
        assert_eq!(thresholds(&numbers, &labels), [(29.0, 30.0), (59.0, 60.0)]);
    }
}
