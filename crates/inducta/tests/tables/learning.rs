//! What the options promise of a learned theory, and that every command agrees on its figures.

use inducta::{ClassWeights, Folds, Model, Options, ReadOptions};
use itertools::Itertools;
use rand::RngExt;

use crate::support::{
    Cells, classes, csv, every_learner, learn, load, mistle, orders, predict, shown, source,
};

#[test]
fn both_learners_find_the_eight_lines_of_tic_tac_toe() {
    for options in [Options::default(), mistle()] {
        let report = learn(include_str!("../../../../examples/tic-tac-toe.csv"), &options).report;
        assert_eq!(report.training.train_accuracy, 1.0);
        assert!(report.size.rules <= 8 && report.size.conditions <= 24);
    }
}

#[test]
fn predict_and_eval_on_the_saved_model_agree_with_learn() {
    let cells = orders(500, 2);
    let text = csv(&cells, ",");
    let reordered: Cells =
        cells.iter().map(|row| row[..4].iter().rev().cloned().collect()).collect();
    for options in every_learner() {
        let learned = learn(&text, &options);
        let model = Model::from_json(&learned.model.to_json()).unwrap();
        assert_eq!(shown(&model), shown(&learned.model));
        let evaluation = model.evaluate(source(&text), &ReadOptions::default(), &options).unwrap();
        assert_eq!(evaluation.accuracy, learned.report.training.train_accuracy);
        let predictions = predict(&model, &csv(&reordered, ","));
        let right = classes(&predictions)
            .into_iter()
            .zip(&cells[1..])
            .filter(|(class, row)| *class == row[4])
            .count();
        assert_eq!(right as f64 / 500.0, evaluation.accuracy);
        let words = shown(&model).split_whitespace().join(" ");
        assert!(
            evaluation
                .per_rule
                .iter()
                .all(|rule| words.contains(&format!(" {} / {} ", rule.right, rule.covered)))
        );
    }
}

#[test]
fn the_threads_never_change_the_model() {
    let text = csv(&orders(3000, 3), ",");
    for options in every_learner() {
        let model = |threads| {
            learn(&text, &Options { threads: Some(threads), ..options.clone() }).model.to_json()
        };
        assert_eq!(model(1), model(2));
    }
}

#[test]
fn limits_hold_for_the_final_theory() {
    let text = csv(&orders(600, 4), ",");
    for options in &every_learner()[..3] {
        for limit in 0..5 {
            assert!(
                learn(&text, &Options { max_rules: Some(limit), ..options.clone() })
                    .report
                    .size
                    .rules
                    <= limit
            );
            assert!(
                learn(&text, &Options { max_conditions: Some(limit), ..options.clone() })
                    .report
                    .size
                    .conditions
                    <= limit
            );
        }
    }
}

#[test]
fn weights_decide_a_group_whose_rows_disagree() {
    let rows = (0..1000).map(|row| {
        let (group, rare) = (["a", "b"][row % 2], row % 10 == 0);
        format!("{group},{},{}\n", if rare { 9 } else { 1 }, if rare { "rare" } else { "usual" })
    });
    let text: String = ["group,w,class\n".into()].into_iter().chain(rows).collect();
    let classes_of_groups = |read: ReadOptions, class_weights| {
        let learned = load(&text, &read)
            .unwrap()
            .learn(&Options { class_weights, ..Options::default() })
            .unwrap();
        classes(&predict(&learned.model, "group\na\nb\n")).join(" ")
    };
    let unweighted = || ReadOptions { ignore: vec!["w".into()], ..ReadOptions::default() };
    assert_eq!(classes_of_groups(unweighted(), None), "usual usual");
    assert_eq!(classes_of_groups(unweighted(), Some(ClassWeights::Balanced)), "rare usual");
    assert_eq!(classes_of_groups(unweighted(), Some("rare=9".parse().unwrap())), "rare usual");
    assert_eq!(
        classes_of_groups(
            ReadOptions { weights: Some("w".into()), ..ReadOptions::default() },
            None
        ),
        "rare usual"
    );
}

