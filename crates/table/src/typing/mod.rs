//! Giving a column of text its type.
//!
//! Nothing is guessed in silence: where the cells allow two readings, or nearly all of them have one
//! type, the error names the line, the value and the option that settles it.

mod categories;
mod misfits;
mod ordered;
mod reading;

use std::path::PathBuf;

use inducta_base::{InputError, Place};

pub(crate) use self::reading::reads_somehow;
use self::reading::{Reading, Spellings, may_be, year_first};
use crate::declared::Declared;
use crate::misreading::codes_that_collide;
use crate::numbers::usual_mark;
use crate::raw::row_error;
use crate::{BLANK, Categories, DecimalMark, Kind, RawColumn, RawTable, TextOptions, Values};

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
    mixes_numbers_with_text: bool,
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
            mixes_numbers_with_text: table.mixes_numbers_with_text,
        }
    }

    /// The same, for a model that was learned from dates such as `20/12/31`, if `before`.
    #[must_use]
    pub fn after_year_first(self, before: bool) -> Self {
        Self { year_first_before: before, ..self }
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
            let conflicts = reading.failures(&spellings).all(|(text, _)| reads_somehow(kind, text));
            if few || conflicts && is_varied(&spellings, filled) {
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
            }
            let Some((word, _)) = reading.failures(&spellings).next() else { continue };
            let advice = if conflicts {
                format!("are {} in another convention; see {}", plural(kind), convention(kind).1)
            } else if reading.failures(&spellings).all(|(text, _)| year_first(text).is_some()) {
                "are dates only if the year is first; if it is, say --dates ymd".into()
            } else if failed * 2 < filled || has_few_words(&spellings, &reading) {
                format!(
                    "are not {}; if they mean \"no value\", list them with --blanks",
                    plural(kind)
                )
            } else {
                continue;
            };
            let name = &column.name;
            notes.push(format!("read `{name}` as categories, since {failed} of its cells, such as `{word}`, {advice}"));
        }
        self.categories(column, notes).map(Values::Categories)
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

    fn error(&self, column: &RawColumn, text: &str, cause: &str) -> InputError {
        let row = (0..self.lines.len()).find(|&row| column.cell(row) == text);
        let cause = format!("`{text}` in column `{}` {cause}", column.name);
        match row {
            Some(row) => row_error(&self.file, self.lineless, self.lines[row], cause),
            None => Place::file(&self.file).error(cause),
        }
    }
}

/// Whether there are too many spellings for categories, such as the versions `1.1` and `1.2`.
fn is_varied(spellings: &Spellings, filled: usize) -> bool {
    const FEW: usize = 8;
    spellings.iter().filter(|(_, rows)| *rows > 0).count() > FEW.max(filled / 4)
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

/// What can differ among values of this kind, and the option that settles it.
fn convention(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Date => ("order of day and month", "--dates"),
        _ => ("decimal mark", "--decimal"),
    }
}

fn plural(kind: Kind) -> &'static str {
    if kind == Kind::Date { "dates" } else { "numbers" }
}

/// The value for each row, from the value for each spelling.
fn spread<T: Copy>(column: &RawColumn, by_spelling: &[T]) -> Vec<T> {
    column.codes.iter().map(|&code| by_spelling[code as usize]).collect()
}
