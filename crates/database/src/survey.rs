//! Reading a database to learn from: which tables count, how they link, and what may be tested.
//!
//! The class column, and the columns of folds and weights, are taken out first. They are then in no
//! table and no link, so no path through the database can reach them.

use std::path::Path;

use indexmap::{IndexMap, IndexSet};
use inducta_base::InputError;
use inducta_table::{Column, RawTable, TextOptions, Values, why_not_a_feature};
use itertools::Itertools;
use rayon::prelude::*;

use crate::cells::Cells;
use crate::guess::{guess_links, is_named_like_a_key, key_of};
use crate::join::Join;
use crate::request::{Request, Resolved};
use crate::schema::{Schema, TableSchema};
use crate::sqlite::{Origin, Sqlite};
use crate::typing::{Typing, raw_table};
use crate::{Database, Field, Link, Table, Type};

/// A list of names, such as regions, has at most this many rows, and each is referred to this often.
const LIST: (usize, usize) = (200, 5);

/// A database to learn from.
pub struct Survey {
    /// The tables that are linked to the target's, which comes first.
    pub database: Database,
    /// The target table.
    pub table: String,
    /// Its class column, then those of folds and of weights if there are any, as text.
    pub aside: RawTable,
    /// The links.
    pub links: Vec<Link>,
    /// What the user should know of the reading.
    pub notes: Vec<String>,
}

/// A table's cells, before they have types.
pub struct Stock<'a> {
    pub schema: &'a TableSchema,
    pub columns: Vec<(&'a str, Cells)>,
    pub rows: usize,
}

impl Stock<'_> {
    pub fn cells(&self, column: &str) -> Option<&Cells> {
        self.columns.iter().find(|(name, _)| *name == column).map(|(_, cells)| cells)
    }
}

/// Reads the database in a file.
pub fn survey(origin: Origin<'_>, request: &Request<'_>) -> Result<Survey, InputError> {
    let (file, path) = (Sqlite::open(origin)?, origin.name);
    let schema = Schema::read(&file)?;
    let asked = Resolved::new(&schema, request).map_err(|cause| file.place.error(cause))?;
    let (mut notes, target) = (Vec::new(), asked.table);
    let cells = file.read(target, &asked.aside)?;
    let aside = raw_table(path, asked.aside.iter().map(|&name| name.to_owned()).zip(&cells))?;

    let (mut stocks, mut links) = (Vec::new(), asked.links.clone());
    for table in schema.tables.iter().filter(|table| !asked.ignored_tables.contains(&&*table.name))
    {
        if table.is_stored {
            stocks.push(read_stock(&file, table, &asked, &mut notes)?);
            links.extend(schema.declared_links(&file, table, &mut notes)?);
        } else {
            notes.push(format!("left out `{}`, since it is a view or a virtual table", table.name));
        }
    }
    let guessed = guess_links(&stocks, &links);
    links.extend(guessed.iter().cloned());
    let mut joins: Vec<(Link, Join)> = Vec::new();
    for link in links.iter().filter(|link| !asked.cuts(link)) {
        if joins.iter().all(|(known, _)| !known.is_like(link)) {
            joins.extend(join(&stocks, link, &mut notes).map(|join| (link.clone(), join)));
        }
    }
    let reached = keep_reachable(&target.name, &mut stocks, &mut joins, &mut notes);
    let used =
        guessed.iter().filter(|link| joins.iter().any(|(known, _)| known == *link)).join(", ");
    if !used.is_empty() {
        notes.push(format!("took these as foreign keys, though none is declared: {used}; --ignore the first column of any that is not one"));
    }

    let screen = Screen { path, text: request.text, asked: &asked, joins: &joins };
    let mut tables = IndexMap::new();
    for stock in stocks.iter().sorted_by_key(|stock| reached.get_index_of(&stock.schema.name)) {
        let mut table = screen.table(stock, &mut notes)?;
        if stock.schema.name == target.name {
            table.key = read_key(&file, stock)?;
        }
        tables.insert(stock.schema.name.clone(), table);
    }
    let links = joins.iter().map(|(link, _)| link.clone()).collect();
    Ok(Survey {
        database: Database { tables, joins },
        table: target.name.clone(),
        aside,
        links,
        notes,
    })
}