#[test]
fn an_unseen_category_never_fails_and_a_missing_column_is_named() {
    let model = learn(&csv(&orders(500, 5), ","), &Options::default()).model;
    let predictions = predict(
        &model,
        "Urgent,sent,region,price\nTRUE,2021-12-01,moon,1\nno,2021-01-01,NORTH,2900\n0,2021-12-01,moon,2900\n",
    );
    assert_eq!(classes(&predictions), ["late", "late", "timely"]);
    assert_eq!(
        predictions.warnings,
        ["in 2 rows, `region` has a value that training never saw: `moon`"]
    );
    let error = model.predict(
        source("urgent,sent,regoin,price\nno,,,\n"),
        &ReadOptions::default(),
        &Options::default(),
    );
    assert_eq!(
        error.unwrap_err().to_string(),
        "t.csv:1: there is no column `region` (the model tests it); did you mean `regoin`?"
    );
}

#[test]
fn no_test_label_reaches_training() {
    // Flipping every label of the test fold must leave the theory as it was, and so flip its score.
    let mut rng = inducta_base::seeded(6, 0);
    let mut cells = orders(400, 6);
    for (row, cells) in cells.iter_mut().enumerate() {
        cells.insert(0, if row == 0 { "fold".into() } else { rng.random_range(1..=3).to_string() });
    }
    let mut flipped = cells.clone();
    for row in flipped.iter_mut().filter(|row| row[0] == "2") {
        row[5] = if row[5] == "late" { "timely" } else { "late" }.into();
    }
    let read = ReadOptions { fold_column: Some("fold".into()), ..ReadOptions::default() };
    let folds = Folds { only: Some("2".into()), ..Folds::default() };
    for options in every_learner() {
        let [a, b] = [&cells, &flipped].map(|cells| {
            load(&csv(cells, ","), &read).unwrap().cross_validate(&folds, &options).unwrap().mean
        });
        assert_eq!(a.conditions, b.conditions);
        assert!((a.accuracy + b.accuracy - 1.0).abs() < 1e-12);
    }
}

#[test]
fn a_theory_with_no_rules_says_why() {
    let text: String = ["x,class\n".into()]
        .into_iter()
        .chain((0..200).map(|row| format!("{},{}\n", row / 2 % 7, row % 2)))
        .collect();
    let report = learn(&text, &Options::default()).report;
    assert_eq!((report.size.rules, report.warnings.len()), (0, 1));
}

#[test]
fn an_option_that_the_learner_would_not_apply_is_refused() {
    let data = load(&csv(&orders(50, 7), ","), &ReadOptions::default()).unwrap();
    for (options, name) in [
        (Options { lossless: true, ..Options::default() }, "--lossless"),
        (Options { committee: Some(3), ..mistle() }, "--committee"),
    ] {
        assert!(data.learn(&options).unwrap_err().to_string().starts_with(name));
    }
}

#[test]
fn one_heavy_row_hides_no_rule_and_makes_none_of_noise() {
    let balanced = Options { class_weights: Some(ClassWeights::Balanced), ..Options::default() };
    let report = |label: fn(u32, u32, bool) -> bool| {
        let mut rng = inducta_base::seeded(8, 0);
        let rows = (0..2000).map(|_| {
            let (a, b) = (rng.random_range(0..100), rng.random_range(0..100));
            format!("{a},{b},{}\n", label(a, b, rng.random()))
        });
        learn(
            &["a,b,class\n5,5,lone\n".into()].into_iter().chain(rows).collect::<String>(),
            &balanced,
        )
        .report
    };
    assert!(report(|a, b, _| a > 50 && b > 30).training.train_accuracy > 0.99);
    assert_eq!(report(|_, _, coin| coin).size.rules, 0);
}

#[test]
fn a_committee_shrinks_to_fit_its_limits_and_a_stop() {
    let table = include_str!("../../../../examples/tic-tac-toe.csv");
    let committee = || Options { committee: Some(9), ..Options::default() };
    let report = learn(table, &Options { max_conditions: Some(30), ..committee() }).report;
    assert_eq!((report.training.train_accuracy, report.warnings.len()), (1.0, 1));
    let stopped = committee();
    stopped.control.stop();
    assert!(!shown(&learn(table, &stopped).model).contains("List 2"));
}

#[test]
fn an_empty_line_in_a_file_of_one_column_is_a_blank() {
    let rows = (0..100).map(|row| format!("{},{}\n", row % 10 + 2, row % 10 > 4));
    let model =
        learn(&["x,big\n".into()].into_iter().chain(rows).collect::<String>(), &Options::default())
            .model;
    let predictions = predict(&model, "x\n11\n\n2\n\"\"\n11\n\n");
    let [first, blank, _, quoted, last] = classes(&predictions)[..] else {
        panic!("five rows were given")
    };
    assert_eq!((first, blank, last), ("true", quoted, "true"));
}
