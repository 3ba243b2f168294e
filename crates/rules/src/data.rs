//! The whole table, and which of its rows a draft covers.

use inducta_base::{BitSet, bits};
use inducta_table::{Column, Values};

use crate::literal::{Draft, Literal, cells};
use crate::{Examples, FEWEST_ROWS_TO_TEST};

/// One row in this many may be far heavier than the rest without making the others count for less.
const ROWS_PER_OUTLIER: usize = 200;
/// The most rows of evidence that one row counts as.
const HEAVIEST_ROW: f64 = 100_000.0;

/// The examples, with weights on a scale that measures evidence.
#[derive(Clone)]
pub struct Data<'a> {
    pub columns: &'a [&'a Column],
    pub column_bits: &'a [f64],
    pub labels: &'a [u32],
    pub classes: usize,
    weights: Option<&'a [f64]>,
    /// The user's weight that counts as one row of evidence.
    pub unit: f64,
    /// The rows whose weight is above zero.
    pub counted: BitSet,
    /// The user's weight of each class.
    pub totals: Vec<f64>,
}

impl<'a> Data<'a> {
    pub fn new(examples: &Examples<'a>) -> Self {
        let Examples { columns, column_bits, labels, classes, weights } = *examples;
        let counted = match weights {
            Some(weights) => bits::from_values(weights, |weight| weight > 0.0),
            None => bits::full(labels.len()),
        };
        let unit = weights.and_then(steady_unit).unwrap_or(1.0);
        let classes = classes.max(1);
        let data = Self {
            columns,
            column_bits,
            labels,
            classes,
            weights,
            unit,
            counted,
            totals: Vec::new(),
        };
        Self { totals: data.counts(&data.counted), ..data }
    }

    /// The scales on which noise cannot pass for a pattern: with every weight counted in the unit, and
    /// with no weights. A few heavy rows hide a pattern from the first, but not from the second.
    pub fn cautious_views(&self) -> Vec<Self> {
        let Some(weights) = self.weights else { return vec![self.clone()] };
        let unit = evidence_unit(weights.iter().copied()).unwrap_or(1.0);
        let unweighted = Self { weights: None, unit: 1.0, ..self.clone() };
        vec![
            Self { unit, ..self.clone() },
            Self { totals: unweighted.counts(&self.counted), ..unweighted },
        ]
    }

    /// The number of rows that count.
    pub fn rows(&self) -> usize {
        bits::count(self.counted.as_slice())
    }

    /// The rows of `class`.
    pub fn of_class(&self, class: usize) -> BitSet {
        bits::from_values(self.labels, |label| label as usize == class)
    }

    /// The weight of `row`, in rows of evidence.
    #[inline]
    pub fn weight(&self, row: usize) -> f64 {
        self.weights.map_or(1.0, |weights| weights[row] / self.unit)
    }

    /// The user's weight of `rows` in each class.
    pub fn counts(&self, rows: &BitSet) -> Vec<f64> {
        let mut counts = vec![0.0; self.classes];
        for row in rows.ones() {
            counts[self.labels[row] as usize] += self.weights.map_or(1.0, |weights| weights[row]);
        }
        counts
    }

    /// Those of `rows` that pass a rule's `literals`.
    pub fn passing(&self, rows: &BitSet, literals: &[Literal]) -> BitSet {
        let mut rows = rows.clone();
        for term in literals.chunk_by(Literal::shares_set) {
            let values = &self.columns[term[0].column].values;
            let mut members = term.iter().map(|literal| match values {
                Values::Numbers(values) | Values::Dates(values) => literal.check.holds(values),
                Values::Categories(categories) => literal.check.holds_on_codes(&categories.codes),
            });
            let mut set = members.next().unwrap_or_default();
            members.for_each(|member| set.union_with(&member));
            rows.intersect_with(&set);
        }
        rows
    }

    /// The rows that each rule of `draft` decides, and last those left to its default.
    pub fn decided(&self, draft: &Draft) -> Vec<BitSet> {
        let mut rest = self.counted.clone();
        let mut decided = Vec::with_capacity(draft.rules.len() + 1);
        for rule in &draft.rules {
            let rows = self.passing(&rest, &rule.literals);
            rest.difference_with(&rows);
            decided.push(rows);
        }
        decided.push(rest);
        decided
    }

    /// The rows that `draft` gets wrong.
    pub fn wrong(&self, draft: &Draft) -> BitSet {
        let classes = draft.rules.iter().map(|rule| rule.class).chain([draft.default]);
        let mut wrong = self.counted.clone();
        for (rows, class) in self.decided(draft).iter().zip(classes) {
            wrong.difference_with(&(rows & &self.of_class(class)));
        }
        wrong
    }

    /// The cells of `column` in `rows`.
    pub fn cells(&self, column: usize, rows: &BitSet) -> Vec<f64> {
        cells(self.columns[column], rows.ones())
    }
}

/// The weight that makes the total Kish's effective sample size: the number of equal rows that
/// would give means as steady. Uneven weights must not pass for more evidence than there is.
fn evidence_unit(weights: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    let largest = weights.clone().reduce(f64::max).filter(|&largest| largest > 0.0)?;
    let scaled = weights.map(|weight| weight / largest);
    Some(scaled.clone().map(|weight| weight * weight).sum::<f64>() / scaled.sum::<f64>() * largest)
}

/// The same with the heaviest few weights capped. Else the one row of a rare class, balanced, would
/// shrink a table of thousands to a handful of rows.
fn steady_unit(weights: &[f64]) -> Option<f64> {
    let mut positive: Vec<f64> = weights.iter().copied().filter(|&weight| weight > 0.0).collect();
    let outliers = positive
        .len()
        .checked_sub(1)?
        .min(positive.len().div_ceil(ROWS_PER_OUTLIER))
        .min(FEWEST_ROWS_TO_TEST);
    let (_, &mut cap, _) = positive.select_nth_unstable_by(outliers, |a, b| b.total_cmp(a));
    let unit = evidence_unit(positive.iter().map(|weight| weight.min(cap)))?;
    // The search sums weights in single precision, where a far heavier row would drown the rest.
    Some(unit.max(positive.iter().copied().fold(0.0, f64::max) / HEAVIEST_ROW))
}
