//! Applying a saved theory to a new table. Columns are found by name and read by the theory's types.

use inducta_base::Place;
use inducta_table::{Categories, Kind, RawColumn, RawTable, TextOptions, Typer, Values};
use itertools::Itertools;
use rayon::prelude::*;

use super::compiled::{Compiled, share_of_a_thread};
use super::labels::{MOST_CLASSES, drop_unlabelled};
use super::saved::SavedColumn;
use super::{TableTheory, explain, read_raw, some_of};
use crate::text::counted;
use crate::theory::Purpose;
use crate::{InputError, Predictions, ReadOptions, Result, Source};

pub(super) fn apply(
    theory: &TableTheory,
    source: Source<'_>,
    purpose: Purpose,
    read: &ReadOptions,
) -> Result<Predictions> {
    if source.is_database() {
        let cause = "this is a database, but the model was learned from a table; `inducta show MODEL --as sql` gives a query to run in it";
        return Err(Place::file(&source.path).error(cause).into());
    }
    if source.is_task() {
        return Err(Place::file(&source.path)
            .error("this is a relational task, but the model was learned from a table")
            .into());
    }
    read.refuse_unused(&source)?;
    let blanks = read.text.blanks.clone().or_else(|| theory.spelling.blanks.clone());
    let options = TextOptions { blanks, ..read.text.clone() };
    let mut raw = read_table(theory, source, purpose, &options)?;
    let mut predictions = Predictions { classes: theory.classes.clone(), ..Predictions::default() };
    if purpose == Purpose::Evaluate {
        let Categories { codes, names } =
            read_labels(theory, &mut raw, read.target.as_deref(), &options)?;
        (predictions.labels, predictions.classes) = (codes, names);
    } else if let Some(row) =
        raw.header_line.and_then(|_| (0..raw.rows()).find(|&row| raw.row_is_empty(row)))
    {
        raw.notes.push(format!(
            "line {} has no values; it and any like it are decided as rows of blanks",
            raw.lines[row]
        ));
    }

    let typer = Typer::new(&raw, &options, theory.spelling.decimal_commas)
        .after_year_first(theory.spelling.year_first);
    let found: Vec<usize> = theory
        .columns
        .iter()
        .map(|column| raw.require(&column.name, "the model tests it"))
        .try_collect()?;
    if let Some(both) = found.iter().duplicates().next() {
        let cause = format!(
            "the model tests two columns whose names differ from `{}` only in letter case",
            raw.columns[*both].name
        );
        return Err(raw.header_error(cause).into());
    }
    let cells =
        found.into_iter().map(|index| std::mem::take(&mut raw.columns[index])).collect_vec();
    let pairs = theory.columns.par_iter().zip(cells).with_min_len(share_of_a_thread(raw.rows()));
    let columns: Vec<_> =
        pairs.map(|(column, cells)| read_column(column, cells, &typer, &raw)).collect();
    let columns: Vec<Values> = columns.into_iter().try_collect()?;
    let unseen = theory.columns.iter().zip(&columns).filter_map(|(saved, values)| match values {
        Values::Categories(read) => unseen_warning(&saved.name, &saved.categories, read),
        _ => None,
    });
    predictions.warnings = raw.notes.iter().cloned().chain(unseen).collect();

    let (compiled, values) = (Compiled::of(theory), columns.iter().collect_vec());
    let fired = compiled.fire(&values, raw.rows());
    predictions.decisions = compiled.decisions(&fired);
    if purpose == Purpose::Estimate {
        predictions.probabilities = compiled.probabilities(&fired);
    }
    if purpose == Purpose::Explain {
        let (explanations, warning) =
            explain::explain(&compiled, &values, &fired, &predictions.decisions);
        predictions.explanations = Some(explanations);
        predictions.warnings.extend(warning);
    }
    Ok(predictions)
}

fn read_table(
    theory: &TableTheory,
    source: Source<'_>,
    purpose: Purpose,
    options: &TextOptions,
) -> Result<RawTable, InputError> {
    let items = source.extension() == "dat";
    let is_class = |item: &str| {
        purpose == Purpose::Evaluate || theory.classes.iter().any(|class| class == item)
    };
    let mut raw = read_raw(source, options, is_class)?;
    // An item that no row lists has no column, and is as unknown as in any other row.
    for column in theory.columns.iter().filter(|column| items && column.is_item()) {
        if raw.find(&column.name).is_none() {
            raw.columns.push(RawColumn::blank(&*column.name, raw.rows()));
        }
    }
    Ok(raw)
}

pub(super) fn read_labels(
    theory: &TableTheory,
    raw: &mut RawTable,
    target: Option<&str>,
    options: &TextOptions,
) -> Result<Categories, InputError> {
    let class =
        raw.require(target.unwrap_or(&theory.target), "the true class; --target names another")?;
    drop_unlabelled(raw, class, |_, text| {
        options.is_blank(text) && !theory.classes.iter().any(|class| class == text)
    })?;
    let labels =
        Typer::new(raw, options, false).known_categories(&raw.columns[class], &theory.classes)?;
    let name = &raw.columns[class].name;
    if labels.codes.iter().all(|&code| code as usize >= theory.classes.len()) {
        return Err(raw.header_error(format!(
            "`{name}` holds none of the model's classes: {}",
            some_of(&theory.classes)
        )));
    }
    if labels.names.len() > MOST_CLASSES {
        return Err(raw.header_error(format!(
            "`{name}` has {} different values, too many for classes",
            labels.names.len()
        )));
    }
    raw.notes.extend(unseen_warning(name, &theory.classes, &labels));
    Ok(labels)
}

fn read_column(
    column: &SavedColumn,
    cells: RawColumn,
    typer: &Typer,
    raw: &RawTable,
) -> Result<Values, InputError> {
    match column.kind {
        Kind::Category => {
            typer.known_categories(&cells, &column.categories).map(Values::Categories)
        }
        kind => {
            let sign = cells.sign().filter(|_| kind == Kind::Number);
            let sign = sign.map(|(sign, cell)| (sign, cells.rows_where(|text| text == cell)));
            let sign = sign.and_then(|(sign, rows)| Some((sign, *rows.first()?)));
            let values = typer.ordered(cells, kind)?;
            match column.unit.as_ref().and_then(|unit| unit.misfit(&values, sign)) {
                Some((row, cause)) => {
                    Err(raw.row_error(row, format!("column `{}` has {cause}", column.name)))
                }
                None => Ok(kind.holding(values)),
            }
        }
    }
}

fn unseen_warning(column: &str, known: &[String], read: &Categories) -> Option<String> {
    let unseen = &read.names[known.len()..];
    (!unseen.is_empty()).then(|| {
        let rows = counted(read.counts()[known.len()..].iter().sum(), "row");
        format!("in {rows}, `{column}` has a value that training never saw: {}", some_of(unseen))
    })
}
