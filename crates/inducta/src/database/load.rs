//! A database to learn from, and its description for `check`.

use std::sync::OnceLock;

use inducta_database::{Atlas, Link, Measure, Request, Survey, survey};
use inducta_table::{Column, restates};
use itertools::Itertools;

use super::{DatabaseTheory, as_stored, search};
use crate::examples::{Examples, Fitted, Outline};
use crate::tabular::{Dataset, describe_column, restates_the_class};
use crate::text::{columns, counted};
use crate::{Decision, Error, Method, Options, ReadOptions, Result, Source};

/// The labelled rows of a target table, with all that they are linked to.
pub(crate) struct Linked {
    pub(super) atlas: Atlas,
    /// The classes, folds and weights. Its columns come with each fit.
    pub(super) labels: Dataset,
    pub(super) class_column: String,
    pub(super) blanks: Vec<String>,
    /// Each example's row in the target table.
    pub(super) rows: Vec<usize>,
    /// The measures that look at no label, each with its column once a fit has asked for it.
    pub(super) summaries: OnceLock<Vec<(Measure, OnceLock<Column>)>>,
    links: Vec<Link>,
}

impl Linked {
    pub fn load(source: &Source<'_>, read: &ReadOptions) -> Result<Self> {
        read.refuse_unused(source)?;
        let request = Request {
            target: read.target.as_deref(),
            fold_column: read.fold_column.as_deref(),
            weights: read.weights.as_deref(),
            ignore: &read.ignore,
            keep: &read.keep,
            categorical: &read.categorical,
            links: &read.links,
            text: &read.text,
        };
        let Survey { database, table, mut aside, links, mut notes } =
            survey(source.origin(), &request)?;
        let class_column = aside.columns[0].name.clone();
        aside
            .columns
            .iter_mut()
            .for_each(|column| column.name = format!("{table}.{}", column.name));
        let atlas = Atlas::new(database, table);
        notes.extend(atlas.out_of_reach.iter().map(|name| {
            format!(
                "left out the table `{name}`, since it is more than four links from `{}`",
                atlas.table
            )
        }));
        aside.notes = notes;
        let fold = read.fold_column.as_ref().map(|_| 1);
        let weight = read.weights.as_ref().map(|_| aside.columns.len() - 1);
        let mut labels = Dataset::of_labels(&mut aside, fold, weight, &as_stored(&read.text))?;
        let rows = aside.lines.iter().map(|&line| line as usize - 1).collect_vec();
        let warnings = restating(&atlas, labels.outline(), &rows);
        labels.warn(warnings);
        let blanks = read.text.blanks.clone().unwrap_or_default();
        Ok(Self { atlas, labels, class_column, blanks, rows, summaries: OnceLock::new(), links })
    }

    /// The classes, the links, and each table with the columns that rules may test.
    pub fn describe(&self) -> String {
        let (outline, table) = (self.outline(), &self.atlas.table);
        let mut classes = vec![vec![format!("{table}.{}", self.class_column), "rows".into()]];
        let counts = crate::data::class_counts(outline).into_iter();
        classes.extend(counts.map(|(name, rows)| vec![format!("  {name}"), rows.to_string()]));
        let links = self.links.iter().map(|link| vec![format!("  {link}")]);
        let links =
            [vec![counted(self.links.len(), "link")]].into_iter().chain(links).collect_vec();
        let mut lines = vec![["", "type", "blanks", "values"].map(String::from).to_vec()];
        for (name, table) in self.atlas.database.tables() {
            lines.push(vec![format!("{name} ({})", counted(table.rows, "row"))]);
            lines.extend(
                table.columns.iter().map(|(field, values)| describe_column(&field.name, values)),
            );
        }
        [columns("<>", &classes), columns("<", &links), columns("<<><", &lines)].join("\n")
    }
}

/// A warning for each column that a target row has or looks up, and that gives its class away.
fn restating(atlas: &Atlas, outline: &Outline, rows: &[usize]) -> Vec<String> {
    let telling = atlas.own_values().filter(|(_, measure)| {
        let values = measure.values(&atlas.database, &atlas.table);
        let column = Column { name: String::new(), values }.take(rows);
        restates(&column.values, &outline.labels, outline.classes.len())
    });
    telling.map(|(name, _)| restates_the_class(&name)).unique().collect()
}

impl Examples for Linked {
    type Theory = DatabaseTheory;

    fn outline(&self) -> &Outline {
        self.labels.outline()
    }

    fn fit(&self, training: &[usize], options: &Options) -> Result<Fitted<DatabaseTheory>> {
        if !matches!(options.method, Method::Auto | Method::Rules) {
            let method = options.method;
            return Err(Error::usage(format!(
                "--method {method} is not for databases, which take rules"
            )));
        }
        options.refuse_unused(Method::Rules)?;
        search::fit(self, training, options)
    }

    fn decide(
        &self,
        theory: &DatabaseTheory,
        examples: &[usize],
        _: &Options,
    ) -> Result<Vec<Decision>> {
        let rows = examples.iter().map(|&example| self.rows[example]).collect_vec();
        Ok(theory.decide(&theory.evaluate(&self.atlas.database), &rows).0)
    }
}
