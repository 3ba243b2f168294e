//! Drawing the rows that a search works on, from a table that may be far larger.
//!
//! A uniform sample would lose a rare class, and most of the rows that a good draft still gets
//! wrong. So rows are grouped by class and by whether the draft is right, each group gets a share
//! that grows as the square root of its weight, and a row drawn stands for those that were not.

use inducta_base::{BitSet, Rng};
use rand::RngExt;

use crate::data::Data;
use crate::sample::Row;

/// No row weighs less, so that a sample has few different weights.
const LIGHTEST: f64 = 1e-6;

/// The rows in a sample: at least, and at most.
const SIZES: (usize, usize) = (1 << 13, 1 << 16);

/// Between those sizes, a sample has this many cells.
const CELLS: usize = 1 << 22;

/// A sample of the rows, given those that a draft gets `wrong`: all of them, if they are few.
pub fn draw(data: &Data, wrong: &BitSet, rng: &mut Rng) -> Vec<Row> {
    let size = (CELLS / data.columns.len().max(1)).clamp(SIZES.0, SIZES.1);
    let drawn = |row: usize, weight: f64| Row {
        index: row as u32,
        class: data.labels[row],
        weight: weight.max(LIGHTEST) as f32,
    };
    if data.rows() <= size {
        return data.counted.ones().map(|row| drawn(row, data.weight(row))).collect();
    }
    let group = |row: usize| 2 * data.labels[row] as usize + usize::from(wrong.contains(row));
    let mut weights = vec![0.0; 2 * data.classes];
    data.counted.ones().for_each(|row| weights[group(row)] += data.weight(row));
    let shares: f64 = weights.iter().map(|weight| weight.sqrt()).sum();
    let rates: Vec<f64> =
        weights.iter().map(|weight| size as f64 / shares / weight.sqrt()).collect();
    let rows = data.counted.ones().filter_map(|row| {
        let chance = (data.weight(row) * rates[group(row)]).min(1.0);
        (rng.random::<f64>() < chance).then(|| drawn(row, data.weight(row) / chance))
    });
    rows.collect()
}
