//! The smallest tests, from which the search builds intervals and sets.
//!
//! Every cell is read as a float, a category as its code and a blank as NaN, so one comparison
//! serves all kinds of column, and fails on a blank unless it asks for one.

use inducta_base::{BitSet, bits};
use inducta_table::{BLANK, Column, Values};

/// A test on one cell.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Check {
    Above(f64),
    AtMost(f64),
    Is(u32),
    IsNot(u32),
    Missing,
    Present,
}

/// A test on one column.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Literal {
    pub column: usize,
    pub check: Check,
}

/// A rule in literals. The `Is` literals of one column are alternatives; all others must hold.
#[derive(Clone, Debug, PartialEq)]
pub struct DraftRule {
    pub class: usize,
    /// In order, so that those of one column stand together.
    pub literals: Vec<Literal>,
}

/// A rule list that belongs to no sample.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub rules: Vec<DraftRule>,
    pub default: usize,
}

impl Check {
    /// The positions of the `cells` that pass.
    pub fn holds(self, cells: &[f64]) -> BitSet {
        match self {
            Self::Above(cut) => bits::from_values(cells, move |cell| cell > cut),
            Self::AtMost(cut) => bits::from_values(cells, move |cell| cell <= cut),
            Self::Is(code) => bits::from_values(cells, move |cell| cell == f64::from(code)),
            Self::IsNot(code) => {
                bits::from_values(cells, move |cell| (cell != f64::from(code)) & !cell.is_nan())
            }
            Self::Missing => bits::from_values(cells, f64::is_nan),
            Self::Present => bits::from_values(cells, |cell| !cell.is_nan()),
        }
    }

    /// The same, straight from the `codes` of a column of categories.
    pub fn holds_on_codes(self, codes: &[u32]) -> BitSet {
        match self {
            Self::Above(_) | Self::AtMost(_) => BitSet::with_capacity(codes.len()),
            Self::Is(member) => bits::from_values(codes, move |code| code == member),
            Self::IsNot(member) => {
                bits::from_values(codes, move |code| (code != member) & (code != BLANK))
            }
            Self::Missing => bits::from_values(codes, |code| code == BLANK),
            Self::Present => bits::from_values(codes, |code| code != BLANK),
        }
    }

    /// The threshold, if this is one.
    pub fn cut(self) -> Option<f64> {
        match self {
            Self::Above(cut) | Self::AtMost(cut) => Some(cut),
            _ => None,
        }
    }
}

impl Literal {
    /// Whether the two are members of one set.
    pub fn shares_set(&self, other: &Self) -> bool {
        self.column == other.column
            && matches!((self.check, other.check), (Check::Is(_), Check::Is(_)))
    }
}

/// The cells of `column` in these `rows`.
pub fn cells(column: &Column, rows: impl Iterator<Item = usize>) -> Vec<f64> {
    match &column.values {
        Values::Numbers(values) | Values::Dates(values) => rows.map(|row| values[row]).collect(),
        Values::Categories(categories) => {
            let codes = rows.map(|row| categories.codes[row]);
            codes.map(|code| if code == BLANK { f64::NAN } else { f64::from(code) }).collect()
        }
    }
}
