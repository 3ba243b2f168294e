//! The command itself, and the jobs that need no model.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::PathBuf;

use inducta::{Answers, DEFAULT_BUDGET, Options, QUERY_BUDGET, Subsumption, Verdict};
use pyo3::prelude::*;

use crate::messages::{UndecidedError, as_python, exception, warn};
use crate::options::Parameters;
use crate::running::interruptibly;

/// Most pairs take far fewer steps than this, and less time than starting a thread.
const BRIEF_STEPS: u64 = 100_000;
/// The engines recurse for each literal, and a caller's own stack may be small.
const BRIEF_BYTES: usize = 2000;

/// Runs the `inducta` command, and gives its exit status.
#[pyfunction]
pub fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| inducta_cli::run(arguments))
}

/// The value of each variable, if `hypothesis` subsumes `example`.
#[pyfunction]
pub fn substitution(
    py: Python<'_>,
    hypothesis: String,
    example: String,
    parameters: Parameters<'_>,
) -> PyResult<Option<Vec<(String, String)>>> {
    let (options, budget) = (parameters.running()?, parameters.budget(DEFAULT_BUDGET)?);
    let brief = hypothesis.len() < BRIEF_BYTES;
    let test = move |budget, options: &Options| {
        inducta::subsumes(&hypothesis, &example, options.engine, budget)
    };
    let mut found = Subsumption::Undecided;
    if brief {
        found = py.detach(|| test(budget.min(BRIEF_STEPS), &options)).map_err(exception)?;
    }
    if found == Subsumption::Undecided {
        found = interruptibly(py, options, move |options| test(budget, options))?;
    }
    match found {
        Subsumption::Yes(values) => Ok(Some(values.into_iter().collect())),
        Subsumption::No => Ok(None),
        Subsumption::Undecided => {
            Err(UndecidedError::new_err(format!("the budget of {budget} steps ran out")))
        }
    }
}

#[pyfunction]
pub fn subsume(
    py: Python<'_>,
    hypotheses: PathBuf,
    examples: PathBuf,
    parameters: Parameters<'_>,
) -> PyResult<Vec<String>> {
    answers(py, &parameters, move |budget, options| {
        inducta::subsume(&hypotheses, &examples, budget, options)
    })
}

#[pyfunction]
pub fn cover(
    py: Python<'_>,
    task: PathBuf,
    clauses: PathBuf,
    parameters: Parameters<'_>,
) -> PyResult<Vec<String>> {
    let read = parameters.reading()?;
    answers(py, &parameters, move |budget, options| {
        inducta::cover(&task, &clauses, &read, budget, options)
    })
}

fn answers(
    py: Python<'_>,
    parameters: &Parameters<'_>,
    test: impl FnOnce(u64, &Options) -> inducta::Result<Answers> + Send + 'static,
) -> PyResult<Vec<String>> {
    let budget = parameters.budget(DEFAULT_BUDGET)?;
    let found = interruptibly(py, parameters.options()?, move |options| test(budget, options))?;
    warn(py, &found.warnings)?;
    Ok(found.answers)
}

/// The shorter text, and the figures that `compress --json` gives.
#[pyfunction]
pub fn compress<'py>(
    py: Python<'py>,
    file: PathBuf,
    parameters: Parameters<'_>,
) -> PyResult<(String, Bound<'py, PyAny>)> {
    let found = interruptibly(py, parameters.options()?, move |options| {
        inducta::compress(&file, &options.control)
    })?;
    warn(py, &found.figures.warnings)?;
    Ok((found.text, as_python(py, &found.figures)?))
}

/// The solutions of `goal`, up to the `limit` among the parameters.
#[pyfunction]
pub fn query(
    py: Python<'_>,
    file: PathBuf,
    goal: String,
    parameters: Parameters<'_>,
) -> PyResult<Vec<String>> {
    let budget = parameters.budget(QUERY_BUDGET)?;
    let limit = parameters
        .get("limit", "a number of solutions")?
        .map_or(usize::MAX, std::num::NonZeroUsize::get);
    let (solutions, answered) = interruptibly(py, Options::default(), move |options| {
        let mut solutions = Vec::new();
        let answered = inducta::query(&file, &goal, budget, |line| {
            solutions.push(line.to_owned());
            let enough = solutions.len() == limit || options.control.should_stop();
            if enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok((solutions, answered))
    })?;
    warn(py, &answered.warnings)?;
    if answered.verdict == Verdict::Undecided {
        let cause =
            format!("the budget of {budget} steps ran out after {} solutions", solutions.len());
        return Err(UndecidedError::new_err(cause));
    }
    Ok(solutions)
}
