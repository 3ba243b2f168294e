//! A theory about a database, as it is saved: rules over named conditions, and what each one asks.

use indexmap::IndexMap;
use inducta_base::free_name;
use inducta_database::{Condition, Database, Evaluated};
use inducta_table::Test;
use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Linked, apply, sql, words};
use crate::export::sheet::Sheet;
use crate::tabular::TableTheory;
use crate::theory::{Purpose, SavedTheory, Theory};
use crate::{
    Decision, Error, Format, Options, Predictions, ReadOptions, Result, Size, Source, SqlOptions,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DatabaseTheory {
    /// The table whose rows are decided, its class column, and the columns that name a row.
    pub(super) table: String,
    pub(super) column: String,
    pub(super) key: Vec<String>,
    /// The words that meant "no value", besides NULL and the empty string.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) blanks: Vec<String>,
    pub(super) conditions: IndexMap<String, Condition>,
    /// Its columns are items, one for each condition.
    pub(super) rules: TableTheory,
}

impl DatabaseTheory {
    /// The theory of `rules`, each of whose tests means what `restate` gives for it and its column.
    pub(super) fn new(
        linked: &Linked,
        mut rules: TableTheory,
        mut restate: impl FnMut(&str, &Test) -> Vec<Condition>,
    ) -> Self {
        let mut conditions: IndexMap<String, Condition> = IndexMap::new();
        let mut name = |condition: Condition| {
            let is_free = |name: &str| conditions.get(name).is_none_or(|it| *it == condition);
            let name = free_name(&words::label(&condition), " ", is_free);
            conditions.insert(name.clone(), condition);
            name
        };
        rules.restate(|column, test| restate(column, test).into_iter().map(&mut name).collect());
        rules.name_invented();
        let atlas = &linked.atlas;
        Self {
            table: atlas.table.clone(),
            column: linked.class_column.clone(),
            key: atlas.database.table(&atlas.table).key_names(),
            blanks: linked.blanks.clone(),
            conditions,
            rules,
        }
    }

    /// Where each condition holds, in the order of the rules' columns.
    pub(super) fn evaluate(&self, database: &Database) -> Vec<Evaluated<'_>> {
        let evaluate = |name: &String| database.evaluate(&self.table, &self.conditions[name]);
        self.rules.columns().par_iter().map(evaluate).collect()
    }

    /// The decision on each of `rows` of the target table, and the chance of each class.
    pub(super) fn decide(
        &self,
        evaluated: &[Evaluated<'_>],
        rows: &[usize],
    ) -> (Vec<Decision>, Vec<f64>) {
        self.rules.decide_items(&evaluated.iter().map(|it| &it.holds).collect_vec(), rows)
    }

    /// The rules, with each condition spelled out.
    fn in_words(&self) -> TableTheory {
        let mut rules = self.rules.clone();
        rules.restate(|name, _| vec![words::phrase(&self.conditions[name])]);
        rules
    }
}

impl From<DatabaseTheory> for SavedTheory {
    fn from(theory: DatabaseTheory) -> Self {
        Self::Database(theory)
    }
}

impl Theory for DatabaseTheory {
    fn size(&self) -> Size {
        let size = self.rules.size();
        let more: usize = self.rules.uses().map(|name| self.conditions[name].size() - 1).sum();
        Size { conditions: size.conditions + more, literals: size.literals + more, ..size }
    }

    fn rule_texts(&self) -> Option<Vec<String>> {
        self.in_words().rule_texts()
    }

    fn show(&self, format: Format) -> Result<String> {
        match format {
            Format::Text => self.in_words().show(format),
            _ => Err(Error::usage(format!(
                "a theory about a database asks after rows of other tables, so it has no form as {}; use --as sql",
                format.name()
            ))),
        }
    }

    fn sql(&self, options: &SqlOptions) -> Result<String> {
        sql::query(self, options)
    }

    fn sheet(&self) -> Sheet {
        self.in_words().sheet()
    }

    fn apply(
        &self,
        source: Source<'_>,
        purpose: Purpose,
        read: &ReadOptions,
        _: &Options,
    ) -> Result<Predictions> {
        apply::apply(self, &source, purpose, read)
    }

    fn classes(&self) -> Vec<String> {
        self.rules.classes()
    }

    fn validate(&self) -> Result<(), String> {
        self.rules.validate()?;
        let named = self.rules.columns();
        if !self.rules.is_of_items() || !named.iter().sorted().eq(self.conditions.keys().sorted()) {
            return Err("its rules must test just the conditions that it defines".into());
        }
        for (name, condition) in &self.conditions {
            let mut sound = true;
            condition.walk(&self.table, &mut |_, part| sound &= part.is_sound());
            if !sound {
                return Err(format!("the parts of the condition `{name}` do not fit together"));
            }
        }
        Ok(())
    }

    fn rename(&mut self, old: &str, new: &str) -> Result<(), String> {
        self.rules.rename(old, new)
    }
}
