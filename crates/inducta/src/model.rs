//! A learned model, and its file: versioned JSON.
//!
//! These types are the format. Any change but an optional key needs a new version and a migration from the old.

use std::path::Path;

use indexmap::IndexMap;
use inducta_base::{InputError, Place, read_text};
use serde::{Deserialize, Serialize};

use crate::export::html;
use crate::theory::{Purpose, SavedTheory, Theory};
use crate::{
    Error, Evaluation, Format, Options, Output, Predictions, ReadOptions, Result, Size, Source,
    SqlOptions, Trace,
};

const FORMAT: &str = "inducta-model";
const VERSION: u32 = 1;

/// A theory, with all that is needed to apply it to new data.
#[derive(Clone, Debug)]
pub struct Model(ModelFile);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ModelFile {
    format: String,
    version: u32,
    training: Training,
    theory: SavedTheory,
}

/// What every version of the file starts with.
#[derive(Deserialize)]
struct Preamble {
    format: Option<String>,
    version: Option<u32>,
}

/// How a model did on the examples that it was learned from.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Training {
    /// The learner's name.
    pub method: String,
    /// The number of examples in each class.
    pub classes: IndexMap<String, usize>,
    /// The fraction of them that the theory gets right.
    pub train_accuracy: f64,
    /// The description length.
    pub bits: Bits,
    /// Coverage tests that ran out of budget.
    pub undecided: usize,
    /// For each true class, the number of its examples given each class, where that is not zero.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confusion: Option<IndexMap<String, IndexMap<String, usize>>>,
    /// How the description came down to its length.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
}

/// A description length, in the code of the learner that found the theory.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bits {
    /// The data with no theory.
    pub data: f64,
    /// The theory.
    pub theory: f64,
    /// What the theory gets wrong or leaves open.
    pub errors: f64,
}

impl From<inducta_base::Bits> for Bits {
    fn from(inducta_base::Bits { data, theory, errors }: inducta_base::Bits) -> Self {
        Self { data, theory, errors }
    }
}

impl Model {
    pub(crate) fn new(training: Training, theory: SavedTheory) -> Self {
        Self(ModelFile { format: FORMAT.into(), version: VERSION, training, theory })
    }

    pub(crate) fn theory(&self) -> &dyn Theory {
        self.0.theory.get()
    }

