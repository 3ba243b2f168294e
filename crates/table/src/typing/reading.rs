//! One way to read a column's spellings as numbers or dates, and how well it fits them.

use itertools::Itertools;

use crate::dates::parse_date;
use crate::numbers::parse_number;
use crate::{DateOrder, DecimalMark, Kind};

/// Spellings by code with their rows; a blank counts no rows.
pub type Spellings<'a> = Vec<(&'a str, usize)>;

/// The value of each spelling under one reading, and the rows that have none.
pub struct Reading {
    pub values: Vec<f64>,
    pub failed_rows: usize,
}

impl Reading {
    pub fn new(spellings: &Spellings, parse: impl Fn(&str) -> Option<f64>) -> Self {
        let value = |&(text, rows): &(&str, usize)| if rows > 0 { parse(text) } else { None };
        let values: Vec<f64> = spellings.iter().map(|s| value(s).unwrap_or(f64::NAN)).collect();
        let mut reading = Self { values, failed_rows: 0 };
        reading.failed_rows = reading.failures(spellings).map(|(_, rows)| rows).sum();
        reading
    }

    /// The spellings that have no value, with their rows.
    pub fn failures<'a>(
        &self,
        spellings: &Spellings<'a>,
    ) -> impl Iterator<Item = (&'a str, usize)> {
        let pairs = spellings.iter().zip(&self.values);
        pairs.filter(|((_, rows), value)| *rows > 0 && value.is_nan()).map(|pair| *pair.0)
    }

    /// The code of a spelling to which the two readings give different values.
    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        self.values.iter().zip(&other.values).position(|(a, b)| (a - b).abs() > 0.0)
    }

    /// Whether this reading gives only whole numbers, and most that `other` agrees on are in the thousands.
    pub fn groups_thousands(&self, other: &Self) -> bool {
        const TELLING: usize = 10;
        let agreed = self.values.iter().zip(&other.values).filter(|(a, b)| a == b);
        let large = agreed.clone().filter(|(value, _)| value.abs() >= 1000.0).count();
        large >= TELLING
            && large * 2 > agreed.count()
            && self.values.iter().all(|value| value.is_nan() || value.fract() == 0.0)
    }

    /// The distance from the least value to the greatest.
    pub fn span(&self) -> f64 {
        let values = self.values.iter().filter(|value| !value.is_nan());
        values.minmax().into_option().map_or(0.0, |(low, high)| high - low)
    }
}

/// Whether `text` is of this kind under any convention that is tried unasked.
pub fn reads_somehow(kind: Kind, text: &str) -> bool {
    match kind {
        Kind::Date => [DateOrder::DayFirst, DateOrder::MonthFirst]
            .into_iter()
            .any(|order| parse_date(text, order).is_some()),
        _ => DecimalMark::NAMED.iter().any(|&(_, mark)| parse_number(text, mark).is_some()),
    }
}

/// The date, if `text` starts with two digits of its year.
pub fn year_first(text: &str) -> Option<f64> {
    let starts_so = matches!(text.as_bytes().get(2), Some(b'/' | b'-'));
    starts_so.then(|| parse_date(text, DateOrder::YearFirst)).flatten()
}

/// Whether any of the first spellings is of this kind, which spares trying every name as a date.
pub fn may_be(kind: Kind, spellings: &Spellings) -> bool {
    const TRIED: usize = 1000;
    let filled = spellings.iter().filter(|(_, rows)| *rows > 0);
    filled.take(TRIED).any(|(text, _)| {
        reads_somehow(kind, text) || kind == Kind::Date && year_first(text).is_some()
    })
}
