//! Reading a database to learn from: which tables count, how they link, and what may be tested.
//!
//! The class column, and the columns of folds and weights, are taken out first. So are the columns
//! that a foreign key makes equal to them. They are then in no table and no link, so no path through the
//! database can reach them.

use indexmap::{IndexMap, IndexSet};
use inducta_base::InputError;
use inducta_table::RawTable;
use itertools::Itertools;

use crate::cells::Cells;
use crate::guess::{guess_links, key_of};
use crate::join::{Join, near_miss};
use crate::request::{Request, Resolved};
use crate::schema::{Schema, TableSchema};
use crate::screen::Screen;
use crate::sqlite::{Origin, Sqlite};
use crate::typing::raw_table;
use crate::{Database, Link};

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

    let copies = copies_of_aside(&file, &schema, &asked)?;
    let (mut stocks, mut links) = (Vec::new(), asked.links.clone());
    for table in schema.tables.iter().filter(|table| !asked.ignored_tables.contains(&&*table.name))
    {
        if table.is_stored {
            stocks.push(read_stock(&file, table, &asked, &copies, &mut notes)?);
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

/// The columns that are set aside, then each that declared keys make equal to one, as table and column.
fn copies_of_aside(
    file: &Sqlite,
    schema: &Schema,
    asked: &Resolved<'_>,
) -> Result<IndexSet<[String; 2]>, InputError> {
    let stored = schema.tables.iter().filter(|table| table.is_stored);
    let links = stored.map(|table| schema.declared_links(file, table, &mut Vec::new()));
    let mut equal = Vec::new();
    for Link { child, parent, on } in links.flatten_ok().try_collect::<_, Vec<_>, _>()? {
        for [from, to] in &on {
            let (from, to) = ([child.clone(), from.clone()], [parent.clone(), to.clone()]);
            // A key of one column that the class refers to is only a list of the classes.
            equal.extend((on.len() > 1).then(|| (from.clone(), to.clone())));
            equal.push((to, from));
        }
    }
    let mut copies: IndexSet<_> =
        asked.aside.iter().map(|&column| [asked.table.name.clone(), column.into()]).collect();
    let mut next = 0;
    while let Some(known) = copies.get_index(next).cloned() {
        copies.extend(equal.iter().filter(|pair| pair.0 == known).map(|pair| pair.1.clone()));
        next += 1;
    }
    Ok(copies)
}

fn read_stock<'a>(
    file: &Sqlite,
    schema: &'a TableSchema,
    asked: &Resolved<'_>,
    copies: &IndexSet<[String; 2]>,
    notes: &mut Vec<String>,
) -> Result<Stock<'a>, InputError> {
    let mut names = schema.columns.iter().map(String::as_str).collect_vec();
    if copies.iter().any(|[table, _]| *table == schema.name) {
        let computed = |name: &&str| {
            schema.generated.iter().any(|it| it == name)
                && !asked.keep.contains(&(&schema.name, name))
        };
        names.retain(|&name| {
            let place = copies.get_index_of(&[schema.name.clone(), name.into()]);
            if place.is_some_and(|place| place >= asked.aside.len()) {
                let table = &schema.name;
                notes.push(format!("left out `{table}.{name}`, since a foreign key makes it a copy of the class, the folds or the weights"));
            }
            place.is_none()
        });
        notes.extend(names.extract_if(.., |name| computed(&*name)).map(|name| {
            let name = format!("{}.{name}", schema.name);
            format!("left out `{name}`, since it is generated, perhaps from the class; --keep '{name}' uses it")
        }));
    }
    // A table with no other column still has its number of rows.
    let any = [&*schema.columns[0]];
    let cells = file.read(schema, if names.is_empty() { &any } else { &names })?;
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
    let mut join = Join::new(&pairs, &[]);
    let collates = child.schema.collates || parent.schema.collates;
    join.as_text |= collates && pairs.iter().any(|[cells, _]| cells.has_text);
    let rows = &join.sides[0];
    let is_filled = |row: usize| pairs.iter().all(|[cells, _]| !cells.text(row).is_empty());
    let lost =
        (0..child.rows).filter(|&row| !rows.joins(rows.group_of[row]) && is_filled(row)).count();
    if lost > 0 {
        notes.push(format!("{link} leads nowhere in {lost} of {} rows", child.rows));
        notes.extend(near_miss(link, &pairs));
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
