//! What a column measured in training, so that a new table in another unit is refused and not misread.

use inducta_table::{Kind, PERCENT, Values, is_time_of_day, largest_fraction, same_currency};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// A column has none if its numbers were bare and could be fractions, which go with either spelling.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Unit {
    /// A bare number is a fraction up to this size. Beyond that, it more likely lacks its sign.
    Percent {
        bare_up_to: f64,
    },
    Currency(String),
    /// Bare numbers that are no fractions.
    Plain,
    Day,
    TimeOfDay,
}

impl Unit {
    /// The unit of `values` that were written with `sign`.
    pub fn of(values: &Values, sign: Option<&str>) -> Option<Self> {
        match (values, sign) {
            (Values::Numbers(all), Some(PERCENT)) => {
                Some(Self::Percent { bare_up_to: largest_fraction(all.iter().copied()) })
            }
            (Values::Numbers(_), Some(currency)) => Some(Self::Currency(currency.into())),
            (Values::Numbers(all), None) => {
                all.iter().any(|number| number.abs() > 1.0).then_some(Self::Plain)
            }
            (Values::Dates(all), _) => {
                let alone = all.iter().filter(|it| !it.is_nan()).map(|&it| is_time_of_day(it));
                let alone = alone.dedup().exactly_one().ok()?;
                Some(if alone { Self::TimeOfDay } else { Self::Day })
            }
            (Values::Categories(_), _) => None,
        }
    }

    pub fn kind(&self) -> Kind {
        if matches!(self, Self::Day | Self::TimeOfDay) { Kind::Date } else { Kind::Number }
    }

    /// A row of `values` that is in another unit, and what it has. `sign` comes with a row that shows it.
    pub fn misfit(&self, values: &[f64], sign: Option<(&str, usize)>) -> Option<(usize, String)> {
        match (self, sign) {
            (Self::Percent { .. }, Some((PERCENT, _))) => None,
            (&Self::Percent { bare_up_to }, _) => {
                let row = values.iter().position(|number| number.abs() > bare_up_to)?;
                let number = Kind::Number.format(values[row]);
                let cause = format!(
                    "a bare {number}, but training had percentages, mostly far smaller; write them with a % sign"
                );
                Some((row, cause))
            }
            (Self::Plain | Self::Currency(_), Some((PERCENT, row))) => {
                Some((row, "a percentage, but training had none; write it as it was there".into()))
            }
            (Self::Currency(own), Some((other, row))) if !same_currency(own).contains(&other) => {
                Some((row, format!("an amount in {other}, but training had {own}; convert it")))
            }
            (Self::Plain | Self::Currency(_), _) => None,
            (Self::Day, _) => {
                let row = values.iter().position(|&moment| is_time_of_day(moment))?;
                Some((row, "a time with no date, but training had dates".into()))
            }
            (Self::TimeOfDay, _) => {
                let row = values.iter().position(|&it| !it.is_nan() && !is_time_of_day(it))?;
                Some((row, "a date, but training had times alone".into()))
            }
        }
    }
}
