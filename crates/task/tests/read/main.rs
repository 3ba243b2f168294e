//! Tasks as users write them, mistakes included.

mod dialects;
mod hooks;
mod layouts;
mod mistakes;
mod popper;

use inducta_base::InputError;
use inducta_prolog::Writer;
use inducta_task::{Example, ReadOptions, Task};

/// The background of a small Aleph task that draws no warning.
const KITES: &str = "\
:- modeh(1, flies(+kite)).
:- modeb(*, has_sail(+kite, -sail)).
:- modeb(1, light(+sail)).
:- determination(flies/1, has_sail/2).
:- determination(flies/1, light/1).
has_sail(k1, s1). has_sail(k2, s2). has_sail(k3, s3). has_sail(k4, s4).
light(s1). light(s2).
";
const FLYING: &str = "flies(k1).\nflies(k2).\n";
const GROUNDED: &str = "flies(k3).\nflies(k4).\n";

/// Writes the files to a fresh folder, and reads the first.
fn read_with(files: &[(&str, &str)], options: &ReadOptions) -> Result<Task, InputError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("folds")).unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    Task::read(&folder.path().join(files[0].0), options)
}

fn read(files: &[(&str, &str)]) -> Result<Task, InputError> {
    read_with(files, &ReadOptions::default())
}

/// The kites' examples, with this background.
fn kites(background: &str) -> Result<Task, InputError> {
    read(&[("k.b", background), ("k.f", FLYING), ("k.n", GROUNDED)])
}

/// A message as the user sees it, less the folder.
fn brief(message: &InputError) -> String {
    let file = message.place.file.file_name().unwrap_or_default().to_string_lossy();
    format!("{file}:{}: {}", message.place.line.unwrap_or(0), message.cause)
}

fn messages(task: &Task) -> Vec<String> {
    task.obstacles.iter().chain(&task.left_out).chain(&task.warnings).map(brief).collect()
}

#[track_caller]
fn assert_says(task: &Task, expected: &str) {
    let messages = messages(task);
    assert!(
        messages.iter().any(|message| message.contains(expected)),
        "no `{expected}` in {messages:#?}"
    );
}

#[track_caller]
fn assert_refused(read: Result<Task, InputError>, expected: &str) {
    let message = brief(&read.unwrap_err());
    assert!(message.contains(expected), "no `{expected}` in `{message}`");
}

/// Each example as its atom, its signed weight and any fold.
fn listed(task: &Task, examples: &[Example]) -> Vec<String> {
    let line = |example: &Example| {
        let weight = if example.positive { example.weight } else { -example.weight };
        let fold = example.fold.map(|fold| format!(" in {fold}")).unwrap_or_default();
        format!("{} {weight}{fold}", Writer::new(task.program.terms()).ground(example.atom))
    };
    examples.iter().map(line).collect()
}

fn body_modes(task: &Task, target: usize) -> Vec<&str> {
    task.targets[target].body.iter().map(|mode| mode.text.as_str()).collect()
}
