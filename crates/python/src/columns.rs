//! Columns as `inducta._frames` hands them over, copied so that the GIL can be released.

use std::path::PathBuf;

use inducta::{Cell, Column, Source};
use itertools::Itertools;
use numpy::datetime::{Datetime, units::Seconds};
use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyString};

/// `inducta._frames.Column`: a name, values, perhaps a code for each row, and whether they are categories.
pub type Given<'py> = (String, Bound<'py, PyAny>, Option<PyReadonlyArray1<'py, i64>>, bool);

/// A table in memory, which one call uses up.
#[pyclass(module = "inducta._native")]
pub struct Table {
    rows: usize,
    columns: Option<Vec<Column>>,
}

#[pymethods]
impl Table {
    #[new]
    fn new(rows: usize, columns: &Bound<'_, PyAny>) -> PyResult<Self> {
        let columns = columns.try_iter()?.map(|given| column(given?.extract()?)).try_collect()?;
        Ok(Self { rows, columns: Some(columns) })
    }
}

/// Where data comes from.
#[derive(FromPyObject)]
pub enum Input<'py> {
    Table(Bound<'py, Table>),
    Task(Bound<'py, crate::relational::Task>),
    Path(PathBuf),
}

impl Input<'_> {
    /// The number of cells, if that is known without reading a file.
    pub fn cells(&self) -> Option<usize> {
        let Self::Table(table) = self else { return None };
        let table = table.borrow();
        Some(table.rows * table.columns.as_ref()?.len().max(1))
    }

    pub fn source(self) -> PyResult<Source<'static>> {
        match self {
            Self::Path(path) => Ok(path.into()),
            Self::Task(task) => task.try_borrow_mut()?.source(),
            Self::Table(table) => {
                let mut table = table.try_borrow_mut()?;
                let columns = table
                    .columns
                    .take()
                    .ok_or_else(|| PyValueError::new_err("the table is used up"))?;
                Ok(Source::columns("X", table.rows, columns))
            }
        }
    }
}

fn column((name, values, codes, categorical): Given<'_>) -> PyResult<Column> {
    let mut column = match values.cast::<PyList>() {
        Ok(objects) => of_objects(name, objects)?,
        Err(_) => of_array(name, &values)?,
    };
    if categorical {
        column = column.categorical();
    }
    Ok(match codes {
        Some(codes) => column.coded(contiguous(&codes).iter().map(|&code| code as usize)),
        None => column,
    })
}

fn of_array(name: String, values: &Bound<'_, PyAny>) -> PyResult<Column> {
    if let Ok(numbers) = values.cast::<PyArray1<f64>>() {
        return Ok(Column::numbers(name, contiguous(&numbers.try_readonly()?).iter().copied()));
    }
    if let Ok(numbers) = values.cast::<PyArray1<f32>>() {
        return Ok(Column::singles(name, contiguous(&numbers.try_readonly()?).iter().copied()));
    }
    if let Ok(numbers) = values.cast::<PyArray1<i64>>() {
        return Ok(Column::wholes(name, &contiguous(&numbers.try_readonly()?)));
    }
    let moments = values.cast::<PyArray1<Datetime<Seconds>>>()?.try_readonly()?;
    let seconds = |&moment: &Datetime<Seconds>| match i64::from(moment) {
        i64::MIN => f64::NAN,
        seconds => seconds as f64,
    };
    Ok(Column::dates(name, contiguous(&moments).iter().map(seconds)))
}

pub fn contiguous<'a, T: Element + Copy>(
    array: &'a PyReadonlyArray1<'_, T>,
) -> std::borrow::Cow<'a, [T]> {
    array.as_slice().map_or_else(|_| array.as_array().to_vec().into(), Into::into)
}

fn of_objects(name: String, objects: &Bound<'_, PyList>) -> PyResult<Column> {
    let objects: Vec<_> = objects.iter().map(|object| plain(object, &name)).try_collect()?;
    objects.iter().map(cell).process_results(|cells| Column::cells(name, cells))
}

/// The object if it is of one of Python's basic types, or else what the package makes of it.
pub fn plain<'py>(object: Bound<'py, PyAny>, column: &str) -> PyResult<Bound<'py, PyAny>> {
    static PLAIN: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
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
