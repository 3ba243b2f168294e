//! How to read data, and how to learn from it. Each field is the command's option of the same name.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use inducta_base::{Control, Place};
use inducta_table::TextOptions;

use crate::{Engine, Error, Result, Source, threads};

/// How to read data.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Tables: the class column; by default the last.
    pub target: Option<String>,
    /// Tables: columns to leave out.
    pub ignore: Vec<String>,
    /// Tables: columns to use even if they look like identifiers or free text.
    pub keep: Vec<String>,
    /// Tables: columns to read as categories, whatever they hold.
    pub categorical: Vec<String>,
    /// Tables: a column with each row's weight.
    pub weights: Option<String>,
    /// Tables: a column that names each row's fold.
    pub fold_column: Option<String>,
    /// Tables: what settles an ambiguous file.
    pub text: TextOptions,
    /// Databases: foreign keys that are not declared, each as `orders.buyer=customers.id`.
    pub links: Vec<String>,
    /// Relations: settings, as name and value, that override the task's own.
    pub settings: Vec<(String, String)>,
    /// Relations: keep the task's modes, and none of its settings.
    pub ignore_settings: bool,
    /// Relations: report a clause with a syntax error and go on without it.
    pub skip_syntax_errors: bool,
    /// Relations: when applying a model, a file of atoms to decide in place of the task's examples.
    pub atoms: Option<PathBuf>,
}

impl ReadOptions {
    /// Refuses any option that is only for the other kind of data than `source`.
    pub(crate) fn refuse_unused(&self, source: &Source<'_>) -> Result<()> {
        let for_tables = [
            ("--target", self.target.is_some()),
            ("--ignore", !self.ignore.is_empty()),
            ("--keep", !self.keep.is_empty()),
            ("--categorical", !self.categorical.is_empty()),
            ("--weights", self.weights.is_some()),
            ("--fold-column", self.fold_column.is_some()),
            ("an option about a table's text", self.text != TextOptions::default()),
        ];
        let for_tasks = [
            ("--set", !self.settings.is_empty()),
            ("--ignore-settings", self.ignore_settings),
            ("--skip-syntax-errors", self.skip_syntax_errors),
            ("a file of atoms", self.atoms.is_some()),
        ];
        let layout = TextOptions {
            separator: None,
            encoding: None,
            header_line: None,
            sheet: None,
            case: None,
            ..self.text.clone()
        };
        let for_files = [("an option about a file's layout or letter case", layout != self.text)];
        let (unused, cause): (&[_], _) = if source.is_database() {
            (&[&for_tasks[..], &for_files].concat(), "is not for a database")
        } else if !self.links.is_empty() {
            (&[("--link", true)], "is only for databases")
        } else if source.is_task() {
            (&for_tables, "is only for tables, and this is a relational task")
        } else {
            (&for_tasks, "is only for relational tasks, and this is a table")
        };
        match unused.iter().find(|(_, given)| *given) {
            Some((option, _)) => {
                Err(Place::file(&source.path).error(format!("{option} {cause}")).into())
            }
            None => Ok(()),
        }
    }
}

/// How to learn, and how to run any long work.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The learner.
    pub method: Method,
    /// Mistle: use only operators that keep coverage as it is.
    pub lossless: bool,
    /// Mistle: count a repeated row once, as the paper does.
    pub distinct: bool,
    /// Mistle: mine only parts that at least this many clauses share.
    pub min_support: Option<usize>,
    /// Rules: this many theories vote.
    pub committee: Option<usize>,
    /// Rules: above 1 gives longer theories than the default, and below 1 shorter ones.
    pub detail: Option<f64>,
    /// Tables: how much each class counts.
    pub class_weights: Option<ClassWeights>,
    /// Relations: the engine that decides which examples a clause covers.
    pub engine: Engine,
    /// The most rules in the final theory.
    pub max_rules: Option<usize>,
    /// The most conditions in the final theory.
    pub max_conditions: Option<usize>,
    /// The seed of every random choice. The result depends on it, and never on the threads.
    pub seed: u64,
    /// The number of threads; by default one for each core.
    pub threads: Option<usize>,
    /// Stops the work, on request or at a time limit, and hears of its progress.
    pub control: Control,
}

impl Options {
    /// Runs `work` with a private pool of the chosen number of threads.
    pub(crate) fn on_threads<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        threads::pool(self.threads)
            .map_err(|error| Error::Threads(std::io::Error::other(error)))?
            .install(work)
    }

    /// The options for scoring a finished theory, which only the very end of a time limit cuts short.
    pub(crate) fn for_finishing(&self) -> Self {
        Self { control: self.control.for_finishing(), ..self.clone() }
    }

    /// Refuses any option that `method` would not apply, so that none is dropped in silence.
    pub(crate) fn refuse_unused(&self, method: Method) -> Result<()> {
        let owners = [
            ("--lossless", self.lossless, Method::Mistle),
            ("--distinct", self.distinct, Method::Mistle),
            ("--min-support", self.min_support.is_some(), Method::Mistle),
            ("--committee", self.committee.is_some(), Method::Rules),
            ("--detail", self.detail.is_some(), Method::Rules),
        ];
        if self.class_weights.is_some() && !matches!(method, Method::Rules | Method::Mistle) {
            return Err(Error::usage("--class-weights is only for tables"));
        }
        match owners.iter().find(|(_, given, owner)| *given && *owner != method) {
            Some((name, _, owner)) => {
                Err(Error::usage(format!("{name} is only for tables, with --method {owner}")))
            }
            None => Ok(()),
        }
    }
}

/// A learner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// `Rules` for a table; for a relation, the clauses of both searches pooled.
    #[default]
    Auto,
    /// Tables: an ordered list of rules.
    Rules,
    /// Tables with two classes: a CNF theory.
    Mistle,
    /// Relations: generalise bottom clauses.
    ProGolem,
    /// Relations: search inside bottom clauses, as Aleph does.
    TopDown,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 5] =
        [Self::Auto, Self::Rules, Self::Mistle, Self::ProGolem, Self::TopDown];

    /// The name that `--method` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Rules => "rules",
            Self::Mistle => "mistle",
            Self::ProGolem => "progolem",
            Self::TopDown => "topdown",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How much each class counts in learning.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClassWeights {
    /// Every class counts the same in total, however few its rows.
    Balanced,
    /// The weight of a row of each named class; the rest have 1.
    Given(Vec<(String, f64)>),
}

impl FromStr for ClassWeights {
    type Err = Error;

    /// Reads `balanced`, or pairs such as `fraud=10,ok=1`.
    fn from_str(text: &str) -> Result<Self> {
        let pair = |pair: &str| {
            let (class, weight) = pair.rsplit_once('=')?;
            Some((class.trim().to_owned(), weight.trim().parse().ok()?))
        };
        if text == "balanced" {
            return Ok(Self::Balanced);
        }
        let pairs = text.split(',').map(pair).collect::<Option<_>>();
        pairs
            .map(Self::Given)
            .ok_or_else(|| Error::usage("give `balanced`, or pairs such as fraud=10,ok=1"))
    }
}
