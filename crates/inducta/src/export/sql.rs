//! The words of SQL: names, literals, comments and the test of one value.
//!
//! With no dialect, the text means the same to SQLite, DuckDB and PostgreSQL. Spark quotes in its
//! own way. A user's text reaches a query only through [`Sql`], so it is never read as SQL.

use inducta_table::{Kind, Test};
use itertools::Itertools;

use crate::text::one_line;
use crate::{Error, Result};

/// The earliest date, on which a time with no date falls.
pub(crate) const FIRST_DATE: &str = "0001-01-01 00:00:00";
/// Stands for a line break in the user's text until the query is finished, so that indenting the
/// query leaves it alone.
const LINE_BREAK: &str = "\0n";

/// A database, whose own SQL is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// SQLite.
    Sqlite,
    /// DuckDB.
    Duckdb,
    /// PostgreSQL.
    Postgresql,
    /// Spark SQL.
    Spark,
}

impl Dialect {
    /// Every dialect.
    pub const ALL: [Self; 4] = [Self::Sqlite, Self::Duckdb, Self::Postgresql, Self::Spark];

    /// The name that `--dialect` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sqlite => "sqlite",
            Self::Duckdb => "duckdb",
            Self::Postgresql => "postgresql",
            Self::Spark => "spark",
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Sqlite => "SQLite",
            Self::Duckdb => "DuckDB",
            Self::Postgresql => "PostgreSQL",
            Self::Spark => "Spark",
        }
    }
}

/// How to write a model as SQL.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SqlOptions {
    /// The table whose rows are decided, perhaps as `schema.table`. For a model of a table the
    /// default is `data`.
    pub table: Option<String>,
    /// The database. With none, one text runs in SQLite, DuckDB and PostgreSQL.
    pub dialect: Option<Dialect>,
}

/// Writes the parts of a query in one dialect, or in what three of them share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sql(pub Option<Dialect>);

impl Sql {
    fn is_spark(self) -> bool {
        self.0 == Some(Dialect::Spark)
    }

    /// A quoted name. Put its table before a column's: SQLite reads a lone unknown name as a string.
    pub fn name(self, name: &str) -> String {
        let name = unbroken(name);
        if self.is_spark() {
            format!("`{}`", name.replace('`', "``"))
        } else {
            format!("\"{}\"", name.replace('"', "\"\""))
        }
    }

