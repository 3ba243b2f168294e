//! Making a table's theory from a learner's result, and what a model can ask of it.

use inducta_base::did_you_mean;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::compiled::Compiled;
use super::dataset::Sample;
use super::saved::{Invented, List, SavedColumn, Semantics, TableTheory, Term};
use super::{apply, dimacs, naming, prolog, python, sheet, sql, text};
use crate::export::sheet::Sheet;
use crate::theory::{Purpose, SavedTheory, Theory};
use crate::{Format, Options, Predictions, ReadOptions, Result, Size, Source, SqlOptions};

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
        let sign = |name: &String| sample.signs.get(name).copied();
        theory.columns = used.iter().map(|it| SavedColumn::of(it, sign(&it.name))).collect();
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
