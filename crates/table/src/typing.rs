//! Giving a column of text its type.
//!
//! Nothing is guessed in silence: where the cells allow two readings, or nearly all of them have one
//! type, the error names the line, the value and the option that settles it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use inducta_base::{InputError, Place};
use itertools::Itertools;

use crate::categories::{Matcher, group};
use crate::dates::{century_in_doubt, parse_date};
use crate::declared::Declared;
use crate::misreading::codes_that_collide;
use crate::numbers::{currency, parse_number, usual_mark};
use crate::raw::row_error;
use crate::reading::{Reading, Spellings, may_be, reads_somehow};
use crate::{
    BLANK, Categories, DateOrder, DecimalMark, Kind, LetterCase, RawColumn, RawTable, TextOptions,
    Values,
};

/// Words in at most one row of this many are slips, not categories.
const STRAY_SHARE: usize = 10;

/// Types the columns of one table. It does not borrow the table, so that each column's text can be
/// freed as soon as it has been typed.
pub struct Typer<'a> {
    file: PathBuf,
    lines: Vec<u32>,
    lineless: bool,
    options: &'a TextOptions,
    /// Whether a number with a point and no comma may still be in the other convention.
    point_in_doubt: bool,
    usual_mark: Option<DecimalMark>,
    /// Whether the table that a model was learned from had dates with a short year first.
    year_first_before: bool,
    /// Whether this one has.
    year_first: AtomicBool,
}

impl<'a> Typer<'a> {
    /// A typer for the columns of `table`. `comma_before` tells that the table which a model was learned
    /// from had decimal commas, so that `7.500` may well be 7500 in this one too.
    pub fn new(table: &RawTable, options: &'a TextOptions, comma_before: bool) -> Self {
        let presumed = match (table.separator, comma_before) {
            (b',', false) => Some(DecimalMark::Point),
            (b';', true) => Some(DecimalMark::Comma),
            _ => None,
        };
        let usual_mark = options.decimal.or_else(|| usual_mark(table, presumed));
        let point_in_doubt =
            comma_before || table.separator == b';' || usual_mark == Some(DecimalMark::Comma);
        Self {
            file: table.file.clone(),
            lines: table.lines.clone(),
            lineless: table.lineless,
            options,
            point_in_doubt,
            usual_mark,
            year_first_before: false,
            year_first: AtomicBool::new(options.dates == Some(DateOrder::YearFirst)),
        }
    }

    /// The same, for a model that was learned from dates such as `20/12/31`, if `before`.
    #[must_use]
    pub fn after_year_first(self, before: bool) -> Self {
        Self { year_first_before: before, ..self }
    }

    /// Whether the dates typed so far have a short year first.
    pub fn has_year_first(&self) -> bool {
        self.year_first.load(Relaxed)
    }

    /// Whether the table's numbers have decimal commas.
    pub fn has_decimal_commas(&self) -> bool {
        self.usual_mark == Some(DecimalMark::Comma)
    }

    /// The column with the type that its source declares or its cells suggest.
    pub fn infer(&self, column: RawColumn, notes: &mut Vec<String>) -> Result<Values, InputError> {
        match column.declared {
            Declared::Ordered(kind, values) => {
                let values = self.without_blanks(values, kind);
                let zeros_and_ones = booleans(&values).filter(|_| kind == Kind::Number);
                Ok(zeros_and_ones.map_or_else(|| kind.holding(values), Values::Categories))
            }
            Declared::Categories => self.categories(&column, notes).map(Values::Categories),
            Declared::Text if holds_codes(&column, notes) => {
                self.categories(&column, notes).map(Values::Categories)
            }
            Declared::Text | Declared::Nothing => self.infer_from_text(&column, notes),
        }
    }

