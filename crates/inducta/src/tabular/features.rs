//! The columns that a theory may test: typed, screened, and described for `check`.

use inducta_base::InputError;
use inducta_table::{
    BLANK, Categories, Column, RawColumn, RawTable, Typer, Values, restates, why_not_a_feature,
};
use itertools::Itertools;
use rayon::prelude::*;

use super::some_of;
use crate::ReadOptions;
use crate::text::{columns, counted};

/// Types every column that is not `aside`, and leaves out those that would mislead a learner.
pub(super) fn read_features(
    raw: &mut RawTable,
    typer: &Typer,
    aside: &[usize],
    classes: &Categories,
    read: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<Vec<Column>, InputError> {
    let find =
        |names: &[String], option| names.iter().map(|name| raw.require(name, option)).try_collect();
    let (keep, categorical): (Vec<usize>, Vec<usize>) =
        (find(&read.keep, "--keep")?, find(&read.categorical, "--categorical")?);
    let columns = std::mem::take(&mut raw.columns).into_iter().enumerate();
    let candidates = columns.filter(|(index, _)| !aside.contains(index)).collect_vec();
    let several = candidates.len() > 2;
    let read_one =
        |(index, text): (usize, RawColumn)| -> Result<(Option<Column>, Vec<String>), InputError> {
            let mut notes = Vec::new();
            let forced = categorical.contains(&index);
            let (name, leads) = (text.name.clone(), index == 0 && several);
            let values = if forced {
                Values::Categories(typer.categories(&text, &mut notes)?)
            } else {
                typer.infer(text, &mut notes)?
            };
            let column = Column { name: name.clone(), values };
            if let Some(why) =
                why_not_a_feature(&column, leads).filter(|_| !forced && !keep.contains(&index))
            {
                // Amounts or dates that could not be read as such look like an identifier too.
                notes.retain(|note| note.contains("of its cells"));
                notes.push(format!("left out `{name}`, since {why}; --keep '{name}' uses it"));
                return Ok((None, notes));
            }
            if restates(&column.values, &classes.codes, classes.names.len()) {
                notes.push(restates_the_class(&name));
            }
            Ok((Some(column), notes))
        };
    let mut features = Vec::new();
    // The first error in the file's order is the one reported, whichever thread met it.
    for outcome in candidates.into_par_iter().map(read_one).collect::<Vec<_>>() {
        let (column, notes) = outcome?;
        features.extend(column);
        warnings.extend(notes);
    }
    if features.is_empty() {
        let left_out = warnings
            .iter()
            .filter(|note| note.starts_with("left out `"))
            .map(|note| format!("; {note}"));
        return Err(raw.header_error(format!(
            "there is no column to learn from but the class{}",
            left_out.format("")
        )));
    }
    Ok(features)
}

/// The warning for a column that gives the class away.
pub(crate) fn restates_the_class(name: &str) -> String {
    format!(
        "`{name}` merely restates the class; if it is not known beforehand, say --ignore '{name}'"
    )
}

/// The classes with their rows, then each column with its type, blanks and values.
pub(super) fn describe(target: &str, classes: &Categories, features: &[Column]) -> String {
    let mut class_lines = vec![vec![target.to_owned(), "rows".into()]];
    let counts = classes.names.iter().zip(classes.counts());
    class_lines.extend(counts.map(|(name, rows)| vec![format!("  {name}"), rows.to_string()]));
    let mut column_lines = vec![["column", "type", "blanks", "values"].map(String::from).to_vec()];
    column_lines.par_extend(features.par_iter().map(|it| describe_column(&it.name, &it.values)));
    let size = format!(
        "{}, {} to learn from",
        counted(classes.codes.len(), "row"),
        counted(features.len(), "column")
    );
    format!("{size}\n\n{}\n{}", columns("<>", &class_lines), columns("<<><", &column_lines))
}

pub(crate) fn describe_column(name: &str, values: &Values) -> Vec<String> {
    let kind = values.kind();
    let range = match values {
        Values::Categories(categories) => some_of(&categories.names),
        Values::Numbers(all) | Values::Dates(all) => {
            let (low, high) = extremes(all);
            if low <= high {
                format!("{} to {}", kind.format(low), kind.format(high))
            } else {
                String::new()
            }
        }
    };
    let blanks = match values {
        Values::Categories(all) => all.codes.iter().filter(|&&code| code == BLANK).count(),
        Values::Numbers(all) | Values::Dates(all) => {
            all.iter().filter(|value| value.is_nan()).count()
        }
    };
    vec![format!("  {name}"), kind.name().into(), blanks.to_string(), range]
}

/// The least and the greatest value, in lanes that the compiler can turn into vector instructions.
fn extremes(values: &[f64]) -> (f64, f64) {
    const LANES: usize = 8;
    let (mut lows, mut highs) = ([f64::INFINITY; LANES], [f64::NEG_INFINITY; LANES]);
    let mut take = |chunk: &[f64]| {
        for ((low, high), &value) in lows.iter_mut().zip(&mut highs).zip(chunk) {
            *low = if value < *low { value } else { *low };
            *high = if value > *high { value } else { *high };
        }
    };
    let (chunks, rest) = values.as_chunks::<LANES>();
    chunks.iter().for_each(|chunk| take(chunk));
    take(rest);
    (
        lows.into_iter().fold(f64::INFINITY, f64::min),
        highs.into_iter().fold(f64::NEG_INFINITY, f64::max),
    )
}
