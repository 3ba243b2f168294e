//! Reading a database to apply a theory: only the columns that its conditions name, by their types.

use indexmap::{IndexMap, IndexSet};
use inducta_base::{InputError, did_you_mean};
use inducta_table::{RawTable, TextOptions, Values};
use itertools::Itertools;
use rayon::prelude::*;

use crate::cells::Cells;
use crate::join::{Join, near_miss};
use crate::schema::{Schema, TableSchema};
use crate::sqlite::{Origin, Sqlite};
use crate::typing::{Typing, raw_table};
use crate::{Check, Condition, Database, Field, Keys, Link, Table};

/// What a theory needs of a database.
#[derive(Clone, Copy, Debug)]
pub struct Needs<'a> {
    /// The table whose rows are decided.
    pub table: &'a str,
    /// The columns that named its rows in training.
    pub key: &'a [String],
    /// The conditions on them.
    pub conditions: &'a [Condition],
    /// The class column, if the true classes are wanted.
    pub class: Option<&'a str>,
    /// Whether related rows will be named.
    pub names_rows: bool,
    /// What settles numbers and dates that are stored as text.
    pub text: &'a TextOptions,
}

/// A database that a theory can be applied to.
pub struct Opened {
    /// The tables, under the theory's names for them.
    pub database: Database,
    /// The class column as text, if it was asked for.
    pub class: Option<RawTable>,
    /// What the user should know of the reading.
    pub notes: Vec<String>,
}

/// What is needed of one table.
#[derive(Default)]
struct Wanted<'a> {
    columns: IndexSet<&'a str>,
    fields: Vec<&'a Field>,
}

/// A link, and what its columns held in training.
type Followed<'a> = (Link, &'a [Keys]);

/// Reads what `needs` names, or says all that is missing.
pub fn open_for(origin: Origin<'_>, needs: &Needs<'_>) -> Result<Opened, InputError> {
    let (file, path) = (Sqlite::open(origin)?, origin.name);
    let schema = Schema::read(&file)?;
    let (wanted, links) = gather(needs);
    let missing = missing(&schema, &wanted);
    if !missing.is_empty() {
        return Err(file.place.error(format!("the model needs {}", missing.join("; and "))));
    }
    let (mut tables, mut read) = (IndexMap::new(), IndexMap::new());
    for (&name, Wanted { columns, fields }) in &wanted {
        let table = schema.table(name).expect("no table is missing");
        let key = key(table, needs, name == needs.table);
        let mut all = key.iter().chain(columns).copied().collect_vec();
        all.extend(table.columns.first().filter(|_| all.is_empty()).map(String::as_str));
        let mut cells = file.read(table, &all)?;
        let rows = cells[0].rows();
        let key = key.iter().map(|&name| name.to_owned()).zip(cells.drain(..key.len())).collect();
        let cells: IndexMap<&str, Cells> = columns.iter().copied().zip(cells).collect();
        let typed = fields.par_iter().map(|&field| {
            let (column, cells) = (&*field.name, &cells[&*field.name]);
            let typing = Typing { file: path, table: name, column, cells, options: needs.text };
            Ok((field.clone(), typing.read(field)?))
        });
        let columns = typed.collect::<Vec<Result<_, InputError>>>().into_iter().try_collect()?;
        tables.insert(name.to_owned(), Table { rows, columns, key });
        read.insert(name, cells);
    }
    let join = |(link, keys): Followed<'_>| {
        let (child, parent) = (&read[&*link.child], &read[&*link.parent]);
        let pairs =
            link.on.iter().map(|[from, to]| [&child[&**from], &parent[&**to]]).collect_vec();
        let join = Join::new(&pairs, keys);
        (near_miss(&link, &pairs), (link, join))
    };
    let (misses, joins): (Vec<_>, _) = links.into_par_iter().map(join).unzip();
    let database = Database { tables, joins };
    let class = needs
        .class
        .map(|name| {
            raw_table(path, [(format!("{}.{name}", needs.table), &read[needs.table][name])])
        })
        .transpose()?;
    let notes = misses.into_iter().flatten().chain(oddities(&database, needs)).collect();
    Ok(Opened { notes, database, class })
}

