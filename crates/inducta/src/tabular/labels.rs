//! The columns that no rule tests: each row's class, fold and weight.

use inducta_base::{InputError, counted, did_you_mean};
use inducta_table::{BLANK, Categories, Kind, RawColumn, RawTable, Typer};
use itertools::Itertools;

use crate::examples::TestFold;

/// The most classes, well above real use: every rule keeps a count for each.
pub(super) const MOST_CLASSES: usize = 5000;
/// From this many classes on, most having one row shows that the column is no class.
const MANY_CLASSES: usize = 20;
/// A name shorter than this is one letter away from too many others to suggest one.
const SHORTEST_SLIP: usize = 3;

/// Drops the rows whose `class` is blank, with a warning unless they are wholly empty.
pub(super) fn drop_unlabelled(
    raw: &mut RawTable,
    class: usize,
    is_blank: impl Fn(&RawColumn, &str) -> bool,
) -> Result<(), InputError> {
    let column = &raw.columns[class];
    let (name, unlabelled) = (&column.name, column.rows_where(|text| is_blank(column, text)));
    if unlabelled.len() == raw.rows() {
        let cause = if raw.rows() == 0 {
            if raw.lineless {
                "the table has no rows"
            } else {
                "there are no rows below the header"
            }
            .into()
        } else {
            format!("no row has a value for `{name}`")
        };
        return Err(raw.header_error(cause));
    }
    let lost: Vec<&usize> = unlabelled.iter().filter(|&&row| !raw.row_is_empty(row)).collect();
    if let Some(&&first) = lost.first() {
        let rows = counted(lost.len(), "row");
        raw.notes.push(format!(
            "left out {rows} with no value for `{name}`, the first on {}",
            raw.place_of(first)
        ));
    }
    if !unlabelled.is_empty() {
        let column = &raw.columns[class];
        raw.keep_rows(&column.rows_where(|text| !is_blank(column, text)));
    }
    Ok(())
}

pub(super) fn read_classes(
    raw: &RawTable,
    typer: &Typer,
    class: usize,
    warnings: &mut Vec<String>,
) -> Result<Categories, InputError> {
    let name = &raw.columns[class].name;
    let classes = typer.categories(&raw.columns[class], warnings)?;
    let (count, lone) =
        (classes.names.len(), classes.counts().into_iter().filter(|&rows| rows == 1).count());
    if let [only] = &classes.names[..] {
        let cause = format!(
            "every row has the one class `{only}` in `{name}`, so there is nothing to tell apart"
        );
        return Err(raw.header_error(cause));
    }
    if count > MOST_CLASSES || count >= MANY_CLASSES && lone * 2 > raw.rows() {
        return Err(raw.header_error(format!(
            "`{name}` has {count} different values in {} rows, too many for classes; name the class column with \
             --target, or group its values",
            raw.rows()
        )));
    }
    let by_size = classes.names.iter().zip(classes.counts());
    let (rare, common): (Vec<_>, Vec<_>) = by_size.partition(|&(_, rows)| rows == 1);
    for (slip, _) in rare.into_iter().filter(|(slip, _)| slip.chars().count() >= SHORTEST_SLIP) {
        let hint = did_you_mean(slip, common.iter().map(|(name, _)| name));
        if !hint.is_empty() {
            warnings.push(format!("only one row has the class `{slip}`{hint}"));
        }
    }
    Ok(classes)
}

pub(super) fn read_folds(
    raw: &RawTable,
    typer: &Typer,
    fold: usize,
) -> Result<Vec<TestFold>, InputError> {
    let Categories { codes, names } = typer.categories(&raw.columns[fold], &mut Vec::new())?;
    if let Some(row) = codes.iter().position(|&code| code == BLANK) {
        return Err(
            raw.row_error(row, format!("this row has no fold in `{}`", raw.columns[fold].name))
        );
    }
    let mut folds =
        names.into_iter().map(|name| TestFold { name, examples: Vec::new() }).collect_vec();
    codes.iter().enumerate().for_each(|(row, &code)| folds[code as usize].examples.push(row));
    Ok(folds)
}

pub(super) fn read_weights(
    raw: &RawTable,
    typer: &Typer,
    weight: usize,
) -> Result<Vec<f64>, InputError> {
    let column = &raw.columns[weight];
    let weights = typer.ordered(column.clone(), Kind::Number)?;
    match weights.iter().position(|weight| !(0.0..f64::MAX).contains(weight)) {
        Some(row) => Err(raw.row_error(
            row,
            format!("the weight in `{}` must be a number, zero or more", column.name),
        )),
        None => Ok(weights),
    }
}
