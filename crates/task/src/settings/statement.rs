//! From the settings as a user states them to their meaning in the task's dialect.
//!
//! Nothing is dropped in silence. A value that makes no sense stops the run, since guessing would
//! give a theory that breaks the user's limit. A name that is unknown only draws a warning in a
//! file, where Aleph lets users keep values of their own, but is an error on the command line.

use inducta_base::{InputError, Place, did_you_mean};

use super::{Construction, Settings, UNLIMITED, names};
use crate::{Dialect, Warning};

/// The value of a setting, before its name gives it a meaning.
#[derive(Clone, Debug)]
pub(crate) struct Value {
    /// As written.
    pub text: String,
    /// The number that it evaluates to.
    pub number: Option<f64>,
    /// The atom that it is, or the atoms of the list that it is.
    pub names: Vec<String>,
}

/// One `set(Name, Value)`, or one `--set NAME=VALUE`.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub name: String,
    pub value: Value,
    /// `None` on the command line.
    pub place: Option<Place>,
}

/// The settings that describe the examples and modes rather than the search.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    /// The `train_pos`, `train_neg`, `test_pos` and `test_neg` statements.
    pub files: Vec<Statement>,
    pub folds: Option<usize>,
    pub star_recall: Option<usize>,
    /// What every positive's weight is multiplied by, if anything, and every negative's.
    pub inflation: [Vec<f64>; 2],
}

/// What a task's statements come to.
#[derive(Debug, Default)]
pub(crate) struct Stated {
    pub settings: Settings,
    pub layout: Layout,
    /// Each statement that has no effect, as `name = value`.
    pub not_applied: Vec<String>,
    pub warnings: Vec<Warning>,
}

impl Stated {
    /// The meaning of `statements`, of which the last of each name counts.
    pub fn new(
        statements: &[Statement],
        dialect: Dialect,
        ignore_file: bool,
    ) -> Result<Self, InputError> {
        let mut stated = Self::default();
        for (index, statement) in statements.iter().enumerate() {
            let twins = |other: &Statement| canonical(&other.name) == canonical(&statement.name);
            if statements[index + 1..].iter().any(twins) || stated.layout.take(statement)? {
                continue;
            }
            if ignore_file && statement.place.is_some() {
                stated.not_applied.push(statement.to_string());
            } else {
                stated.apply(statement, dialect)?;
            }
        }
        Ok(stated)
    }

    fn apply(&mut self, statement: &Statement, dialect: Dialect) -> Result<(), InputError> {
        let settings = &mut self.settings;
        let mut need_precision = |least: f64| {
            settings.min_precision = Some(settings.min_precision.map_or(least, |p| p.max(least)));
        };
        match (canonical(&statement.name), dialect) {
            ("noise", Dialect::Gilps) => need_precision(1.0 - statement.fraction()?),
            ("minacc", Dialect::Aleph) | ("minprec", _) => need_precision(statement.fraction()?),
            ("noise", Dialect::Aleph) => settings.max_negatives = Some(statement.weight_count()?),
            ("minacc", Dialect::Gilps) => settings.min_accuracy = Some(statement.fraction()?),
            ("i", _) => {
                let extra = dialect.extra_layers();
                settings.layers =
                    Some(UNLIMITED.min(statement.count(1 - extra)?.saturating_add(extra)));
            }
            ("clauselength", _) => settings.clause_length = Some(statement.count(1)?),
            ("nodes", _) => settings.nodes = Some(statement.count(1)?),
            ("maxneg", _) => settings.max_negatives = Some(statement.amount()?),
            ("minpos", _) => settings.min_positives = Some(statement.amount()?),
            ("minposfrac", _) => settings.min_positive_share = Some(statement.fraction()?),
            ("minscore", _) => settings.min_score = Some(statement.number("a number", |_| true)?),
            ("m", _) => {
                settings.m =
                    Some(statement.number("a number, 0 or more", |m| m.is_finite() && m >= 0.0)?)
            }
            ("depth", _) => settings.proof_depth = Some(statement.count(1)?),
            ("max_clauses_per_theory", _) => settings.max_clauses = Some(statement.count(1)?),
            ("newvars", _) => settings.max_new_variables = Some(statement.count(0)?),
            ("language", _) => settings.max_predicate_uses = Some(statement.count(1)?),
            ("maximum_singletons_in_clause", _) => {
                settings.max_singletons = Some(statement.count(0)?)
            }
            ("progolem_beam_width", _) => settings.beam_width = Some(statement.count(1)?),
            ("progolem_iteration_sample_size", _) => {
                settings.sample_size = Some(statement.count(1)?)
            }
            ("theory_construction", _) => {
                let ways =
                    [("global", Construction::Global), ("incremental", Construction::Incremental)];
                settings.construction = Some(statement.choice(&ways)?);
            }
            ("evalfn", _) => match statement.choice(&names::scores(dialect)) {
                Ok(score) => settings.score = Some(score),
                Err(_)
                    if names::FOREIGN_SCORES
                        .split_whitespace()
                        .any(|s| s == statement.value.text) =>
                {
                    self.decline(statement, "that way of scoring clauses is not available");
                }
                Err(error) => return Err(error),
            },
            (name, _) => match names::why_not_applied(name) {
                Some(reason) => self.decline(statement, &reason),
                None => {
                    let reason =
                        format!("there is no such setting{}", did_you_mean(name, names::known()));
                    if statement.place.is_none() {
                        return Err(statement.error(&reason));
                    }
                    self.decline(statement, &reason);
                }
            },
        }
        Ok(())
    }

