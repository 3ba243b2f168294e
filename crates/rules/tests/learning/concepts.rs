//! Planted concepts are found, in their shortest form, and noise gets no rules.

use inducta_base::Control;
use inducta_rules::{Settings, Theory, WhyEmpty};
use inducta_table::Test;

use crate::support::{Problem, categories};

/// Every test in `theory`, by column.
fn tests(theory: &Theory) -> Vec<(usize, Test)> {
    let in_rules = theory.lists[0].rules.iter().flat_map(|rule| &rule.conditions);
    let conditions = in_rules.chain(theory.invented.iter().flatten());
    let mut tests: Vec<_> = conditions.map(|it| (it.column, it.test.clone())).collect();
    tests.sort_by_key(|test| test.0);
    tests
}

/// Every row of so many `columns` with two categories.
fn truth_table(columns: u32) -> Problem {
    let mut problem = Problem::new(1 << columns, 0);
    for column in 0..columns {
        problem.add(categories((0..1 << columns).map(|row| row >> column & 1).collect(), 2));
    }
    problem
}

#[test]
fn planted_rules_come_back_through_noise_from_a_table_too_large_to_search_whole() {
    let problem = Problem::new(90_000, 1).numbers(5).categories(2, 5);
    let concept = |x: &[f64]| {
        (x[0] > 0.7 && x[5] == 0.0) || (x[1] <= 0.3 && x[2] > 0.62) || (x[3] > 0.9 && x[6] == 2.0)
    };
    let theory = problem.concept(concept).noise(0.1, 2).learn();
    let one_of = |name: &str| Test::OneOf(vec![name.into()]);
    let thresholds = [Test::Above(0.7), Test::AtMost(0.3), Test::Above(0.62), Test::Above(0.9)];
    let planted = thresholds.into_iter().enumerate().chain([(5, one_of("v0")), (6, one_of("v2"))]);
    assert_eq!(tests(&theory), planted.collect::<Vec<_>>());
    assert_eq!(theory.rules(), 3);
}

#[test]
fn a_rare_class_is_not_lost_in_the_sample() {
    let problem = Problem::new(150_000, 2).numbers(3).concept(|x| x[0] > 0.98 && x[1] <= 0.01);
    let theory = problem.learn();
    assert_eq!((problem.errors(&theory), theory.conditions()), (0, 2));
}

#[test]
fn an_interval_a_set_and_a_blank_are_one_test_each() {
    let interval = Problem::new(900, 3).numbers(2).concept(|x| x[1] > 0.4 && x[1] <= 0.6).learn();
    assert_eq!(tests(&interval), [(1, Test::Between { above: 0.4, at_most: 0.6 })]);

    let problem = || Problem::new(900, 4).categories(3, 9);
    let set = problem().concept(|x| x[0] < 3.0 && x[1] == 0.0).learn();
    assert_eq!((set.rules(), set.conditions()), (1, 4));
    assert!(matches!(&tests(&set)[0].1, Test::OneOf(names) if names.len() == 3));

    let blank = problem().blanks(0.3).concept(|x| x[2].is_nan() && x[0] == 1.0).learn();
    assert_eq!(tests(&blank), [(0, Test::OneOf(vec!["v1".into()])), (2, Test::Missing)]);
}

#[test]
fn exclusive_or_is_found_among_idle_columns() {
    for seed in 0..10 {
        let problem = Problem::new(400, seed).categories(25, 2).concept(|x| x[3] != x[17]);
        let theory = problem.learn();
        assert_eq!((problem.errors(&theory), theory.conditions()), (0, 4), "seed {seed}");
    }
}

