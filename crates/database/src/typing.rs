//! Giving a column its type.
//!
//! A theory must mean in SQL what it means here, so text is a category just as it is stored, and only
//! NULL and the empty string are blank. Numbers and ISO dates, which SQL can compare, are read
//! directly. Any others, such as `$1,200` or `03/04/2020`, go to the typer for tables.

use std::path::Path;

use indexmap::IndexSet;
use inducta_base::{InputError, Place};
use inducta_table::{
    BLANK, Categories, Kind, LetterCase, RawColumn, RawTable, TextOptions, Typer, Values,
};
use itertools::Itertools;
use jiff::civil::DateTime;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::Field;
use crate::cells::{Cell, Cells};

/// The cells by which a column is judged to hold neither numbers nor dates.
const PROBED: usize = 1000;

/// What a column's values are: a [`Kind`] that can be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Type {
    /// Numbers.
    Number,
    /// Dates, perhaps with times.
    Date,
    /// Anything else.
    Category,
}

impl From<Type> for Kind {
    fn from(kind: Type) -> Self {
        match kind {
            Type::Number => Self::Number,
            Type::Date => Self::Date,
            Type::Category => Self::Category,
        }
    }
}

/// How a column's values are stored, which tells SQL how to get at them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    /// As numbers; whole ones, if they are categories.
    Numbers,
    /// As text: categories, plain numerals or ISO dates in UTC.
    Text,
    /// In a way that SQL cannot read as it is read here.
    Other,
}

/// The cells of one column, on their way to a type.
pub struct Typing<'a> {
    pub file: &'a Path,
    pub table: &'a str,
    pub column: &'a str,
    pub cells: &'a Cells,
    pub options: &'a TextOptions,
}

impl Typing<'_> {
    /// The column with the type that its cells suggest.
    pub fn infer(&self, notes: &mut Vec<String>) -> Result<(Field, Values), InputError> {
        if let Some(numbers) = self.plain(Type::Number) {
            let is_flag = |number: &f64| number.is_nan() || [0.0, 1.0].contains(number);
            let stored = if self.cells.has_text { Stored::Text } else { Stored::Numbers };
            return Ok(match numbers.iter().all(is_flag) {
                true => self.as_categories(),
                false => (self.field(Type::Number, stored), Values::Numbers(numbers)),
            });
        }
        if let Some(dates) = self.plain(Type::Date) {
            return Ok((self.field(Type::Date, Stored::Text), Values::Dates(dates)));
        }
        let has_digits = |text: &&str| text.bytes().any(|byte| byte.is_ascii_digit());
        let is_padded =
            |text: &str| text.starts_with('0') && text.len() > 1 && text.parse::<u64>().is_ok();
        let mut texts = self.cells.texts.iter().map(|text| &**text).filter(has_digits).peekable();
        if texts.peek().is_none() && !self.cells.has_numbers || texts.any(is_padded) {
            return Ok(self.as_categories());
        }
        // Categories are read here in any case, so the typer need not ask how to merge them.
        let options = TextOptions { case: Some(LetterCase::Match), ..self.options.clone() };
        let mut said = Vec::new();
        // Typing a million addresses would take seconds, only to find that they are no numbers.
        let first = self.cells.first(PROBED);
        let probe = Typing { cells: &first, ..*self }
            .with_typer(&options, |typer, column| typer.infer(column, &mut said));
        if matches!(probe, Ok(Values::Categories(ref it)) if it.names.len() > 2) && said.is_empty()
        {
            return Ok(self.as_categories());
        }
        said.clear();
        let values = self.with_typer(&options, |typer, column| typer.infer(column, &mut said))?;
        let kind = match values {
            Values::Numbers(_) => Type::Number,
            Values::Dates(_) => Type::Date,
            Values::Categories(_) => {
                notes.extend(said.into_iter().filter(|note| note.contains("as categories")));
                return Ok(self.as_categories());
            }
        };
        notes.extend(said);
        Ok((self.field(kind, Stored::Other), values))
    }

    /// The column as categories, whatever it holds.
    pub fn as_categories(&self) -> (Field, Values) {
        let stored = match self.cells {
            Cells { has_fractions: true, .. } => Stored::Other,
            Cells { has_reals: true, .. } if self.cells.has_words() => Stored::Other,
            Cells { has_reals: true, .. } => Stored::Numbers,
            Cells { has_text: true, .. } => Stored::Text,
            _ => Stored::Numbers,
        };
        (self.field(Type::Category, stored), Values::Categories(self.categories(stored)))
    }

    /// The column as a model has it.
    pub fn read(&self, field: &Field) -> Result<Values, InputError> {
        if self.cells.has_binary {
            let cause = format!("`{}` holds binary data, and the model tests it", self.name());
            return Err(Place::file(self.file).error(cause));
        }
        match (field.kind, self.plain(field.kind)) {
            (Type::Category, _) => Ok(Values::Categories(self.categories(field.stored))),
            (Type::Number, Some(numbers)) => Ok(Values::Numbers(numbers)),
            (Type::Date, Some(dates)) => Ok(Values::Dates(dates)),
            (kind, None) => {
                let kind = Kind::from(kind);
                self.with_typer(self.options, |typer, column| {
                    Ok(kind.holding(typer.ordered(column, kind)?))
                })
            }
        }
    }

    /// Whether every cell that is not blank is an ISO date.
    pub fn holds_dates(&self) -> bool {
        self.plain(Type::Date).is_some()
    }

    /// `table.column`.
    pub fn name(&self) -> String {
        format!("{}.{}", self.table, self.column)
    }

    fn field(&self, kind: Type, stored: Stored) -> Field {
        Field { name: self.column.into(), kind, stored }
    }

    fn blank_words(&self) -> &[String] {
        self.options.blanks.as_deref().unwrap_or_default()
    }

    fn is_blank(&self, text: &str) -> bool {
        text.is_empty() || self.blank_words().iter().any(|word| word == text)
    }

    /// The numbers or dates, if SQL would read every one of them so.
    fn plain(&self, kind: Type) -> Option<Vec<f64>> {
        let parse = match kind {
            Type::Number if self.options.decimal.is_none() || !self.cells.has_text => numeral,
            Type::Date if !self.cells.has_numbers => iso_date,
            _ => return None,
        };
        let of_text = |text: &str| if self.is_blank(text) { Some(f64::NAN) } else { parse(text) };
        let texts: Vec<f64> =
            self.cells.texts.iter().map(|it| of_text(it)).collect::<Option<_>>()?;
        let blanks = self.blank_words().iter().filter_map(|word| numeral(word)).collect_vec();
        let number = |number: f64| match blanks.contains(&number) {
            true => f64::NAN,
            false => number.clamp(f64::MIN, f64::MAX),
        };
        let value = |&cell: &Cell| match cell {
            Cell::Null | Cell::Binary(_) => f64::NAN,
            Cell::Whole(whole) => number(whole as f64),
            Cell::Real(real) => number(real),
            Cell::Text(code) => texts[code as usize],
        };
        Some(self.cells.cells.iter().map(value).collect())
    }

    /// The categories, in the order of their names. Where they were stored as numbers, another
    /// database may spell them `1.0` or `true`.
    fn categories(&self, stored: Stored) -> Categories {
        let mut spelled: IndexSet<_, FxBuildHasher> = IndexSet::default();
        let mut firsts = Vec::new();
        let mut places = Vec::with_capacity(self.cells.rows());
        for (row, &cell) in self.cells.cells.iter().enumerate() {
            let (place, is_new) = spelled.insert_full(match cell {
                Cell::Null => (0, 0),
                Cell::Whole(whole) => (1, whole as u64),
                Cell::Real(real) => (2, real.to_bits()),
                Cell::Text(code) | Cell::Binary(code) => (3, code.into()),
            });
            firsts.extend(is_new.then_some(row));
            places.push(place as u32);
        }
        let name = |&row: &usize| match (&*self.cells.text(row), stored) {
            ("true", Stored::Numbers) => "1".to_owned(),
            ("false", Stored::Numbers) => "0".to_owned(),
            (text, Stored::Numbers) => text.strip_suffix(".0").unwrap_or(text).to_owned(),
            (text, _) => text.to_owned(),
        };
        let spellings = firsts.iter().map(name).collect_vec();
        let (mut names, mut code_of) = (Vec::<String>::new(), vec![BLANK; spellings.len()]);
        let filled = spellings.into_iter().zip(0..).filter(|(name, _)| !self.is_blank(name));
        for (name, place) in filled.sorted_unstable() {
            if names.last() != Some(&name) {
                names.push(name);
            }
            code_of[place] = names.len() as u32 - 1;
        }
        Categories { codes: places.into_iter().map(|it| code_of[it as usize]).collect(), names }
    }

    fn with_typer<T>(
        &self,
        options: &TextOptions,
        work: impl FnOnce(&Typer, RawColumn) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        let mut raw = raw_table(self.file, [(self.name(), self.cells)])?;
        work(&Typer::new(&raw, options, false), raw.columns.remove(0))
    }
}

