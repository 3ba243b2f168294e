//! The literals that a search may choose from.
//!
//! A literal is scored in a *lane* of the counting kernel. In a column with no blanks its opposite
//! comes free, by subtraction. With blanks neither holds on a blank, so each needs its own lane.
//! A table too wide for the kernel keeps the columns that say most about the class on their own.

use std::cmp::Reverse;

use inducta_base::bits::Word;
use inducta_base::first_largest;
use inducta_table::{BLANK, Column, Values};

use crate::cuts::cuts;
use crate::data::Data;
use crate::literal::{Check, Draft, Literal, cells};
use crate::sample::{Row, Sample};
use crate::{price, spread};

/// The most lanes in a menu.
const MOST_LANES: usize = 4096;

/// The most categories of one column that get a literal: the commonest.
const MOST_CATEGORIES: usize = 1024;

/// The cuts of a numeric column: in a table so wide that lanes are scarce, and in any other.
const CUTS: (usize, usize) = (8, 24);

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
    pub lanes: Vec<Lane>,
    /// How many of the first lanes are categories that may form a set.
    pub members: usize,
    /// The number of literals that the column allows, whether they have a lane or not.
    pub choices: usize,
    /// The bits that it takes to state the column itself.
    pub bits: f64,
    /// What one of its literals costs, in conditions.
    pub price: f32,
    /// The least and the greatest cell.
    range: (f64, f64),
    has_blanks: bool,
}

/// The columns worth testing, in order.
#[derive(Clone, Debug)]
pub struct Menu {
    pub features: Vec<Feature>,
    /// How many they were chosen from.
    pub testable: usize,
}

impl Feature {
    fn new(data: &Data, column: usize, rows: &[Row], most_cuts: usize) -> Self {
        let values = &data.columns[column].values;
        let cells = cells(data.columns[column], rows.iter().map(|row| row.index as usize));
        let widen = |(least, most): (f64, f64), &cell: &f64| (least.min(cell), most.max(cell));
        let range = cells.iter().fold((f64::MAX, f64::MIN), widen);
        let (pairs, splits, has_blanks): (Vec<_>, _, _) = match values {
            Values::Numbers(values) | Values::Dates(values) => {
                let (cuts, gaps) = cuts(&cells, rows, data.classes, most_cuts);
                (
                    cuts.into_iter().map(thresholds).collect(),
                    gaps,
                    values.iter().any(|value| value.is_nan()),
                )
            }
            Values::Categories(categories) => {
                let (pairs, splits) = equalities(&cells, categories.names.len());
                (pairs, splits, categories.codes.contains(&BLANK))
            }
        };
        let choices = 2 * (splits + usize::from(has_blanks));
        let members = pairs.iter().filter(|pair| matches!(pair.1, Check::IsNot(_))).count();
        let bits = data.column_bits.get(column).copied().unwrap_or(0.0);
        let mut feature = Self {
            column,
            lanes: Vec::new(),
            members,
            choices,
            bits,
            price: 0.0,
            range,
            has_blanks,
        };
        feature.add(&pairs);
        if range.0 <= range.1 && cells.iter().any(|cell| cell.is_nan()) {
            feature.lanes.push(Lane { check: Check::Missing, opposite: Some(Check::Present) });
        }
        feature
    }

    /// Adds `pairs` of checks that split the filled cells between them.
    fn add(&mut self, pairs: &[(Check, Check)]) {
        let lane = |check, opposite| Lane { check, opposite };
        if self.has_blanks {
            self.lanes.extend(pairs.iter().map(|pair| lane(pair.0, None)));
            self.lanes.extend(pairs.iter().map(|pair| lane(pair.1, None)));
        } else {
            self.lanes.extend(pairs.iter().map(|pair| lane(pair.0, Some(pair.1))));
        }
    }

    fn cuts(&self) -> impl Iterator<Item = f64> {
        self.lanes.iter().filter_map(|lane| lane.check.cut())
    }

    /// The cuts on either side of `cut`, or else the ends of the column's range.
    pub fn neighbours(&self, cut: f64) -> (f64, f64) {
        let below = self.cuts().filter(|&other| other < cut).fold(self.range.0, f64::max);
        (below, self.cuts().filter(|&other| other > cut).fold(self.range.1, f64::min))
    }

