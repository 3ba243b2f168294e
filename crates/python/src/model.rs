//! A learned model.

use std::path::PathBuf;
use std::sync::Arc;

use inducta::{Dialect, Format, Options, Predictions, ReadOptions, Source, SqlOptions};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::columns::Input;
use crate::messages::{UndecidedError, as_python, exception, warn};
use crate::options::Parameters;
use crate::rows;
use crate::running::interruptibly;

/// Deciding fewer cells than this ends long before anyone could press Ctrl-C.
const BRIEF_CELLS: usize = 1 << 18;

type Apply =
    fn(&inducta::Model, Source<'static>, &ReadOptions, &Options) -> inducta::Result<Predictions>;

#[pyclass(frozen, module = "inducta._native")]
pub struct Model(pub Arc<inducta::Model>);

impl From<inducta::Model> for Model {
    fn from(model: inducta::Model) -> Self {
        Self(model.into())
    }
}

#[pymethods]
impl Model {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        inducta::Model::from_json(json).map(Self::from).map_err(exception)
    }

    /// A pickle holds the model's file, so it opens in later versions as the file does.
    fn __getnewargs__(&self) -> (String,) {
        (self.0.to_json(),)
    }

    #[staticmethod]
    fn open(path: PathBuf) -> PyResult<Self> {
        inducta::Model::open(path).map(Self::from).map_err(exception)
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        self.0.save(path).map_err(exception)
    }

    fn is_for_tables(&self) -> bool {
        self.0.is_for_tables()
    }

    fn classes(&self) -> Vec<String> {
        self.0.classes()
    }

    fn columns(&self) -> Vec<String> {
        self.0.columns()
    }

    /// The training figures and the size, under the keys that `learn --json` gives them.
    fn figures<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        as_python(py, self.0.training())?.bitor(as_python(py, &self.0.size())?)
    }

    /// The theory in the `format` among the parameters.
    fn show(&self, py: Python<'_>, parameters: Parameters<'_>) -> PyResult<String> {
        let format = parameters.choice("format", Format::ALL.map(|it| (it.name(), it)))?;
        let dialect = parameters.choice("dialect", Dialect::ALL.map(|it| (it.name(), it)))?;
        let sql = SqlOptions { table: parameters.get("table", "a name")?, dialect };
        py.detach(|| self.0.show_with(format.unwrap_or_default(), &sql)).map_err(exception)
    }

    fn html_fragment(&self) -> String {
        self.0.to_html_fragment()
    }

    fn renamed(&self, old: &str, new: &str) -> PyResult<Self> {
        let mut model = inducta::Model::clone(&self.0);
        model.rename(old, new).map_err(exception)?;
        Ok(model.into())
    }

    /// The number of each row's class.
    fn predict<'py>(
        &self,
        py: Python<'py>,
        input: Input<'_>,
        parameters: Parameters<'_>,
    ) -> PyResult<Bound<'py, PyArray1<isize>>> {
        let Predictions { decisions, .. } =
            decided(self.apply(py, input, &parameters, inducta::Model::predict)?)?;
        Ok(PyArray1::from_iter(py, decisions.iter().map(|decision| decision.class as isize)))
    }

    /// The chance of each class, for each row.
    fn estimate<'py>(
        &self,
        py: Python<'py>,
        input: Input<'_>,
        parameters: Parameters<'_>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let found = decided(self.apply(py, input, &parameters, inducta::Model::estimate)?)?;
        PyArray1::from_vec(py, found.probabilities)
            .reshape([found.decisions.len(), found.classes.len()])
    }

    /// The figures that `eval --json` gives.
    fn evaluate<'py>(
        &self,
        py: Python<'py>,
        input: Input<'_>,
        parameters: Parameters<'_>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (model, source, read) = (self.0.clone(), input.source()?, parameters.reading()?);
        let found = interruptibly(py, parameters.running()?, move |options| {
            model.evaluate(source, &read, options)
        })?;
        warn(py, &found.warnings)?;
        as_python(py, &found)
    }

    /// The rows that `predict --explain --json` gives.
    fn explain<'py>(
        &self,
        py: Python<'py>,
        input: Input<'_>,
        parameters: Parameters<'_>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let (model, source, read) = (self.0.clone(), input.source()?, parameters.reading()?);
        let found = interruptibly(py, parameters.running()?, move |options| {
            model.explain(source, &read, options)
        })?;
        warn(py, &found.warnings)?;
        rows::as_dictionaries(py, &found)
    }
}

impl Model {
    fn apply(
        &self,
        py: Python<'_>,
        input: Input<'_>,
        parameters: &Parameters<'_>,
        apply: Apply,
    ) -> PyResult<Predictions> {
        let brief = input.cells().is_some_and(|cells| cells < BRIEF_CELLS);
        let (model, source, read) = (self.0.clone(), input.source()?, parameters.reading()?);
        let (work, options) =
            (move |options: &_| apply(&model, source, &read, options), parameters.running()?);
        let found = match brief {
            true => py.detach(|| work(&options)).map_err(exception)?,
            false => interruptibly(py, options, work)?,
        };
        warn(py, &found.warnings)?;
        Ok(found)
    }
}

/// An array has no place for `?`, and an undecided example must not pass for a negative one.
fn decided(predictions: Predictions) -> PyResult<Predictions> {
    match predictions.decisions.iter().filter(|decision| decision.undecided).count() {
        0 => Ok(predictions),
        count => Err(UndecidedError::new_err(format!(
            "{count} of the examples ran out of budget; `explain` shows which, as '?'"
        ))),
    }
}
