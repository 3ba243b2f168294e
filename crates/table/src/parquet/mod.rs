//! The reader for Parquet files. Each column is decoded straight into its own type, in parallel.

mod writers;

use std::path::Path;

use bytes::Bytes;
use inducta_base::{InputError, Place, read_bytes};
use itertools::Itertools;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type as PhysicalType};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::schema::types::ColumnDescriptor;
use rayon::prelude::*;

use crate::{Cell, ColumnBuilder, RawColumn, RawTable, as_printed};

const BATCH_ROWS: usize = 1 << 13;
const SECONDS_A_DAY: f64 = 86_400.0;

/// What a column's stored values stand for.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Plain,
    Unsigned,
    Decimal { scale: i32 },
    Days,
    Moment { ticks_a_second: i64 },
    Time { ticks_a_second: i64 },
    Duration { ticks_a_second: i64 },
    HalfFloat,
}

/// Reads a Parquet file. A column of lists, and the row labels that pandas adds, are left out with a note.
pub fn read_parquet(file: &Path) -> Result<RawTable, InputError> {
    let damaged = |error: ParquetError| {
        Place::file(file).error(format!("this is not a Parquet file that can be read: {error}"))
    };
    let reader = SerializedFileReader::new(Bytes::from(read_bytes(file)?)).map_err(damaged)?;
    let about = reader.metadata().file_metadata();
    let (schema, durations) = (about.schema_descr(), writers::durations(about).unwrap_or_default());
    let (mut wanted, mut notes) = (Vec::new(), Vec::new());
    for (index, column) in schema.columns().iter().enumerate() {
        let name = schema.get_column_root(index).name();
        if column.max_rep_level() > 0 {
            notes.push(format!("left out `{name}`, since it holds lists"));
        } else if name.starts_with("__index_level_") {
            notes.push(format!("left out `{name}`, since it holds a data frame's row labels"));
        } else {
            let ticks = durations.get(schema.get_column_root_idx(index)).copied().flatten();
            let duration = ticks.map(|ticks_a_second| Meaning::Duration { ticks_a_second });
            wanted.push((index, column, duration.unwrap_or_else(|| Meaning::of(column))));
        }
    }
    let leading = writers::index_columns(about);
    wanted.sort_by_key(|(_, column, _)| !leading.iter().any(|name| name == column.name()));
    let columns: Vec<_> = wanted
        .par_iter()
        .map(|&(index, column, meaning)| read_column(&reader, index, column, meaning))
        .collect();
    let columns: Vec<RawColumn> = columns.into_iter().try_collect().map_err(damaged)?;
    let rows = columns.first().map_or(0, RawColumn::rows);
    let table = RawTable::of_columns(file.into(), columns, rows)?;
    Ok(RawTable { notes: notes.into_iter().dedup().collect(), ..table })
}

fn read_column(
    file: &SerializedFileReader<Bytes>,
    index: usize,
    column: &ColumnDescriptor,
    meaning: Meaning,
) -> Result<RawColumn> {
    let mut builder = ColumnBuilder::new(column.path().string());
    let present = column.max_def_level();
    for group in 0..file.num_row_groups() {
        let into = &mut builder;
        match file.get_row_group(group)?.get_column_reader(index)? {
            ColumnReader::BoolColumnReader(values) => {
                each(values, present, into, |&truth, into| into.push(Cell::Truth(truth)))
            }
            ColumnReader::Int32ColumnReader(values) => {
                each(values, present, into, |&stored, into| {
                    into.push(meaning.whole(stored.into(), stored.cast_unsigned().into()));
                })
            }
            ColumnReader::Int64ColumnReader(values) => {
                each(values, present, into, |&stored, into| {
                    into.push(meaning.whole(stored, stored.cast_unsigned()));
                })
            }
            ColumnReader::Int96ColumnReader(values) => {
                each(values, present, into, |moment, into| {
                    into.push(Cell::Date(moment.to_seconds() as f64))
                })
            }
            ColumnReader::FloatColumnReader(values) => {
                each(values, present, into, |&number, into| {
                    into.push(Cell::Number(as_printed(number)))
                })
            }
            ColumnReader::DoubleColumnReader(values) => {
                each(values, present, into, |&number, into| into.push(Cell::Number(number)))
            }
            ColumnReader::ByteArrayColumnReader(values) => {
                each(values, present, into, |bytes, into| meaning.push_bytes(bytes.data(), into))
            }
            ColumnReader::FixedLenByteArrayColumnReader(values) => {
                each(values, present, into, |bytes, into| meaning.push_bytes(bytes.data(), into))
            }
        }?;
    }
    let mut read = builder.finish();
    read.single = column.physical_type() == PhysicalType::FLOAT;
    Ok(read)
}

