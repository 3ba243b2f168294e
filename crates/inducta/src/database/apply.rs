//! Applying a saved theory to a database with the same tables and columns. Its keys need not be
//! declared, since each condition names the columns that it joins on.

use inducta_base::Place;
use inducta_database::{Needs, Opened, open_for};
use inducta_table::TextOptions;
use itertools::Itertools;

use super::{DatabaseTheory, as_stored, explain};
use crate::theory::{Purpose, Theory};
use crate::{Predictions, ReadOptions, Result, Source};

pub(super) fn apply(
    theory: &DatabaseTheory,
    source: &Source<'_>,
    purpose: Purpose,
    read: &ReadOptions,
) -> Result<Predictions> {
    let table = &*theory.table;
    if !source.is_database() {
        let cause = format!(
            "the model was learned from a database, so it needs a SQLite file with the table `{table}`"
        );
        return Err(Place::file(&source.path).error(cause).into());
    }
    read.refuse_unused(source)?;
    let blanks =
        read.text.blanks.clone().or(Some(theory.blanks.clone()).filter(|it| !it.is_empty()));
    let text = TextOptions { blanks, ..read.text.clone() };
    let class = read.target.as_deref().map_or(&*theory.column, |named| {
        named.strip_prefix(table).and_then(|rest| rest.strip_prefix('.')).unwrap_or(named)
    });
    let conditions = theory.conditions.values().cloned().collect_vec();
    let needs = Needs {
        table,
        key: &theory.key,
        conditions: &conditions,
        class: (purpose == Purpose::Evaluate).then_some(class),
        names_rows: purpose == Purpose::Explain,
        text: &text,
    };
    let Opened { database, class, notes } = open_for(source.origin(), &needs)?;
    let mut predictions =
        Predictions { classes: theory.classes(), warnings: notes, ..Predictions::default() };
    let target = database.table(table);
    let mut rows = (0..target.rows).collect_vec();
    if let Some(mut raw) = class {
        let options = TextOptions { case: None, ..as_stored(&text) };
        let labels = theory.rules.read_labels(&mut raw, &options)?;
        (predictions.labels, predictions.classes) = (labels.codes, labels.names);
        predictions.warnings.append(&mut raw.notes);
        rows = raw.lines.iter().map(|&line| line as usize - 1).collect();
    } else {
        predictions.keys = target.keys();
        // No column may be taken for one of those that follow it.
        let is_taken = |name: &str| ["prediction", "probability", "rule", "reason"].contains(&name);
        for (name, _) in predictions.keys.iter_mut().filter(|(name, _)| is_taken(name)) {
            *name = format!("{table}.{name}");
        }
    }
    let evaluated = theory.evaluate(&database);
    let (decisions, probabilities) = theory.decide(&evaluated, &rows);
    if purpose == Purpose::Estimate {
        predictions.probabilities = probabilities;
    }
    predictions.explanations = (purpose == Purpose::Explain)
        .then(|| explain::explain(theory, &database, &evaluated, &decisions));
    Ok(Predictions { decisions, ..predictions })
}
