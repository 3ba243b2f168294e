//! The `inducta` command: arguments in, text out. All the work is done by the `inducta` crate.
//!
//! This is a library only so that the Python package can install the same command.

mod arguments;
mod commands;
mod console;
mod flags;

use std::ffi::OsString;
use std::io::{self, ErrorKind};

use clap::Parser;

use crate::arguments::Arguments;
use crate::console::Console;

/// Why a command did not finish.
enum Failure {
    Library(inducta::Error),
    Printing(io::Error),
}

impl<E: Into<inducta::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Library(error.into())
    }
}

/// Runs the command with these arguments, its own name first, and gives its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let Arguments { command, json } = Arguments::parse_from(arguments);
    let console = Console::new(json);
    let (message, status) = match commands::run(command, &console) {
        Ok(()) => return 0,
        // Whoever was reading, such as `head`, has seen enough.
        Err(Failure::Printing(error)) if error.kind() == ErrorKind::BrokenPipe => {
            return 0;
        }
        Err(Failure::Printing(error)) => (format!("cannot write the result: {error}"), 1),
        Err(Failure::Library(error @ inducta::Error::Input(_))) => (error.to_string(), 2),
        Err(Failure::Library(error)) => (error.to_string(), 1),
    };
    console.tell("error", &message);
    status
}
