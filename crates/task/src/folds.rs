//! Aleph's customary folds: `folds/NAME1.f`, `folds/NAME1.n` and so on, beside `NAME.b`.
//!
//! The fold files only say which fold each example is in. The examples themselves stay those of
//! `NAME.f` and `NAME.n`, so that learning and cross-validation see the same data.

use std::path::{Path, PathBuf};

use inducta_base::InputError;
use inducta_prolog::{Ground, Writer};
use rustc_hash::FxHashMap;

use crate::Warning;
use crate::audit::summarise;
use crate::examples::{TermFiles, Written};
use crate::paths::has_extension;

/// The examples in the fold files of the task at `path`, each with its fold.
pub(crate) fn read(path: &Path, files: &mut TermFiles<'_>) -> Result<Vec<Written>, InputError> {
    let mut examples = Vec::new();
    for (fold, file) in fold_files(path) {
        let positive = has_extension(&file, "f");
        let read = files.examples(&file, positive)?.into_iter();
        examples.extend(read.map(|example| Written { fold: Some(fold), ..example }));
    }
    Ok(examples)
}

fn fold_files(path: &Path) -> Vec<(u32, PathBuf)> {
    let fold_of = |file: &Path| {
        (has_extension(file, "f") || has_extension(file, "n")).then_some(())?;
        let number = file.file_stem()?.to_str()?.strip_prefix(path.file_stem()?.to_str()?)?;
        number.trim_start_matches(['_', '-']).parse().ok()
    };
    let entries = std::fs::read_dir(path.with_file_name("folds")).into_iter().flatten().flatten();
    let mut files: Vec<_> =
        entries.filter_map(|entry| Some((fold_of(&entry.path())?, entry.path()))).collect();
    files.sort();
    files
}

/// Gives each example the fold in which `listed` has it, and says where the two disagree.
pub(crate) fn assign(
    examples: &mut [Written],
    listed: &[Written],
    writer: &Writer<'_>,
) -> Vec<Warning> {
    let key = |example: &Written| (example.atom, example.positive());
    let mut folds: FxHashMap<(Ground, bool), (Option<u32>, bool)> = FxHashMap::default();
    let mut twice = Vec::new();
    for example in listed {
        if folds.entry(key(example)).or_insert((example.fold, false)).0 != example.fold {
            twice.push(example);
        }
    }
    for example in examples {
        if let Some((fold, used)) = folds.get_mut(&key(example)) {
            (example.fold, *used) = (*fold, true);
        }
    }
    let strays = listed.iter().filter(|example| !folds[&key(example)].1).collect();
    let faults = [
        (twice, "is in an earlier fold too, and counts only in that one"),
        (strays, "is left out, because the task's own examples do not have it with this label"),
    ];
    let warn = |(examples, fault): (Vec<&Written>, &str)| {
        summarise(examples.iter().map(|example| (example.atom, &example.place)), fault, writer)
    };
    faults.into_iter().filter_map(warn).collect()
}
