//! Models saved by earlier versions open whole, and decide as they did.
//!
//! Never edit or regenerate a file in `fixtures/`: add a folder for each new format version.

use std::path::Path;

use inducta::{Format, Model, Options, ReadOptions};
use serde_json::Value;

/// Each folder has `NAME.json`, the `NAME.expected` that `predict` printed, and the data that it read.
#[test]
fn models_of_format_version_1_open_whole() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/version-1");
    let cases = [
        ("rules", "orders.csv"),
        ("committee", "orders.csv"),
        ("mistle", "orders.csv"),
        ("lossless", "orders.csv"),
        ("traced", "orders.csv"),
        ("mistle-traced", "orders.csv"),
        ("relation", "routes.pl"),
        ("relation-traced", "routes.pl"),
        ("program", "recalls"),
        ("database", "shop.sqlite"),
    ];
    for (name, data) in cases {
        let read = |extension| {
            std::fs::read_to_string(folder.join(name).with_extension(extension)).unwrap()
        };
        let model = Model::from_json(&read("json")).unwrap();
        let [saved, resaved] = [read("json"), model.to_json()]
            .map(|json| serde_json::from_str::<Value>(&json).unwrap());
        assert_eq!(resaved, saved, "{name}");
        let program = if name == "database" { Format::Sql } else { Format::Prolog };
        assert!(model.show(Format::Text).is_ok() && model.show(program).is_ok());
        assert!(model.show(Format::Html).unwrap().contains("Confusion matrix"));

        let mut printed = Vec::new();
        let predictions =
            model.predict(folder.join(data), &ReadOptions::default(), &Options::default());
        predictions.unwrap().write_csv(&mut printed).unwrap();
        assert_eq!(String::from_utf8(printed).unwrap(), read("expected"), "{name}");
    }
}