    fn decline(&mut self, statement: &Statement, reason: &str) {
        self.not_applied.push(statement.to_string());
        let place = statement.place.clone().unwrap_or_default();
        self.warnings
            .push(place.error(format!("the setting `{statement}` is not applied: {reason}")));
    }
}

/// Aleph's name for a setting that GILPS spells otherwise. Either spelling works in either dialect.
fn canonical(name: &str) -> &str {
    match name {
        "clause_length" => "clauselength",
        "mincov" => "minposfrac",
        _ => name,
    }
}

impl Layout {
    /// Takes the statement if it is about the layout.
    fn take(&mut self, statement: &Statement) -> Result<bool, InputError> {
        let factor = || statement.number("a number above 0", |x| x.is_finite() && x > 0.0);
        match statement.name.as_str() {
            "train_pos" | "train_neg" | "test_pos" | "test_neg" => {
                if statement.value.names.is_empty() {
                    return Err(
                        statement.error("it must be a file's name in quotes, or a list of them")
                    );
                }
                self.files.push(statement.clone());
            }
            "cross_validation_folds" => self.folds = Some(statement.count(1)?).filter(|&k| k > 1),
            "star_default_recall" => self.star_recall = Some(statement.count(1)?),
            "positive_example_inflation" => self.inflation[0].push(factor()?),
            "negative_example_inflation" => self.inflation[1].push(factor()?),
            "example_inflation" => {
                let factor = factor()?;
                self.inflation.iter_mut().for_each(|factors| factors.push(factor));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// What the weight of a positive or a negative example is multiplied by.
    pub fn inflation(&self, positive: bool) -> f64 {
        self.inflation[usize::from(!positive)].iter().product()
    }
}

impl Statement {
    /// The statement that `--set NAME=VALUE` makes.
    pub fn from_option(name: &str, value: &str) -> Self {
        let text = value.trim().to_owned();
        let value = Value { number: text.parse().ok(), names: vec![text.clone()], text };
        Self { name: name.trim().to_owned(), value, place: None }
    }

    fn error(&self, cause: &str) -> InputError {
        match &self.place {
            Some(place) => place.error(format!("the setting `{self}` is wrong: {cause}")),
            None => {
                Place::default().error(format!("--set {}={}: {cause}", self.name, self.value.text))
            }
        }
    }

    fn number(&self, expected: &str, valid: impl Fn(f64) -> bool) -> Result<f64, InputError> {
        let number = self.value.number.filter(|&x| !x.is_nan() && valid(x));
        number.ok_or_else(|| self.error(&format!("it must be {expected}")))
    }

    fn count(&self, least: usize) -> Result<usize, InputError> {
        let expected = format!("a whole number, {least} or more");
        let count = self.number(&expected, |x| x >= least as f64 && x.floor() == x)?;
        Ok(count.min(UNLIMITED as f64) as usize)
    }

    fn weight_count(&self) -> Result<f64, InputError> {
        let expected = "a whole number of negative examples (`minacc` takes a fraction)";
        self.number(expected, |x| x >= 0.0 && x.floor() == x)
    }

    fn amount(&self) -> Result<f64, InputError> {
        self.number("a number, 0 or more", |x| x >= 0.0)
    }

    fn fraction(&self) -> Result<f64, InputError> {
        self.number("a fraction from 0 to 1", |x| (0.0..=1.0).contains(&x))
    }

    fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, InputError> {
        let chosen = choices.iter().find(|(name, _)| *name == self.value.text);
        chosen.map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            let near = did_you_mean(&self.value.text, &names);
            self.error(&format!("it must be one of {}{near}", names.join(", ")))
        })
    }
}

impl std::fmt::Display for Statement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} = {}", self.name, self.value.text)
    }
}
