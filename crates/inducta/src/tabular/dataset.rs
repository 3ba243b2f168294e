//! A table to learn from: its class, weights and folds, and the choice of learner.

use std::borrow::Cow;

use inducta_base::{Place, did_you_mean};
use inducta_table::{Categories, Column, DateOrder, RawTable, TextOptions, Typer};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::compiled::Compiled;
use super::features::{describe, read_features};
use super::labels::{drop_unlabelled, read_classes, read_folds, read_weights};
use super::saved::Spelling;
use super::{TableTheory, mistle, read_raw, rules};
use crate::evaluation::Confusion;
use crate::examples::{Examples, Fitted, Outline};
use crate::{ClassWeights, Decision, Error, Method, Options, ReadOptions, Result, Source};

/// The per cent sign or the currency of each column that was written with one.
type Signs = FxHashMap<String, &'static str>;

/// Labelled rows with typed columns.
pub(crate) struct Dataset {
    outline: Outline,
    target: String,
    spelling: Spelling,
    features: Vec<Column>,
    /// The columns that were stored in single precision.
    singles: Vec<String>,
    signs: Signs,
    weights: Option<Vec<f64>>,
}

/// The training rows, and nothing of the others.
pub(super) struct Sample<'a> {
    pub target: &'a str,
    pub classes: &'a [String],
    pub spelling: &'a Spelling,
    pub columns: Vec<Cow<'a, Column>>,
    pub singles: &'a [String],
    pub signs: &'a Signs,
    /// Empty, but for columns that were derived from a database.
    pub column_bits: Vec<f64>,
    pub labels: Vec<u32>,
    pub weights: Option<Vec<f64>>,
}

impl Sample<'_> {
    /// These rows, in their order, and with no weights.
    pub fn take(&self, rows: &[usize]) -> Self {
        Self {
            columns: self.columns.iter().map(|column| Cow::Owned(column.take(rows))).collect(),
            labels: rows.iter().map(|&row| self.labels[row]).collect(),
            weights: None,
            column_bits: self.column_bits.clone(),
            ..*self
        }
    }
}

impl Dataset {
    pub fn load(source: Source<'_>, read: &ReadOptions) -> Result<Self> {
        read.refuse_unused(&source)?;
        let files = vec![source.path.clone()];
        let class_is_fixed = source.extension() == "dat";
        let mut raw = read_raw(source, &read.text, |_| true)?;
        let find = |name: &Option<String>, option| {
            name.as_ref().map(|name| raw.require(name, option)).transpose()
        };
        let (fold, weight) = (
            find(&read.fold_column, "--fold-column")?,
            find(&read.weights, "--weights")?.or(raw.weights),
        );
        let mut aside: Vec<usize> =
            read.ignore.iter().map(|name| raw.require(name, "--ignore")).try_collect()?;
        aside.extend([fold, weight, raw.weights].into_iter().flatten());
        let last = (0..raw.columns.len()).rfind(|column| !aside.contains(column));
        let class = find(&read.target, "--target")?.or(last);
        let class =
            class.ok_or_else(|| raw.header_error("no column is left to be the class".into()))?;
        let target = raw.columns[class].name.clone();
        if aside.contains(&class) {
            return Err(raw
                .header_error(format!("`{target}` cannot be the class and also be set aside"))
                .into());
        }
        if read.target.is_none() && !class_is_fixed {
            raw.notes.push(format!(
                "took the last column, `{target}`, as the class; --target names another"
            ));
        }
        aside.push(class);
        drop_unlabelled(&mut raw, class, |column, text| column.means_blank(text, &read.text))?;

        let mut warnings = std::mem::take(&mut raw.notes);
        let typer = Typer::new(&raw, &read.text, false);
        let classes = read_classes(&raw, &typer, class, &mut warnings)?;
        let folds =
            fold.map(|fold| read_folds(&raw, &typer, fold)).transpose()?.unwrap_or_default();
        let weights = weight.map(|weight| read_weights(&raw, &typer, weight)).transpose()?;
        let singles = raw.columns.iter().filter(|column| column.single);
        let singles = singles.map(|column| column.name.clone()).collect();
        let signs = raw.columns.iter().filter_map(|it| Some((it.name.clone(), it.sign()?.0)));
        let signs = signs.collect();
        let features = read_features(&mut raw, &typer, &aside, &classes, read, &mut warnings)?;
        let spelling = Spelling {
            blanks: read.text.blanks.clone(),
            decimal_commas: typer.has_decimal_commas(),
            year_first: read.text.dates == Some(DateOrder::YearFirst),
            headers: raw.respaced.iter().cloned().collect(),
        };
        let Categories { codes: labels, names: classes } = classes;
        let outline = Outline { files, classes, labels, folds, warnings, ..Outline::default() };
        Ok(Self { outline, target, spelling, features, singles, signs, weights })
    }

    /// The labels alone, from the first column of `raw`, which loses the rows that have none.
    pub fn of_labels(
        raw: &mut RawTable,
        fold: Option<usize>,
        weight: Option<usize>,
        text: &TextOptions,
    ) -> Result<Self> {
        let lost = raw.columns[0].rows_where(|cell| text.is_blank(cell)).len();
        let (target, mut warnings) = (raw.columns[0].name.clone(), std::mem::take(&mut raw.notes));
        drop_unlabelled(raw, 0, |_, cell| text.is_blank(cell))?;
        let rows = crate::text::counted(lost, "row");
        warnings.extend((lost > 0).then(|| {
            format!("left out {rows} with no value for `{target}`; `predict` decides them")
        }));
        let typer = Typer::new(raw, text, false);
        let Categories { codes: labels, names: classes } =
            read_classes(raw, &typer, 0, &mut warnings)?;
        let folds = fold.map(|fold| read_folds(raw, &typer, fold)).transpose()?.unwrap_or_default();
        let weights = weight.map(|weight| read_weights(raw, &typer, weight)).transpose()?;
        let files = vec![raw.file.clone()];
        let outline = Outline { files, classes, labels, folds, warnings, ..Outline::default() };
        let (spelling, features, singles, signs) = Default::default();
        Ok(Self { outline, target, spelling, features, singles, signs, weights })
    }

