//! Tests on a column, and the one meaning of a blank: no test holds on it but `Missing`.

use inducta_base::{BitSet, bits};

use crate::{BLANK, Categories, Values};

/// A test on one value.
#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    /// A number or date up to and including this.
    AtMost(f64),
    /// A number or date beyond this.
    Above(f64),
    /// A number or date in an interval.
    Between {
        /// The lower end, left out.
        above: f64,
        /// The upper end, included.
        at_most: f64,
    },
    /// One of these categories.
    OneOf(Vec<String>),
    /// Any other category, even one that training never saw.
    NoneOf(Vec<String>),
    /// A blank.
    Missing,
    /// Anything but a blank.
    Present,
}

/// A test on one column of a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    /// The column's index.
    pub column: usize,
    /// What is asked of it.
    pub test: Test,
}

impl Test {
    /// How many conditions this counts as: an interval is two, and a set its printed members.
    pub fn size(&self) -> usize {
        match self {
            Self::Between { .. } => 2,
            Self::OneOf(names) | Self::NoneOf(names) => names.len(),
            _ => 1,
        }
    }

    /// The same test, with each threshold changed by `change`.
    #[must_use]
    pub fn with_thresholds(&self, change: impl Fn(f64) -> f64) -> Self {
        match *self {
            Self::AtMost(limit) => Self::AtMost(change(limit)),
            Self::Above(limit) => Self::Above(change(limit)),
            Self::Between { above, at_most } => {
                Self::Between { above: change(above), at_most: change(at_most) }
            }
            _ => self.clone(),
        }
    }

    /// Whether the test holds on a number or date; NaN is a blank.
    #[inline]
    pub fn holds_on_number(&self, value: f64) -> bool {
        match *self {
            Self::AtMost(limit) => value <= limit,
            Self::Above(limit) => value > limit,
            Self::Between { above, at_most } => value > above && value <= at_most,
            Self::OneOf(_) | Self::NoneOf(_) => false,
            Self::Missing => value.is_nan(),
            Self::Present => !value.is_nan(),
        }
    }

    /// Whether the test holds on a category; `None` is a blank.
    pub fn holds_on_category(&self, value: Option<&str>) -> bool {
        match (self, value) {
            (Self::OneOf(names), Some(value)) => names.iter().any(|name| name == value),
            (Self::NoneOf(names), Some(value)) => names.iter().all(|name| name != value),
            (Self::Missing, None) | (Self::Present, Some(_)) => true,
            _ => false,
        }
    }

    /// Whether the test holds on one row.
    pub fn holds_at(&self, values: &Values, row: usize) -> bool {
        match values {
            Values::Numbers(values) | Values::Dates(values) => self.holds_on_number(values[row]),
            Values::Categories(Categories { codes, names }) => {
                self.holds_on_category(names.get(codes[row] as usize).map(String::as_str))
            }
        }
    }

    /// The rows on which the test holds.
    pub fn holds(&self, values: &Values) -> BitSet {
        match values {
            Values::Numbers(values) | Values::Dates(values) => {
                bits::from_values(values, |value| self.holds_on_number(value))
            }
            Values::Categories(Categories { codes, names }) => {
                // Adding one wraps a blank round to the first entry.
                let choices = [None].into_iter().chain(names.iter().map(|name| Some(&**name)));
                let passes: Vec<bool> = choices.map(|name| self.holds_on_category(name)).collect();
                bits::from_values(codes, |code| passes[code.wrapping_sub(BLANK) as usize])
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(test: Test, values: &Values) -> Vec<usize> {
        test.holds(values).ones().collect()
    }

    #[test]
    fn only_missing_holds_on_a_blank_number() {
        let values = Values::Numbers(vec![1.0, f64::NAN, 2.0, 3.0]);
        assert_eq!(rows(Test::AtMost(2.0), &values), [0, 2]);
        assert_eq!(rows(Test::Above(2.0), &values), [3]);
        assert_eq!(rows(Test::Between { above: 1.0, at_most: 2.0 }, &values), [2]);
        assert_eq!(rows(Test::Missing, &values), [1]);
        assert_eq!(rows(Test::Present, &values), [0, 2, 3]);
    }

    #[test]
    fn only_missing_holds_on_a_blank_category() {
        let names = vec!["a".into(), "b".into()];
        let values = Values::Categories(Categories { codes: vec![0, BLANK, 1], names });
        assert_eq!(rows(Test::OneOf(vec!["a".into()]), &values), [0]);
        assert_eq!(rows(Test::NoneOf(vec!["a".into()]), &values), [2]);
        assert_eq!(rows(Test::Missing, &values), [1]);
        assert_eq!(rows(Test::Present, &values), [0, 2]);
    }
}