    fn infer_from_text(
        &self,
        column: &RawColumn,
        notes: &mut Vec<String>,
    ) -> Result<Values, InputError> {
        let spellings = self.spellings(column, Kind::Number);
        let filled: usize = spellings.iter().map(|(_, rows)| rows).sum();
        for kind in [Kind::Number, Kind::Date].into_iter().filter(|&kind| may_be(kind, &spellings))
        {
            let reading = self.best_reading(column, &spellings, kind)?;
            let failed = reading.failed_rows;
            let few = failed * 2 < filled && (failed <= 1 || failed * STRAY_SHARE <= filled);
            if few
                || reading.failures(&spellings).all(|(text, _)| reads_somehow(kind, text))
                    && is_varied(&spellings)
            {
                let remedy = format!(
                    ", or read the column as categories with --categorical '{}'",
                    column.name
                );
                let values = self.finish(column, &spellings, &reading, kind, &remedy)?;
                if let Some([a, b]) = codes_that_collide(&spellings, &reading.values) {
                    let name = &column.name;
                    if a.len() > f64::DIGITS as usize && !a.contains('.') {
                        notes.push(format!("read `{name}` as categories, since `{a}` has too many digits for a number"));
                        break;
                    }
                    notes.push(format!("in `{name}`, read `{a}` and `{b}` as one number; if they are codes, say --categorical '{name}'"));
                }
                return Ok(match booleans(&reading.values).filter(|_| kind == Kind::Number) {
                    Some(Categories { codes, names }) => {
                        Values::Categories(Categories { codes: spread(column, &codes), names })
                    }
                    None => kind.holding(values),
                });
            } else if let Some((word, _)) = reading.failures(&spellings).next()
                && (failed * 2 < filled || has_few_words(&spellings, &reading))
            {
                let name = &column.name;
                notes.push(format!(
                    "read `{name}` as categories, since {failed} of its cells, such as `{word}`, are \
                     not {}; if they mean \"no value\", list them with --blanks",
                    plural(kind)
                ));
            }
        }
        self.categories(column, notes).map(Values::Categories)
    }

    /// The column as numbers or dates.
    pub fn ordered(&self, column: RawColumn, kind: Kind) -> Result<Vec<f64>, InputError> {
        match column.declared {
            Declared::Ordered(own, values) if own == kind => Ok(self.without_blanks(values, kind)),
            _ => {
                let column = column.as_text();
                let spellings = self.spellings(&column, kind);
                let reading = self.best_reading(&column, &spellings, kind)?;
                self.finish(&column, &spellings, &reading, kind, "")
            }
        }
    }

    /// The column as categories.
    pub fn categories(
        &self,
        column: &RawColumn,
        notes: &mut Vec<String>,
    ) -> Result<Categories, InputError> {
        let column = &*column.as_text();
        let spellings = self.spellings(column, Kind::Category);
        let as_spelled =
            matches!(column.declared, Declared::Categories).then_some(LetterCase::Match);
        let case = as_spelled.or(self.options.case);
        let mut grouping = group(&spellings, case.unwrap_or(LetterCase::Ignore));
        let doubt = grouping.doubtful_merge().filter(|_| case.is_none());
        self.refuse_na_among_codes(column, &grouping.names)?;
        if matches!(column.declared, Declared::Text) && doubt.is_some() {
            grouping = group(&spellings, LetterCase::Match);
        } else if let Some((name, other)) = doubt {
            let cause = format!(
                "may or may not be the same as `{name}`; say --case ignore or --case match"
            );
            return Err(self.error(column, other, &cause));
        }
        if !grouping.merged.is_empty() {
            let pairs = grouping
                .merged
                .iter()
                .unique()
                .map(|(name, other)| format!("`{other}` as `{name}`"));
            notes.push(format!("in `{}`, read {}", column.name, pairs.take(5).join(", ")));
        }
        Ok(Categories { codes: spread(column, &grouping.codes), names: grouping.names })
    }

    /// The column as categories whose first names are the `known` ones; unseen ones follow.
    pub fn known_categories(
        &self,
        column: &RawColumn,
        known: &[String],
    ) -> Result<Categories, InputError> {
        let (column, matcher) = (&*column.as_text(), Matcher::new(known));
        if !known.iter().any(|name| name == "NA") {
            self.refuse_na_among_codes(column, known)?;
        }
        let loosely = |text: &str| {
            matcher.loosely(text).filter(|_| self.options.case != Some(LetterCase::Match))
        };
        let mut unseen = indexmap::IndexSet::new();
        let code = |(text, rows): (&str, usize)| {
            if rows == 0 || text.is_empty() {
                return BLANK;
            }
            let blank = || self.options.is_blank(text).then_some(BLANK);
            let found = matcher.exactly(text).or_else(blank).or_else(|| loosely(text));
            found.unwrap_or_else(|| (known.len() + unseen.insert_full(text.to_owned()).0) as u32)
        };
        let codes: Vec<u32> = column.spellings().into_iter().map(code).collect();
        let names = known.iter().cloned().chain(unseen).collect();
        Ok(Categories { codes: spread(column, &codes), names })
    }

    /// A number such as -999 can be listed among the words for a blank, too.
    fn without_blanks(&self, mut values: Vec<f64>, kind: Kind) -> Vec<f64> {
        let value = |word: &String| match kind {
            Kind::Date => parse_date(word, self.options.dates.unwrap_or(DateOrder::DayFirst)),
            _ => parse_number(word, self.options.decimal.unwrap_or(DecimalMark::Point)),
        };
        for blank in self.options.blanks.iter().flatten().filter_map(value) {
            values.iter_mut().filter(|value| **value == blank).for_each(|value| *value = f64::NAN);
        }
        values
    }

