//! Strings that pandas or Polars keeps in Arrow's layout, read where they lie.

use std::hash::BuildHasher;

use arrow_array::cast::AsArray;
use arrow_array::ffi_stream::RecordBatchStreamReader;
use arrow_array::{Array, ArrayAccessor, ArrayRef, LargeStringArray, RecordBatch, StringViewArray};
use inducta::Column;
use itertools::{Either, Itertools};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use rustc_hash::FxBuildHasher;

use crate::dictionary::Dictionary;

/// The chunks of a column of strings.
pub struct Strings(Vec<Either<StringViewArray, LargeStringArray>>);

impl Strings {
    /// The one column of what a frame's `__arrow_c_stream__` gave.
    pub fn new(name: &str, capsule: &Bound<'_, PyCapsule>) -> PyResult<Self> {
        let unreadable = |cause| PyValueError::new_err(format!("cannot read `{name}`: {cause}"));
        let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?.cast().as_ptr();
        // Prediction from strings takes under half the time that it does if pandas or Polars first turns
        // them into codes.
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

    pub fn column(&self, name: String) -> PyResult<Column> {
        let rows = self.0.iter().map(|chunk| chunk.as_ref().either(Array::len, Array::len)).sum();
        let mut dictionary = Dictionary::new(rows);
        for chunk in &self.0 {
            match chunk {
                Either::Left(views) => {
                    add(views, &mut dictionary, |row| view_key(views.views()[row]))
                }
                Either::Right(strings) => {
                    let (offsets, bytes) = (strings.value_offsets(), strings.value_data());
                    add(strings, &mut dictionary, |row| {
                        let (start, end) = (offsets[row] as usize, offsets[row + 1] as usize);
                        short_key(bytes.get(start..)?, end - start)
                    });
                }
            }
        }
        dictionary.column(|texts| Ok(Column::texts(name, texts)))
    }

    pub fn iter(&self) -> impl Iterator<Item = Option<&str>> {
        self.0.iter().flat_map(|chunk| chunk.as_ref().map_either(|it| it.iter(), |it| it.iter()))
    }
}

#[inline(always)]
fn add<'a>(
    chunk: impl ArrayAccessor<Item = &'a str>,
    dictionary: &mut Dictionary<&'a str>,
    key: impl Fn(usize) -> Option<u128>,
) {
    let nulls = chunk.nulls();
    for row in 0..chunk.len() {
        if nulls.is_some_and(|nulls| nulls.is_null(row)) {
            dictionary.push_blank();
        } else if let Some(key) = key(row) {
            dictionary.push(key, || chunk.value(row));
        } else {
            let text = chunk.value(row);
            dictionary.push_checking(long_key(text), |known| *known == text, || text);
        }
    }
}

/// A view starts with its string's length and, up to twelve bytes, holds the string itself.
#[inline(always)]
fn view_key(view: u128) -> Option<u128> {
    (view as u32 <= 12).then_some(view)
}

/// The first `length` of `bytes`, shifted clear of those that follow, and then the length.
#[inline(always)]
fn short_key(bytes: &[u8], length: usize) -> Option<u128> {
    let word = u128::from_le_bytes(*bytes.first_chunk().filter(|_| length < 16)?);
    Some(word << 8 << (8 * (15 - length)) | length as u128)
}

/// Its lowest byte is too high for a short string's length, so it is no such string's key.
#[inline(always)]
fn long_key(text: &str) -> u128 {
    u128::from(FxBuildHasher.hash_one(text)) << 64 | 0xff
}
