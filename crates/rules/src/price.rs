//! What the search minimises: errors and conditions, in one currency.
//!
//! How many errors a condition must mend to be believed depends on the noise. Where a list makes
//! `e` errors, chance alone moves the count by about `sqrt(e)`, so that sets the exchange rate. In
//! a clean table a rule for two rows is worth having; in a noisy one it is luck. The cost of the
//! errors is the integral of one over that rate. It is concave, so a move that pays at the present
//! rate always lowers the true cost, and the search can treat the rate as fixed during a move.

use crate::data::Data;
use crate::sample::Row;

/// A condition must mend this many errors, and this share of the deviation that chance gives them.
const LEAST: f64 = 0.62;
const PER_DEVIATION: f64 = 0.18;

/// The exchange rate between errors and conditions.
#[derive(Clone, Copy, Debug)]
pub struct Exchange {
    per_deviation: f64,
    least: f64,
}

impl Exchange {
    /// The rate for a sample of `rows` of `data`, divided by `detail`.
    pub fn new(data: &Data, rows: &[Row], detail: f64) -> Self {
        // A row that stands for many brings their weight but not their steadiness.
        let moment = |power| rows.iter().map(|row| f64::from(row.weight).powi(power)).sum::<f64>();
        let thinning = if rows.len() < data.rows() { moment(2) / moment(1) } else { 1.0 };
        // Errors that are spread over many classes seldom gather in one by chance.
        let total: f64 = data.totals.iter().sum();
        let classes = 1.0 / data.totals.iter().map(|class| (class / total).powi(2)).sum::<f64>();
        let variance = thinning / (classes - 1.0).max(1.0);
        let detail = detail.clamp(1e-6, 1e6);
        Self { per_deviation: PER_DEVIATION * variance.sqrt() / detail, least: LEAST / detail }
    }

    /// The errors that one condition must mend in a list that makes `errors`.
    pub fn rate(self, errors: f32) -> f32 {
        (self.least + self.per_deviation * f64::from(errors).sqrt()) as f32
    }

    /// What `errors` cost, in conditions.
    pub fn cost(self, errors: f32) -> f64 {
        let noise = self.per_deviation * f64::from(errors).sqrt();
        2.0 * (noise - self.least * libm::log1p(noise / self.least)) / self.per_deviation.powi(2)
    }
}

/// What a rule costs besides its literals, in conditions.
pub const OF_RULE: f32 = 0.1;

/// What it costs that a rule's class is not that of the rule before: such lists are harder to read.
pub const OF_SWITCH: f32 = 0.1;

/// The price of a literal that is one of so many `choices`: about 1, and more for each bit that it
/// takes to name, since among more rivals one fits better by chance.
pub fn of_literal(choices: usize, more_bits: f64) -> f32 {
    0.55 + 0.07 * (libm::log2f(choices as f32) + more_bits as f32)
}