fn read_stock<'a>(
    file: &Sqlite,
    schema: &'a TableSchema,
    asked: &Resolved<'_>,
    notes: &mut Vec<String>,
) -> Result<Stock<'a>, InputError> {
    let mut names = schema.columns.iter().map(String::as_str).collect_vec();
    if schema.name == asked.table.name {
        let computed = |name: &&str| {
            schema.generated.iter().any(|it| it == name)
                && !asked.keep.contains(&(&schema.name, name))
        };
        names.retain(|name| !asked.aside.contains(name));
        notes.extend(names.extract_if(.., |name| computed(&*name)).map(|name| {
            let name = format!("{}.{name}", schema.name);
            format!("left out `{name}`, since it is generated, perhaps from the class; --keep '{name}' uses it")
        }));
    }
    // A table with no other column still has its number of rows.
    let cells = file.read(schema, if names.is_empty() { &asked.aside[..1] } else { &names })?;
    Ok(Stock { schema, rows: cells[0].rows(), columns: names.into_iter().zip(cells).collect() })
}

/// The columns that name the rows of the target table.
fn read_key(file: &Sqlite, stock: &Stock<'_>) -> Result<Vec<(String, Cells)>, InputError> {
    let schema = stock.schema;
    let names = match key_of(stock) {
        _ if !schema.primary.is_empty() => schema.primary.iter().map(String::as_str).collect(),
        Some((key, _)) => vec![key],
        None => Vec::from_iter(schema.rowid()),
    };
    let cells = if names.is_empty() { Vec::new() } else { file.read(schema, &names)? };
    Ok(names.into_iter().map(String::from).zip(cells).collect())
}

/// Resolves a link, unless one of its columns is set aside, and says if rows refer to nothing.
fn join(stocks: &[Stock<'_>], link: &Link, notes: &mut Vec<String>) -> Option<Join> {
    let stock = |table: &str| stocks.iter().find(|stock| stock.schema.name == table);
    let (child, parent) = (stock(&link.child)?, stock(&link.parent)?);
    let pairs = link.on.iter().map(|[from, to]| Some([child.cells(from)?, parent.cells(to)?]));
    let pairs: Vec<[&Cells; 2]> = pairs.collect::<Option<_>>()?;
    let mut join = Join::new(&pairs);
    let collates = child.schema.collates || parent.schema.collates;
    join.as_text |= collates && pairs.iter().any(|[cells, _]| cells.has_text);
    let rows = &join.sides[0];
    let is_filled = |row: usize| pairs.iter().all(|[cells, _]| !cells.text(row).is_empty());
    let lost =
        (0..child.rows).filter(|&row| !rows.joins(rows.group_of[row]) && is_filled(row)).count();
    if lost > 0 {
        notes.push(format!("{link} leads nowhere in {lost} of {} rows", child.rows));
    }
    Some(join)
}

/// Drops the tables that no chain of links joins to the target, and lists the others, nearest first.
fn keep_reachable(
    target: &str,
    stocks: &mut Vec<Stock<'_>>,
    joins: &mut Vec<(Link, Join)>,
    notes: &mut Vec<String>,
) -> IndexSet<String> {
    let mut reached = IndexSet::from([target.to_owned()]);
    let mut next = 0;
    while let Some(table) = reached.get_index(next).cloned() {
        let near = joins.iter().filter(|(link, _)| link.child == table || link.parent == table);
        reached.extend(near.flat_map(|(link, _)| [link.child.clone(), link.parent.clone()]));
        next += 1;
    }
    joins.retain(|(link, _)| reached.contains(&link.child));
    let apart = stocks.extract_if(.., |stock| !reached.contains(&stock.schema.name));
    notes.extend(apart.map(|stock| {
        format!(
            "left out the table `{}`, since no key links it to `{target}`; --link TABLE.COLUMN=TABLE.COLUMN states one",
            stock.schema.name
        )
    }));
    reached
}

/// Types columns, and leaves out those that say nothing of new rows.
struct Screen<'a> {
    path: &'a Path,
    text: &'a TextOptions,
    asked: &'a Resolved<'a>,
    joins: &'a [(Link, Join)],
}

