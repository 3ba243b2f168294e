//! The relational half, through the public API.

mod applying;
mod generality;
mod guards;
mod hard_tasks;
mod invention;
mod learning;
mod programs;
mod recursion;
mod swi_prolog;

use std::path::{Path, PathBuf};

use inducta::{Data, Format, Learned, Method, Model, Options, ReadOptions};
use serde_json::json;
use tempfile::TempDir;

const METHODS: [Method; 3] = [Method::Auto, Method::ProGolem, Method::TopDown];

/// A file of the example task.
fn delays(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/delays").join(file)
}

/// A scratch folder of task files.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir(folder.path("folds")).unwrap();
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    /// A copy of the example task, with more at the end of its background.
    fn with_delays(more: &str) -> Self {
        let folder = Self::with(&[]);
        for file in ["delays.b", "delays.f", "delays.n", "shipments.pl"] {
            let text = std::fs::read_to_string(delays(file)).unwrap();
            folder.write(file, &(text + if file == "delays.b" { more } else { "" }));
        }
        folder
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, text: &str) -> PathBuf {
        std::fs::write(self.path(file), text).unwrap();
        self.path(file)
    }
}

fn load(path: &Path) -> Data {
    Data::load(path, &ReadOptions::default(), &Options::default()).unwrap()
}

fn learn(path: &Path, method: Method) -> Learned {
    load(path).learn(&Options { method, ..Options::default() }).unwrap()
}

fn prolog(model: &Model) -> String {
    model.show(Format::Prolog).unwrap()
}

/// A model's file with these clauses for `target`, each said to cover 7 positives and 1 negative.
fn model_file(target: &str, clauses: &[&str]) -> serde_json::Value {
    let clauses: Vec<_> = clauses
        .iter()
        .map(|clause| json!({"clause": clause, "covers": {"pos": 7, "neg": 1}}))
        .collect();
    json!({
        "format": "inducta-model",
        "version": 1,
        "training": {
            "method": "auto",
            "classes": {"pos": 7, "neg": 4},
            "train_accuracy": 0.9,
            "bits": {"data": 9, "theory": 4, "errors": 3},
            "undecided": 0,
        },
        "theory": {"relation": {
            "targets": [target],
            "extends": [],
            "clauses": clauses,
            "background": {"pos": 0, "neg": 0},
            "otherwise": {"pos": 0, "neg": 3},
            "settings": {"stated": {}, "chosen": {}, "not_applied": []},
        }},
    })
}

fn model_of(target: &str, clauses: &[&str]) -> Model {
    Model::from_json(&model_file(target, clauses).to_string()).unwrap()
}

#[track_caller]
fn assert_has(text: impl ToString, expected: &str) {
    let text = text.to_string();
    assert!(text.contains(expected), "no `{expected}` in:\n{text}");
}
