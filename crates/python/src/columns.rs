//! Columns as `inducta._frames` hands them over, copied so that the GIL can be released.

use std::path::PathBuf;

use inducta::{Column, Source};
use itertools::Itertools;
use numpy::datetime::{Datetime, units::Seconds};
use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyList};

use crate::arrow::Strings;
use crate::objects;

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
    /// A database's path, and that of the copy which `inducta._databases` made.
    Database(PathBuf, PathBuf),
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
            Self::Database(name, copy) => Ok(Source::database_copy(name, copy)),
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
        Ok(list) => objects::of_each(name, list)?,
        Err(_) if values.is_instance_of::<PyCapsule>() => {
            Strings::new(&name, values.cast()?)?.column(name)?
        }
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
    if let Ok(array) = values.cast::<PyArray1<Py<PyAny>>>() {
        return objects::of_array(values.py(), name, array.try_readonly()?.as_array());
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
