//! A theory about a table, as it is saved. Both learners give this one form.
//!
//! A CNF clause is saved as the rule that it forbids, and a clause that defines an invented predicate
//! as one of that predicate's alternatives, so Mistle's theories read like any other rules.

use indexmap::IndexMap;
use inducta_table::{Column, Condition, ITEM_PRESENT, Kind, Test, Values};
use serde::{Deserialize, Serialize};

use super::dataset::Sample;
use super::unit::Unit;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TableTheory {
    pub(super) target: String,
    pub(super) classes: Vec<String>,
    pub(super) spelling: Spelling,
    /// Only the columns that some test reads, in the table's order.
    pub(super) columns: Vec<SavedColumn>,
    pub(super) decide_by: Semantics,
    /// Each uses only those before it.
    pub(super) invented: Vec<Invented>,
    pub(super) lists: Vec<List>,
}

/// How the training table was written, where a new one alone might not show it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Spelling {
    /// The words that meant "no value", if they were not the usual ones.
    pub blanks: Option<Vec<String>>,
    pub decimal_commas: bool,
    /// Whether dates were written as `20/12/31`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub year_first: bool,
    /// The header of each column whose name has lost some spaces. A database keeps them.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub headers: IndexMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Semantics {
    /// In each list the first rule that holds fires, and the lists' probabilities are averaged.
    FirstMatch,
    /// A rule of the first list fires if one holds however the blanks are filled. A second list
    /// describes the other class, for a lossless theory, and decides nothing.
    Satisfiability,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedColumn {
    pub name: String,
    #[serde(rename = "type", with = "SavedKind")]
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub categories: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<Unit>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Kind", rename_all = "snake_case")]
enum SavedKind {
    Number,
    Date,
    Category,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Test", rename_all = "snake_case", deny_unknown_fields)]
enum SavedTest {
    AtMost(f64),
    Above(f64),
    Between { above: f64, at_most: f64 },
    OneOf(Vec<String>),
    NoneOf(Vec<String>),
    Missing,
    Present,
}

/// One part of a conjunction.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a condition is neither a column with a test, nor an invented predicate"
)]
pub(super) enum Term {
    Test {
        column: String,
        #[serde(with = "SavedTest")]
        test: Test,
    },
    Invented {
        invented: String,
    },
}

/// A predicate that holds when any of its alternatives does.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Invented {
    pub name: String,
    pub alternatives: Vec<Vec<Term>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct List {
    pub rules: Vec<Rule>,
    pub otherwise: Outcome,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rule {
    #[serde(rename = "if")]
    pub terms: Vec<Term>,
    #[serde(rename = "then")]
    pub outcome: Outcome,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Outcome {
    /// An index into the classes.
    pub class: u32,
    /// One for each class.
    pub probabilities: Vec<f64>,
    /// The training rows that it decided rightly.
    pub right: usize,
    /// The training rows that it decided.
    pub covered: usize,
}

impl Outcome {
    /// An outcome whose rows are yet to be counted.
    pub fn new(class: u32, probabilities: Vec<f64>) -> Self {
        Self { class, probabilities, right: 0, covered: 0 }
    }
}

impl List {
    /// The outcome of the rule with this index, or of the default rule, which comes after the rest.
    pub fn outcome(&self, rule: usize) -> &Outcome {
        self.rules.get(rule).map_or(&self.otherwise, |rule| &rule.outcome)
    }

    pub fn outcomes_mut(&mut self) -> impl Iterator<Item = &mut Outcome> {
        self.rules.iter_mut().map(|rule| &mut rule.outcome).chain([&mut self.otherwise])
    }
}

impl Term {
    /// A learner's condition on one of the columns of `sample`.
    pub fn test(sample: &Sample, condition: &Condition) -> Self {
        let inducta_table::Column { name, values } = &*sample.columns[condition.column];
        let single = sample.singles.contains(name);
        let clear = |cut| if single { inducta_table::clear_of_singles(cut, values) } else { cut };
        Self::Test { column: name.clone(), test: condition.test.with_thresholds(clear) }
    }

    /// The column's name and the test, unless it is an invented predicate.
    pub fn as_test(&self) -> Option<(&String, &Test)> {
        if let Self::Test { column, test } = self { Some((column, test)) } else { None }
    }

    /// A learner's invented predicate, named by its index until the theory is assembled.
    pub fn invented(index: usize) -> Self {
        Self::Invented { invented: index.to_string() }
    }
}

impl SavedColumn {
    /// Whether it stands for an item of item lists, which is either present or unknown.
    pub fn is_item(&self) -> bool {
        self.categories == [ITEM_PRESENT]
    }

    pub fn of(column: &Column, sign: Option<&str>) -> Self {
        let categories = match &column.values {
            Values::Categories(categories) => categories.names.clone(),
            _ => Vec::new(),
        };
        let unit = Unit::of(&column.values, sign);
        Self { name: column.name.clone(), kind: column.values.kind(), categories, unit }
    }
}

impl TableTheory {
    /// The lists that have a say in a decision.
    pub(super) fn voters(&self) -> &[List] {
        if self.decide_by == Semantics::FirstMatch { &self.lists } else { &self.lists[..1] }
    }

    /// The body of every definition and rule.
    pub(super) fn conjunctions(&self) -> impl Iterator<Item = &Vec<Term>> {
        let rules = self.lists.iter().flat_map(|list| &list.rules).map(|rule| &rule.terms);
        self.invented.iter().flat_map(|invented| &invented.alternatives).chain(rules)
    }

    pub(super) fn tests(&self) -> impl Iterator<Item = (&String, &Test)> {
        self.conjunctions().flatten().filter_map(Term::as_test)
    }

    /// The column that a test of a valid theory names.
    pub(super) fn column(&self, name: &str) -> &SavedColumn {
        self.columns
            .iter()
            .find(|column| column.name == name)
            .expect("a valid theory lists its columns")
    }

    /// Every place where an invented predicate is named, its definition included.
    pub(super) fn invented_names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let (names, definitions): (Vec<_>, Vec<_>) = self
            .invented
            .iter_mut()
            .map(|invented| (&mut invented.name, &mut invented.alternatives))
            .unzip();
        let rules =
            self.lists.iter_mut().flat_map(|list| &mut list.rules).map(|rule| &mut rule.terms);
        let uses =
            definitions.into_iter().flatten().chain(rules).flatten().filter_map(
                |term| match term {
                    Term::Invented { invented } => Some(invented),
                    Term::Test { .. } => None,
                },
            );
        names.into_iter().chain(uses)
    }
}
