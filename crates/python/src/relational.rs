//! A relational task as `inducta.relational` hands it over: a data frame for each predicate.

use inducta::{Cell, Constant, Relation, Source};
use itertools::Itertools;
use numpy::datetime::{Datetime, units::Seconds};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::arrow::Strings;
use crate::columns::{Given, contiguous};
use crate::objects::{cell, plain};

/// A task in memory, which one call uses up.
#[pyclass(module = "inducta._native")]
pub struct Task(Option<inducta::Given>);

#[pymethods]
impl Task {
    #[new]
    fn new(
        modes: Vec<String>,
        rules: String,
        background: Vec<(String, Vec<Given<'_>>)>,
        examples: Vec<Given<'_>>,
        labels: Option<Vec<bool>>,
    ) -> PyResult<Self> {
        let facts = background.into_iter().map(|(name, columns)| relation(name, columns));
        let (facts, examples) = (facts.try_collect()?, relation(String::new(), examples)?);
        Ok(Self(Some(inducta::Given { modes, rules, facts, examples, labels })))
    }
}

impl Task {
    pub fn source(&mut self) -> PyResult<Source<'static>> {
        self.0.take().map(Source::task).ok_or_else(|| PyValueError::new_err("the task is used up"))
    }
}

fn relation(name: String, columns: Vec<Given<'_>>) -> PyResult<Relation> {
    let columns: Vec<Vec<Constant>> = columns.into_iter().map(constants).try_collect()?;
    let Ok(rows) = columns.iter().map(Vec::len).all_equal_value() else {
        let name = if name.is_empty() { "X" } else { &name };
        return Err(PyValueError::new_err(format!(
            "`{name}` needs some columns, all of one length"
        )));
    };
    let cells = (0..rows).flat_map(|row| columns.iter().map(move |column| column[row].clone()));
    Ok(Relation { name, arity: columns.len(), cells: cells.collect() })
}

fn constants((name, values, codes, _): Given<'_>) -> PyResult<Vec<Constant>> {
    let mut all: Vec<Constant> = if let Ok(capsule) = values.cast::<PyCapsule>() {
        Strings::new(&name, capsule)?
            .iter()
            .map(|it| constant(it.map_or(Cell::Blank, Cell::Text)))
            .collect()
    } else if let Ok(numbers) = values.cast::<PyArray1<f64>>() {
        contiguous(&numbers.try_readonly()?).iter().map(|&it| Constant::Float(it)).collect()
    } else if let Ok(numbers) = values.cast::<PyArray1<i64>>() {
        contiguous(&numbers.try_readonly()?).iter().map(|&it| Constant::Int(it)).collect()
    } else if let Ok(moments) = values.cast::<PyArray1<Datetime<Seconds>>>() {
        let second = |&moment| Some(i64::from(moment)).filter(|&second| second != i64::MIN);
        let moments = moments.try_readonly()?;
        contiguous(&moments)
            .iter()
            .map(|it| second(it).map_or(Constant::Blank, Constant::Int))
            .collect()
    } else {
        values.try_iter()?.map(|it| cell(&plain(it?, &name)?).map(constant)).try_collect()?
    };
    // A blank turns a column of whole numbers into floats, and 7.0 would not unify with 7.
    for constant in &mut all {
        if let Constant::Float(float) = *constant
            && float.fract() == 0.0
            && float.abs() < 1e15
        {
            *constant = Constant::Int(float as i64);
        }
    }
    let Some(codes) = codes else { return Ok(all) };
    let coded = |&code: &i64| all.get(code as usize).cloned().unwrap_or(Constant::Blank);
    Ok(contiguous(&codes).iter().map(coded).collect())
}

fn constant(cell: Cell<'_>) -> Constant {
    match cell {
        Cell::Blank => Constant::Blank,
        Cell::Number(number) | Cell::Date(number) | Cell::Time(number) => Constant::Float(number),
        Cell::Whole(whole) => i64::try_from(whole)
            .map_or_else(|_| Constant::Atom(whole.to_string().into()), Constant::Int),
        Cell::Truth(truth) => Constant::Atom(truth.to_string().into()),
        Cell::Text(text) => Constant::Atom(text.into()),
    }
}
