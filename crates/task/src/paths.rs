//! The names of an Aleph task's files, whose extensions may be in either case.

use std::path::{Path, PathBuf};

/// Whether the file's extension is `extension`, in either case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The file of the same name with `extension`, in the case of `path`'s own unless only the other exists.
pub fn beside(path: &Path, extension: &str) -> PathBuf {
    let mut files = [extension, &extension.to_uppercase()].map(|cased| path.with_extension(cased));
    if path.extension().is_some_and(|own| own.to_ascii_lowercase() != own) {
        files.reverse();
    }
    let [usual, other] = files;
    if !usual.exists() && other.exists() { other } else { usual }
}