    /// What `--table` names. Points between plain words part a schema from its table, unless the
    /// whole is in double quotes.
    pub fn table(self, name: &str) -> String {
        let is_word =
            |part: &str| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || c == '_');
        let is_path = |name: &str| name.contains('.') && name.split('.').all(is_word);
        match name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(quoted) if is_path(quoted) => self.name(quoted),
            _ if is_path(name) => name.split('.').map(|part| self.name(part)).join("."),
            _ => self.name(name),
        }
    }

    /// A string literal.
    pub fn text(self, text: &str) -> String {
        let text = unbroken(text);
        if self.is_spark() {
            // Spark fills in `${name}` before it parses.
            let escaped = text.replace('\\', r"\\").replace('\'', r"\'").replace("${", r"\u0024{");
            format!("'{escaped}'")
        } else {
            format!("'{}'", text.replace('\'', "''"))
        }
    }

    /// A literal that, compared with a double, is exactly `value`.
    pub fn number(self, value: f64) -> String {
        let plain = Kind::Number.format(value);
        // With no exponent it is a decimal, and DuckDB rounds a long one twice.
        let short = plain.bytes().filter(u8::is_ascii_digit).count() <= f64::DIGITS as usize;
        if short || plain.contains('e') { plain } else { plain + "e0" }
    }

    /// A comment, with no line break after it.
    pub fn comment(self, text: &str) -> String {
        let line = format!("-- {}", one_line(text).replace("${", "$ {"));
        // In Spark, a final backslash would take in the next line.
        if line.ends_with('\\') { line + " ." } else { line }
    }

    /// The first sentence of a query's opening comment.
    pub fn headline(self, target: &str, table: &str) -> String {
        let databases = self.0.map_or("SQLite, DuckDB and PostgreSQL", Dialect::title);
        format!("Predicts {target} for each row of {table}, in {databases}.")
    }

    /// `value` as text.
    pub fn as_text(self, value: &str) -> String {
        format!("CAST({value} AS {})", if self.is_spark() { "STRING" } else { "TEXT" })
    }

    /// `value` as a floating-point number of 64 bits.
    pub fn as_double(self, value: &str) -> String {
        format!("CAST({value} AS {})", if self.is_spark() { "DOUBLE" } else { "DOUBLE PRECISION" })
    }

    /// `text`, less any of `characters` at its start.
    pub fn trim_start(self, text: &str, characters: &str) -> String {
        self.trim("LTRIM", "LEADING", text, characters)
    }

    /// `text`, less any of `characters` at its end.
    pub fn trim_end(self, text: &str, characters: &str) -> String {
        self.trim("RTRIM", "TRAILING", text, characters)
    }

    fn trim(self, function: &str, side: &str, text: &str, characters: &str) -> String {
        let characters = self.text(characters);
        if self.is_spark() {
            format!("TRIM({side} {characters} FROM {text})")
        } else {
            format!("{function}({text}, {characters})")
        }
    }

    /// Whether `value` is among `texts`, of which there is at least one, or with `wanted` false is not.
    pub fn among(self, value: &str, texts: &[impl AsRef<str>], wanted: bool) -> String {
        let list = texts.iter().map(|text| self.text(text.as_ref())).join(", ");
        match (texts.len(), wanted) {
            (1, true) => format!("{value} = {list}"),
            (1, false) => format!("{value} <> {list}"),
            (_, true) => format!("{value} IN ({list})"),
            (_, false) => format!("{value} NOT IN ({list})"),
        }
    }

    /// A test of the expression `value`, which is NULL for a blank and else a double, a category's
    /// name, or a date as text in the form of [`full_date`].
    ///
    /// A test that fails on a blank gives NULL, so join tests with AND and OR but never negate one.
    pub fn test(self, value: &str, kind: Kind, test: &Test) -> String {
        let limit = |limit: f64| match kind {
            Kind::Date => self.text(&full_date(limit)),
            _ => self.number(limit),
        };
        match *test {
            Test::AtMost(at_most) => format!("{value} <= {}", limit(at_most)),
            Test::Above(above) => format!("{value} > {}", limit(above)),
            Test::Between { above, at_most } => {
                format!("{value} > {} AND {value} <= {}", limit(above), limit(at_most))
            }
            Test::OneOf(ref names) => self.among(value, names, true),
            Test::NoneOf(ref names) => self.among(value, names, false),
            Test::Missing => format!("{value} IS NULL"),
            Test::Present => format!("{value} IS NOT NULL"),
        }
    }

    /// The last step for every query. It fails on text that the dialect cannot quote.
    pub fn finish(self, query: String) -> Result<String> {
        let query = query.replace(LINE_BREAK, "\n");
        if query.contains('\0') {
            Err(Error::usage("a name or value has a NUL character, which SQL cannot quote"))
        } else if self.is_spark() && query.contains("${") {
            Err(Error::usage(
                "a column's or table's name has `${`, which Spark would replace; rename it",
            ))
        } else {
            Ok(query)
        }
    }
}

/// `text` on one line. A NUL of its own gets a mark that keeps it from passing for a line break.
fn unbroken(text: &str) -> String {
    text.replace('\0', "\0!").replace('\n', LINE_BREAK)
}

/// Each line of `text`, one step further in.
pub(crate) fn indented(text: &str) -> String {
    text.split_terminator('\n').map(|line| format!("  {line}")).join("\n")
}

/// A CASE of `subject`, which may be empty, with a line or more for each of `arms`.
pub(crate) fn case(
    subject: &str,
    arms: impl IntoIterator<Item = String>,
    otherwise: Option<&str>,
) -> String {
    let mut lines = arms.into_iter().collect_vec();
    if lines.is_empty() {
        return otherwise.unwrap_or("NULL").into();
    }
    lines.extend(otherwise.map(|otherwise| format!("ELSE {otherwise}")));
    format!("{}\n{}\nEND", format!("CASE {subject}").trim_end(), indented(&lines.join("\n")))
}

/// A date as `2020-03-04 00:00:00`, which sorts as text. A time of day falls on `0001-01-01`.
pub(crate) fn full_date(seconds: f64) -> String {
    let mut date = Kind::Date.format(seconds.floor());
    if !date.contains('-') {
        date.insert_str(0, &FIRST_DATE[.."0001-01-01 ".len()]);
    }
    let rest = FIRST_DATE.get(date.len()..).unwrap_or_default();
    date + rest
}
