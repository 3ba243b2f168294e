//! The saved model: a damaged one is refused, and an invented predicate can be renamed.

use inducta::{Format, Model, Options, ReadOptions};
use rand::RngExt;
use serde_json::{Value, json};

use crate::support::{classes, csv, every_learner, learn, mistle, orders, predict, shown, source};

#[test]
fn a_damaged_model_gets_its_line_and_cause() {
    let json = learn(&csv(&orders(300, 1), ","), &Options::default()).model.to_json();
    let cases = [
        (
            json.lines().take(20).collect::<Vec<_>>().join("\n"),
            "model:20: the model is damaged: EOF",
        ),
        (
            json.replace("\"version\": 1", "\"version\": 99"),
            "model: the model has format version 99",
        ),
        (
            json.replace("\"method\"", "\"mehtod\""),
            "model:5: the model is damaged: unknown field `mehtod`",
        ),
        (
            json.replacen("\"name\": \"price\"", "\"name\": \"cost\"", 1),
            "model: the model is damaged: `price` is not among its columns",
        ),
        (
            json.replacen("\"classes\": {", "\"classes\": {\"many\": 18446744073709551615,", 1),
            "model: the model is damaged: the counts of its classes are too large",
        ),
        ("{}".into(), "model:1: this is not a model"),
        ("a,b\n".into(), "model:1: this is not a model"),
    ];
    for (text, expected) in cases {
        let error = Model::from_json(&text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

/// Replaces, empties or repeats one value somewhere inside `value`.
fn damage(value: &mut Value, rng: &mut inducta_base::Rng) {
    let deeper = rng.random_bool(0.93);
    match value {
        Value::Object(fields) if deeper && !fields.is_empty() => {
            let field = rng.random_range(0..fields.len());
            damage(fields.values_mut().nth(field).unwrap(), rng);
        }
        Value::Array(items) if deeper && !items.is_empty() => {
            let item = rng.random_range(0..items.len());
            damage(&mut items[item], rng);
        }
        Value::Array(items) if rng.random() => items.extend(items.first().cloned()),
        Value::Array(items) => items.clear(),
        Value::String(_) => {
            *value = json!(
                ["price", "north", "number", "category", "satisfiability", ""]
                    [rng.random_range(0..6)]
            )
        }
        _ => {
            *value = [json!(0), json!(1), json!(7), json!(-1e300), json!(null)]
                [rng.random_range(0..5)]
            .clone()
        }
    }
}

#[test]
fn a_model_that_opens_can_be_used() {
    let text = csv(&orders(40, 2), ",");
    let mut rng = inducta_base::seeded(2, 0);
    let (mut opened, mut refused) = (0, 0);
    for options in every_learner() {
        let sound: Value =
            serde_json::from_str(&learn(&csv(&orders(120, 1), ","), &options).model.to_json())
                .unwrap();
        for _ in 0..150 {
            let mut damaged = sound.clone();
            damage(&mut damaged["theory"], &mut rng);
            let Ok(model) = Model::from_json(&damaged.to_string()) else {
                refused += 1;
                continue;
            };
            opened += 1;
            assert!(model.show(Format::Text).is_ok() && model.show(Format::Prolog).is_ok());
            if let Ok(explained) =
                model.explain(source(&text), &ReadOptions::default(), &Options::default())
            {
                assert_eq!(classes(&explained).len(), 40);
            }
        }
    }
    assert!(opened > 50 && refused > 50, "{opened} opened, {refused} refused");
}

#[test]
fn renaming_an_invented_predicate_changes_no_prediction() {
    let text = csv(&orders(300, 3), ",");
    let mut model = learn(&text, &Options { lossless: true, ..mistle() }).model;
    let before = shown(&model);
    let old = before.lines().find_map(|line| line.split_once("  (invented")).unwrap().0;
    let predictions = predict(&model, &text).decisions;
    assert!(
        model.rename(old, "price").is_err()
            && model.rename("nothing", "x").is_err()
            && model.rename(old, "").is_err()
    );
    model.rename(old, "far and dear").unwrap();
    let model = Model::from_json(&model.to_json()).unwrap();
    assert!(
        shown(&model).contains("far and dear  (invented")
            && !shown(&model).split_whitespace().any(|word| word == old)
    );
    assert_eq!(predict(&model, &text).decisions, predictions);
}
