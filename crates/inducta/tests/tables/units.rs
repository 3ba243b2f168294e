//! A value in another unit than its column's is refused, in training and in prediction.

use inducta::{Model, Options, ReadOptions};
use itertools::Itertools;

use crate::support::{classes, learn, load, source};

/// A model, as saved and opened again, of a column in which `N` stands for 10 to 49. From 30 on is `high`.
fn model(spelling: &str) -> Model {
    let row = |number: u32| {
        let class = if number < 30 { "low" } else { "high" };
        format!("{},{class}\n", spelling.replace('N', &number.to_string()))
    };
    let text = format!("x,class\n{}", (10..50).cycle().take(120).map(row).join(""));
    Model::from_json(&learn(&text, &Options::default()).model.to_json()).unwrap()
}

/// The class of `cell`, or the error.
fn outcome(model: &Model, cell: &str) -> String {
    let text = format!("x,other\n,a\n{cell},a\n");
    match model.predict(source(&text), &ReadOptions::default(), &Options::default()) {
        Ok(predictions) => classes(&predictions)[1].into(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_new_table_may_spell_the_same_unit_otherwise() {
    for (trained, low, high) in [
        ("N%", "12%", "140 %"),
        ("N%", "0.12", "0.9"),
        ("0.N%", "0.001", "0.012"),
        ("N0%", "1.2", "4.5"),
        ("0.N", "12%", "40%"),
        ("$N", "12", "USD 40"),
        ("N EUR", "€12", "40"),
        ("N", "$12", "£40"),
        ("09:N", "8:00", "1:00 PM"),
        ("20N-01-01", "31 Mar 2012", "2040-01-01 09:00"),
    ] {
        let model = model(trained);
        assert_eq!([low, high].map(|cell| outcome(&model, cell)), ["low", "high"], "{trained}");
    }
}

#[test]
fn a_new_table_in_another_unit_is_refused() {
    for (trained, cell, cause) in [
        ("N%", "12", "a bare 12, but training had percentages"),
        ("0.N%", "0.2", "a bare 0.2, but training had percentages"),
        ("N", "40%", "a percentage, but training had none"),
        ("$N", "40%", "a percentage, but training had none"),
        ("$N", "€40", "an amount in €, but training had $"),
        ("N SEK", "40 NOK", "an amount in NOK, but training had SEK"),
        ("09:N", "2020-01-01 09:12", "a date, but training had times alone"),
        ("20N-01-01", "09:40", "a time with no date, but training had dates"),
    ] {
        let error = outcome(&model(trained), cell);
        assert!(error.starts_with(&format!("t.csv:3: column `x` has {cause}")), "{error}");
    }
}

#[test]
fn one_huge_percentage_in_training_does_not_let_bare_numbers_pass() {
    let rows =
        (1..60).map(|n| format!("{}%,{}\n", n % 20, if n % 20 < 10 { "low" } else { "high" }));
    let text = format!("x,class\n1500%,high\n{}", rows.format(""));
    let model = learn(&text, &Options::default()).model;
    assert_eq!(outcome(&model, "0.05"), "low");
    assert!(outcome(&model, "5").contains("a bare 5, but training had percentages"));
}

#[test]
fn a_column_that_mixes_units_is_refused() {
    let error = |cells: [&str; 3]| {
        let text = format!("x,class\n{},a\n{},b\n{},a\n", cells[0], cells[1], cells[2]);
        load(&text, &ReadOptions::default()).err().map(|error| error.to_string())
    };
    let bare = error(["12%", "15", "40%"]).unwrap();
    assert!(bare.starts_with("t.csv:3: `15` in column `x` has no % sign"), "{bare}");
    let time = error(["2020-01-01", "2020-01-02", "09:05"]).unwrap();
    assert!(time.starts_with("t.csv:4: `09:05` in column `x` has no date"), "{time}");
    assert_eq!(error(["12%", "0", "0.4"]), None);
}
