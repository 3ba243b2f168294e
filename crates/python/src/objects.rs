//! Columns of Python objects.

use inducta::{Cell, Column};
use itertools::Itertools;
use numpy::ndarray::ArrayView1;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyFloat, PyInt, PyString};
use rustc_hash::FxHashMap;

/// Past this many, the objects are not shared, and each is converted for itself.
const MOST_SHARED: usize = 1 << 14;

/// The column of an array of objects. Its rows often point at a few strings, which are read once each.
pub fn of_array(py: Python<'_>, name: String, rows: ArrayView1<'_, Py<PyAny>>) -> PyResult<Column> {
    let (mut known, mut distinct) = (FxHashMap::default(), Vec::new());
    let code_of = |object: &Py<PyAny>| {
        if known.len() < MOST_SHARED {
            let next = distinct.len() as u32;
            let code = *known.entry(object.as_ptr()).or_insert(next);
            if code != next {
                return code;
            }
        }
        distinct.push(object.bind(py).clone());
        distinct.len() as u32 - 1
    };
    let codes = rows.iter().map(code_of).collect_vec();
    Ok(of_each(name, distinct)?.coded(codes.into_iter().map(|code| code as usize)))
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