/// Some columns of one table, as text. Its lines are the rows, counted from 1.
pub fn raw_table<'a>(
    file: &Path,
    columns: impl IntoIterator<Item = (String, &'a Cells)>,
) -> Result<RawTable, InputError> {
    let (columns, rows): (_, Vec<_>) =
        columns.into_iter().map(|(name, cells)| (cells.to_raw(&name), cells.rows())).unzip();
    RawTable::of_columns(file.into(), columns, rows[0])
}

/// A number that any SQL reads from text. One with a leading zero is a code, such as a postal one.
fn numeral(text: &str) -> Option<f64> {
    let digits = text.strip_prefix('-').unwrap_or(text).as_bytes();
    let is_plain = digits.first()?.is_ascii_digit() && !matches!(digits, [b'0', b'0'..=b'9', ..]);
    text.parse().ok().filter(|number: &f64| is_plain && number.is_finite())
}

/// The whole seconds since 1970 of `2020-03-04`, perhaps with a time of day in UTC.
fn iso_date(text: &str) -> Option<f64> {
    const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
    const SHAPE: &[u8] = b"0000-00-00 00:00:00";
    let (clock, rest) = text.split_at_checked(text.len().min(SHAPE.len()))?;
    let fits = |(&byte, &shape): (&u8, &u8)| match shape {
        b'0' => byte.is_ascii_digit(),
        _ => byte == shape || shape == b' ' && byte == b'T',
    };
    let zone = rest.strip_prefix('.').map_or(rest, |it| it.trim_start_matches(char::is_numeric));
    let is_plain = [10, 16, 19].contains(&clock.len())
        && clock.as_bytes().iter().zip(SHAPE).all(fits)
        && ["", "Z", "+00", "+00:00"].contains(&zone);
    let moment: DateTime = is_plain.then_some(clock)?.parse().ok()?;
    Some(moment.duration_since(EPOCH).as_secs() as f64)
}