    /// The rows of `sample` that pass each lane, one lane after another.
    fn lane_rows(&self, columns: &[&Column], sample: &Sample) -> Vec<Word> {
        let sources = sample.slots.iter().map(|row| row.index as usize);
        let cells = cells(columns[self.column], sources);
        let mut rows = Vec::with_capacity(self.lanes.len() * sample.words());
        for lane in &self.lanes {
            rows.extend_from_slice(lane.check.holds(&cells).as_slice());
        }
        rows
    }
}

impl Menu {
    pub fn new(data: &Data, rows: &[Row]) -> Self {
        let columns = data.columns.len();
        let most_cuts = (MOST_LANES / columns.max(1)).clamp(CUTS.0, CUTS.1);
        let feature = |column| Feature::new(data, column, rows, most_cuts);
        let mut features = spread(0..columns, columns * rows.len(), feature);
        features.retain(|feature| !feature.lanes.is_empty());
        let testable = features.len();
        for feature in &mut features {
            feature.price = price::of_literal(testable * 2 * feature.lanes.len(), feature.bits);
        }
        let mut menu = Self { features, testable };
        if menu.lanes() > MOST_LANES {
            menu.keep_strongest(data, rows);
        }
        menu
    }

    fn keep_strongest(&mut self, data: &Data, rows: &[Row]) {
        let mut room = MOST_LANES;
        let mut kept = vec![false; data.columns.len()];
        for Literal { column, .. } in self.strongest(data, rows) {
            if let Some(left) = room.checked_sub(self.feature(column).lanes.len()) {
                (kept[column], room) = (true, left);
            }
        }
        self.features.retain(|feature| kept[feature.column]);
    }

    pub fn lanes(&self) -> usize {
        self.features.iter().map(|feature| feature.lanes.len()).sum()
    }

    fn position(&self, column: usize) -> usize {
        self.features.partition_point(|feature| feature.column < column)
    }

    /// The feature of `column`, which is on the menu.
    pub fn feature(&self, column: usize) -> &Feature {
        &self.features[self.position(column)]
    }

    /// Adds the thresholds of `draft` that are not there yet.
    pub fn add_cuts(&mut self, draft: &Draft) {
        for literal in draft.rules.iter().flat_map(|rule| &rule.literals) {
            let position = self.position(literal.column);
            let feature = &mut self.features[position];
            let is_new = |&cut: &f64| feature.cuts().all(|known| known != cut);
            if let Some(cut) = literal.check.cut().filter(is_new) {
                feature.add(&[thresholds(cut)]);
            }
        }
    }

    /// Each feature's literal that best splits the classes of `rows`, the best of all first.
    pub fn strongest(&self, data: &Data, rows: &[Row]) -> Vec<Literal> {
        let sample = Sample::new(rows.to_vec(), data.classes);
        let mut scored =
            spread(0..self.features.len(), self.features.len() * rows.len(), |index| {
                let feature = &self.features[index];
                let lane_rows = feature.lane_rows(data.columns, &sample);
                let lanes = lane_rows.chunks(sample.words());
                let scores: Vec<f32> = lanes.map(|lane| sample.purity(lane)).collect();
                let best = first_largest(scores.iter());
                (scores[best], Literal { column: feature.column, check: feature.lanes[best].check })
            });
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().map(|(_, literal)| literal).collect()
    }

    /// The rows of `sample` that pass each lane, one lane after another.
    pub fn lane_rows(&self, columns: &[&Column], sample: &Sample) -> Vec<Word> {
        let rows = |index: usize| self.features[index].lane_rows(columns, sample);
        spread(0..self.features.len(), self.features.len() * sample.slots.len(), rows).concat()
    }
}

fn thresholds(cut: f64) -> (Check, Check) {
    (Check::AtMost(cut), Check::Above(cut))
}

/// `Is` and its opposite for the categories that occur, of `known` in all, and how many such
/// pairs there could be.
fn equalities(cells: &[f64], known: usize) -> (Vec<(Check, Check)>, usize) {
    let mut counts = vec![0_usize; known];
    cells.iter().filter(|cell| !cell.is_nan()).for_each(|&cell| counts[cell as usize] += 1);
    let mut codes: Vec<u32> = (0..known as u32).filter(|&code| counts[code as usize] > 0).collect();
    match codes[..] {
        [] | [_] => (Vec::new(), 0),
        [first, second] => (vec![(Check::Is(first), Check::Is(second))], 1),
        _ => {
            codes.sort_by_key(|&code| Reverse(counts[code as usize]));
            let commonest = codes.iter().take(MOST_CATEGORIES);
            (commonest.map(|&code| (Check::Is(code), Check::IsNot(code))).collect(), codes.len())
        }
    }
}
