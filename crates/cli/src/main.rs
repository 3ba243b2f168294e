//! The `inducta` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    inducta_cli::run(std::env::args_os()).into()
}
