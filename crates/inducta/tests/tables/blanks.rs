//! The blanks that `explain` says matter, against trying every way to fill them.

use std::collections::HashMap;

use inducta::{Options, ReadOptions};
use itertools::Itertools;
use rand::RngExt;

use crate::support::{Cells, classes, csv, every_learner, learn, predict, source};

const NAMES: [&str; 5] = ["a", "b", "c", "d", "e"];
/// The values of each column, the blank first.
const VALUES: [&[&str]; 5] = [
    &["", "2", "3", "4", "5"],
    &["", "p", "q", "r"],
    &["", "yes", "no"],
    &["", "u", "v"],
    &["", "7", "8", "9"],
];

/// Rows whose class is a random formula over the true values, some of which are then hidden.
fn training_table(seed: u64) -> String {
    let mut rng = inducta_base::seeded(seed, 0);
    let mut literal = || {
        let column = rng.random_range(0..5);
        (column, rng.random_range(1..VALUES[column].len()), rng.random_bool(0.6))
    };
    let formula = [[literal(), literal()], [literal(), literal()], [literal(), literal()]];
    let mut cells: Cells = vec![NAMES.into_iter().chain(["class"]).map(String::from).collect()];
    for row in 0..500 {
        let truth = VALUES.map(|values| rng.random_range(1..values.len()));
        let holds = formula
            .iter()
            .any(|all| all.iter().all(|&(column, value, sign)| (truth[column] == value) == sign));
        let seen = (0..5)
            .map(|column| VALUES[column][if rng.random_bool(0.08) { 0 } else { truth[column] }]);
        cells.push(
            seen.chain([if holds != (row == 0) { "in" } else { "out" }])
                .map(String::from)
                .collect(),
        );
    }
    csv(&cells, ",")
}

#[test]
fn a_blank_matters_exactly_when_some_filling_shows_it() {
    let rows: Vec<Vec<&str>> =
        VALUES.iter().map(|values| values.iter().copied()).multi_cartesian_product().collect();
    let text =
        [NAMES.to_vec()].iter().chain(&rows).map(|row| row.join(",") + "\n").collect::<String>();
    let mut mattered = 0;
    for (seed, options) in (0..6).cartesian_product(&every_learner()[..3]) {
        let model = learn(&training_table(seed), options).model;
        let predictions = predict(&model, &text);
        let class: HashMap<&Vec<&str>, &str> = rows.iter().zip(classes(&predictions)).collect();
        let explained =
            model.explain(source(&text), &ReadOptions::default(), &Options::default()).unwrap();
        for (row, explanation) in rows.iter().zip(explained.explanations.unwrap()) {
            let choices = (0..5).map(|column| {
                if row[column].is_empty() { VALUES[column].to_vec() } else { vec![row[column]] }
            });
            let fillings = choices.multi_cartesian_product().collect_vec();
            let matters = |&column: &usize| {
                fillings.iter().any(|filled| {
                    let mut blank = filled.clone();
                    blank[column] = row[column];
                    class[&blank] != class[filled]
                })
            };
            let expected = (0..5).filter(matters).map(|column| NAMES[column]).collect_vec();
            mattered += expected.len();
            assert_eq!(
                explanation.blanks_that_matter.unwrap(),
                expected,
                "seed {seed}, {row:?}, {options:?}"
            );
        }
    }
    assert!(mattered > 1000);
}

#[test]
fn an_explanation_gives_the_rule_and_the_rows_own_values() {
    let rows = (0..400).map(|row| {
        format!(
            "{},{},{}\n",
            row % 20,
            ["red", "blue"][row / 20 % 2],
            row % 20 >= 10 && row / 20 % 2 == 0
        )
    });
    let model = learn(
        &["size,colour,big\n".into()].into_iter().chain(rows).collect::<String>(),
        &Options::default(),
    )
    .model;
    let explained = model
        .explain(source("size,colour\n17,red\n17,\n"), &ReadOptions::default(), &Options::default())
        .unwrap();
    let [whole, blank] = &explained.explanations.unwrap()[..] else {
        panic!("two rows were given")
    };
    assert_eq!(
        (&*whole.rule, &*whole.reason),
        ("1: big = true if size > 9 and colour = red", "size = 17; colour = red")
    );
    assert_eq!((&*blank.rule, &*blank.reason), ("otherwise", "no rule holds: colour is missing"));
    assert_eq!(blank.blanks_that_matter.as_deref().unwrap(), ["colour"]);
}