/// Pushes every row of a chunk. A row has a value only if its definition level is `present`.
fn each<T: DataType>(
    mut chunk: ColumnReaderImpl<T>,
    present: i16,
    into: &mut ColumnBuilder,
    push: impl Fn(&T::T, &mut ColumnBuilder),
) -> Result<()> {
    let (mut levels, mut values) = (Vec::new(), Vec::new());
    loop {
        levels.clear();
        values.clear();
        let (rows, ..) = chunk.read_records(BATCH_ROWS, Some(&mut levels), None, &mut values)?;
        if rows == 0 {
            return Ok(());
        }
        // A column that cannot be null stores no levels.
        levels.resize(rows, present);
        let mut values = values.iter();
        for &level in &levels {
            match (level == present).then(|| values.next()).flatten() {
                Some(value) => push(value, into),
                None => into.push(Cell::Blank),
            }
        }
    }
}

impl Meaning {
    /// Old writers give only the converted type, and it has no nanoseconds or half floats.
    fn of(column: &ColumnDescriptor) -> Self {
        use ConvertedType as Old;
        let ticks = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 1_000,
            TimeUnit::MICROS => 1_000_000,
            TimeUnit::NANOS => 1_000_000_000,
        };
        match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Timestamp(kind)), _) => {
                Self::Moment { ticks_a_second: ticks(&kind.unit) }
            }
            (Some(LogicalType::Time(kind)), _) => Self::Time { ticks_a_second: ticks(&kind.unit) },
            (Some(LogicalType::Float16), _) => Self::HalfFloat,
            (_, Old::TIMESTAMP_MILLIS) => Self::Moment { ticks_a_second: 1_000 },
            (_, Old::TIMESTAMP_MICROS) => Self::Moment { ticks_a_second: 1_000_000 },
            (_, Old::TIME_MILLIS) => Self::Time { ticks_a_second: 1_000 },
            (_, Old::TIME_MICROS) => Self::Time { ticks_a_second: 1_000_000 },
            (_, Old::DATE) => Self::Days,
            (_, Old::DECIMAL) => Self::Decimal { scale: column.type_scale() },
            (_, Old::UINT_32 | Old::UINT_64) => Self::Unsigned,
            _ => Self::Plain,
        }
    }

    #[inline]
    fn whole(self, signed: i64, unsigned: u64) -> Cell<'static> {
        match self {
            Self::Unsigned => Cell::Whole(unsigned.into()),
            Self::Decimal { scale } => decimal(signed.into(), scale),
            Self::Days => Cell::Date(signed as f64 * SECONDS_A_DAY),
            Self::Moment { ticks_a_second } => Cell::Date(signed.div_euclid(ticks_a_second) as f64),
            Self::Time { ticks_a_second } => Cell::Time(signed.div_euclid(ticks_a_second) as f64),
            Self::Duration { ticks_a_second } => {
                Cell::Number(signed as f64 / ticks_a_second as f64)
            }
            Self::Plain | Self::HalfFloat => Cell::Whole(signed.into()),
        }
    }

    /// Bytes that are not text, such as a UUID's, are written in hexadecimal.
    #[inline]
    fn push_bytes(self, bytes: &[u8], into: &mut ColumnBuilder) {
        match (self, bytes) {
            (Self::Decimal { scale }, [first, rest @ ..]) => {
                let next =
                    |high: i128, &byte: &u8| high.saturating_mul(256).saturating_add(byte.into());
                into.push(decimal(rest.iter().fold(first.cast_signed().into(), next), scale));
            }
            (Self::HalfFloat, &[low, high]) => {
                into.push(Cell::Number(half::f16::from_le_bytes([low, high]).into()))
            }
            _ => match str::from_utf8(bytes) {
                Ok(text) => into.push(Cell::Text(text)),
                Err(_) => into.push(Cell::Text(&format!("0x{:02x}", bytes.iter().format("")))),
            },
        }
    }
}

/// Read as its digits would be, so that it is the very number that a CSV file gives.
fn decimal(digits: i128, scale: i32) -> Cell<'static> {
    if scale == 0 {
        return Cell::Whole(digits);
    }
    format!("{digits}e{}", -i64::from(scale)).parse().map_or(Cell::Blank, Cell::Number)
}
