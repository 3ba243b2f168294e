//! The `inducta` command: arguments in, text out. All the work is done by the `inducta` crate.

mod arguments;
mod commands;
mod console;
mod flags;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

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

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let console = Console::new(json);
    let (message, status) = match commands::run(command, &console) {
        Ok(()) => return ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has seen enough.
        Err(Failure::Printing(error)) if error.kind() == ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Printing(error)) => (format!("cannot write the result: {error}"), 1),
        Err(Failure::Library(error @ inducta::Error::Input(_))) => (error.to_string(), 2),
        Err(Failure::Library(error)) => (error.to_string(), 1),
    };
    console.tell("error", &message);
    ExitCode::from(status)
}
