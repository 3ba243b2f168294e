//! The library's errors and notes as Python's exceptions and warnings, with options in Python's spelling.

use std::io;

use itertools::Itertools;
use pyo3::create_exception;
use pyo3::exceptions::{PyFileNotFoundError, PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;

create_exception!(
    inducta,
    InductaWarning,
    PyUserWarning,
    "Something to know of the reading or the learning."
);
create_exception!(
    inducta,
    UndecidedError,
    PyRuntimeError,
    "The budget ran out before there was an answer."
);

/// The options whose value a message spells out as a bare word.
const CHOICES: [&str; 4] = ["case", "dates", "decimal", "method"];

pub fn exception(error: inducta::Error) -> PyErr {
    let message = in_python_words(&error.to_string());
    match error {
        inducta::Error::Input(input) if input.is_missing_file() => {
            PyFileNotFoundError::new_err(message)
        }
        inducta::Error::Input(_) => PyValueError::new_err(message),
        inducta::Error::Write { source, .. } => io::Error::new(source.kind(), message).into(),
        _ => PyRuntimeError::new_err(message),
    }
}

/// Issues each note as a warning, against the first caller outside the package.
pub fn warn(py: Python<'_>, notes: &[String]) -> PyResult<()> {
    notes.iter().try_for_each(|note| {
        py.import("inducta._notes")?.call_method1("warn", (in_python_words(note),)).map(drop)
    })
}

/// What `--json` prints for `figures`, as Python's dictionaries and lists.
pub fn as_python<'py>(py: Python<'py>, figures: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    let json = serde_json::to_string(figures).expect("every key in a result is a string");
    py.import("json")?.call_method1("loads", (json,))
}

/// Respells `--keep 'loan'` as `keep='loan'`. The user's own text, between backticks, stays.
fn in_python_words(message: &str) -> String {
    let respell = |(index, part): (usize, &str)| {
        let mut pieces = part.split("--");
        let first = pieces.next().unwrap_or_default();
        if index % 2 == 1 {
            part.into()
        } else {
            format!("{first}{}", pieces.map(parameter).format(""))
        }
    };
    message.split('`').enumerate().map(respell).join("`")
}

/// `text` came after two hyphens.
fn parameter(text: &str) -> String {
    let end =
        |text: &str| text.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(text.len());
    let (option, rest) = text.split_at(end(text));
    let name = match option {
        "" => return format!("--{text}"),
        "class-weights" => "class_weight".into(),
        "weights" => "sample_weight".into(),
        _ => option.replace('-', "_"),
    };
    match rest.strip_prefix(' ') {
        Some(value) if value.starts_with('\'') => format!("{name}={value}"),
        Some(value) if CHOICES.contains(&option) => {
            let (word, rest) = value.split_at(end(value));
            format!("{name}='{word}'{rest}")
        }
        _ => format!("`{name}`{rest}"),
    }
}
