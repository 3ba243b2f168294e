//! `inducta._native`: the `inducta` crate, for the Python package to call. It only converts.

mod arrow;
mod columns;
mod data;
mod dictionary;
mod functions;
mod messages;
mod model;
mod objects;
mod options;
mod relational;
mod rows;
mod running;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::columns::Table;
    #[pymodule_export]
    use crate::data::Data;
    #[pymodule_export]
    use crate::functions::{command, compress, cover, query, substitution, subsume};
    #[pymodule_export]
    use crate::messages::{InductaWarning, UndecidedError};
    #[pymodule_export]
    use crate::model::Model;
    #[pymodule_export]
    use crate::relational::Task;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
