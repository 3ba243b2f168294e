//! Columns whose source has types of its own: a data frame, a spreadsheet, Parquet or ARFF.
//!
//! Numbers and dates stay as they are, and never pass through text. A column of mixed types does, and
//! is then read as a file's would be.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::{Kind, RawColumn};

/// Up to this, every whole number is exact as a float.
const EXACT_WHOLE: u64 = 1 << f64::MANTISSA_DIGITS;

/// What the source says of a column's type.
#[derive(Clone, Debug, Default)]
pub(crate) enum Declared {
    /// Nothing, as in CSV.
    #[default]
    Nothing,
    /// Text, in a source that has blanks of its own.
    Text,
    /// Categories, each just as it is spelled.
    Categories,
    /// Numbers or dates, which stand here in place of the column's text.
    Ordered(Kind, Vec<f64>),
}

/// One value of a source that has types.
#[derive(Clone, Copy, Debug)]
pub enum Cell<'a> {
    /// No value.
    Blank,
    /// A number; NaN is a blank.
    Number(f64),
    /// A whole number, which keeps all its digits.
    Whole(i128),
    /// Seconds since 1970; NaN is a blank.
    Date(f64),
    /// Seconds since midnight.
    Time(f64),
    /// True or false.
    Truth(bool),
    /// Text.
    Text(&'a str),
}

impl RawColumn {
    /// A column of numbers, in which NaN is a blank.
    pub fn numbers(name: impl Into<String>, numbers: impl IntoIterator<Item = f64>) -> Self {
        Self::ordered(name, Kind::Number, numbers.into_iter().map(finite).collect())
    }

    /// A column of seconds since 1970, in which NaN is a blank.
    pub fn dates(name: impl Into<String>, seconds: impl IntoIterator<Item = f64>) -> Self {
        Self::ordered(name, Kind::Date, seconds.into_iter().map(whole_seconds).collect())
    }

    /// A column of text, in which only the empty one is a blank.
    pub fn texts<'a>(name: impl Into<String>, texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut column = Self::new(name);
        column.extend(texts.into_iter());
        column.declared = Declared::Text;
        column
    }

    fn ordered(name: impl Into<String>, kind: Kind, values: Vec<f64>) -> Self {
        let mut column = Self::new(name);
        column.declared = Declared::Ordered(kind, values);
        column
    }

    /// The column with a row for each of `rows`, which number its rows now. Any other number is a blank.
    #[must_use]
    pub fn spread_to(mut self, rows: impl IntoIterator<Item = usize>) -> Self {
        let rows = rows.into_iter();
        if let Declared::Ordered(_, values) = &mut self.declared {
            *values = rows.map(|row| values.get(row).copied().unwrap_or(f64::NAN)).collect();
        } else {
            let blank = self.code_of("");
            self.codes = rows.map(|row| self.codes.get(row).copied().unwrap_or(blank)).collect();
        }
        self
    }

    /// The same values, to be read as categories whatever they hold.
    #[must_use]
    pub fn into_categories(self) -> Self {
        let mut column = match self.as_text() {
            Cow::Owned(text) => text,
            Cow::Borrowed(_) => self,
        };
        column.declared = Declared::Categories;
        column
    }

    /// The column with its numbers or dates written out.
    pub(crate) fn as_text(&self) -> Cow<'_, Self> {
        let Declared::Ordered(kind, values) = &self.declared else { return Cow::Borrowed(self) };
        let mut text = Self::new(&*self.name);
        let mut codes = FxHashMap::default();
        for &value in values {
            let spell = || text.code_of(&written(*kind, value));
            let code = *codes.entry(value.to_bits()).or_insert_with(spell);
            text.codes.push(code);
        }
        text.declared = Declared::Categories;
        Cow::Owned(text)
    }
}

/// Infinities become the largest finite numbers, and zero loses its sign, as in a file.
#[inline]
pub(crate) fn finite(number: f64) -> f64 {
    number.clamp(f64::MIN, f64::MAX) + 0.0
}

fn whole_seconds(seconds: f64) -> f64 {
    // Rounding is a library call on some processors, and is rarely needed.
    finite(if seconds as i64 as f64 == seconds { seconds } else { seconds.floor() })
}

pub(crate) fn written(kind: Kind, value: f64) -> String {
    if value.is_nan() { String::new() } else { kind.format(value) }
}

/// Makes a column from its cells. It keeps their type if they all have the same one.
#[derive(Clone, Debug)]
pub struct ColumnBuilder {
    /// The cells, from the first that is neither a number nor a date like those before it.
    text: RawColumn,
    /// The cells until then.
    ordered: Option<Vec<f64>>,
    /// The type of the numbers or dates met so far.
    kind: Option<Kind>,
}

impl ColumnBuilder {
    /// A column with no rows.
    pub fn new(name: impl Into<String>) -> Self {
        Self { text: RawColumn::new(name), ordered: Some(Vec::new()), kind: None }
    }

    /// Adds a row.
    #[inline]
    pub fn push(&mut self, cell: Cell<'_>) {
        match cell {
            Cell::Blank => self.push_ordered(Kind::Number, f64::NAN),
            Cell::Number(number) => self.push_ordered(Kind::Number, finite(number)),
            Cell::Whole(whole) if whole.unsigned_abs() <= EXACT_WHOLE.into() => {
                self.push_ordered(Kind::Number, whole as i64 as f64);
            }
            Cell::Whole(whole) => self.push_text(&whole.to_string()),
            Cell::Date(seconds) => self.push_ordered(Kind::Date, whole_seconds(seconds)),
            Cell::Time(seconds) => self.push(Cell::Date(crate::dates::time_of_day(seconds))),
            Cell::Truth(truth) => self.push_text(if truth { "true" } else { "false" }),
            Cell::Text(text) => self.push_text(text),
        }
    }

    #[inline]
    fn push_ordered(&mut self, kind: Kind, value: f64) {
        let fits = value.is_nan() || *self.kind.get_or_insert(kind) == kind;
        match &mut self.ordered {
            Some(values) if fits => values.push(value),
            _ => self.push_text(&unmistakable(kind, value)),
        }
    }

    #[inline]
    fn push_text(&mut self, text: &str) {
        for value in self.ordered.take().into_iter().flatten() {
            self.text.push(&unmistakable(self.kind.unwrap_or(Kind::Number), value));
        }
        self.text.push(text);
    }

    /// The column, from a source that has blanks of its own, so that `NA` in a column of text is a value.
    pub fn finish(self) -> RawColumn {
        let only_text = self.ordered.is_none() && self.kind.is_none();
        let mut column = self.finish_as_typed_in();
        if only_text {
            column.declared = Declared::Text;
        }
        column
    }

    /// The column, from a source in which people type words such as `NA` for a blank.
    pub(crate) fn finish_as_typed_in(self) -> RawColumn {
        match self.ordered {
            Some(values) => {
                RawColumn::ordered(self.text.name, self.kind.unwrap_or(Kind::Number), values)
            }
            None => self.text,
        }
    }
}

/// A value among text. Three decimals get a fourth, or they might pass for a group of thousands.
fn unmistakable(kind: Kind, value: f64) -> String {
    let mut text = written(kind, value);
    let decimals = text.split_once('.').map(|(_, decimals)| decimals);
    if decimals.is_some_and(|decimals| decimals.len() == 3 && !decimals.contains('e')) {
        text.push('0');
    }
    text
}
