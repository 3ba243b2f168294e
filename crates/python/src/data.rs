//! Labelled data that has been read.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::columns::Input;
use crate::messages::{as_python, warn};
use crate::model::Model;
use crate::options::Parameters;
use crate::running::interruptibly;

#[pyclass(frozen, module = "inducta._native")]
pub struct Data(pub Arc<inducta::Data>);

#[pymethods]
impl Data {
    #[new]
    fn new(py: Python<'_>, input: Input<'_>, parameters: Parameters<'_>) -> PyResult<Self> {
        let (source, read) = (input.source()?, parameters.labelled_reading()?);
        let load = move |options: &_| inducta::Data::load(source, &read, options);
        Ok(Self(interruptibly(py, parameters.options()?, load)?.into()))
    }

    /// The number of examples that have a class.
    fn __len__(&self) -> usize {
        self.0.labels().len()
    }

    /// Each class's name, and the number of its first example.
    fn classes(&self) -> Vec<(&str, Option<usize>)> {
        let first = |class| self.0.labels().iter().position(|&label| label == class);
        (0..).zip(self.0.classes()).map(|(class, name)| (&**name, first(class))).collect()
    }

    /// The model, and the figures that `learn --json` gives.
    fn learn<'py>(
        &self,
        py: Python<'py>,
        parameters: Parameters<'_>,
    ) -> PyResult<(Model, Bound<'py, PyAny>)> {
        warn(py, self.0.warnings())?;
        let data = self.0.clone();
        let mut learned =
            interruptibly(py, parameters.options()?, move |options| data.learn(options))?;
        warn(py, &learned.report.warnings)?;
        learned.report.warnings.splice(..0, self.0.warnings().iter().cloned());
        Ok((learned.model.into(), as_python(py, &learned.report)?))
    }
}
