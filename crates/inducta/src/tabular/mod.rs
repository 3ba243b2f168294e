//! Everything about tables: reading one to learn from, the two learners, and the saved theory.

mod apply;
mod blanks;
mod cases;
mod cells;
mod compiled;
mod dataset;
mod deciding;
mod derived;
mod dimacs;
mod explain;
mod features;
mod labels;
mod mistle;
mod naming;
mod prolog;
mod python;
mod rules;
mod satisfiability;
mod saved;
mod sheet;
mod sql;
mod text;
mod theory;
mod unit;
mod variables;

use std::fs::File;

pub(crate) use compiled::ROWS_FOR_THREADS;
pub(crate) use dataset::Dataset;
pub(crate) use derived::test_text;
pub(crate) use features::{describe_column, restates_the_class};
use inducta_base::{InputError, Place};
use inducta_table::{
    ItemLists, RawTable, TextOptions, read_arff, read_delimited, read_parquet, read_workbook,
};
pub(crate) use saved::TableTheory;

use crate::Source;
use crate::data::Content;

/// Reads a table. In item lists, `is_class` tells whether a row's last item is its class.
fn read_raw(
    source: Source<'_>,
    options: &TextOptions,
    is_class: impl Fn(&str) -> bool,
) -> Result<RawTable, InputError> {
    let (kind, path) = (source.extension(), &source.path);
    let place = Place::file(path);
    let is_workbook = matches!(&*kind, "xlsx" | "xlsm");
    if options.sheet.is_some() && !is_workbook {
        return Err(place.error("--sheet is only for .xlsx workbooks"));
    }
    match (source.content, &*kind) {
        (Content::Csv(text), _) => read_delimited(text, path, options),
        (Content::Columns { columns, rows }, _) => RawTable::of_columns(source.path, columns, rows),
        _ if is_workbook => read_workbook(path, options),
        (_, "dat") => ItemLists::read(path)?.to_table(is_class),
        (_, "parquet") if path.is_dir() => {
            Err(place.error("this is a folder of Parquet files; write them as one file"))
        }
        (_, "parquet" | "pq") => read_parquet(path),
        (_, "arff") => read_arff(path, options),
        (_, "xls" | "xlsb" | "ods" | "json") => {
            Err(place.error(format!("inducta does not read .{kind} data; save it as CSV or .xlsx")))
        }
        _ => read_delimited(
            File::open(path).map_err(|error| place.unreadable(error))?,
            path,
            options,
        ),
    }
}

/// The first few of `names`, quoted, and how many more there are.
fn some_of(names: &[String]) -> String {
    inducta_base::some_of(names.iter(), 5)
}
