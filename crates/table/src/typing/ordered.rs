//! Reading a column as numbers or dates, under the convention that its cells show.

use std::sync::atomic::Ordering::Relaxed;

use inducta_base::InputError;
use itertools::Itertools;

use super::reading::{Reading, Spellings, reads_somehow};
use super::{Typer, plural, spread};
use crate::dates::{century_in_doubt, parse_date};
use crate::declared::Declared;
use crate::numbers::{currency, parse_number};
use crate::{DateOrder, DecimalMark, Kind, RawColumn};

impl Typer<'_> {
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

    /// A number such as -999 can be listed among the words for a blank, too.
    pub(super) fn without_blanks(&self, mut values: Vec<f64>, kind: Kind) -> Vec<f64> {
        let value = |word: &String| match kind {
            Kind::Date => parse_date(word, self.options.dates.unwrap_or(DateOrder::DayFirst)),
            _ => parse_number(word, self.options.decimal.unwrap_or(DecimalMark::Point)),
        };
        for blank in self.options.blanks.iter().flatten().filter_map(value) {
            values.iter_mut().filter(|value| **value == blank).for_each(|value| *value = f64::NAN);
        }
        values
    }

    pub(super) fn best_reading(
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

    pub(super) fn finish(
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
                (true, true) => {
                    format!("has another {convention} than {option} says; change that{remedy}")
                }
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
}
