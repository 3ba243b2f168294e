//! SQL that reads a column as `predict` does, whichever type it was loaded with.
//!
//! One CSV file gives booleans and dates in DuckDB, `1.0` for 1 through pandas, and nothing but text
//! from SQLite's `.import`. Every database can turn any of these into text, so reading starts there.

use inducta_table::{Kind, Test, truth_of, truth_words};
use itertools::Itertools;

use super::saved::{SavedColumn, TableTheory};
use crate::Dialect;
use crate::export::sql::{FIRST_DATE, Sql, case};

/// One column of the table, under the alias `t`.
pub(super) struct Cell<'a> {
    sql: Sql,
    column: &'a SavedColumn,
    tests: Vec<&'a Test>,
    blanks: Vec<String>,
    decimal_commas: bool,
    /// The column as it is stored, and as text.
    stored: String,
    text: String,
}

impl<'a> Cell<'a> {
    pub fn new(
        sql: Sql,
        theory: &TableTheory,
        column: &'a SavedColumn,
        tests: Vec<&'a Test>,
    ) -> Self {
        let header = theory.spelling.headers.get(&column.name).unwrap_or(&column.name);
        let stored = format!("t.{}", sql.name(header));
        let text = format!("TRIM({})", sql.as_text(&stored));
        let blanks = theory.blank_words(column.kind);
        let decimal_commas = theory.spelling.decimal_commas;
        let mut cell = Self { sql, column, tests, blanks, decimal_commas, stored, text };
        if sql.0 == Some(Dialect::Spark) && column.kind == Kind::Date && cell.is_time_of_day() {
            // Spark loads a time of day as a moment of today.
            cell.text = format!("REGEXP_REPLACE({}, '^[0-9-]{{10}} ', '')", cell.text);
        }
        cell
    }

    /// The value in the form that [`Sql::test`] takes.
    pub fn value(&self) -> String {
        match self.column.kind {
            Kind::Category => self.category(),
            _ if self.first_limit().is_none() => self.unless_blank(Vec::new(), &self.text),
            Kind::Number => self.number(),
            Kind::Date => self.date(),
        }
    }

    /// A condition that the cell, which was read as `value`, has text that the database misread.
    pub fn is_misread(&self, value: &str) -> Option<String> {
        let (sql, text) = (self.sql, &self.text);
        self.first_limit()?;
        if self.column.kind == Kind::Date {
            let end = if self.is_time_of_day() { "00:00:00".len() } else { FIRST_DATE.len() };
            let rest = sql.trim_start(&format!("SUBSTR({text}, {})", end + 1), ".0123456789");
            let offset = sql.trim_end(&rest, "0:");
            return Some(format!(
                "{value} NOT LIKE '____-__-__ __:__:__'\n  OR {offset} NOT IN ('', '+', 'Z')"
            ));
        }
        // The others raise an error, where SQLite reads `$12` as 0 and `1,200` as 1.
        matches!(sql.0, None | Some(Dialect::Sqlite)).then(|| {
            let comma = if self.decimal_commas { "," } else { "" };
            let rest = sql.trim_start(text, &format!("0123456789.+-eE{comma}"));
            format!("ABS({value}) < 1e308\n  AND ({rest} <> '' OR {text} LIKE '%-')")
        })
    }

    fn first_limit(&self) -> Option<f64> {
        self.tests.iter().find_map(|test| match **test {
            Test::AtMost(limit) | Test::Above(limit) | Test::Between { above: limit, .. } => {
                Some(limit)
            }
            _ => None,
        })
    }

    fn is_time_of_day(&self) -> bool {
        self.first_limit().is_some_and(|limit| !Kind::Date.format(limit).contains('-'))
    }

    /// A number or date: NULL for a blank, and else the first of `arms` that applies.
    fn unless_blank(&self, arms: Vec<String>, otherwise: &str) -> String {
        // A database writes a NaN in its own way, and a loader writes -999 as -999.0.
        let floats = self.blanks.iter().filter(|word| word.parse::<i64>().is_ok());
        let words = self.blanks.iter().map(|word| word.to_ascii_lowercase());
        let words = words.chain(floats.map(|word| format!("{word}.0")));
        let words = words.chain(["nan", "-nan"].map(String::from)).unique().collect_vec();
        let is_blank = self.sql.among(&format!("LOWER({})", self.text), &words, true);
        case("", [format!("WHEN {is_blank} THEN NULL")].into_iter().chain(arms), Some(otherwise))
    }

