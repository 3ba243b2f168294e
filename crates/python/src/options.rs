//! The library's options, from a dictionary of parameters. One that is absent or `None` has its default.

use std::time::Duration;

use inducta::{
    ClassWeights, Control, DateOrder, DecimalMark, Engine, LetterCase, Method, Options,
    ReadOptions, TextOptions,
};
use itertools::Itertools;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

#[derive(FromPyObject)]
pub struct Parameters<'py>(Bound<'py, PyDict>);

#[derive(FromPyObject)]
enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

#[derive(FromPyObject)]
enum Weights {
    Named(String),
    Given(Vec<(String, f64)>),
}

const COUNT: &str = "a whole number, zero or more";

impl<'py> Parameters<'py> {
    /// How to learn, and how to run. A time limit starts now.
    pub fn options(&self) -> PyResult<Options> {
        let limit =
            self.checked("time_limit", "a number of seconds above zero", |seconds: f64| {
                Duration::try_from_secs_f64(seconds.min(1e9)).ok().filter(|_| seconds > 0.0)
            })?;
        let class_weights =
            self.checked("class_weight", "'balanced' or a dictionary", |weights| match weights {
                Weights::Named(name) => (name == "balanced").then_some(ClassWeights::Balanced),
                Weights::Given(pairs) => Some(ClassWeights::Given(pairs)),
            })?;
        Ok(Options {
            method: self
                .choice("method", Method::ALL.map(|it| (it.name(), it)))?
                .unwrap_or_default(),
            lossless: self.flag("lossless")?,
            distinct: self.flag("distinct")?,
            min_support: self.get("min_support", COUNT)?,
            committee: self.get("committee", COUNT)?,
            detail: self.get("detail", "a number")?,
            class_weights,
            max_rules: self.get("max_rules", COUNT)?,
            max_conditions: self.get("max_conditions", COUNT)?,
            seed: self.get("seed", COUNT)?.unwrap_or_default(),
            control: limit.into_iter().fold(Control::default(), Control::with_time_limit),
            ..self.running()?
        })
    }

    /// How to run, for work that learns nothing.
    pub fn running(&self) -> PyResult<Options> {
        let jobs: Option<i16> = self
            .checked("n_jobs", "a number of threads, or -1", |jobs| (jobs != 0).then_some(jobs))?;
        // As in joblib, -1 is every core, and -2 all but one.
        let threads = jobs.filter(|&jobs| jobs != -1).map(|jobs| {
            let cores = || std::thread::available_parallelism().map_or(1, usize::from);
            usize::try_from(jobs)
                .unwrap_or_else(|_| (cores() + 1).saturating_add_signed(jobs.into()).max(1))
        });
        let engine =
            self.choice("engine", Engine::ALL.map(|it| (it.name(), it)))?.unwrap_or_default();
        Ok(Options { engine, threads, ..Options::default() })
    }

    /// How to read new data for a model.
    pub fn reading(&self) -> PyResult<ReadOptions> {
        let text = TextOptions {
            blanks: self.names("blanks")?,
            decimal: self.choice("decimal", DecimalMark::NAMED)?,
            dates: self.choice("dates", DateOrder::NAMED)?,
            case: self.choice("case", LetterCase::NAMED)?,
            ..TextOptions::default()
        };
        Ok(ReadOptions {
            text,
            skip_syntax_errors: self.flag("skip_syntax_errors")?,
            ..ReadOptions::default()
        })
    }

    /// How to read data to learn from.
    pub fn labelled_reading(&self) -> PyResult<ReadOptions> {
        Ok(ReadOptions {
            target: self.get("target", "a name")?,
            weights: self.get("weights", "a name")?,
            ignore: self.names("ignore")?.unwrap_or_default(),
            keep: self.names("keep")?.unwrap_or_default(),
            categorical: self.names("categorical")?.unwrap_or_default(),
            links: self.names("link")?.unwrap_or_default(),
            settings: self.get("set", "pairs of strings")?.unwrap_or_default(),
            ignore_settings: self.flag("ignore_settings")?,
            ..self.reading()?
        })
    }

    /// The most steps for one answer.
    pub fn budget(&self, usual: u64) -> PyResult<u64> {
        Ok(self.get("budget", COUNT)?.unwrap_or(usual))
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        Ok(self.get(name, "True or False")?.unwrap_or_default())
    }

    pub fn names(&self, name: &str) -> PyResult<Option<Vec<String>>> {
        self.checked(name, "a string or a list of strings", |names| match names {
            OneOrMany::One(name) => Some(vec![name]),
            OneOrMany::Many(names) => Some(names),
        })
    }

    pub fn choice<T: Copy, const N: usize>(
        &self,
        name: &str,
        choices: [(&str, T); N],
    ) -> PyResult<Option<T>> {
        let wanted =
            choices.iter().format_with(", ", |(name, _), write| write(&format_args!("'{name}'")));
        self.checked(name, format_args!("one of {wanted}"), |given: String| {
            choices.iter().find(|(name, _)| *name == given).map(|(_, choice)| *choice)
        })
    }

    pub fn get<T: FromPyObjectOwned<'py>>(&self, name: &str, wanted: &str) -> PyResult<Option<T>> {
        self.checked(name, wanted, Some)
    }

    fn checked<T: FromPyObjectOwned<'py>, U>(
        &self,
        name: &str,
        wanted: impl std::fmt::Display,
        check: impl FnOnce(T) -> Option<U>,
    ) -> PyResult<Option<U>> {
        let Some(value) = self.0.get_item(name)?.filter(|value| !value.is_none()) else {
            return Ok(None);
        };
        match value.extract().ok().and_then(check) {
            None => Err(PyValueError::new_err(format!(
                "`{name}` must be {wanted}, not {}",
                value.repr()?
            ))),
            checked => Ok(checked),
        }
    }
}
