//! The commands, and which arguments each takes.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use inducta::{Dialect, Format};

use crate::flags::{
    FoldFlags, LearnFlags, LimitFlags, RunFlags, TableFlags, TaskFlags, TextFlags, one_of,
};

/// Learn small logical theories, which a person can read and check, from tables and Prolog data.
#[derive(Parser)]
#[command(name = "inducta", bin_name = "inducta", version, max_term_width = 100)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object, and nothing else, on standard output
    #[arg(long, global = true, help_heading = "Output")]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Learn a theory, print it, and optionally save it
    Learn {
        #[command(flatten)]
        learning: Learning,
        /// Save the model here
        #[arg(short, long, value_name = "MODEL", help_heading = "Output")]
        output: Option<PathBuf>,
    },
    /// Cross-validate: estimate the accuracy on new data
    Cv(Validation),
    /// Cross-validate a table's rules at several sizes, to pick one
    Tradeoff(Validation),
    /// Decide each row of a table or atom of a task, as CSV
    Predict {
        #[command(flatten)]
        applying: Applying,
        /// For a task: a file of atoms to decide, in place of its examples
        #[arg(help_heading = None)]
        atoms: Option<PathBuf>,
        /// Add the rule that fired and the reason
        #[arg(long, help_heading = "Output")]
        explain: bool,
    },
    /// Score a model on labelled data: accuracy, confusion matrix, figures per rule
    Eval {
        #[command(flatten)]
        applying: Applying,
        /// For a task: a file of labelled atoms, in place of its examples; NAME.f brings NAME.n
        atoms: Option<PathBuf>,
        /// The column with the true class [default: the one that the model was learned for]
        #[arg(long, value_name = "COLUMN", help_heading = "Tables")]
        target: Option<String>,
    },
    /// Print a saved model
    Show {
        /// A model saved by `learn -o`
        model: PathBuf,
        /// The form to print it in
        #[arg(long = "as", value_name = "FORMAT", default_value = "text", value_parser = one_of(Format::ALL.map(|it| (it.name(), it))))]
        format: Format,
        /// The table whose rows to decide, perhaps as SCHEMA.NAME [default: data]
        #[arg(long, value_name = "NAME", help_heading = "SQL")]
        table: Option<String>,
        /// The database [default: one text for SQLite, DuckDB and PostgreSQL]
        #[arg(long, value_name = "DIALECT", help_heading = "SQL", value_parser = one_of(Dialect::ALL.map(|it| (it.name(), it))))]
        dialect: Option<Dialect>,
    },
    /// Give an invented predicate of a saved model another name
    Rename {
        /// A model saved by `learn -o`
        model: PathBuf,
        /// The predicate's name now
        old: String,
        /// Its new name
        new: String,
        /// Save the model here, and leave the first as it is
        #[arg(short, long, value_name = "MODEL", help_heading = "Output")]
        output: Option<PathBuf>,
    },
    /// Shorten a DIMACS formula, item lists or a Prolog program, with no loss
    Compress {
        /// A DIMACS formula, item lists (.dat) or a Prolog program (.pl)
        file: PathBuf,
        /// Write the result here, and not to standard output
        #[arg(short, long, value_name = "FILE", help_heading = "Output")]
        output: Option<PathBuf>,
        #[command(flatten)]
        run: RunFlags,
        #[command(flatten)]
        limit: LimitFlags,
    },
    /// Test which clauses subsume which ground clauses: a line of 1, 0 or ? for each hypothesis
    Subsume {
        /// A file of clauses
        hypotheses: PathBuf,
        /// A file of ground clauses, each an example with its facts
        examples: PathBuf,
        #[command(flatten)]
        testing: Testing,
    },
    /// Test which clauses cover which of a task's examples: a line of 1, 0 or ? for each clause
    Cover {
        /// A task (.b, .pl), with its background and examples
        task: PathBuf,
        /// A file of clauses
        clauses: PathBuf,
        #[command(flatten)]
        read: TaskFlags,
        #[command(flatten)]
        testing: Testing,
    },
    /// Print each solution of a Prolog goal, and then `?` if the budget runs out
    Query {
        /// A Prolog program, or a task's background
        file: PathBuf,
        /// The goal, such as 'parent(ann, X)'
        #[arg(allow_hyphen_values = true)]
        goal: String,
        /// The most steps that the search may take
        #[arg(long, value_name = "STEPS", default_value_t = inducta::QUERY_BUDGET)]
        budget: u64,
    },
    /// Say what was read, and what would stop learning
    Check {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        run: RunFlags,
    },
    /// Print a script that completes commands and options in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Input {
    /// A table (.csv, .tsv, .xlsx, .parquet, .arff, or - for standard input), item lists (.dat),
    /// a SQLite database, or a task (.b, .pl, or a Popper folder)
    #[arg(help_heading = None)]
    pub data: PathBuf,
    #[command(flatten)]
    pub table: TableFlags,
    #[command(flatten)]
    pub text: TextFlags,
    #[command(flatten)]
    pub task: TaskFlags,
}

#[derive(Args)]
pub struct Learning {
    #[command(flatten)]
    pub learn: LearnFlags,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub run: RunFlags,
    #[command(flatten)]
    pub limit: LimitFlags,
}

#[derive(Args)]
pub struct Validation {
    #[command(flatten)]
    pub folds: FoldFlags,
    #[command(flatten)]
    pub learning: Learning,
}

#[derive(Args)]
pub struct Applying {
    /// A model saved by `learn -o`
    pub model: PathBuf,
    /// A table with the model's columns in any order, a database, or a task with the background
    pub data: PathBuf,
    /// Accepted as in `learn`; a column that the model does not test is never read
    #[arg(long, value_name = "COLUMN", hide = true)]
    pub ignore: Vec<String>,
    #[command(flatten)]
    pub text: TextFlags,
    #[command(flatten)]
    pub task: TaskFlags,
    #[command(flatten)]
    pub run: RunFlags,
}

#[derive(Args)]
pub struct Testing {
    #[command(flatten)]
    pub run: RunFlags,
    #[command(flatten)]
    pub limit: LimitFlags,
    /// The most steps for one clause and one example, after which the answer is ?
    #[arg(long, value_name = "STEPS", default_value_t = inducta::DEFAULT_BUDGET)]
    pub budget: u64,
}
