//! The literals that a search may choose from.
//!
//! A literal is scored in a *lane* of the counting kernel. In a column with no blanks its opposite
//! comes free, by subtraction. With blanks neither holds on a blank, so each needs its own lane.

use std::ops::Range;

use inducta_table::{Column, Values};

use crate::knob;
use crate::literal::{Check, Literal, cells};
use crate::sample::Row;

/// The most categories of one column that get a literal: the commonest.
const MOST_CATEGORIES: usize = 1024;

/// A literal, and its opposite if that holds on exactly the other rows.
#[derive(Clone, Copy, Debug)]
pub struct Lane {
    pub check: Check,
    pub opposite: Option<Check>,
}

/// The lanes of one column.
#[derive(Clone, Debug)]
pub struct Feature {
    pub column: usize,
    pub lanes: Range<usize>,
    /// The lanes whose literals may form a set.
    pub members: Range<usize>,
    /// The least and greatest cell.
    pub range: (f64, f64),
}

/// The lanes of every column worth testing.
#[derive(Clone, Debug, Default)]
pub struct Menu {
    pub features: Vec<Feature>,
    pub lanes: Vec<Lane>,
}

impl Menu {
    pub fn new(columns: &[&Column], rows: &[Row]) -> Self {
        let mut menu = Self::default();
        for (index, column) in columns.iter().enumerate() {
            let cells = cells(column, rows.iter().map(|row| row.base as usize));
            let (checks, blanks) = match &column.values {
                Values::Numbers(values) | Values::Dates(values) => {
                    (thresholds(&cells, rows), values.iter().any(|value| value.is_nan()))
                }
                Values::Categories(categories) => (
                    equalities(&cells, categories.names.len()),
                    categories.codes.contains(&inducta_table::BLANK),
                ),
            };
            menu.push(index, &checks, blanks, &cells);
        }
        menu
    }

    fn push(&mut self, column: usize, checks: &[(Check, Check)], blanks: bool, cells: &[f64]) {
        let range =
            cells.iter().fold((f64::MAX, f64::MIN), |(a, b), &cell| (a.min(cell), b.max(cell)));
        let start = self.lanes.len();
        let lane = |check, opposite| Lane { check, opposite };
        self.lanes.extend(checks.iter().map(|&(check, not)| lane(check, (!blanks).then_some(not))));
        if blanks {
            self.lanes.extend(checks.iter().map(|&(_, not)| lane(not, None)));
        }
        if blanks && range.0 <= range.1 {
            self.lanes.push(lane(Check::Missing, Some(Check::Present)));
        }
        let in_sets = checks.iter().filter(|(_, not)| matches!(not, Check::IsNot(_))).count();
        if self.lanes.len() > start {
            let (lanes, members) = (start..self.lanes.len(), start..start + in_sets);
            self.features.push(Feature { column, lanes, members, range });
        }
    }

    pub fn literal(&self, lane: usize, opposite: bool) -> Option<Literal> {
        let column = self.feature_of(lane)?.column;
        let lane = self.lanes[lane];
        Some(Literal { column, check: if opposite { lane.opposite? } else { lane.check } })
    }

    fn lanes_of(&self, column: usize) -> &[Lane] {
        let found = self.features.binary_search_by_key(&column, |feature| feature.column);
        found.map_or(&[], |index| &self.lanes[self.features[index].lanes.clone()])
    }

    /// The number of ways to choose a column, and then a literal of `column`.
    pub fn choices(&self, column: usize) -> f64 {
        let literals =
            self.lanes_of(column).iter().map(|lane| 1 + usize::from(lane.opposite.is_some()));
        self.features.len() as f64 * literals.sum::<usize>() as f64
    }

    /// The cuts of `column` on either side of `cut`, or else the ends of its range.
    pub fn neighbours(&self, column: usize, cut: f64) -> (f64, f64) {
        let cuts = || self.lanes_of(column).iter().filter_map(|lane| lane.check.cut());
        let found = self.features.binary_search_by_key(&column, |feature| feature.column);
        let (least, most) = found.map_or((cut, cut), |index| self.features[index].range);
        (
            cuts().filter(|&it| it < cut).fold(least, f64::max),
            cuts().filter(|&it| it > cut).fold(most, f64::min),
        )
    }

    pub fn feature_of(&self, lane: usize) -> Option<&Feature> {
        self.features.get(self.features.partition_point(|feature| feature.lanes.end <= lane))
    }
}

/// `Is` and its opposite for the categories that occur, of `known` in all.
fn equalities(cells: &[f64], known: usize) -> Vec<(Check, Check)> {
    let mut counts = vec![0_usize; known];
    cells.iter().filter(|cell| !cell.is_nan()).for_each(|&cell| counts[cell as usize] += 1);
    let mut codes: Vec<u32> = (0..known as u32).filter(|&code| counts[code as usize] > 0).collect();
    match codes[..] {
        [] | [_] => Vec::new(),
        [first, second] => vec![(Check::Is(first), Check::Is(second))],
        _ => {
            codes.sort_by_key(|&code| std::cmp::Reverse(counts[code as usize]));
            codes.truncate(MOST_CATEGORIES);
            codes.into_iter().map(|code| (Check::Is(code), Check::IsNot(code))).collect()
        }
    }
}

/// The rows that share one value.
struct Run {
    value: f64,
    /// Their class, if they have only one.
    class: Option<u32>,
    /// Their weight, with that of all smaller values.
    weight_so_far: f64,
}

/// `AtMost` and `Above` for cuts spread over the values.
fn thresholds(cells: &[f64], rows: &[Row]) -> Vec<(Check, Check)> {
    let most = knob!("CUTS", 24.0) as usize;
    let mut totals: Vec<f64> = Vec::new();
    for row in rows {
        totals.resize(totals.len().max(row.class as usize + 1), 0.0);
        totals[row.class as usize] += 1.0;
    }
    let mut sorted: Vec<(f64, u32)> = cells
        .iter()
        .zip(rows)
        .filter(|(cell, _)| !cell.is_nan())
        .map(|(&cell, row)| (cell, row.class))
        .collect();
    sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut weight_so_far = 0.0;
    let runs: Vec<Run> = sorted
        .chunk_by(|a, b| a.0 == b.0)
        .map(|run| {
            weight_so_far +=
                run.iter().map(|cell| 1.0 / totals[cell.1 as usize]).sum::<f64>().sqrt();
            let class = Some(run[0].1).filter(|&class| run.iter().all(|cell| cell.1 == class));
            Run { value: run[0].0, class, weight_so_far }
        })
        .collect();
    let borders: Vec<&[Run]> = runs
        .windows(2)
        .filter(|pair| pair[0].class.is_none() || pair[0].class != pair[1].class)
        .collect();
    let step = weight_so_far / (most + 1) as f64;
    let mut cuts = Vec::new();
    let mut next = if borders.len() <= most { f64::MIN } else { step };
    for pair in borders {
        if pair[0].weight_so_far >= next || pair[1].weight_so_far - pair[0].weight_so_far > step {
            cuts.push(between(pair[0].value, pair[1].value));
            next = if next == f64::MIN { next } else { pair[0].weight_so_far + step };
        }
    }
    cuts.into_iter().map(|cut| (Check::AtMost(cut), Check::Above(cut))).collect()
}

/// A cut that `low` is at most and `high` is above.
pub fn between(low: f64, high: f64) -> f64 {
    Some(low.midpoint(high)).filter(|&middle| middle < high).unwrap_or(low)
}
