//! What can go wrong, split by whose fault it is.

use std::path::PathBuf;

use inducta_base::{InputError, Place};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input or the options are wrong.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A file could not be written. Any earlier file of that name is as it was.
    #[error("{}: cannot write it: {source}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// The system would not start the threads.
    #[error("cannot start threads: {0}")]
    Threads(#[source] std::io::Error),
}

impl Error {
    /// A fault of the options, which has no place in a file.
    pub(crate) fn usage(cause: impl Into<String>) -> Self {
        Place::default().error(cause).into()
    }
}
