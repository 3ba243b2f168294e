//! Long work runs on a thread of its own, with the GIL released, while this one waits for Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use inducta::Options;
use pyo3::prelude::*;

use crate::messages::exception;

/// How long Ctrl-C may go unanswered.
const PATIENCE: Duration = Duration::from_millis(30);

/// Runs `work`. On Ctrl-C it is told to stop and is not waited for: it touches nothing of Python's.
pub fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    options: Options,
    work: impl FnOnce(&Options) -> inducta::Result<T> + Send + 'static,
) -> PyResult<T> {
    let control = options.control.clone();
    let (running, ended) = mpsc::channel::<()>();
    let worker = thread::Builder::new().spawn(move || {
        let _running = running;
        work(&options)
    })?;
    let outcome = py.detach(move || {
        while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            Python::attach(|py| py.check_signals()).inspect_err(|_| control.stop())?;
        }
        PyResult::Ok(worker.join())
    })?;
    outcome.unwrap_or_else(|cause| panic::resume_unwind(cause)).map_err(exception)
}
