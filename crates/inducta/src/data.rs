//! Labelled data: where it comes from, which kind it is, and what was read.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::Serialize;

use crate::database::Linked;
use crate::examples::{Examples, Outline};
use crate::relational::Relations;
use crate::tabular::Dataset;
use crate::{
    CrossValidation, Folds, Learned, Options, ReadOptions, Result, cross_validation, learning,
};

/// Where data comes from. Any path converts into one.
pub struct Source<'a> {
    pub(crate) path: PathBuf,
    pub(crate) content: Content<'a>,
}

pub(crate) enum Content<'a> {
    Task(Box<crate::Given>),
    /// Whatever is at the path.
    File,
    /// A SQLite file that stands in for the one at the path.
    DatabaseCopy(PathBuf),
    Csv(Box<dyn Read + Send + 'a>),
    Columns {
        columns: Vec<inducta_table::RawColumn>,
        rows: usize,
    },
}

impl<'a> Source<'a> {
    /// A relational task from memory, to learn from or to apply a model to.
    ///
    /// ```
    /// use inducta::{Constant, Data, Format, Given, Relation, Source};
    ///
    /// let pairs = |name: &str, people: &str| {
    ///     let cells = people.split(' ').map(|person| Constant::Atom(person.into())).collect();
    ///     Relation { name: name.into(), arity: 2, cells }
    /// };
    /// let given = Given {
    ///     modes: vec!["child(+person, +person)".into(), "parent(+person, -person)".into()],
    ///     facts: vec![pairs("parent", "Ann Bo Ann Cy Bo Di")],
    ///     examples: pairs("child", "Bo Ann Cy Ann Di Bo Ann Bo Di Ann Cy Bo"),
    ///     labels: Some(vec![true, true, true, false, false, false]),
    ///     ..Given::default()
    /// };
    /// let (read, options) = Default::default();
    /// let model = Data::load(Source::task(given), &read, &options)?.learn(&options)?.model;
    /// assert!(model.show(Format::Text)?.contains("parent(Person2, Person1)"));
    /// # Ok::<(), inducta::Error>(())
    /// ```
    pub fn task(given: crate::Given) -> Self {
        Self { path: PathBuf::new(), content: Content::Task(given.into()) }
    }

    /// CSV from anything that can be read, such as bytes in memory. Messages call it `name`.
    pub fn csv(name: impl Into<PathBuf>, text: impl Read + Send + 'a) -> Self {
        Self { path: name.into(), content: Content::Csv(Box::new(text)) }
    }

    /// The SQLite database in the file `copy`. Messages call it `name`, which is never opened.
    ///
    /// This is for a program that has `name` open through another build of SQLite: opening and
    /// closing the file here would drop that one's locks.
    pub fn database_copy(name: impl Into<PathBuf>, copy: impl Into<PathBuf>) -> Self {
        Self { path: name.into(), content: Content::DatabaseCopy(copy.into()) }
    }

    pub(crate) fn origin(&self) -> inducta_database::Origin<'_> {
        let path = if let Content::DatabaseCopy(copy) = &self.content { copy } else { &self.path };
        inducta_database::Origin { name: &self.path, path }
    }

    pub(crate) fn is_file(&self) -> bool {
        matches!(self.content, Content::File)
    }

    /// Whether it is so small that starting threads would cost more than deciding it.
    pub(crate) fn is_small(&self) -> bool {
        matches!(self.content, Content::Columns { rows, .. } if rows < crate::tabular::ROWS_FOR_THREADS)
    }

    /// The file's extension in lower case, which says what it holds.
    pub(crate) fn extension(&self) -> String {
        let extension = self.path.extension().filter(|_| self.is_file());
        extension.unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// Whether it is a SQLite database.
    pub(crate) fn is_database(&self) -> bool {
        matches!(self.content, Content::DatabaseCopy(_))
            || self.is_file() && inducta_database::is_database(&self.path)
    }

    /// Whether it is a relational task, and not a table.
    pub(crate) fn is_task(&self) -> bool {
        matches!(self.content, Content::Task(_))
            || matches!(&*self.extension(), "b" | "f" | "n" | "pl" | "pro" | "prolog")
            || self.is_file()
                && (self.path.is_dir() && self.extension() != "parquet"
                    || crate::relational::is_stem(&self.path))
    }
}

