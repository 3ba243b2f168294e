//! Numbers as people write them: either decimal mark, grouped thousands, currency and per cent.

use std::sync::LazyLock;

use itertools::Itertools;
use smallvec::SmallVec;

use crate::declared::finite;
use crate::{DecimalMark, RawTable};

/// What may stand before or after an amount. Where one holds another, the longer comes first.
pub const CURRENCIES: &str = "US$ CA$ AU$ NZ$ HK$ MX$ R$ A$ C$ S$ $ € £ ¥ ₹ ₽ ₩ ₺ ₪ ₴ ฿ kr. kr zł Kč Ft Fr. Rs. Rs \
    USD EUR GBP CHF JPY CNY INR CAD AUD NZD SEK NOK DKK PLN CZK HUF BRL MXN ZAR";
static CURRENCY_LIST: LazyLock<Vec<&str>> = LazyLock::new(|| CURRENCIES.split(' ').collect());
const MINUS_SIGNS: [char; 2] = ['-', '−'];
const GROUP_SPACES: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// The value of `text` if it is a number under `mark`. Infinities become the largest finite numbers.
pub fn parse_number(text: &str, mark: DecimalMark) -> Option<f64> {
    let value = parse_plain(text, mark).or_else(|| parse_dressed(text, mark))?;
    (!value.is_nan()).then(|| finite(value))
}

/// The mark that a table's unambiguous numbers agree on, judging by the first of each column, or
/// `presumed` if it has none.
pub fn usual_mark(table: &RawTable, presumed: Option<DecimalMark>) -> Option<DecimalMark> {
    const SPELLINGS_PER_COLUMN: usize = 50;
    const SPELLINGS: usize = 20_000;
    let spellings =
        table.columns.iter().flat_map(|column| column.distinct().take(SPELLINGS_PER_COLUMN));
    let only_mark = |text: &str| {
        let marks = [DecimalMark::Point, DecimalMark::Comma].into_iter();
        marks.filter(|&mark| parse_number(text, mark).is_some()).exactly_one().ok()
    };
    let marked = spellings.filter(|text| text.contains(['.', ','])).take(SPELLINGS);
    match marked.filter_map(only_mark).all_equal_value() {
        Ok(mark) => Some(mark),
        Err(error) => presumed.filter(|_| error.0.is_none()),
    }
}

/// The currency of an amount, if it names one.
pub fn currency(amount: &str) -> Option<&'static str> {
    CURRENCY_LIST.iter().copied().find(|it| amount.contains(it))
}

/// Whether `text` starts and ends with a digit, and so has no sign or currency around it.
pub fn is_undressed(text: &str) -> bool {
    [text.as_bytes().first(), text.as_bytes().last()]
        .iter()
        .flatten()
        .all(|end| end.is_ascii_digit())
}

/// `text` without the spaces or the currency around it.
fn bare(text: &str) -> &str {
    let text = text.trim();
    if is_undressed(text) {
        return text;
    }
    // A word needs a space beside it: `CAD-101` and `EUR1` are codes.
    let without = |currency: &&str| {
        let is_word = currency.contains(char::is_alphabetic) && !currency.ends_with('$');
        let after = text
            .strip_prefix(currency)
            .filter(|it| !is_word || it.starts_with(char::is_whitespace));
        after.or(text
            .strip_suffix(currency)
            .filter(|it| !is_word || it.ends_with(char::is_whitespace)))
    };
    CURRENCY_LIST.iter().find_map(without).map_or(text, str::trim)
}

fn parse_plain(text: &str, mark: DecimalMark) -> Option<f64> {
    if mark == DecimalMark::Point {
        return fast_float2::parse(text).ok();
    }
    // With the marks exchanged, a point becomes a comma and is refused.
    let exchanged = text
        .bytes()
        .map(|byte| if matches!(byte, b'.' | b',') { byte ^ b'.' ^ b',' } else { byte });
    fast_float2::parse(exchanged.collect::<SmallVec<[u8; 32]>>()).ok()
}

fn parse_dressed(text: &str, mark: DecimalMark) -> Option<f64> {
    let (point, grouper) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    if !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let text = bare(text);
    let in_brackets = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let magnitude =
        in_brackets.or(text.strip_prefix(MINUS_SIGNS)).or(text.strip_suffix(MINUS_SIGNS));
    let sign = if magnitude.is_some() { "-" } else { "" };
    let text = bare(magnitude.unwrap_or_else(|| text.strip_prefix('+').unwrap_or(text)));
    let (text, exponent) = match text.strip_suffix('%') {
        Some(hundredths) => (hundredths.trim_end(), "-2"),
        None => text.split_once(['e', 'E']).unwrap_or((text, "0")),
    };
    let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));
    let groups: Vec<&str> = whole.split(|c| c == grouper || GROUP_SPACES.contains(&c)).collect();
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    if !(well_grouped(&groups) && groups.iter().copied().all(digits) && digits(fraction)) {
        return None;
    }
    format!("{sign}{}.{fraction}e{exponent}", groups.concat()).parse().ok()
}

/// Groups of three after the first, or of two before the last as in India.
fn well_grouped(groups: &[&str]) -> bool {
    let [first, middle @ .., last] = groups else { return true };
    let all_of = |len| middle.iter().all(|group| group.len() == len);
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && (all_of(3) || all_of(2))
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::{Comma, Point};
    use super::*;

    #[test]
    fn reads_usual_spellings() {
        let cases = [
            ("1,234.5", Some(1234.5), None),
            ("1.234,5", None, Some(1234.5)),
            ("1 234,5", None, Some(1234.5)),
            ("1,234", Some(1234.0), Some(1.234)),
            ("0,123", None, Some(0.123)),
            ("0.123", Some(0.123), None),
            ("12,34,567", Some(1_234_567.0), None),
            ("-$1,200.00", Some(-1200.0), None),
            ("2.217,89 EUR", None, Some(2217.89)),
            ("R$ -7,5", None, Some(-7.5)),
            ("CHF 1'200.50", Some(1200.5), None),
            ("10,50 kr.", None, Some(10.5)),
            ("(12)", Some(-12.0), Some(-12.0)),
            ("−3", Some(-3.0), Some(-3.0)),
            ("2.5-", Some(-2.5), None),
            ("12.5%", Some(0.125), None),
            ("1,5E-03", None, Some(0.0015)),
            ("inf", Some(f64::MAX), Some(f64::MAX)),
        ];
        for (text, point, comma) in cases {
            assert_eq!(
                (parse_number(text, Point), parse_number(text, Comma)),
                (point, comma),
                "{text}"
            );
        }
    }

    #[test]
    fn refuses_what_only_resembles_a_number() {
        for text in [
            "", "-", "$", "%", ".", "e", "nan", "1-2", "1.2.3", "1,2,3", "5more", "<0", "1 2",
            "CAD-101", "EUR1",
        ] {
            assert_eq!(
                (parse_number(text, Point), parse_number(text, Comma)),
                (None, None),
                "{text}"
            );
        }
    }
}
