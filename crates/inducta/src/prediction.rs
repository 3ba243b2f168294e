//! A model's decisions on new data, and their form as CSV and as JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

/// What a theory says of one row or atom.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The class, as an index into [`Predictions::classes`].
    pub class: u32,
    /// The estimated chance that this class is right.
    pub probability: f64,
    /// The rule that decided, from 0; `None` for the default rule.
    pub rule: Option<u32>,
    /// Whether a coverage test ran out of budget, so that the class may be wrong.
    pub undecided: bool,
}

impl Decision {
    /// The chance of each class, where there are two.
    pub(crate) fn of_two_classes(self) -> [f64; 2] {
        let (own, other) = (self.probability, 1.0 - self.probability);
        if self.class == 0 { [own, other] } else { [other, own] }
    }
}

/// Why a theory decided as it did.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The rule that fired.
    pub rule: String,
    /// The row's own values, or the facts, that satisfy it.
    pub reason: String,
    /// Tables: the blank columns whose filling could change the class.
    pub blanks_that_matter: Option<Vec<String>>,
}

/// A decision for each row or atom of the input, in order.
#[derive(Clone, Debug, Default)]
pub struct Predictions {
    /// The names of the classes.
    pub classes: Vec<String>,
    /// The decisions.
    pub decisions: Vec<Decision>,
    /// If asked for, the chance of each class, for each decision in turn.
    pub probabilities: Vec<f64>,
    /// Relations: the atom that each decision is about.
    pub atoms: Option<Vec<String>>,
    /// Databases: each column of the target table's key, with its value in every row.
    pub keys: Vec<(String, Vec<String>)>,
    /// If asked for, the reason for each decision.
    pub explanations: Option<Vec<Explanation>>,
    /// What the user should know of the reading and the deciding.
    pub warnings: Vec<String>,
    /// When evaluating, the true class of each.
    pub(crate) labels: Vec<u32>,
}

/// What an undecided prediction is written as.
const UNDECIDED: &str = "?";

/// One cell of a row of predictions.
#[doc(hidden)]
#[derive(serde::Serialize)]
#[serde(untagged)]
pub enum Cell<'a> {
    Text(&'a str),
    Number(f64),
    Flag(bool),
    List(&'a [String]),
}

impl Predictions {
    /// The name of the class predicted for one row, or `?` if it is undecided.
    pub fn class_of(&self, row: usize) -> &str {
        let decision = self.decisions[row];
        if decision.undecided { UNDECIDED } else { &self.classes[decision.class as usize] }
    }

    /// Writes a header, then a line for each decision.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        let written = (|| {
            let names: Vec<&str> = match self.decisions.first() {
                Some(_) => self.cells(0).map(|(name, _)| name).collect(),
                None => self
                    .keys
                    .iter()
                    .map(|(name, _)| &**name)
                    .chain(["prediction", "probability"])
                    .chain(self.explanations.iter().flat_map(|_| {
                        ["rule", "reason", "blanks_could_change", "blanks_that_matter"]
                    }))
                    .collect(),
            };
            // A key's name is the user's text too.
            writer.write_record(
                names.into_iter().map(|name| never_a_formula(name.into()).into_owned()),
            )?;
            for row in 0..self.decisions.len() {
                self.cells(row).try_for_each(|(_, cell)| writer.write_field(&*cell.text()))?;
                writer.write_record(None::<&str>)?;
            }
            Ok(())
        })();
        written.map_err(|error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?;
        writer.flush()
    }

    /// A row's cells, each after the name of its column.
    #[doc(hidden)]
    pub fn cells(&self, row: usize) -> impl Iterator<Item = (&str, Cell<'_>)> {
        let explanation = self.explanations.as_ref().map(|all| &all[row]);
        let blanks = explanation.and_then(|explanation| explanation.blanks_that_matter.as_ref());
        let cells = [
            self.atoms.as_ref().map(|atoms| ("atom", Cell::Text(&atoms[row]))),
            Some(("prediction", Cell::Text(self.class_of(row)))),
            Some(("probability", Cell::Number(self.decisions[row].probability))),
            explanation.map(|explanation| ("rule", Cell::Text(&explanation.rule))),
            explanation.map(|explanation| ("reason", Cell::Text(&explanation.reason))),
            blanks.map(|blanks| ("blanks_could_change", Cell::Flag(!blanks.is_empty()))),
            blanks.map(|blanks| ("blanks_that_matter", Cell::List(blanks))),
        ];
        let keys = self.keys.iter().map(move |(name, values)| (&**name, Cell::Text(&values[row])));
        keys.chain(cells.into_iter().flatten())
    }
}

impl Cell<'_> {
    fn text(&self) -> Cow<'_, str> {
        match *self {
            Self::Text(text) => never_a_formula(text.into()),
            Self::Number(number) => ((number * 1e6).round() / 1e6).to_string().into(),
            Self::Flag(flag) => if flag { "yes" } else { "no" }.into(),
            Self::List(names) => never_a_formula(names.join("; ").into()),
        }
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn never_a_formula(text: Cow<'_, str>) -> Cow<'_, str> {
    let starts_a_formula = text.len() > 1 && text.starts_with(['=', '+', '-', '@', '\t', '\r']);
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
    if starts_a_formula && !is_number() { format!("'{text}").into() } else { text }
}

impl Serialize for Predictions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Row<'a>(&'a Predictions, usize);
        impl Serialize for Row<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.cells(self.1))
            }
        }
        let rows: Vec<Row> = (0..self.decisions.len()).map(|row| Row(self, row)).collect();
        let mut map = serializer.serialize_map(Some(2))?;
        map.serialize_entry("predictions", &rows)?;
        map.serialize_entry("warnings", &self.warnings)?;
        map.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_stay_text_and_numbers_stay_numbers() {
        for text in ["+", "-", "-1", "+2.5", "<=50K", "a=b"] {
            assert_eq!(never_a_formula(text.into()), text);
        }
        for text in ["=1+1", "+A1", "-inf", "@SUM(A1)", "-2+3"] {
            assert_eq!(never_a_formula(text.into()), format!("'{text}"));
        }
    }
}
