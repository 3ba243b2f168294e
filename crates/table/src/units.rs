//! What a number or a date measures, as far as its spelling shows: `12%` is not `12`, nor `€12` `$12`.

use itertools::Itertools;

use crate::numbers::currency;
use crate::typing::reads_somehow;
use crate::{Kind, RawColumn};

/// The sign of hundredths.
pub const PERCENT: &str = "%";

/// Each line has the signs that may stand for one currency.
const SAME_CURRENCY: [&[&str]; 20] = [
    &["USD", "US$", "$"],
    &["CAD", "CA$", "C$", "$"],
    &["AUD", "AU$", "A$", "$"],
    &["NZD", "NZ$", "$"],
    &["MXN", "MX$", "$"],
    &["HK$", "$"],
    &["S$", "$"],
    &["BRL", "R$"],
    &["EUR", "€"],
    &["GBP", "£"],
    &["CHF", "Fr."],
    &["JPY", "¥"],
    &["CNY", "¥"],
    &["INR", "₹", "Rs.", "Rs"],
    &["SEK", "kr.", "kr"],
    &["NOK", "kr.", "kr"],
    &["DKK", "kr.", "kr"],
    &["PLN", "zł"],
    &["CZK", "Kč"],
    &["HUF", "Ft"],
];

/// The signs that may stand for the same currency as `sign`, that one first.
pub fn same_currency(sign: &str) -> impl Iterator<Item = &str> {
    let groups = SAME_CURRENCY.into_iter().filter(move |signs| signs.contains(&sign));
    [sign].into_iter().chain(groups.flatten().copied()).unique()
}

/// The largest bare number that is taken as a fraction beside `percentages`. One that merely lacks its
/// sign is a hundred times too large, so the line lies halfway there: at ten times their median size.
pub fn largest_fraction(percentages: impl IntoIterator<Item = f64>) -> f64 {
    let mut sizes = percentages.into_iter().map(f64::abs).filter(|&size| size > 0.0).collect_vec();
    let middle = sizes.len() / 2;
    match sizes.is_empty() {
        true => 1.0,
        false => (10.0 * *sizes.select_nth_unstable_by(middle, f64::total_cmp).1).min(f64::MAX),
    }
}

impl RawColumn {
    /// The per cent sign or the currency of its numbers, and a cell that has it. The first spellings tell.
    pub fn sign(&self) -> Option<(&'static str, &str)> {
        const TRIED: usize = 100;
        let has_digit = |text: &&str| text.bytes().any(|byte| byte.is_ascii_digit());
        self.distinct().take(TRIED).filter(has_digit).find_map(|text| {
            let sign = if text.contains(PERCENT) { PERCENT } else { currency(text)? };
            reads_somehow(Kind::Number, text).then_some((sign, text))
        })
    }
}
