//! The `inducta` command.

fn main() {}
