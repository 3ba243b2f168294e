//! Reading a column as numbers or dates, under the convention that its cells show.

use inducta_base::InputError;

use super::misfits::{odd_amount, odd_date};
use super::reading::{Reading, Spellings, reads_somehow, year_first};
use super::{Typer, convention, plural, spread};
use crate::dates::parse_date;
use crate::declared::Declared;
use crate::numbers::parse_number;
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
        match kind {
            Kind::Date if self.options.dates.is_none() => {
                self.unless_year_first(column, spellings, usual)
            }
            Kind::Number if self.mixes_numbers_with_text && self.options.decimal.is_none() => {
                let commas = Reading::new(spellings, |text| parse_number(text, DecimalMark::Comma));
                let is_better =
                    commas.failed_rows <= usual.failed_rows && commas.groups_thousands(&usual);
                Ok(if is_better { commas } else { usual })
            }
            _ => Ok(usual),
        }
    }

    /// Most dates such as 21/03/25 read both ways. If the year is first, the `usual` reading takes the days
    /// for years, and so scatters them over decades.
    fn unless_year_first(
        &self,
        column: &RawColumn,
        spellings: &Spellings,
        usual: Reading,
    ) -> Result<Reading, InputError> {
        const SCATTERED: f64 = 15.0 * 365.0 * 86_400.0;
        const TELLING: usize = 5;
        let other = Reading::new(spellings, year_first);
        let values = other.values.iter().filter(|value| !value.is_nan()).count();
        let is_tighter = values >= TELLING && usual.span() > SCATTERED.max(2.0 * other.span());
        let is_likely =
            self.year_first_before || is_tighter && other.failed_rows <= usual.failed_rows;
        match usual.first_difference(&other).filter(|_| is_likely) {
            Some(code) => {
                let cause = "may have the year first; say --dates ymd, --dates dmy or --dates mdy";
                Err(self.error(column, spellings[code].0, cause))
            }
            None => Ok(usual),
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
            let (convention, option) = convention(kind);
            let is_given = match kind {
                Kind::Date => self.options.dates.is_some(),
                _ => self.options.decimal.is_some(),
            };
            let cause = match (reads_somehow(kind, word), is_given) {
                (true, true) => {
                    format!("has another {convention} than {option} says; change that{remedy}")
                }
                (true, false) => {
                    format!("has another {convention} than other rows; mend it{remedy}")
                }
                (false, _) if kind == Kind::Date && year_first(word).is_some() => {
                    format!(
                        "is a date only if its year is first; mend it, or say --dates ymd{remedy}"
                    )
                }
                (false, _) => format!(
                    "does not fit a column of {}; mend it, or list it with --blanks if it means \"no value\"{remedy}",
                    plural(kind)
                ),
            };
            return Err(self.error(column, word, &cause));
        }
        let read = spellings.iter().zip(&reading.values).filter(|((_, rows), _)| *rows > 0);
        let read = read.map(|(&(text, _), &value)| (text, value));
        let misfit = match kind {
            Kind::Date => odd_date(read),
            _ => odd_amount(read),
        };
        if let Some((text, cause)) = misfit {
            return Err(self.error(column, text, &(cause + remedy)));
        }
        Ok(spread(column, &reading.values))
    }
}
