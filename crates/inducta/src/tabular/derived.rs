//! Rules over columns that were derived from a database.
//!
//! Once such rules are learned, each test becomes some items: columns that only hold or do not. The
//! theory is then one about a table like any other, and what the items mean is kept beside it.

use std::borrow::Cow;

use inducta_base::{BitSet, InputError};
use inducta_table::{
    BLANK, Categories, Column, ITEM_PRESENT, Kind, RawTable, Test, TextOptions, Values,
};
use itertools::Itertools;

use super::compiled::Compiled;
use super::saved::{SavedColumn, Semantics, Term};
use super::{Dataset, TableTheory, apply, naming, rules, sql, text};
use crate::examples::Fitted;
use crate::export::sql::Sql;
use crate::{Decision, Options, Result};

impl Dataset {
    /// Learns rules over `columns`, which have the `training` rows only, and cost `bits` to state.
    pub fn fit_derived(
        &self,
        training: &[usize],
        (columns, bits): (&[&Column], Vec<f64>),
        options: &Options,
    ) -> Result<Fitted<TableTheory>> {
        let mut sample = self.sample(training, options.class_weights.as_ref())?;
        sample.columns = columns.iter().map(|&column| Cow::Borrowed(column)).collect();
        sample.column_bits = bits;
        rules::fit(&sample, options)
    }
}

fn item(name: String) -> SavedColumn {
    SavedColumn { name, kind: Kind::Category, categories: vec![ITEM_PRESENT.into()], unit: None }
}

/// A test in the words that a theory about a table has for it.
pub(crate) fn test_text(name: &str, kind: Kind, test: &Test) -> String {
    text::test(&SavedColumn { name: name.into(), kind, categories: Vec::new(), unit: None }, test)
}

impl TableTheory {
    /// Puts in the place of each test the items that `restate` gives for it and its column.
    pub(crate) fn restate(&mut self, mut restate: impl FnMut(&str, &Test) -> Vec<String>) {
        let rules = self.lists.iter_mut().flat_map(|list| &mut list.rules).map(|it| &mut it.terms);
        let mut items = Vec::new();
        for terms in self.invented.iter_mut().flat_map(|it| &mut it.alternatives).chain(rules) {
            let start = items.len();
            for term in std::mem::take(terms) {
                let Some((column, test)) = term.as_test() else {
                    terms.push(term);
                    continue;
                };
                for column in restate(column, test) {
                    if !items[start..].contains(&column) {
                        items.push(column.clone());
                        terms.push(Term::Test {
                            column,
                            test: Test::OneOf(vec![ITEM_PRESENT.into()]),
                        });
                    }
                }
            }
        }
        self.columns = items.into_iter().unique().map(item).collect();
    }

    /// Names the invented predicates after the items that they now have.
    pub(crate) fn name_invented(&mut self) {
        naming::name_invented(self);
    }

    /// Whether every test is that an item holds, and the first rule that holds decides.
    pub(crate) fn is_of_items(&self) -> bool {
        let holds = |(_, test): (&String, &Test)| matches!(test, Test::OneOf(_));
        self.decide_by == Semantics::FirstMatch
            && self.columns.iter().all(SavedColumn::is_item)
            && self.conjunctions().flatten().filter_map(Term::as_test).all(holds)
    }

    /// Each use of an item.
    pub(crate) fn uses(&self) -> impl Iterator<Item = &String> {
        self.conjunctions().flatten().filter_map(|term| Some(term.as_test()?.0))
    }

    /// For each rule of the first list, the places among the columns of the items that it needs, with
    /// those of the first alternative of each invented predicate.
    pub(crate) fn items_by_rule(&self) -> Vec<Vec<usize>> {
        let mut defined: Vec<(&String, Vec<usize>)> = Vec::new();
        let items = |terms: &[Term], defined: &[(&String, Vec<usize>)]| {
            let each = terms.iter().flat_map(|term| match term {
                Term::Test { column, .. } => {
                    self.columns.iter().positions(|it| it.name == *column).collect()
                }
                Term::Invented { invented } => defined
                    .iter()
                    .filter(|it| it.0 == invented)
                    .flat_map(|it| it.1.clone())
                    .collect_vec(),
            });
            each.unique().collect_vec()
        };
        for invented in &self.invented {
            defined.push((&invented.name, items(&invented.alternatives[0], &defined)));
        }
        self.lists[0].rules.iter().map(|rule| items(&rule.terms, &defined)).collect()
    }

    /// The decision on each of `rows` and the chance of each class, from where each item holds.
    pub(crate) fn decide_items(
        &self,
        holds: &[&BitSet],
        rows: &[usize],
    ) -> (Vec<Decision>, Vec<f64>) {
        let values = |holds: &&BitSet| {
            let codes = rows.iter().map(|&row| if holds[row] { 0 } else { BLANK }).collect();
            Values::Categories(Categories { codes, names: vec![ITEM_PRESENT.into()] })
        };
        let (compiled, values) = (Compiled::of(self), holds.iter().map(values).collect_vec());
        let fired = compiled.fire(&values.iter().collect_vec(), rows.len());
        (compiled.decisions(&fired), compiled.probabilities(&fired))
    }

    /// The true classes in the one column of `raw`, which loses the rows that have none.
    pub(crate) fn read_labels(
        &self,
        raw: &mut RawTable,
        options: &TextOptions,
    ) -> Result<Categories, InputError> {
        let name = raw.columns[0].name.clone();
        apply::read_labels(self, raw, Some(&name), options)
    }

    /// The SELECT over `table` as `t`, in which `write` gives the SQL for an item.
    pub(crate) fn select_items(
        &self,
        sql: Sql,
        table: String,
        write: impl Fn(&str) -> String,
    ) -> Result<String> {
        let test = |column: &SavedColumn, _: &Test| write(&column.name);
        sql::select(self, sql, &sql::Rows { table, test: Some(&test) })
    }
}
