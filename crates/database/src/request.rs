//! What the user says of a database, and the tables and columns that those words mean.

use inducta_table::TextOptions;
use itertools::Itertools;

use crate::Link;
use crate::schema::{Schema, TableSchema};

/// The options that bear on reading. A column is `table.column`, or its name alone if that is clear.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The class column.
    pub target: Option<&'a str>,
    /// A column of the target table that names each row's fold.
    pub fold_column: Option<&'a str>,
    /// A column of the target table with each row's weight.
    pub weights: Option<&'a str>,
    /// Columns, or whole tables, to leave out.
    pub ignore: &'a [String],
    /// Columns to use even if they look like keys, identifiers or free text.
    pub keep: &'a [String],
    /// Columns to read as categories.
    pub categorical: &'a [String],
    /// Foreign keys, as `orders.buyer=customers.id`. `+` joins the parts of a composite one.
    pub links: &'a [String],
    /// What settles numbers and dates that are stored as text.
    pub text: &'a TextOptions,
}

/// A table and one of its columns.
type Named<'a> = (&'a str, &'a str);

pub struct Resolved<'a> {
    pub table: &'a TableSchema,
    /// The class column, then those of folds and of weights.
    pub aside: Vec<&'a str>,
    pub ignored_tables: Vec<&'a str>,
    pub ignore: Vec<Named<'a>>,
    pub keep: Vec<Named<'a>>,
    pub categorical: Vec<Named<'a>>,
    pub links: Vec<Link>,
}

impl<'a> Resolved<'a> {
    pub fn new(schema: &'a Schema, request: &Request<'_>) -> Result<Self, String> {
        let target = request.target.ok_or_else(|| {
            format!("name the class column with --target TABLE.COLUMN{}", schema.listing(""))
        })?;
        let (home, class) =
            schema.locate(target, None).map_err(|cause| format!("--target: {cause}"))?;
        let table = schema.table(home).expect("a column has a table");
        if !table.is_stored {
            return Err(format!(
                "`{home}` is a view or a virtual table, which has no keys; the class must be in an ordinary table"
            ));
        }
        let locate = |text: &str, option: &str| {
            schema.locate(text, Some(home)).map_err(|cause| format!("{option}: {cause}"))
        };
        let all =
            |texts: &[String], option| texts.iter().map(|it| locate(it, option)).try_collect();
        let mut aside = vec![class];
        for (text, option) in
            [(request.fold_column, "--fold-column"), (request.weights, "--weights")]
        {
            match text.map(|text| locate(text, option)).transpose()? {
                Some((table, column)) if table == home && !aside.contains(&column) => {
                    aside.push(column)
                }
                Some(_) => return Err(format!("{option} takes a column of its own in `{home}`")),
                None => {}
            }
        }
        let is_table =
            |text: &&String| table.column(text).is_none() && schema.table(text).is_some();
        let (tables, columns): (Vec<_>, Vec<_>) = request.ignore.iter().partition(is_table);
        let resolved = Self {
            table,
            aside,
            ignored_tables: tables.iter().filter_map(|it| Some(&*schema.table(it)?.name)).collect(),
            ignore: all(&columns.into_iter().cloned().collect_vec(), "--ignore")?,
            keep: all(request.keep, "--keep")?,
            categorical: all(request.categorical, "--categorical")?,
            links: request.links.iter().map(|text| link(schema, text)).try_collect()?,
        };
        if resolved.ignored_tables.contains(&home) || resolved.ignore.contains(&(home, class)) {
            return Err(format!("`{home}.{class}` cannot be the class and also be set aside"));
        }
        let is_aside =
            |&(table, column): &Named<'_>| table == home && resolved.aside.contains(&column);
        let uses_aside = |link: &&Link| {
            resolved.aside.iter().any(|it| link.has(0, home, it) || link.has(1, home, it))
        };
        if resolved.keep.iter().any(is_aside) || resolved.links.iter().any(|it| uses_aside(&it)) {
            return Err("the class, the folds and the weights cannot be kept or linked".into());
        }
        Ok(resolved)
    }

    /// Whether the user has cut a link, by ignoring a column that refers. A key that is referred to
    /// is often ignored only so that no rule tests it.
    pub fn cuts(&self, link: &Link) -> bool {
        self.ignore.iter().any(|(table, column)| link.has(0, table, column))
    }
}

fn link(schema: &Schema, text: &str) -> Result<Link, String> {
    let side = |side: &str| {
        let mut parts = side.trim().split('+');
        let (table, first) = schema.locate(parts.next().unwrap_or_default(), None)?;
        let others = parts.map(|part| match schema.locate(part, Some(table))? {
            (own, column) if own == table => Ok(column),
            _ => Err(format!("`{table}` has no column `{part}`")),
        });
        Ok::<_, String>((
            table,
            [Ok(first)].into_iter().chain(others).collect::<Result<Vec<_>, _>>()?,
        ))
    };
    let usage = || format!("write it as orders.buyer=customers.id, not `{text}`");
    let parse = || {
        let (child, parent) = text.split_once('=').ok_or_else(usage)?;
        let ((child, from), (parent, to)) = (side(child)?, side(parent)?);
        let on = from.iter().zip(&to).map(|(&from, &to)| [from.into(), to.into()]).collect();
        let link = Link { child: child.into(), parent: parent.into(), on };
        (from.len() == to.len()).then_some(link).ok_or_else(usage)
    };
    parse().map_err(|cause: String| format!("--link: {cause}"))
}