    fn spellings<'c>(&self, column: &'c RawColumn, kind: Kind) -> Spellings<'c> {
        let mut spellings = column.spellings();
        for (text, rows) in &mut spellings {
            let blank = match kind {
                Kind::Category => column.means_blank(text, self.options),
                _ => self.options.is_no_number(text),
            };
            if blank {
                *rows = 0;
            }
        }
        spellings
    }

    fn best_reading(
        &self,
        column: &RawColumn,
        spellings: &Spellings,
        kind: Kind,
    ) -> Result<Reading, InputError> {
        let usual = self.usual_reading(column, spellings, kind)?;
        let year_first = |text: &str| parse_date(text, DateOrder::YearFirst);
        let mut pairs = spellings.iter().zip(&usual.values).filter(|((_, rows), _)| *rows > 0);
        let differs = |(&(text, _), &value): (&(&str, usize), &f64)| {
            let has_short_start = text.as_bytes().get(2).is_some_and(u8::is_ascii_punctuation);
            has_short_start && year_first(text).is_some_and(|other| other != value)
        };
        if kind != Kind::Date || self.options.dates.is_some() || !pairs.any(differs) {
            return Ok(usual);
        }
        // Most dates such as 21/03/25 read both ways. If the year is first, the usual reading takes the
        // days for years, and so scatters them over decades.
        let other = Reading::new(spellings, year_first);
        let tighter = self.year_first_before || other.span() * 2.0 < usual.span();
        if other.failed_rows < usual.failed_rows {
            self.year_first.store(true, Relaxed);
            return Ok(other);
        }
        match usual.first_difference(&other) {
            Some(code) if tighter && other.failed_rows == usual.failed_rows => {
                let cause = "may have the year first; say --dates ymd, --dates dmy or --dates mdy";
                Err(self.error(column, spellings[code].0, cause))
            }
            _ => Ok(usual),
        }
    }

    /// The better of two decimal marks, or of the day and the month first.
    fn usual_reading(
        &self,
        column: &RawColumn,
        spellings: &Spellings,
        kind: Kind,
    ) -> Result<Reading, InputError> {
        let numbers = |mark| Reading::new(spellings, |text| parse_number(text, mark));
        let dates = |order| Reading::new(spellings, |text| parse_date(text, order));
        let (first, second) = match (kind, self.options.decimal, self.options.dates) {
            (Kind::Date, _, Some(order)) => return Ok(dates(order)),
            (Kind::Date, _, None) => (dates(DateOrder::DayFirst), dates(DateOrder::MonthFirst)),
            (_, Some(mark), _) => return Ok(numbers(mark)),
            _ if !column.has_any(&[',']) && !self.point_in_doubt => {
                return Ok(numbers(DecimalMark::Point));
            }
            _ => match self.usual_mark.map(numbers) {
                Some(usual) if usual.failed_rows == 0 => return Ok(usual),
                _ => (numbers(DecimalMark::Point), numbers(DecimalMark::Comma)),
            },
        };
        let filled: usize = spellings.iter().map(|(_, rows)| rows).sum();
        let tied = first.failed_rows == second.failed_rows && first.failed_rows * 2 < filled;
        let Some(code) = first.first_difference(&second).filter(|_| tied) else {
            return Ok(if second.failed_rows < first.failed_rows { second } else { first });
        };
        let cause = match (kind, self.usual_mark) {
            (Kind::Date, _) => {
                "may have the day or the month first; say --dates dmy or --dates mdy"
            }
            (_, Some(DecimalMark::Point)) => return Ok(first),
            (_, Some(DecimalMark::Comma)) => return Ok(second),
            (_, None) if first.groups_thousands(&second) => return Ok(first),
            (_, None) if second.groups_thousands(&first) => return Ok(second),
            (_, None) => "may have decimals or thousands; say --decimal point or --decimal comma",
        };
        Err(self.error(column, spellings[code].0, cause))
    }

    fn finish(
        &self,
        column: &RawColumn,
        spellings: &Spellings,
        reading: &Reading,
        kind: Kind,
        remedy: &str,
    ) -> Result<Vec<f64>, InputError> {
        if let Some((word, _)) = reading.failures(spellings).next() {
            let (convention, option, is_given) = match kind {
                Kind::Date => ("order of day and month", "--dates", self.options.dates.is_some()),
                _ => ("decimal mark", "--decimal", self.options.decimal.is_some()),
            };
            let cause = match (reads_somehow(kind, word), is_given) {
                (true, true) => format!("has another {convention} than {option} says; change that{remedy}"),
                (true, false) => {
                    format!("has another {convention} than other rows; mend it{remedy}")
                }
                (false, _) => format!(
                    "does not fit a column of {}; mend it, or list it with --blanks if it means \"no value\"{remedy}",
                    plural(kind)
                ),
            };
            return Err(self.error(column, word, &cause));
        }
        let may_be_priced = kind == Kind::Number && column.has_letters_or_signs();
        let signed = if may_be_priced { &spellings[..] } else { &[] };
        let priced = signed.iter().filter(|(text, rows)| *rows > 0 && currency(text).is_some());
        if let Some((other, _)) = priced.dedup_by(|a, b| currency(a.0) == currency(b.0)).nth(1) {
            return Err(self.error(
                column,
                other,
                "is in another currency than the rows above; convert it",
            ));
        }
        let mut dates = spellings.iter().zip(&reading.values).filter(|_| kind == Kind::Date);
        if let Some(((text, _), _)) =
            dates.find(|((text, _), seconds)| century_in_doubt(text, **seconds))
        {
            return Err(self.error(
                column,
                text,
                "may be in this century or the last; write its year in full",
            ));
        }
        Ok(spread(column, &reading.values))
    }

    /// `NA` is also Namibia and North America.
    fn refuse_na_among_codes(
        &self,
        column: &RawColumn,
        names: &[String],
    ) -> Result<(), InputError> {
        let is_code =
            |name: &String| name.len() == 2 && name.bytes().all(|b| b.is_ascii_uppercase());
        let is_region = |name: &String| ["EMEA", "APAC", "LATAM"].contains(&&**name);
        let among_codes =
            names.len() >= 2 && names.iter().all(is_code) || names.iter().any(is_region);
        let unsettled =
            self.options.blanks.is_none() && matches!(column.declared, Declared::Nothing);
        if unsettled
            && among_codes
            && column.spellings().iter().any(|&(text, rows)| text == "NA" && rows > 0)
        {
            let cause = "may be a code like the others or a blank; say --blanks NA if it is a blank, \
                         or --blanks '' if only empty cells are";
            return Err(self.error(column, "NA", cause));
        }
        Ok(())
    }

    fn error(&self, column: &RawColumn, text: &str, cause: &str) -> InputError {
        let row = (0..self.lines.len()).find(|&row| column.cell(row) == text);
        let cause = format!("`{text}` in column `{}` {cause}", column.name);
        match row {
            Some(row) => row_error(&self.file, self.lineless, self.lines[row], cause),
            None => Place::file(&self.file).error(cause),
        }
    }
}

