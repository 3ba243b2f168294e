//! Groups of options that several commands share, and how they become the library's options.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use inducta::{
    ClassWeights, Control, DateOrder, DecimalMark, Engine, Folds, LetterCase, Method, Options,
    ReadOptions, TextOptions,
};

/// More threads than this is a slip of the finger.
const MOST_THREADS: i64 = 1024;

/// A parser for one of some named choices, which the help lists.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let chosen =
        move |name: String| choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1);
    PossibleValuesParser::new(choices.map(|choice| choice.0))
        .try_map(move |name| chosen(name).ok_or("unknown"))
}

#[derive(Args)]
#[command(next_help_heading = "Learning")]
pub struct LearnFlags {
    /// The learner: for tables rules or mistle, for relations progolem or topdown
    #[arg(long, default_value = "auto", value_parser = one_of(Method::ALL.map(|it| (it.name(), it))))]
    method: Method,
    /// The most rules in the theory
    #[arg(long, value_name = "N")]
    max_rules: Option<usize>,
    /// The most conditions in the theory
    #[arg(long, value_name = "N")]
    max_conditions: Option<usize>,
    /// Rules: let N theories vote, for accuracy at the price of size
    #[arg(long, value_name = "N")]
    committee: Option<usize>,
    /// Rules: above 1 for a longer theory, below 1 for a shorter one; see `inducta tradeoff`
    #[arg(long, value_name = "X")]
    detail: Option<f64>,
    /// Tables: `balanced`, or pairs such as fraud=10,ok=1
    #[arg(long, alias = "class-weight", value_name = "WEIGHTS")]
    class_weights: Option<ClassWeights>,
    /// Mistle: use only operators that keep coverage as it is
    #[arg(long)]
    lossless: bool,
    /// Mistle: count a repeated row once, as the paper does
    #[arg(long)]
    distinct: bool,
    /// Mistle: mine only parts that at least N clauses share
    #[arg(long, value_name = "N")]
    min_support: Option<usize>,
}

impl LearnFlags {
    pub fn options(self, run: Options) -> Options {
        let Self {
            method,
            max_rules,
            max_conditions,
            committee,
            detail,
            class_weights,
            lossless,
            distinct,
            min_support,
        } = self;
        Options {
            method,
            max_rules,
            max_conditions,
            committee,
            detail,
            class_weights,
            lossless,
            distinct,
            min_support,
            ..run
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunFlags {
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The number of threads, which never changes the result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// Relations: the engine that tests whether a clause covers an example
    #[arg(long, default_value = "auto", value_parser = one_of(Engine::ALL.map(|it| (it.name(), it))))]
    engine: Engine,
}

impl RunFlags {
    pub fn options(self, control: Control) -> Options {
        Options {
            seed: self.seed,
            engine: self.engine,
            threads: self.threads.map(usize::from),
            control,
            ..Options::default()
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct LimitFlags {
    /// Stop by then with the best result so far; Ctrl-C does the same
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
}

#[derive(Args)]
#[command(next_help_heading = "Folds")]
pub struct FoldFlags {
    /// Make K stratified folds [default: a task's own folds, or else 10]
    #[arg(long, value_name = "K", conflicts_with = "fold_column")]
    folds: Option<NonZeroUsize>,
    /// Run only this fold; stratified folds are numbered from 1
    #[arg(long, value_name = "K")]
    only_fold: Option<String>,
}

impl From<FoldFlags> for Folds {
    fn from(flags: FoldFlags) -> Self {
        Self { count: flags.folds.map(usize::from), only: flags.only_fold }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Tables")]
pub struct TableFlags {
    /// The class column, in a database as TABLE.COLUMN [default: a table's last]
    #[arg(long, value_name = "COLUMN")]
    target: Option<String>,
    /// A column to leave out; may be repeated
    #[arg(long, value_name = "COLUMN")]
    ignore: Vec<String>,
    /// A column to use although it looks like an identifier or free text; may be repeated
    #[arg(long, value_name = "COLUMN")]
    keep: Vec<String>,
    /// A column to read as categories, whatever it holds; may be repeated
    #[arg(long, value_name = "COLUMN")]
    categorical: Vec<String>,
    /// A column with each row's weight
    #[arg(long, alias = "weight-column", value_name = "COLUMN")]
    weights: Option<String>,
    /// A column that names each row's fold for `cv`; no rule tests it
    #[arg(long, value_name = "COLUMN")]
    fold_column: Option<String>,
    /// For a database: a foreign key that is not declared, as orders.buyer=customers.id; may be repeated
    #[arg(long = "link", value_name = "FROM=TO")]
    links: Vec<String>,
}

impl TableFlags {
    pub fn options(self, rest: ReadOptions) -> ReadOptions {
        let Self { target, ignore, keep, categorical, weights, fold_column, links } = self;
        ReadOptions { target, ignore, keep, categorical, weights, fold_column, links, ..rest }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Settling an ambiguous table")]
pub struct TextFlags {
    /// The character between cells, or `tab`
    #[arg(long, value_name = "CHARACTER", value_parser = separator)]
    separator: Option<u8>,
    /// The file's encoding, such as windows-1252; UTF-8 and marked UTF-16 need none
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The sheet of a workbook [default: the first]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The line with the columns' names, or 0 if there is none
    #[arg(long, value_name = "LINE")]
    header_line: Option<usize>,
    /// The words that mean "no value", with commas between, in place of NA, N/A, null, ? and the like
    #[arg(long, value_name = "WORDS", value_delimiter = ',', allow_hyphen_values = true)]
    blanks: Option<Vec<String>>,
    /// The mark before a number's fraction
    #[arg(long, value_name = "MARK", value_parser = one_of(DecimalMark::NAMED))]
    decimal: Option<DecimalMark>,
    /// Whether the day, the month or the year comes first in 03/04/05
    #[arg(long, value_name = "ORDER", value_parser = one_of(DateOrder::NAMED))]
    dates: Option<DateOrder>,
    /// Whether letter case tells categories apart
    #[arg(long, value_name = "RULE", value_parser = one_of(LetterCase::NAMED))]
    case: Option<LetterCase>,
}

impl TextFlags {
    pub fn options(self, rest: ReadOptions) -> ReadOptions {
        let Self { separator, encoding, sheet, header_line, blanks, decimal, dates, case } = self;
        ReadOptions {
            text: TextOptions {
                separator,
                encoding,
                sheet,
                header_line,
                blanks,
                decimal,
                dates,
                case,
            },
            ..rest
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Relational tasks")]
pub struct TaskFlags {
    /// Override one of the task's settings; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    settings: Vec<(String, String)>,
    /// Keep the task's modes, and choose its settings afresh
    #[arg(long)]
    ignore_settings: bool,
    /// Report a clause with a syntax error, and go on without it
    #[arg(long)]
    skip_syntax_errors: bool,
}

impl TaskFlags {
    pub fn options(self) -> ReadOptions {
        let Self { settings, ignore_settings, skip_syntax_errors } = self;
        ReadOptions { settings, ignore_settings, skip_syntax_errors, ..ReadOptions::default() }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(f64::min(seconds, 1e9)).ok())
        .ok_or("give a number of seconds above zero")
}

fn separator(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        &[byte] if !b"\"\r\n".contains(&byte) => Ok(byte),
        _ => Err("give one ASCII character other than a quote, or `tab`"),
    }
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("give a name and a value, as in noise=5")?;
    Ok((name.trim().into(), value.trim().into()))
}
