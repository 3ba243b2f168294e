//! Strings that pandas or Polars keeps in Arrow's layout, read where they lie.

use arrow_array::cast::AsArray;
use arrow_array::ffi_stream::RecordBatchStreamReader;
use arrow_array::{Array, ArrayRef, LargeStringArray, RecordBatch, StringViewArray};
use itertools::{Either, Itertools};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

/// The chunks of a column of strings.
pub struct Strings(Vec<Either<StringViewArray, LargeStringArray>>);

impl Strings {
    /// The one column of what a frame's `__arrow_c_stream__` gave.
    pub fn new(name: &str, capsule: &Bound<'_, PyCapsule>) -> PyResult<Self> {
        let unreadable = |cause| PyValueError::new_err(format!("cannot read `{name}`: {cause}"));
        let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?.cast().as_ptr();
        // Prediction from strings takes half to two thirds of the time that it does if pandas or Polars
        // first turns them into codes.
        #[expect(unsafe_code)]
        // SAFETY: Arrow's PyCapsule interface has a capsule of this name hold a valid stream. The reader
        // moves it out and leaves a released one, which the capsule's destructor knows to skip.
        let reader = unsafe { RecordBatchStreamReader::from_raw(stream) };
        let batches: Vec<RecordBatch> =
            reader.and_then(Iterator::collect).map_err(|error| unreadable(error.to_string()))?;
        let chunk = |array: &ArrayRef| {
            let views = array.as_string_view_opt().cloned().map(Either::Left);
            let strings = views.or_else(|| array.as_string_opt().cloned().map(Either::Right));
            strings.ok_or_else(|| unreadable(format!("it holds {}", array.data_type())))
        };
        batches.iter().flat_map(RecordBatch::columns).map(chunk).try_collect().map(Self)
    }

    pub fn iter(&self) -> impl Iterator<Item = Option<&str>> {
        self.0.iter().flat_map(|chunk| chunk.as_ref().map_either(|it| it.iter(), |it| it.iter()))
    }
}