    /// Reads a saved model.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::parse(&read_text(path.as_ref())?, path.as_ref())?)
    }

    /// Reads what [`to_json`](Self::to_json) wrote.
    pub fn from_json(json: &str) -> Result<Self> {
        Ok(Self::parse(json, Path::new("model"))?)
    }

    fn parse(json: &str, path: &Path) -> Result<Self, InputError> {
        let damaged = |error: serde_json::Error| {
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            Place::line(path, error.line().max(1)).error(format!("the model is damaged: {cause}"))
        };
        let not_a_model =
            || Place::line(path, 1).error("this is not a model saved by `inducta learn -o`");
        if !json.trim_start().starts_with('{') {
            return Err(not_a_model());
        }
        match serde_json::from_str(json).map_err(damaged)? {
            Preamble { format, .. } if format.as_deref() != Some(FORMAT) => {
                return Err(not_a_model());
            }
            Preamble { version: Some(version), .. } if version != VERSION => {
                return Err(Place::file(path).error(format!(
                    "the model has format version {version}, and this inducta reads version {VERSION}"
                )));
            }
            _ => {}
        }
        let file: ModelFile = serde_json::from_str(json).map_err(damaged)?;
        let examples = file.training.classes.values().try_fold(0, |sum, &own| own.checked_add(sum));
        let counted = examples.ok_or_else(|| "the counts of its classes are too large".to_owned());
        let checked = counted.and_then(|_| file.theory.get().validate());
        checked
            .map_err(|cause| Place::file(path).error(format!("the model is damaged: {cause}")))?;
        Ok(Self(file))
    }

    /// The text of the model's file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&self.0).expect("every key in a model is a string") + "\n"
    }

    /// Saves the model. The file holds either all of it, or what it held before.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Output::new(path.as_ref(), &[])?.write(&self.to_json())
    }

    /// The theory, written out.
    pub fn show(&self, format: Format) -> Result<String> {
        self.show_with(format, &SqlOptions::default())
    }

    /// As [`show`](Self::show), with options that any format but SQL refuses.
    pub fn show_with(&self, format: Format, sql: &SqlOptions) -> Result<String> {
        match format {
            Format::Sql => self.to_sql(sql),
            _ if *sql != SqlOptions::default() => {
                Err(Error::usage("--table and --dialect are only for --as sql"))
            }
            Format::Html => Ok(html::page(self)),
            format => self.theory().show(format),
        }
    }

    /// One SELECT whose `prediction` column has the answers of [`predict`](Self::predict).
    pub fn to_sql(&self, options: &SqlOptions) -> Result<String> {
        if options.table.as_deref() == Some("") {
            return Err(Error::usage("--table needs a name"));
        }
        self.theory().sql(options)
    }

    /// The page of [`Format::Html`] as one element, for a notebook. Its styles touch nothing outside it.
    pub fn to_html_fragment(&self) -> String {
        html::fragment(self)
    }

    /// How long the theory is.
    pub fn size(&self) -> Size {
        self.theory().size()
    }

    /// How the model did on the examples that it was learned from.
    pub fn training(&self) -> &Training {
        &self.0.training
    }

    /// The names of the classes, in the order of [`Predictions::classes`].
    pub fn classes(&self) -> Vec<String> {
        self.theory().classes()
    }

    /// Whether it was learned from one table, and not from relations.
    pub fn is_for_tables(&self) -> bool {
        matches!(self.0.theory, SavedTheory::Table(_))
    }

    /// The columns that a table's theory tests. New data needs no others.
    pub fn columns(&self) -> Vec<String> {
        self.theory().columns()
    }

    /// Gives an invented predicate another name.
    pub fn rename(&mut self, old: &str, new: &str) -> Result<()> {
        self.0.theory.get_mut().rename(old, new).map_err(Error::usage)
    }

    /// Decides each row of a table, which needs no class column, or each atom of a task.
    pub fn predict<'a>(
        &self,
        data: impl Into<Source<'a>>,
        read: &ReadOptions,
        options: &Options,
    ) -> Result<Predictions> {
        self.apply(data.into(), Purpose::Predict, read, options)
    }

    /// As [`predict`](Self::predict), with the chance of every class for each decision.
    pub fn estimate<'a>(
        &self,
        data: impl Into<Source<'a>>,
        read: &ReadOptions,
        options: &Options,
    ) -> Result<Predictions> {
        self.apply(data.into(), Purpose::Estimate, read, options)
    }

    /// As [`predict`](Self::predict), with the reason for each decision.
    pub fn explain<'a>(
        &self,
        data: impl Into<Source<'a>>,
        read: &ReadOptions,
        options: &Options,
    ) -> Result<Predictions> {
        self.apply(data.into(), Purpose::Explain, read, options)
    }

    /// Compares the model's decisions with the true classes.
    pub fn evaluate<'a>(
        &self,
        data: impl Into<Source<'a>>,
        read: &ReadOptions,
        options: &Options,
    ) -> Result<Evaluation> {
        let predictions = self.apply(data.into(), Purpose::Evaluate, read, options)?;
        Ok(Evaluation::new(predictions, self.theory().rule_texts()))
    }

    fn apply(
        &self,
        source: Source<'_>,
        purpose: Purpose,
        read: &ReadOptions,
        options: &Options,
    ) -> Result<Predictions> {
        let here = source.is_small() && purpose != Purpose::Explain;
        let work = || self.theory().apply(source, purpose, read, options);
        if here { work() } else { options.on_threads(work) }
    }
}
