//! Columns of Python objects.

use inducta::{Cell, Column};
use itertools::Itertools;
use numpy::ndarray::ArrayView1;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyFloat, PyInt, PyString};

use crate::dictionary::Dictionary;

/// The column of an array of objects. Its rows often point at a few strings, which are read once each.
pub fn of_array(py: Python<'_>, name: String, rows: ArrayView1<'_, Py<PyAny>>) -> PyResult<Column> {
    const SAMPLED: usize = 1000;
    let address = |object: &Py<PyAny>| object.as_ptr().addr();
    let shared = rows.iter().take(SAMPLED).map(address).unique().count() < SAMPLED / 2;
    if !shared
        && rows.len() > SAMPLED
        && let Some(column) = of_strings(py, &name, rows)
    {
        return Ok(column);
    }
    let mut dictionary = Dictionary::new(rows.len());
    for object in rows {
        dictionary.push(address(object) as u128, || object.bind(py).clone());
    }
    dictionary.column(|objects| of_each(name, objects))
}

/// The column in one pass over its objects, if each is a string, `None` or NaN.
fn of_strings(py: Python<'_>, name: &str, rows: ArrayView1<'_, Py<PyAny>>) -> Option<Column> {
    let texts = rows.iter().map(|object| match object.bind(py).cast_exact::<PyString>() {
        Ok(text) => text.to_str().map_err(drop),
        Err(_) => {
            let is_nan =
                object.bind(py).cast::<PyFloat>().is_ok_and(|number| number.value().is_nan());
            if is_nan || object.is_none(py) { Ok("") } else { Err(()) }
        }
    });
    texts.process_results(|texts| Column::texts(name, texts)).ok()
}

pub fn of_each<'py>(
    name: String,
    objects: impl IntoIterator<Item = Bound<'py, PyAny>>,
) -> PyResult<Column> {
    let objects: Vec<_> = objects.into_iter().map(|object| plain(object, &name)).try_collect()?;
    objects.iter().map(cell).process_results(|cells| Column::cells(name, cells))
}

/// The object if it is of one of Python's basic types, or else what the package makes of it.
pub fn plain<'py>(object: Bound<'py, PyAny>, column: &str) -> PyResult<Bound<'py, PyAny>> {
    static PLAIN: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let basic = object.is_exact_instance_of::<PyString>()
        || object.is_none()
        || object.is_instance_of::<PyFloat>()
        || object.is_exact_instance_of::<PyInt>()
        || object.is_exact_instance_of::<PyBool>();
    if basic {
        return Ok(object);
    }
    PLAIN.import(object.py(), "inducta._values", "plain")?.call1((object, column))
}

pub fn cell<'a>(object: &'a Bound<'_, PyAny>) -> PyResult<Cell<'a>> {
    Ok(if let Ok(text) = object.cast_exact::<PyString>() {
        Cell::Text(text.to_str()?)
    } else if object.is_none() {
        Cell::Blank
    } else if let Ok(number) = object.cast::<PyFloat>() {
        Cell::Number(number.value())
    } else if let Ok(truth) = object.cast::<PyBool>() {
        Cell::Truth(truth.is_true())
    } else if object.is_instance_of::<PyInt>() {
        let narrow = object.extract::<i64>().map(i128::from);
        narrow
            .or_else(|_| object.extract())
            .map(Cell::Whole)
            .or_else(|_| object.extract().map(Cell::Number))?
    } else {
        let (seconds, has_day): (f64, bool) = object.extract()?;
        if has_day { Cell::Date(seconds) } else { Cell::Time(seconds) }
    })
}
