//! What a rule may ask of a row. These types are part of the model file.
//!
//! A condition holds or fails, and is never unknown. NULL fails every test but `Missing`, and a blank
//! key is related to no row.

use inducta_table::{Kind, Test};
use serde::{Deserialize, Serialize};

use crate::{Link, Stored, Type};

/// A condition on a row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Condition {
    /// A test of one of its own values.
    Value {
        /// The column.
        column: Field,
        /// What is asked of it.
        test: Check,
    },
    /// It has such related rows.
    Has(Related),
    /// It has not.
    Lacks(Related),
}

/// A column, and how it is read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    /// Its name in its table.
    pub name: String,
    /// What its values are.
    #[serde(rename = "type")]
    pub kind: Type,
    /// How the training database held them.
    pub stored: Stored,
}

/// Enough related rows that meet some conditions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Related {
    /// How they are related.
    pub via: Step,
    /// How many it takes, from 1.
    pub at_least: u32,
    /// What each must meet.
    #[serde(rename = "where")]
    pub conditions: Vec<Condition>,
}

/// A link, followed in one direction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// The table that it leads to.
    pub table: String,
    /// Each column of the table that it leaves, with the one that it equals in the other.
    pub on: Vec<[String; 2]>,
    /// Whether it led to at most one row in training. This affects only the wording.
    pub single: bool,
    /// The referring column, where the two tables are linked in more than one way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// Whether SQL must compare the keys as plain text: one was text and the other a number, or they
    /// may have had a collation.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub as_text: bool,
    /// What each pair of `on` held in training. It is empty if they all held numbers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<Keys>,
}

/// What the two columns of a join hold, which tells how they are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Keys {
    /// No text.
    Numbers,
    /// Text, which is compared exactly. The empty string joins nothing.
    Text,
    /// Text in one and numbers in the other, so that `007` and `7.0` are 7.
    Mixed,
}

/// A [`Test`], or that a number is just one value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each is the variant of `Test` with its name")]
pub enum Check {
    AtMost(f64),
    Above(f64),
    Between { above: f64, at_most: f64 },
    Equals(f64),
    OneOf(Vec<String>),
    NoneOf(Vec<String>),
    Missing,
    Present,
}

impl Check {
    /// The test that holds on the same values.
    pub fn to_test(&self) -> Test {
        match self.clone() {
            Self::AtMost(limit) => Test::AtMost(limit),
            Self::Above(limit) => Test::Above(limit),
            Self::Between { above, at_most } => Test::Between { above, at_most },
            Self::Equals(value) => Test::Between { above: value.next_down(), at_most: value },
            Self::OneOf(names) => Test::OneOf(names),
            Self::NoneOf(names) => Test::NoneOf(names),
            Self::Missing => Test::Missing,
            Self::Present => Test::Present,
        }
    }

    fn suits(&self, kind: Kind) -> bool {
        match self {
            Self::OneOf(names) | Self::NoneOf(names) => kind == Kind::Category && !names.is_empty(),
            Self::Missing | Self::Present => true,
            Self::Equals(_) => kind == Kind::Number,
            _ => kind != Kind::Category,
        }
    }
}

impl From<Test> for Check {
    fn from(test: Test) -> Self {
        match test {
            Test::AtMost(limit) => Self::AtMost(limit),
            Test::Above(limit) => Self::Above(limit),
            Test::Between { above, at_most } => Self::Between { above, at_most },
            Test::OneOf(names) => Self::OneOf(names),
            Test::NoneOf(names) => Self::NoneOf(names),
            Test::Missing => Self::Missing,
            Test::Present => Self::Present,
        }
    }
}

impl Step {
    /// The link whose child is `from` and whose parent is where this leads.
    pub(crate) fn link(&self, from: &str) -> Link {
        Link { child: from.into(), parent: self.table.clone(), on: self.on.clone() }
    }
}

impl Related {
    /// Any row at all over `via`.
    pub(crate) fn any(via: &Step) -> Self {
        Self { via: via.clone(), at_least: 1, conditions: Vec::new() }
    }

    /// The same, with one more condition. Two conditions on one looked-up row share the look-up.
    pub(crate) fn and(mut self, condition: Condition) -> Self {
        let is_lookup = |it: &Self| it.via.single && it.at_least == 1;
        for known in &mut self.conditions {
            match (known, &condition) {
                (Condition::Has(known), Condition::Has(new))
                    if known.via == new.via && is_lookup(known) && is_lookup(new) =>
                {
                    *known = new.conditions.iter().cloned().fold(known.clone(), Self::and);
                    return self;
                }
                (known, new) if known == new => return self,
                _ => {}
            }
        }
        self.conditions.push(condition);
        self
    }

    /// How many conditions it counts as: one for the rows, unless it only looks a row up to test it,
    /// and those that they must meet.
    pub fn size(&self) -> usize {
        let own = !self.via.single || self.conditions.is_empty();
        usize::from(own) + self.conditions.iter().map(Condition::size).sum::<usize>()
    }
}

impl Condition {
    /// The condition that `hops`, the outermost first, lead to a row that meets this one.
    pub(crate) fn through(self, hops: &[Related]) -> Self {
        hops.iter().rev().fold(self, |inner, hop| Self::Has(hop.clone().and(inner)))
    }

    /// The opposite of a condition on related rows.
    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Has(related) => Self::Lacks(related),
            Self::Lacks(related) => Self::Has(related),
            Self::Value { .. } => unreachable!("only conditions on related rows are negated"),
        }
    }

    /// The condition that one row meets what both ask of some row, if they ask it over the same link.
    pub fn merged(&self, other: &Self) -> Option<Self> {
        let (own, other) =
            self.related().zip(other.related()).filter(|(a, b)| a.via == b.via && !a.via.single)?;
        let both = own.conditions.iter().chain(&other.conditions).cloned();
        Some(Self::Has(both.fold(Related::any(&own.via), Related::and)))
    }

    /// The rows that it is about, unless it tests the row's own value.
    pub fn related(&self) -> Option<&Related> {
        match self {
            Self::Has(related) | Self::Lacks(related) => Some(related),
            Self::Value { .. } => None,
        }
    }

    /// How many conditions it counts as.
    pub fn size(&self) -> usize {
        match self {
            Self::Value { test: Check::Equals(_), .. } => 1,
            Self::Value { test, .. } => test.to_test().size(),
            Self::Has(related) | Self::Lacks(related) => related.size(),
        }
    }

    /// Calls `visit` with this condition and each within it, and the table whose rows it is about.
    pub fn walk<'a>(&'a self, table: &'a str, visit: &mut impl FnMut(&'a str, &'a Self)) {
        visit(table, self);
        if let Some(Related { via, conditions, .. }) = self.related() {
            conditions.iter().for_each(|inner| inner.walk(&via.table, visit));
        }
    }

    /// Whether its own parts fit together. Those of the conditions within it are not looked at.
    pub fn is_sound(&self) -> bool {
        match self {
            Self::Value { column, test } => test.suits(column.kind.into()),
            Self::Has(it) | Self::Lacks(it) => it.at_least > 0 && !it.via.on.is_empty(),
        }
    }
}