#[test]
fn small_truth_tables_are_fitted_exactly() {
    type Concept = fn(&[f64]) -> bool;
    let concepts: [(u32, Concept); 6] = [
        (1, |x| x[0] == 1.0),
        (2, |x| x[0] != x[1]),
        (3, |x| x.iter().sum::<f64>() % 2.0 == 1.0),
        (4, |x| x.iter().sum::<f64>() == 4.0),
        (5, |x| x[0] * x[1] == 1.0 || x[2] * x[3] * x[4] == 1.0),
        (6, |x| x[(2.0 + 2.0 * x[0] + x[1]) as usize] == 1.0),
    ];
    for (columns, concept) in concepts {
        let problem = truth_table(columns).concept(concept);
        assert_eq!(problem.errors(&problem.learn()), 0, "{columns} columns");
    }
}

#[test]
fn three_hundred_classes_are_told_apart_by_a_category_or_by_a_number() {
    let by_category = Problem::new(2400, 5).categories(2, 300).concept(|x| x[1] as u32);
    assert!(by_category.errors(&by_category.learn()) < 24);
    let by_number = Problem::new(3600, 6).numbers(1).concept(|x| (x[0] * 300.0) as u32);
    let errors = by_number.errors(&by_number.learn());
    assert!(errors < 180, "{errors} errors");
}

#[test]
fn two_columns_are_found_among_thousands() {
    let problem = Problem::new(200, 7).numbers(3000).concept(|x| x[77] > 0.5 && x[2900] > 0.3);
    let columns: Vec<_> = tests(&problem.learn()).into_iter().map(|test| test.0).collect();
    assert_eq!(columns, [77, 2900]);
}

#[test]
fn a_shared_part_gets_a_name() {
    let shared = |x: &[f64]| x[0] < 3.0 && x[1] == 1.0;
    let problem = Problem::new(4000, 8).categories(1, 8).categories(7, 2).concept(|x| {
        let pair = (1..=3).find(|pair| x[2 * pair] * x[2 * pair + 1] == 1.0);
        if shared(x) { pair.unwrap_or(0) as u32 } else { 4 + x[2] as u32 }
    });
    let theory = problem.learn();
    assert_eq!(problem.errors(&theory), 0);
    assert!(!theory.invented.is_empty(), "{theory:?}");
}

#[test]
fn weights_decide_which_class_wins() {
    let mut problem = Problem::new(10_000, 9).numbers(3).concept(|x| x[0] > 0.5 && x[2] < 0.25);
    problem.columns.pop();
    let theory = problem.learn();
    assert_eq!(theory.why_empty, Some(WhyEmpty::MajorityWins), "{theory:?}");
    problem.weights =
        Some(problem.labels.iter().map(|&class| [1.0, 7.0][class as usize]).collect());
    assert!(matches!(
        tests(&problem.learn())[..],
        [(0, Test::Above(0.49..0.52) | Test::AtMost(0.49..0.52))]
    ));
}

#[test]
fn a_committee_beats_one_list_on_a_slanted_border() {
    let problem =
        |seed| Problem::new(600, seed).numbers(4).concept(|x| x.iter().sum::<f64>() > 2.0);
    let errors = |committee| {
        let settings = Settings { committee, ..Settings::default() };
        problem(11).errors(&problem(10).learn_with(settings, &Control::default()))
    };
    assert!(errors(9) * 10 < errors(1) * 8, "{} and {}", errors(9), errors(1));
}

#[test]
fn noise_gets_no_rules() {
    for (rows, columns, classes) in [(20, 2, 2), (50, 3, 2), (200, 10, 2), (200, 1, 2), (500, 4, 5)]
    {
        let has_rules = |&seed: &u64| {
            let problem = Problem::new(rows, seed).numbers(columns).categories(columns, 4);
            problem.noise(1.0, classes).learn().rules() > 0
        };
        let runs = (0..60).filter(has_rules).count();
        assert!(runs <= 2, "{runs} of 60 with {rows} rows");
    }
}

#[test]
fn a_region_of_coin_flips_gets_no_rules() {
    let mut problem = Problem::new(12_000, 12).numbers(7).concept(|x| x[0] > 0.7 || x[6] < 0.5);
    problem.columns.pop();
    let theory = problem.learn();
    assert!(tests(&theory).iter().all(|test| test.0 == 0), "{theory:?}");
}