    /// Adds to what the user should know of the reading.
    pub fn warn(&mut self, warnings: Vec<String>) {
        self.outline.warnings.extend(warnings);
    }

    /// The classes and the columns, for `check`. It reads every cell, so it is made only on request.
    pub fn describe(&self) -> String {
        let (codes, names) = (self.outline.labels.clone(), self.outline.classes.clone());
        describe(&self.target, &Categories { codes, names }, &self.features)
    }

    fn tested_by<'a>(&'a self, theory: &TableTheory) -> impl Iterator<Item = &'a Column> {
        self.features
            .iter()
            .filter(|column| theory.columns.iter().any(|used| used.name == column.name))
    }

    /// The `rows` of a column, which ascend.
    fn rows_of<'a>(&self, column: &'a Column, rows: &[usize]) -> Cow<'a, Column> {
        if rows.len() == self.outline.labels.len() {
            Cow::Borrowed(column)
        } else {
            Cow::Owned(column.take(rows))
        }
    }

    pub(super) fn sample(
        &self,
        rows: &[usize],
        class_weights: Option<&ClassWeights>,
    ) -> Result<Sample<'_>> {
        let labels = rows.iter().map(|&row| self.outline.labels[row]).collect_vec();
        let mut weights =
            self.weights.as_ref().map(|weights| rows.iter().map(|&row| weights[row]).collect_vec());
        if let Some(class_weights) = class_weights {
            let weights = weights.get_or_insert_with(|| vec![1.0; rows.len()]);
            let factors = self.class_factors(class_weights, &labels, weights)?;
            weights
                .iter_mut()
                .zip(&labels)
                .for_each(|(weight, &label)| *weight *= factors[label as usize]);
        }
        if weights
            .as_ref()
            .map(|weights| weights.iter().sum::<f64>())
            .is_some_and(|sum| !sum.is_normal())
        {
            return Err(self.error(
                "the weights of the training rows must have a sum above zero, and a finite one",
            ));
        }
        let columns = self.features.iter().map(|column| self.rows_of(column, rows)).collect();
        Ok(Sample {
            target: &self.target,
            classes: &self.outline.classes,
            spelling: &self.spelling,
            singles: &self.singles,
            signs: &self.signs,
            columns,
            column_bits: Vec::new(),
            labels,
            weights,
        })
    }

    fn class_factors(
        &self,
        class_weights: &ClassWeights,
        labels: &[u32],
        weights: &[f64],
    ) -> Result<Vec<f64>> {
        let classes = &self.outline.classes;
        let ClassWeights::Given(given) = class_weights else {
            let mut totals = vec![0.0; classes.len()];
            labels
                .iter()
                .zip(weights)
                .for_each(|(&label, weight)| totals[label as usize] += weight);
            return Ok(totals
                .into_iter()
                .map(|total| if total > 0.0 { 1.0 / total } else { 0.0 })
                .collect());
        };
        let mut factors = vec![1.0; classes.len()];
        for (name, weight) in given {
            let Some(class) = classes.iter().position(|class| class == name) else {
                return Err(self.error(format!(
                    "there is no class `{name}` (--class-weights){}",
                    did_you_mean(name, classes)
                )));
            };
            if !(0.0..f64::INFINITY).contains(weight) {
                return Err(Error::usage(format!(
                    "the weight of class `{name}` must be a number, zero or more"
                )));
            }
            factors[class] = *weight;
        }
        Ok(factors)
    }

    fn error(&self, cause: impl Into<String>) -> Error {
        Place::file(&self.outline.files[0]).error(cause).into()
    }
}

impl Examples for Dataset {
    type Theory = TableTheory;

    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn fit(&self, training: &[usize], options: &Options) -> Result<Fitted<TableTheory>> {
        let method = if options.method == Method::Auto { Method::Rules } else { options.method };
        options.refuse_unused(method)?;
        let sample = self.sample(training, options.class_weights.as_ref())?;
        match method {
            Method::Rules => rules::fit(&sample, options),
            Method::Mistle => mistle::fit(&sample, options).map_err(|cause| self.error(cause)),
            _ => Err(self.error(format!(
                "--method {method} is for relational tasks; a table takes rules or mistle"
            ))),
        }
    }

    fn decide(&self, theory: &TableTheory, rows: &[usize], _: &Options) -> Result<Vec<Decision>> {
        let columns = self.tested_by(theory).map(|column| self.rows_of(column, rows)).collect_vec();
        let values = columns.iter().map(|column| &column.values).collect_vec();
        let compiled = Compiled::of(theory);
        Ok(compiled.decisions(&compiled.fire(&values, rows.len())))
    }

    fn confusion(&self, theory: &TableTheory) -> Option<Confusion> {
        let ([list], Outline { classes, labels, .. }) = (theory.voters(), &self.outline) else {
            return None;
        };
        let values = self.tested_by(theory).map(|column| &column.values).collect_vec();
        let fired = Compiled::of(theory).fire(&values, labels.len());
        let given = fired[0].iter().map(|&rule| list.outcome(rule as usize).class);
        Some(Confusion::of_classes(classes.len(), labels, given))
    }
}
