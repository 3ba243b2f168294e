//! Thresholds with no more digits than the data call for.

use crate::Values;

/// A day, an hour and a minute, in seconds.
const DATE_STEPS: [f64; 3] = [86_400.0, 3_600.0, 60.0];

/// The number or date with fewest digits that is at least `low` and below `high`, and of those the
/// nearest to their middle. `values` tells which of the two it is.
pub fn readable_cut(values: &Values, low: f64, high: f64) -> f64 {
    let middle = low.midpoint(high);
    let fits = |cut: &f64| (low..high).contains(cut);
    let cut = if matches!(values, Values::Dates(_)) {
        let multiples = |step: f64| around(middle / step).map(|count| count * step);
        DATE_STEPS.into_iter().flat_map(multiples).find(fits)
    } else {
        let largest = low.abs().max(high.abs()).max(f64::MIN_POSITIVE).log10().ceil() as i32;
        let exponents = (largest - f64::DIGITS as i32..=largest + 1).rev();
        let multiples =
            |exponent| around(middle / 10_f64.powi(exponent)).map(|n| decimal(n, exponent));
        exponents.flat_map(multiples).find(fits)
    };
    // Adding zero turns a negative zero into zero.
    cut.unwrap_or(low) + 0.0
}

/// The whole numbers on either side of `x`, the nearer first.
fn around(x: f64) -> [f64; 2] {
    if x - x.floor() <= 0.5 { [x.floor(), x.ceil()] } else { [x.ceil(), x.floor()] }
}

/// `digits` times ten to the `exponent`, rounded once, as a reader of that decimal would.
fn decimal(digits: f64, exponent: i32) -> f64 {
    const EXACT_POWERS: i32 = 22;
    if exponent.abs() > EXACT_POWERS {
        return format!("{digits}e{exponent}").parse().unwrap_or(f64::NAN);
    }
    let scale = (0..exponent.abs()).fold(1.0, |scale, _| scale * 10.0);
    if exponent < 0 { digits / scale } else { digits * scale }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::DateOrder;
    use crate::dates::{format_date, parse_date};

    const NUMBERS: Values = Values::Numbers(Vec::new());

    #[test]
    fn takes_the_fewest_digits() {
        let cases = [
            (1.9, 3.0, "2"),
            (0.699, 0.701, "0.7"),
            (0.7, 0.701, "0.7"),
            (0.699, 0.7, "0.699"),
            (-3.2, 0.4, "0"),
            (-0.127, -0.114, "-0.12"),
            (6849.0, 7298.0, "7000"),
            (0.0, 1.0, "0"),
            (2.0, 9.0, "5"),
        ];
        for (low, high, cut) in cases {
            assert_eq!(readable_cut(&NUMBERS, low, high).to_string(), cut);
        }
    }

    #[test]
    fn always_separates() {
        let mut rng = inducta_base::seeded(1, 0);
        for _ in 0..3000 {
            let low = f64::from_bits(rng.random());
            let high = [low.next_up(), low + low.abs() / 3.0, f64::MAX][rng.random_range(0..3)];
            if low.is_finite() && high.is_finite() && low < high {
                assert!((low..high).contains(&readable_cut(&NUMBERS, low, high)), "{low} {high}");
            }
        }
    }

    #[test]
    fn dates_are_cut_at_midnight_where_possible() {
        let [low, high] = ["2020-03-01 17:30", "2020-03-02 09:00"]
            .map(|d| parse_date(d, DateOrder::DayFirst).unwrap());
        assert_eq!(format_date(readable_cut(&Values::Dates(vec![]), low, high)), "2020-03-02");
    }
}