    /// Through its text, a float32 or a decimal becomes the double that a CSV file would give.
    /// SQLite has neither, and its text for a double may lose digits.
    fn number(&self) -> String {
        let (sql, text) = (self.sql, &self.text);
        let (direct, through_text) = (sql.as_double(&self.stored), sql.as_double(text));
        let mut arms = Vec::new();
        if self.decimal_commas {
            let plain = sql.as_double(&format!("REPLACE(REPLACE({text}, '.', ''), ',', '.')"));
            arms.push(format!("WHEN {text} LIKE '%,%' THEN {plain}"));
        }
        let otherwise = match sql.0 {
            None => {
                arms.push(format!("WHEN CAST(1 = 1 AS TEXT) = '1' THEN {direct} -- SQLite"));
                through_text
            }
            Some(Dialect::Sqlite) => direct,
            Some(Dialect::Duckdb | Dialect::Postgresql) => through_text,
            Some(Dialect::Spark) => {
                // Outside its ANSI mode, Spark makes a blank of what it cannot read.
                let error = format!("RAISE_ERROR('not a plain number: ' || {text})");
                arms.push(format!(
                    "WHEN {text} IS NOT NULL AND {through_text} IS NULL THEN {error}"
                ));
                through_text
            }
        };
        self.unless_blank(arms, &otherwise)
    }

    /// The databases share no function on dates, but ISO dates of one length sort as text.
    fn date(&self) -> String {
        let (text, length) = (&self.text, FIRST_DATE.len());
        let padded = if self.is_time_of_day() {
            format!("'0001-01-01 ' || {text} || ':00'")
        } else {
            format!("REPLACE({text}, 'T', ' ') || SUBSTR('{FIRST_DATE}', LENGTH({text}) + 1)")
        };
        self.unless_blank(Vec::new(), &format!("SUBSTR({padded}, 1, {length})"))
    }

    fn category(&self) -> String {
        let (sql, text, known) = (self.sql, &self.text, &self.column.categories);
        let tested = self.tests.iter().flat_map(|test| match test {
            Test::OneOf(names) | Test::NoneOf(names) => &names[..],
            _ => &[],
        });
        let spelled = tested.unique().map(|name| (sql.text(name), spellings(name, known)));
        let spelled = spelled.filter(|(_, spellings)| !spellings.is_empty()).collect_vec();
        let folded = sql.trim_end(&format!("LOWER(REPLACE({text}, '  ', ' '))"), ".");
        let named = if spelled.is_empty() {
            text.clone()
        } else if are_truths(known) {
            let arm = |(name, spellings): &(String, Vec<String>)| {
                format!("WHEN {} THEN {name}", sql.among(&folded, spellings, true))
            };
            case("", spelled.iter().map(arm), Some(text))
        } else {
            let arms = |(name, spellings): &(String, Vec<String>)| {
                spellings.iter().map(|own| format!("WHEN {} THEN {name}", sql.text(own))).join(" ")
            };
            case(&folded, spelled.iter().map(arms), Some(text))
        };
        // To `=` alone, a blank word is as good as any other value that is not asked for.
        let blanks = self.blanks.iter().filter(|word| !known.contains(word)).collect_vec();
        let is_spelling = |word: &&String| spelled.iter().any(|(_, own)| own.contains(&fold(word)));
        let only_equals = self.tests.iter().all(|test| matches!(test, Test::OneOf(_)));
        if blanks.is_empty() || only_equals && !blanks.iter().any(is_spelling) {
            return named;
        }
        case("", [format!("WHEN {} THEN NULL", sql.among(text, &blanks, true))], Some(&named))
    }
}

/// What the query makes of a category's text, in a database that lowers only ASCII letters.
fn fold(text: &str) -> String {
    text.replace("  ", " ").to_ascii_lowercase().trim_end_matches('.').into()
}

/// Whether the categories are words for true and false, with at most one for each.
fn are_truths(known: &[String]) -> bool {
    let truths: Option<Vec<bool>> = known.iter().map(|name| truth_of(name)).collect();
    truths.is_some_and(|truths| truths.iter().all_unique())
}

/// The folded texts that mean `name` and no other of the `known` categories.
fn spellings(name: &str, known: &[String]) -> Vec<String> {
    // Some databases lower İ to a plain i.
    let loosely = |text: &str| fold(text).to_lowercase().replace('\u{307}', "");
    let mut letters = name.chars();
    let initial = letters.next().into_iter().flat_map(char::to_uppercase).collect::<String>();
    let capitalised = initial + &letters.as_str().to_lowercase();
    let cased = [name.into(), name.to_lowercase(), name.to_uppercase(), capitalised];
    let mut all =
        cased.into_iter().filter(|text| loosely(text) == loosely(name)).collect::<Vec<String>>();
    if let Some(truth) = truth_of(name).filter(|_| are_truths(known)) {
        all.extend(truth_words(truth).map(String::from));
    }
    let whole = all.iter().map(|text| text.strip_suffix(".0").unwrap_or(text));
    let whole = whole.filter(|text| text.parse::<i64>().is_ok()).map(String::from).collect_vec();
    all.extend(whole.iter().flat_map(|text| ["", ".0", ".00"].map(|zero| text.clone() + zero)));

    let others = known.iter().filter(|other| *other != name).map(|it| loosely(it)).collect_vec();
    let is_own = |text: &String| !text.is_empty() && !others.contains(&loosely(text));
    all.iter().map(|text| fold(text)).filter(is_own).unique().collect()
}