fn gather<'a>(needs: &Needs<'a>) -> (IndexMap<&'a str, Wanted<'a>>, Vec<Followed<'a>>) {
    let (mut wanted, mut links) = (IndexMap::<_, Wanted<'_>>::new(), Vec::<Followed<'a>>::new());
    wanted.entry(needs.table).or_default().columns.extend(needs.class);
    let mut visit = |table: &'a str, condition: &'a Condition| match condition {
        Condition::Value { column, .. } => {
            let own = wanted.entry(table).or_default();
            own.columns.insert(&column.name);
            own.fields.extend((!own.fields.contains(&column)).then_some(column));
        }
        Condition::Has(related) | Condition::Lacks(related) => {
            for (side, table) in [table, &related.via.table].into_iter().enumerate() {
                let columns = related.via.on.iter().map(|pair| &*pair[side]);
                wanted.entry(table).or_default().columns.extend(columns);
            }
            let link = related.via.link(table);
            let is_new = links.iter().all(|(known, _)| !known.is_like(&link));
            links.extend(is_new.then_some((link, &*related.via.keys)));
        }
    };
    needs.conditions.iter().for_each(|condition| condition.walk(needs.table, &mut visit));
    (wanted, links)
}

fn missing(schema: &Schema, wanted: &IndexMap<&str, Wanted<'_>>) -> Vec<String> {
    let lacks = |(&name, wanted): (&&str, &Wanted<'_>)| match schema.table(name) {
        Some(table) if !table.columns.is_empty() => {
            let absent = wanted.columns.iter().filter(|column| table.column(column).is_none());
            let hinted = |column| {
                format!(
                    "the column `{name}.{column}`, which is missing{}",
                    did_you_mean(column, &table.columns)
                )
            };
            absent.copied().map(hinted).collect()
        }
        _ => {
            let hint = did_you_mean(name, schema.tables.iter().map(|table| &table.name));
            vec![format!("the table `{name}`, which is missing{hint}")]
        }
    };
    wanted.iter().flat_map(lacks).collect()
}

/// The columns by which to name a table's rows.
fn key<'a>(table: &'a TableSchema, needs: &Needs<'a>, is_target: bool) -> Vec<&'a str> {
    let has_old_key =
        !needs.key.is_empty() && needs.key.iter().all(|it| table.column(it).is_some());
    match (&table.primary[..], table.column("id")) {
        _ if is_target && has_old_key => needs.key.iter().map(String::as_str).collect(),
        _ if !is_target && !needs.names_rows => Vec::new(),
        ([], id) => Vec::from_iter(id.or(table.rowid())),
        (primary, _) => primary.iter().map(String::as_str).collect(),
    }
}

/// Signs that this database is filled in another way than the one that was learned from.
fn oddities(database: &Database, needs: &Needs<'_>) -> Vec<String> {
    let mut notes = Vec::new();
    let mut visit = |table: &str, condition: &Condition| match condition {
        Condition::Value { column, test: Check::OneOf(names) | Check::NoneOf(names) } => {
            let Values::Categories(read) = database.table(table).values(column) else { return };
            for name in names.iter().filter(|name| !read.names.contains(name)) {
                let is_alike =
                    |it: &&String| it.trim().to_lowercase() == name.trim().to_lowercase();
                notes.extend(read.names.iter().find(is_alike).map(|alike| {
                    format!("the model tests `{table}.{}` for `{name}`, and `{alike}` does not match it", column.name)
                }));
            }
        }
        Condition::Has(related) | Condition::Lacks(related) => {
            let crossing = database.crossing(table, &related.via);
            let rows = database.table(table).rows;
            if rows > 0 && (0..rows).all(|row| crossing.rows(row).is_empty()) {
                notes.push(format!(
                    "no row of `{table}` is linked to any of `{}`",
                    related.via.table
                ));
            }
        }
        Condition::Value { .. } => {}
    };
    needs.conditions.iter().for_each(|condition| condition.walk(needs.table, &mut visit));
    notes.into_iter().unique().collect()
}
