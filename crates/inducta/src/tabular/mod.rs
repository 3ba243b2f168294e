//! Everything about tables: reading one to learn from, the two learners, and the saved theory.

mod apply;
mod blanks;
mod cases;
mod cells;
mod compiled;
mod dataset;
mod deciding;
mod dimacs;
mod explain;
mod features;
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
mod variables;

use std::fs::File;

pub(crate) use dataset::Dataset;
use inducta_base::{InputError, Place};
use inducta_table::{ItemLists, RawTable, TextOptions, read_delimited};
pub(crate) use saved::TableTheory;

use crate::Source;

/// Reads a table as text. In item lists, `is_class` tells whether a row's last item is its class.
fn read_raw(
    source: Source<'_>,
    options: &TextOptions,
    is_class: impl Fn(&str) -> bool,
) -> Result<RawTable, InputError> {
    let place = Place::file(&source.path);
    match (&*source.extension(), source.text) {
        (_, Some(text)) => read_delimited(text, &source.path, options),
        ("dat", _) => ItemLists::read(&source.path)?.to_table(is_class),
        (kind @ ("xlsx" | "xls" | "ods" | "parquet" | "arff" | "sqlite" | "json"), _) => {
            Err(place.error(format!("inducta does not read .{kind} data; save the table as CSV")))
        }
        _ => {
            let file = File::open(&source.path)
                .map_err(|error| place.error(format!("cannot read it: {error}")))?;
            read_delimited(file, &source.path, options)
        }
    }
}

/// The first few of `names`, quoted, and how many more there are.
fn some_of<S: AsRef<str>>(names: &[S]) -> String {
    const SHOWN: usize = 5;
    let shown: Vec<String> =
        names.iter().take(SHOWN).map(|name| format!("`{}`", name.as_ref())).collect();
    match names.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// Drops the rows whose `class` is blank, with a warning unless they are wholly empty.
fn drop_unlabelled(
    raw: &mut RawTable,
    class: usize,
    is_blank: impl Fn(&str) -> bool,
) -> Result<(), InputError> {
    let (labelled, unlabelled): (Vec<usize>, Vec<usize>) =
        (0..raw.rows()).partition(|&row| !is_blank(raw.columns[class].cell(row)));
    let name = &raw.columns[class].name;
    if labelled.is_empty() {
        let cause = if raw.rows() == 0 {
            "there are no rows below the header".into()
        } else {
            format!("no row has a value for `{name}`")
        };
        return Err(raw.header_error(cause));
    }
    let lost: Vec<&usize> = unlabelled.iter().filter(|&&row| !raw.row_is_empty(row)).collect();
    if let Some(&&first) = lost.first() {
        let rows = crate::text::counted(lost.len(), "row");
        raw.notes.push(format!(
            "left out {rows} with no value for `{name}`, the first on line {}",
            raw.lines[first]
        ));
    }
    if !unlabelled.is_empty() {
        raw.keep_rows(&labelled);
    }
    Ok(())
}