impl<P: AsRef<Path>> From<P> for Source<'_> {
    fn from(path: P) -> Self {
        Self { path: path.as_ref().into(), content: Content::File }
    }
}

/// Labelled data to learn from: a table, item lists, a SQLite database or a relational task.
pub struct Data(Kind);

enum Kind {
    Table(Box<Dataset>),
    Relations(Box<Relations>),
    Database(Box<Linked>),
}

/// Runs `$work` with `$examples` bound to the data, whichever kind it is.
macro_rules! with_examples {
    ($data:expr, $options:expr, $examples:ident => $work:expr) => {
        match &$data.0 {
            Kind::Table(table) => {
                let $examples = &**table;
                $work
            }
            Kind::Database(database) => {
                let $examples = &**database;
                $work
            }
            Kind::Relations(relations) => {
                let $examples = &relations.learners($options)?;
                $work
            }
        }
    };
}

impl Data {
    /// Reads data, of the kind that its extension tells.
    pub fn load<'a>(
        source: impl Into<Source<'a>>,
        read: &ReadOptions,
        options: &Options,
    ) -> Result<Self> {
        let source = source.into();
        if source.is_database() {
            return options
                .on_threads(|| Ok(Self(Kind::Database(Linked::load(&{ source }, read)?.into()))));
        }
        if source.is_task() {
            let load =
                || Ok(Self(Kind::Relations(Relations::load(&{ source }, read, options)?.into())));
            return options.on_threads(load);
        }
        options.on_threads(|| Ok(Self(Kind::Table(Dataset::load(source, read)?.into()))))
    }

    /// Learns a theory from all the examples.
    pub fn learn(&self, options: &Options) -> Result<Learned> {
        options.on_threads(
            || with_examples!(self, options, examples => learning::learn(examples, options)),
        )
    }

    /// Estimates how well a theory learned from these examples does on others.
    pub fn cross_validate(&self, folds: &Folds, options: &Options) -> Result<CrossValidation> {
        options.on_threads(
            || with_examples!(self, options, examples => cross_validation::run(examples, folds, options)),
        )
    }

    /// What was read.
    pub fn check(&self) -> Check {
        let outline = self.outline();
        let mut warnings = outline.warnings.clone();
        if let Kind::Relations(relations) = &self.0 {
            warnings.extend(relations.probe());
        }
        let description = match &self.0 {
            Kind::Table(table) => table.describe(),
            Kind::Database(database) => database.describe(),
            Kind::Relations(_) => outline.description.clone(),
        };
        Check { classes: class_counts(outline), warnings, description }
    }

    /// What the user should know of the reading: a column left out, a setting not applied.
    pub fn warnings(&self) -> &[String] {
        &self.outline().warnings
    }

    /// The names of the classes.
    pub fn classes(&self) -> &[String] {
        &self.outline().classes
    }

    /// Each example's class, as an index into [`classes`](Self::classes). A row with none is no example.
    pub fn labels(&self) -> &[u32] {
        &self.outline().labels
    }

    /// The files that were read.
    pub fn files(&self) -> &[PathBuf] {
        &self.outline().files
    }

    fn outline(&self) -> &Outline {
        match &self.0 {
            Kind::Table(table) => table.outline(),
            Kind::Database(database) => database.outline(),
            Kind::Relations(relations) => &relations.outline,
        }
    }
}

pub(crate) fn class_counts(outline: &Outline) -> IndexMap<String, usize> {
    let mut counts = vec![0; outline.classes.len()];
    outline.labels.iter().for_each(|&label| counts[label as usize] += 1);
    outline.classes.iter().cloned().zip(counts).collect()
}

/// What was read. It prints as its description.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The number of examples in each class.
    pub classes: IndexMap<String, usize>,
    /// What the user should know of the reading.
    pub warnings: Vec<String>,
    /// The columns and their types, or the modes and settings.
    pub description: String,
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}
