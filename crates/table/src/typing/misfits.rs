//! Cells that read well, yet do not go with the rest of their column. Each finder gives a cell and the cause.

use itertools::Itertools;

use crate::dates::{century_in_doubt, is_time_of_day};
use crate::numbers::{currency, is_undressed};
use crate::units::{PERCENT, largest_fraction};

/// Among spellings and their values: a second currency, or a bare number too large for the percentages.
pub fn odd_amount<'a>(
    mut read: impl Iterator<Item = (&'a str, f64)> + Clone,
) -> Option<(&'a str, String)> {
    let signed = read.clone().filter(|(text, _)| !is_undressed(text.trim_start_matches('-')));
    let signed = signed.collect_vec();
    let priced = signed.iter().filter_map(|&(text, _)| Some((text, currency(text)?)));
    if let Some((other, _)) = priced.dedup_by(|a, b| a.1 == b.1).nth(1) {
        return Some((other, "is in another currency than the rows above; convert it".into()));
    }
    let percentages = signed.into_iter().filter(|(text, _)| text.contains(PERCENT));
    let (example, _) = percentages.clone().next()?;
    let largest = largest_fraction(percentages.map(|(_, value)| value));
    let (bare, _) = read.find(|(text, value)| value.abs() > largest && !text.contains(PERCENT))?;
    Some((bare, format!("has no % sign, and `{example}` has one; write them alike")))
}

/// Among spellings and their moments: a year of two digits far ahead, or times with and without a date.
pub fn odd_date<'a>(
    read: impl Iterator<Item = (&'a str, f64)> + Clone,
) -> Option<(&'a str, String)> {
    if let Some((text, _)) = read.clone().find(|&(text, seconds)| century_in_doubt(text, seconds)) {
        return Some((text, "may be in this century or the last; write its year in full".into()));
    }
    let first = |alone: bool| read.clone().find(|(_, seconds)| is_time_of_day(*seconds) == alone);
    let ((time, _), (date, _)) = (first(true)?, first(false)?);
    Some((time, format!("has no date, and `{date}` has one; write them alike")))
}
