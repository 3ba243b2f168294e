//! Choosing the few thresholds of a numeric column that the search will try.
//!
//! Half are spread over the rows, for the rules that see the column in some narrow context. The
//! rest go where they best separate the classes, which finds what even spacing steps over, such as
//! a sharp change among the few rows that are not zero. Thresholds are tuned on all rows later.

use std::ops::Range;

use inducta_base::first_largest;

use crate::sample::Row;

#[derive(Clone, Copy)]
struct Cell {
    value: f64,
    class: u32,
    weight: f32,
}

/// A split that lowers the impurity by this many rows is hardly luck.
const CLEAR_GAIN: f64 = 4.0;

/// About `most` cuts between the `cells` of `rows`, in order, and how many there were to choose
/// from. A column that clearly separates many classes gets as many cuts as that takes.
pub fn cuts(cells: &[f64], rows: &[Row], classes: usize, most: usize) -> (Vec<f64>, usize) {
    let filled = cells.iter().zip(rows).filter(|(value, _)| !value.is_nan());
    let cell = |(&value, row): (&f64, &Row)| Cell { value, class: row.class, weight: row.weight };
    let mut cells: Vec<Cell> = filled.map(cell).collect();
    cells.sort_unstable_by(|a, b| a.value.total_cmp(&b.value));

    let mut places = borders(&cells);
    if places.len() > most {
        places = spread(&places, most / 2);
        places.extend(separating(&cells, classes, most / 2));
        places.sort_unstable();
        places.dedup();
    }
    let cut = |place: usize| between(cells[place - 1].value, cells[place].value);
    let gaps = cells.windows(2).filter(|pair| pair[0].value < pair[1].value).count();
    (places.into_iter().map(cut).collect(), gaps)
}

/// The places where the value changes, except between two values that only one class has.
fn borders(cells: &[Cell]) -> Vec<usize> {
    let mut places = Vec::new();
    let (mut place, mut only_class_before) = (0, None);
    for run in cells.chunk_by(|a, b| a.value == b.value) {
        let class = run[0].class;
        let only_class = run.iter().all(|cell| cell.class == class).then_some(class);
        if place > 0 && (only_class.is_none() || only_class != only_class_before) {
            places.push(place);
        }
        (place, only_class_before) = (place + run.len(), only_class);
    }
    places
}

/// About `count` of `places`, evenly spaced. A long stretch between two counts as its square
/// root, so that one common value does not use up the cuts.
fn spread(places: &[usize], count: usize) -> Vec<usize> {
    let before = || [0].into_iter().chain(places.iter().copied());
    let stretches =
        || places.iter().zip(before()).map(|(end, start)| ((end - start) as f64).sqrt());
    let step = stretches().sum::<f64>() / (count as f64 + 0.5);
    let mut walked = 0.0;
    let taken = places.iter().zip(stretches()).filter(|(_, stretch)| {
        walked += stretch;
        let due = walked >= step;
        walked %= step;
        due
    });
    taken.map(|(&place, _)| place).take(count).collect()
}

struct Split {
    gain: f64,
    place: usize,
    within: Range<usize>,
}

/// The first `count` places at which a tree on this column alone would split, best first, and
/// then those with a clear gain.
fn separating(cells: &[Cell], classes: usize, count: usize) -> Vec<usize> {
    let mut open: Vec<Split> = best_split(cells, 0..cells.len(), classes).into_iter().collect();
    let mut places = Vec::new();
    while places.len() < count.max(2 * classes) && !open.is_empty() {
        let best = first_largest(open.iter().map(|split| split.gain));
        let Split { gain, place, within } = open.swap_remove(best);
        if places.len() >= count && gain < CLEAR_GAIN {
            break;
        }
        places.push(place);
        open.extend(best_split(cells, within.start..place, classes));
        open.extend(best_split(cells, place..within.end, classes));
    }
    places
}

/// The split of the cells `within` that most lowers Gini's impurity.
fn best_split(cells: &[Cell], within: Range<usize>, classes: usize) -> Option<Split> {
    let cells = &cells[within.clone()];
    let (mut left, mut all) = (vec![0.0; classes], vec![0.0; classes]);
    cells.iter().for_each(|cell| all[cell.class as usize] += f64::from(cell.weight));
    let total: f64 = all.iter().sum();
    let squares: f64 = all.iter().map(|weight| weight * weight).sum();
    let (mut left_total, mut left_squares, mut right_squares) = (0.0, 0.0, squares);
    let mut best = (1e-9, None);
    for (index, pair) in cells.windows(2).enumerate() {
        let (class, weight) = (pair[0].class as usize, f64::from(pair[0].weight));
        left_squares += weight * (2.0 * left[class] + weight);
        right_squares -= weight * (2.0 * (all[class] - left[class]) - weight);
        left[class] += weight;
        left_total += weight;
        if pair[0].value < pair[1].value {
            let purity = left_squares / left_total + right_squares / (total - left_total);
            if purity - squares / total > best.0 {
                best = (purity - squares / total, Some(within.start + index + 1));
            }
        }
    }
    best.1.map(|place| Split { gain: best.0, place, within })
}

/// A cut that `low` is at most and `high` is above.
fn between(low: f64, high: f64) -> f64 {
    Some(low.midpoint(high)).filter(|&middle| middle < high).unwrap_or(low)
}
