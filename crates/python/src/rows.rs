//! Predictions as a dictionary for each row.

use inducta::{PredictionCell, Predictions};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use rustc_hash::FxHashMap;

/// Names, classes and rules repeat, and come early. Reasons would fill any larger store.
const MOST_SHARED: usize = 4096;

/// The rows that `predict --json` gives.
pub fn as_dictionaries<'py>(
    py: Python<'py>,
    predictions: &Predictions,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    // The collector would walk the rows again and again as they grow, and they have no cycles.
    let collector = py.import("gc")?;
    let was_on = collector.call_method0("isenabled")?.is_truthy()?;
    collector.call_method0("disable")?;
    let rows = build(py, predictions);
    if was_on {
        collector.call_method0("enable")?;
    }
    rows
}

fn build<'py>(py: Python<'py>, predictions: &Predictions) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let mut shared = FxHashMap::default();
    let mut string = |text| match shared.get(text) {
        Some(known) => Bound::clone(known),
        None if shared.len() < MOST_SHARED => {
            shared.entry(text).or_insert(PyString::new(py, text)).clone()
        }
        None => PyString::new(py, text),
    };
    let dictionary = |row| {
        let cells = PyDict::new(py);
        for (name, cell) in predictions.cells(row) {
            let name = string(name);
            match cell {
                PredictionCell::Text(text) => cells.set_item(name, string(text)),
                PredictionCell::Number(number) => cells.set_item(name, number),
                PredictionCell::Flag(flag) => cells.set_item(name, flag),
                PredictionCell::List(names) => cells.set_item(name, names),
            }?;
        }
        Ok(cells)
    };
    (0..predictions.decisions.len()).map(dictionary).collect()
}
