//! What a saved theory can do, be it about a table or a relation.

use serde::{Deserialize, Serialize};

use crate::export::sheet::Sheet;
use crate::{Options, Predictions, ReadOptions, Result, Source, SqlOptions};

/// A theory in its saved form, which names everything in the user's words.
pub(crate) trait Theory: Send + Sync {
    fn size(&self) -> Size;

    /// Each rule on one line, numbered as in [`Decision::rule`](crate::Decision::rule).
    /// `None` where no one rule decides.
    fn rule_texts(&self) -> Option<Vec<String>>;

    /// The theory in any format but SQL and HTML, or why it has no such form.
    fn show(&self, format: Format) -> Result<String>;

    /// One query that decides as [`apply`](Self::apply) does, or why there is none.
    fn sql(&self, _options: &SqlOptions) -> Result<String> {
        self.show(Format::Sql)
    }

    /// The rules and their evidence, for the page.
    fn sheet(&self) -> Sheet;

    /// What makes a line printed below the theory's text a comment, where that text is a program.
    fn comment_mark(&self) -> &'static str {
        ""
    }

    /// Reads new data and decides each row or atom of it.
    fn apply(
        &self,
        source: Source<'_>,
        purpose: Purpose,
        read: &ReadOptions,
        options: &Options,
    ) -> Result<Predictions>;

    /// The names of the classes.
    fn classes(&self) -> Vec<String>;

    /// The columns of a table that it tests.
    fn columns(&self) -> Vec<String> {
        Vec::new()
    }

    /// Why a theory that came from a file cannot be used, if it cannot.
    fn validate(&self) -> Result<(), String>;

    /// Renames an invented predicate, or says why not.
    fn rename(&mut self, old: &str, new: &str) -> Result<(), String>;
}

/// Why a theory is applied to new data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// For its decisions alone.
    Predict,
    /// For its decisions, and the chance of every class.
    Estimate,
    /// For its decisions and their reasons.
    Explain,
    /// To compare its decisions with the true classes, which the data must have.
    Evaluate,
}

/// A theory of any kind.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SavedTheory {
    Table(crate::tabular::TableTheory),
    Relation(crate::relational::RelationTheory),
    Database(crate::database::DatabaseTheory),
}

impl SavedTheory {
    pub fn get(&self) -> &dyn Theory {
        match self {
            Self::Table(theory) => theory,
            Self::Relation(theory) => theory,
            Self::Database(theory) => theory,
        }
    }

    pub fn get_mut(&mut self) -> &mut dyn Theory {
        match self {
            Self::Table(theory) => theory,
            Self::Relation(theory) => theory,
            Self::Database(theory) => theory,
        }
    }
}

/// How long a theory is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Size {
    /// The rules, less the default rule.
    pub rules: usize,
    /// Every test or body literal, those in invented definitions too.
    pub conditions: usize,
    /// The conditions, and every clause's head.
    pub literals: usize,
    /// The invented predicates.
    pub invented: usize,
}

/// A way to write a theory out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For a person to read.
    #[default]
    Text,
    /// A program that SWI-Prolog loads.
    Prolog,
    /// A CNF formula, for a theory learned by Mistle.
    Dimacs,
    /// One SELECT with a `prediction` column; [`Model::to_sql`](crate::Model::to_sql) has options.
    Sql,
    /// A Python function with no dependencies, for a theory about a table.
    Python,
    /// A page that needs no other file.
    Html,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 6] =
        [Self::Text, Self::Prolog, Self::Dimacs, Self::Sql, Self::Python, Self::Html];

    /// The name that `--as` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Prolog => "prolog",
            Self::Dimacs => "dimacs",
            Self::Sql => "sql",
            Self::Python => "python",
            Self::Html => "html",
        }
    }
}
