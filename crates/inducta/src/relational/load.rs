//! From a path to a task that can be learned from.

use std::path::{Path, PathBuf};

use inducta_base::Place;
use inducta_task::{Task, beside, has_extension};
use itertools::Itertools;

use super::{CLASSES, check, label, texts};
use crate::data::Content;
use crate::examples::{Outline, TestFold};
use crate::{Options, ReadOptions, Result, Source};

/// A relational task with nothing to stop learning.
pub(crate) struct Relations {
    pub(super) task: Task,
    pub outline: Outline,
}

impl Relations {
    pub fn load(source: &Source<'_>, read: &ReadOptions, options: &Options) -> Result<Self> {
        if read.atoms.is_some() {
            return Err(crate::Error::usage("a file of atoms is only for applying a model"));
        }
        let task = read_task(source, read)?;
        if let Some((first, others)) = task.obstacles.split_first() {
            // The warnings often hold the cause, such as a mistyped name.
            let lines = others
                .iter()
                .chain(task.left_out.iter())
                .chain(&task.warnings)
                .map(|line| format!("\n  {line}"));
            return Err(first.place.error(format!("{}{}", first.cause, lines.format(""))).into());
        }
        let too_deep =
            task.settings.layers.map(|layers| task.warn_of_depth(layers)).unwrap_or_default();
        let outline = Outline {
            files: task.files.clone(),
            classes: texts(CLASSES),
            labels: task.examples.iter().map(|example| label(example.positive)).collect(),
            folds: own_folds(&task),
            usual_folds: task.fold_count,
            description: check::describe(&task, super::learn::search_method(options.method)?),
            warnings: texts(task.left_out.iter().chain(&task.warnings).chain(&too_deep)),
        };
        Ok(Self { task, outline })
    }
}

/// Reads the task that `source` names, whether or not it can be learned from.
pub(crate) fn read_task(source: &Source<'_>, read: &ReadOptions) -> Result<Task> {
    read.refuse_unused(source)?;
    let options = inducta_task::ReadOptions {
        set: read.settings.clone(),
        ignore_settings: read.ignore_settings,
        skip_syntax_errors: read.skip_syntax_errors,
    };
    Ok(match &source.content {
        Content::Task(given) => Task::from_memory(given, &options)?,
        _ => Task::read(&background_of(&source.path)?, &options)?,
    })
}

/// Whether the path is `NAME` for a `NAME.b`, as Aleph's `read_all` takes it.
pub(crate) fn is_stem(path: &Path) -> bool {
    path.extension().is_none() && !path.exists() && beside(path, "b").is_file()
}

/// Whether the file holds an Aleph task's examples.
pub(super) fn is_example_file(path: &Path) -> bool {
    has_extension(path, "f") || has_extension(path, "n")
}

/// The file to start from: for a file of examples the `.b` beside it, and for a folder the one in it.
fn background_of(path: &Path) -> Result<PathBuf> {
    let refuse = |cause: String| Err(Place::file(path).error(cause).into());
    if let Some(folder) = inducta_task::popper_folder(path) {
        return Ok(folder.to_owned());
    }
    if path.is_dir() {
        let files =
            std::fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
        return match files.filter(|file| has_extension(file, "b")).exactly_one() {
            Ok(file) => Ok(file),
            Err(_) => refuse(
                "this is a folder with no bias.pl; name the task's `.b` or `.pl` file".into(),
            ),
        };
    }
    let beside = beside(path, "b");
    match is_stem(path) || is_example_file(path) && path.exists() {
        true if beside.exists() => Ok(beside),
        true => refuse(format!(
            "this file holds examples, and their background, {}, is missing",
            beside.display()
        )),
        false => Ok(path.to_owned()),
    }
}

pub(super) fn own_folds(task: &Task) -> Vec<TestFold> {
    let numbered = task
        .examples
        .iter()
        .enumerate()
        .filter_map(|(index, example)| Some((example.fold?, index)));
    let folds = numbered.into_group_map().into_iter().sorted();
    let mut folds =
        folds.map(|(fold, examples)| TestFold { name: fold.to_string(), examples }).collect_vec();
    // One fold that holds everything is no division at all.
    folds.retain(|fold| fold.examples.len() < task.examples.len());
    folds
}
