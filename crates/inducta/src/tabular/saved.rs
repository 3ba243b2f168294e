//! A theory about a table, as it is saved. Both learners give this one form.
//!
//! A CNF clause is saved as the rule that it forbids, and a clause that defines an invented predicate
//! as one of that predicate's alternatives, so Mistle's theories read like any other rules.

use indexmap::IndexMap;
use inducta_base::did_you_mean;
use inducta_table::{Column, Condition, ITEM_PRESENT, Kind, Test, Values};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::compiled::Compiled;
use super::dataset::Sample;
use super::{apply, dimacs, naming, prolog, python, sheet, sql, text};
use crate::export::sheet::Sheet;
use crate::theory::{Purpose, SavedTheory, Theory};
use crate::{Format, Options, Predictions, ReadOptions, Result, Size, Source, SqlOptions};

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
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Spelling {
    /// The words that meant "no value", if they were not the usual ones.
    pub blanks: Option<Vec<String>>,
    pub decimal_commas: bool,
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
        Self::Test {
            column: sample.columns[condition.column].name.clone(),
            test: condition.test.clone(),
        }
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

    pub fn of(column: &Column) -> Self {
        let categories = match &column.values {
            Values::Categories(categories) => categories.names.clone(),
            _ => Vec::new(),
        };
        Self { name: column.name.clone(), kind: column.values.kind(), categories }
    }
}

impl TableTheory {
    /// Makes a learner's result whole: finds the columns in use, names the invented predicates, and
    /// counts the training rows of each rule with the evaluator that `predict` uses.
    pub(super) fn assemble(
        sample: &Sample,
        decide_by: Semantics,
        definitions: Vec<Vec<Vec<Term>>>,
        lists: Vec<List>,
    ) -> Self {
        let numbered = definitions.into_iter().enumerate();
        let mut theory = Self {
            target: sample.target.into(),
            classes: sample.classes.into(),
            spelling: sample.spelling.clone(),
            columns: Vec::new(),
            decide_by,
            invented: numbered
                .map(|(index, alternatives)| Invented { name: index.to_string(), alternatives })
                .collect(),
            lists,
        };
        let tested: FxHashSet<&String> = theory.tests().map(|(column, _)| column).collect();
        let used =
            sample.columns.iter().filter(|column| tested.contains(&column.name)).collect_vec();
        theory.columns = used.iter().map(|column| SavedColumn::of(column)).collect();
        theory.spelling.headers.retain(|name, _| used.iter().any(|column| column.name == *name));
        naming::name_invented(&mut theory);
        theory.count_rows(sample);
        theory
    }

    /// Counts afresh the rows of `sample` that each rule decides.
    pub(super) fn count_rows(&mut self, sample: &Sample) {
        let tested: FxHashSet<&String> = self.columns.iter().map(|column| &column.name).collect();
        let used = sample.columns.iter().filter(|column| tested.contains(&column.name));
        let values = used.map(|column| &column.values).collect_vec();
        let fired = Compiled::of(self).fire(&values, sample.labels.len());
        for (list, fired) in self.lists.iter_mut().zip(fired) {
            let mut outcomes = list.outcomes_mut().collect_vec();
            outcomes.iter_mut().for_each(|outcome| (outcome.right, outcome.covered) = (0, 0));
            for (rule, &label) in fired.into_iter().zip(&sample.labels) {
                let outcome = &mut outcomes[rule as usize];
                outcome.covered += 1;
                outcome.right += usize::from(outcome.class == label);
            }
        }
    }

    /// The lists that have a say in a decision.
    pub(super) fn voters(&self) -> &[List] {
        if self.decide_by == Semantics::FirstMatch { &self.lists } else { &self.lists[..1] }
    }

    /// The body of every definition and rule.
    pub(super) fn conjunctions(&self) -> impl Iterator<Item = &Vec<Term>> {
        let rules = self.lists.iter().flat_map(|list| &list.rules).map(|rule| &rule.terms);
        self.invented.iter().flat_map(|invented| &invented.alternatives).chain(rules)
    }

    fn tests(&self) -> impl Iterator<Item = (&String, &Test)> {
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

impl From<TableTheory> for SavedTheory {
    fn from(theory: TableTheory) -> Self {
        Self::Table(theory)
    }
}

impl Theory for TableTheory {
    fn size(&self) -> Size {
        let size = |term: &Term| if let Term::Test { test, .. } = term { test.size() } else { 1 };
        let conditions = self.conjunctions().flatten().map(size).sum();
        Size {
            rules: self.lists.iter().map(|list| list.rules.len()).sum(),
            conditions,
            literals: conditions + self.conjunctions().count(),
            invented: self.invented.len(),
        }
    }

    fn rule_texts(&self) -> Option<Vec<String>> {
        let [list] = self.voters() else { return None };
        Some(list.rules.iter().map(|rule| text::rule(self, rule)).collect())
    }

    fn show(&self, format: Format) -> Result<String> {
        match format {
            Format::Text => Ok(text::theory(self)),
            Format::Prolog => Ok(prolog::program(self)),
            Format::Dimacs => dimacs::formula(self),
            Format::Python => Ok(python::module(self)),
            Format::Sql | Format::Html => unreachable!("a model asks for these in other ways"),
        }
    }

    fn sql(&self, options: &SqlOptions) -> Result<String> {
        sql::query(self, options)
    }

    fn sheet(&self) -> Sheet {
        sheet::sheet(self)
    }

    fn apply(
        &self,
        source: Source<'_>,
        purpose: Purpose,
        read: &ReadOptions,
        _: &Options,
    ) -> Result<Predictions> {
        apply::apply(self, source, purpose, read)
    }

    fn classes(&self) -> Vec<String> {
        self.classes.clone()
    }

    fn columns(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.name.clone()).collect()
    }

    fn validate(&self) -> Result<(), String> {
        Compiled::new(self).map(drop)
    }

    fn rename(&mut self, old: &str, new: &str) -> Result<(), String> {
        let names = self.invented.iter().map(|invented| &*invented.name).collect_vec();
        if !names.contains(&old) {
            return Err(format!(
                "the model has no invented predicate `{old}`{}",
                did_you_mean(old, names)
            ));
        }
        if new.is_empty() || new != new.trim() || new.contains(char::is_control) {
            return Err("a name must be text on one line, with no spaces around it".into());
        }
        if new != old && names.contains(&new)
            || self.columns.iter().any(|column| column.name == new)
        {
            return Err(format!("`{new}` already names a column or another invented predicate"));
        }
        self.invented_names_mut().filter(|name| *name == old).for_each(|name| *name = new.into());
        Ok(())
    }
}
