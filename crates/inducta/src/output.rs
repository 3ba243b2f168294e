//! Writing a file so that nothing is lost: all at once or not at all, and never over an input.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use inducta_base::Place;

use crate::{Error, Result};

/// A file to write once the work is done. Making it first finds a wrong path before the work.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
}

impl Output {
    /// Checks that `path` lies in a folder, and is none of the `inputs`.
    pub fn new(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let refuse = |cause: &str| Err(Place::file(path).error(cause).into());
        // Following a link keeps it a link.
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        if inputs.iter().flat_map(|input| with_journals(input)).any(|it| is_same_file(&it, &target))
        {
            return refuse("this file is an input; choose another name for the output");
        }
        if target.is_dir() {
            return refuse("this is a folder; name a file for the output");
        }
        if target.parent().is_some_and(|folder| folder != "" && !folder.is_dir()) {
            return refuse("there is no such folder for the output");
        }
        Ok(Self { path: target })
    }

    /// Replaces the file with `text`.
    pub fn write(&self, text: &str) -> Result<()> {
        self.replace(text).map_err(|source| Error::Write { path: self.path.clone(), source })
    }

    fn replace(&self, text: &str) -> io::Result<()> {
        // A device or a pipe must be written to, not renamed over.
        if self.path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return std::fs::write(&self.path, text);
        }
        let mut file = AtomicWriteFile::open(&self.path)?;
        file.write_all(text.as_bytes())?;
        file.commit()
    }
}

/// A file, and those beside it in which SQLite would keep a part of it.
fn with_journals(file: &Path) -> [PathBuf; 4] {
    let real = file.canonicalize().unwrap_or_else(|_| file.into()).into_os_string();
    ["", "-wal", "-shm", "-journal"]
        .map(|ending| [&*real, ending.as_ref()].join(OsStr::new("")).into())
}

/// Whether the two paths lead to one file, by any kind of link. A pipe is not opened, which would block.
fn is_same_file(a: &Path, b: &Path) -> bool {
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}