impl Screen<'_> {
    fn table(&self, stock: &Stock<'_>, notes: &mut Vec<String>) -> Result<Table, InputError> {
        let table = &*stock.schema.name;
        let each = stock.columns.par_iter().enumerate().map(|(place, (column, cells))| {
            let typing = Typing { file: self.path, table, column, cells, options: self.text };
            let mut notes = Vec::new();
            (self.column(stock, &typing, place == 0, &mut notes), notes)
        });
        let mut columns = Vec::new();
        for (column, said) in each.collect::<Vec<_>>() {
            columns.extend(column?);
            notes.extend(said);
        }
        // In a list of nothing but its key, the key is the name.
        let names_rows = |(_, values): &(Field, Values)| matches!(values, Values::Categories(it) if it.names.len() == stock.rows);
        if self.is_list(stock) && !columns.iter().any(names_rows) {
            let is_key = |name| self.joins.iter().any(|(link, _)| link.has(1, table, name));
            let keys = stock.columns.iter().filter(|(name, cells)| {
                is_key(name) && !cells.has_binary && !self.asked.ignore.contains(&(table, name))
            });
            let typed = keys.map(|(column, cells)| {
                Typing { file: self.path, table, column, cells, options: self.text }.as_categories()
            });
            let new =
                typed.filter(|key| columns.iter().all(|it| it.0.name != key.0.name)).collect_vec();
            columns.extend(new);
        }
        Ok(Table { rows: stock.rows, columns, key: Vec::new() })
    }

    /// Whether the table is a short list that others refer to, so that its names are categories.
    fn is_list(&self, stock: &Stock<'_>) -> bool {
        let refers_often = |(link, join): &(Link, Join)| {
            link.parent == stock.schema.name && join.sides[0].group_of.len() >= LIST.1 * stock.rows
        };
        let is_target = stock.schema.name == self.asked.table.name;
        let belongs = self.joins.iter().any(|(link, _)| {
            link.child == stock.schema.name && link.parent == self.asked.table.name
        });
        !is_target && !belongs && stock.rows <= LIST.0 && self.joins.iter().any(refers_often)
    }

    fn column(
        &self,
        stock: &Stock<'_>,
        typing: &Typing<'_>,
        leads: bool,
        notes: &mut Vec<String>,
    ) -> Result<Option<(Field, Values)>, InputError> {
        let (&Typing { table, column, cells, .. }, name) = (typing, typing.name());
        let Resolved { ignore, keep, categorical, .. } = self.asked;
        let forced = categorical.contains(&(table, column));
        let wanted = forced || keep.contains(&(table, column));
        let is_key = stock.schema.primary == [column]
            || self.joins.iter().any(|it| it.0.has(0, table, column) || it.0.has(1, table, column));
        if ignore.contains(&(table, column)) || is_key && !wanted {
            return Ok(None);
        } else if cells.has_binary {
            notes.push(format!("left out `{name}`, since it holds binary data"));
            return Ok(None);
        }
        let is_code =
            !wanted && is_named_like_a_key(column) && !cells.has_fractions && !typing.holds_dates();
        let (field, values) =
            if forced || is_code { typing.as_categories() } else { typing.infer(notes)? };
        let typed = Column { name: column.into(), values };
        let is_name = field.kind == Type::Category && !is_code && self.is_list(stock);
        let why = match (why_not_a_feature(&typed, leads && stock.columns.len() > 2), &typed.values)
        {
            _ if wanted => None,
            (Some(why), _) if !is_name || why.contains("free text") => Some(why.to_owned()),
            (_, Values::Categories(codes))
                if is_code && codes.names.len() > LIST.0.min(stock.rows / LIST.1).max(2) =>
            {
                Some(format!(
                    "it looks like a key to no table; --link '{name}=TABLE.COLUMN' follows it"
                ))
            }
            _ => None,
        };
        notes.extend(
            why.iter()
                .map(|why| format!("left out `{name}`, since {why}; --keep '{name}' uses it")),
        );
        Ok(why.is_none().then_some((field, typed.values)))
    }
}