/// Whether there are too many spellings for a set of codes such as `1.1` and `1,2`.
fn is_varied(spellings: &Spellings) -> bool {
    const FEW: usize = 8;
    spellings.iter().filter(|(_, rows)| *rows > 0).count() > FEW
}

/// Whether a handful of words, however common, is all that keeps a column from having a type.
fn has_few_words(spellings: &Spellings, reading: &Reading) -> bool {
    const VALUES_PER_WORD: usize = 5;
    let values = reading.values.iter().filter(|value| !value.is_nan()).count();
    reading.failures(spellings).count() * VALUES_PER_WORD <= values
}

/// A column of both 0 and 1 and nothing else, as categories: `smoker = 1` reads better than `smoker > 0`.
fn booleans(numbers: &[f64]) -> Option<Categories> {
    let code = |&value: &f64| {
        if value.is_nan() {
            Some(BLANK)
        } else {
            [0.0, 1.0].contains(&value).then_some(value as u32)
        }
    };
    let codes: Vec<u32> = numbers.iter().map(code).collect::<Option<_>>()?;
    (codes.contains(&0) && codes.contains(&1))
        .then(|| Categories { codes, names: vec!["0".into(), "1".into()] })
}

/// Whether a column of text has only digits. Any reader would have made numbers of those, so they were
/// kept as text on purpose, as postal codes are.
fn holds_codes(column: &RawColumn, notes: &mut Vec<String>) -> bool {
    const FEW_CODES: usize = 20;
    let codes = column.distinct().all(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
    if codes && column.distinct().count() > FEW_CODES {
        notes.push(format!(
            "read `{}` as categories, since its digits are stored as text; convert it if they are amounts",
            column.name
        ));
    }
    codes
}

fn plural(kind: Kind) -> &'static str {
    if kind == Kind::Date { "dates" } else { "numbers" }
}

/// The value for each row, from the value for each spelling.
fn spread<T: Copy>(column: &RawColumn, by_spelling: &[T]) -> Vec<T> {
    column.codes.iter().map(|&code| by_spelling[code as usize]).collect()
}
