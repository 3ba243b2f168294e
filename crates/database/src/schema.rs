//! What a database declares: its tables, their columns and their keys.

use std::fmt;

use inducta_base::{InputError, did_you_mean};
use itertools::Itertools;

use crate::sqlite::{Sqlite, fault, quoted};

/// A foreign key: rows of `child` belong to the row of `parent` with the same values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The table that refers.
    pub child: String,
    /// The table that is referred to.
    pub parent: String,
    /// Each column of the child, with the parent's that it equals.
    pub on: Vec<[String; 2]>,
}

impl Link {
    pub(crate) fn single(child: &str, from: &str, parent: &str, to: &str) -> Self {
        Self { child: child.into(), parent: parent.into(), on: vec![[from.into(), to.into()]] }
    }

    /// The columns of the child (side 0) or of the parent (side 1).
    pub(crate) fn columns(&self, side: usize) -> impl Iterator<Item = &str> {
        self.on.iter().map(move |pair| &*pair[side])
    }

    /// Whether the column is on that side.
    pub(crate) fn has(&self, side: usize, table: &str, column: &str) -> bool {
        [&self.child, &self.parent][side] == table && self.columns(side).contains(&column)
    }

    /// Whether it joins the same rows as `other`, in either direction.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let turned = || other.on.iter().map(|[from, to]| [to.clone(), from.clone()]).collect_vec();
        self == other
            || (&self.child, &self.parent) == (&other.parent, &other.child) && self.on == turned()
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [from, to] = [0, 1].map(|side| self.columns(side).join("+"));
        write!(f, "{}.{from} -> {}.{to}", self.child, self.parent)
    }
}

pub struct TableSchema {
    pub name: String,
    pub columns: Vec<String>,
    /// The columns that SQLite computes from the others.
    pub generated: Vec<String>,
    pub primary: Vec<String>,
    /// Whether some column may compare text loosely.
    pub collates: bool,
    /// False for a view or a virtual table.
    pub is_stored: bool,
}

pub struct Schema {
    pub tables: Vec<TableSchema>,
}

/// The one of `names` that is `name`. As in SQL, the case of ASCII letters does not count.
fn find<'a>(mut names: impl Iterator<Item = &'a String>, name: &str) -> Option<&'a str> {
    names.find(|known| known.eq_ignore_ascii_case(name)).map(String::as_str)
}

impl TableSchema {
    pub fn column(&self, name: &str) -> Option<&str> {
        find(self.columns.iter(), name)
    }

    /// A name for SQLite's own row number that no column has taken.
    pub fn rowid(&self) -> Option<&'static str> {
        let mut names = ["rowid", "_rowid_", "oid"].into_iter();
        names.find(|name| self.is_stored && self.column(name).is_none())
    }
}

impl Schema {
    pub fn read(file: &Sqlite) -> Result<Self, InputError> {
        const TABLES: &str = "SELECT name, type = 'table' FROM pragma_table_list WHERE schema = 'main' \
             AND type <> 'shadow' AND name NOT LIKE 'sqlite!_%' ESCAPE '!' ORDER BY name";
        let read = || {
            let mut statement = file.connection.prepare(TABLES)?;
            let names = statement.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?;
            let names: Vec<(String, bool)> = names.try_collect()?;
            let tables = names.into_iter().map(|(name, is_stored)| table(file, name, is_stored));
            tables.try_collect()
        };
        Ok(Self { tables: read().map_err(|error| fault(&file.place, &error))? })
    }

    pub fn table(&self, name: &str) -> Option<&TableSchema> {
        self.tables.iter().find(|table| table.name.eq_ignore_ascii_case(name))
    }

    /// The foreign keys of `child`. One that names no table or column of this database gets a note.
    pub fn declared_links(
        &self,
        file: &Sqlite,
        child: &TableSchema,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Link>, InputError> {
        const KEYS: &str = r#"SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq"#;
        let read = || {
            let mut statement = file.connection.prepare(KEYS)?;
            statement.query_map([&child.name], |row| row.try_into())?.try_collect()
        };
        let rows: Vec<(i64, String, String, Option<String>)> =
            read().map_err(|error| fault(&file.place, &error))?;
        let mut links = Vec::new();
        for parts in rows.chunk_by(|a, b| a.0 == b.0) {
            let (_, parent, first, _) = &parts[0];
            let link = self.table(parent).and_then(|parent| {
                let pairs = parts.iter().enumerate().map(|(place, (_, _, from, to))| {
                    let to = parent.column(to.as_ref().or(parent.primary.get(place))?)?;
                    Some([child.column(from)?.to_owned(), to.to_owned()])
                });
                let on = pairs.collect::<Option<_>>()?;
                Some(Link { child: child.name.clone(), parent: parent.name.clone(), on })
            });
            match link {
                Some(link) => links.push(link),
                None => notes.push(format!(
                    "the foreign key `{}.{first}` refers to a key of `{parent}` that does not exist",
                    child.name
                )),
            }
        }
        Ok(links)
    }

    /// The table and column that the user means by `table.column`, or by a column's name alone.
    /// A column of the table `home` needs no table before it.
    pub fn locate(&self, text: &str, home: Option<&str>) -> Result<(&str, &str), String> {
        let all = || {
            self.tables
                .iter()
                .flat_map(|table| table.columns.iter().map(|it| (&*table.name, &**it)))
        };
        let spellings = |name: &str| [name.to_owned(), quoted(name)];
        let in_full = |&(table, column): &(&str, &str)| {
            let mut pairs = spellings(table).into_iter().cartesian_product(spellings(column));
            pairs.any(|(table, column)| format!("{table}.{column}").eq_ignore_ascii_case(text))
        };
        let alone = all().filter(|(_, column)| column.eq_ignore_ascii_case(text)).collect_vec();
        let at_home = alone.iter().copied().find(|&(table, _)| Some(table) == home);
        let joined = |(table, column)| format!("{table}.{column}");
        match (all().find(in_full).or(at_home), &alone[..]) {
            (Some(found), _) | (None, &[found]) => Ok(found),
            (None, []) => {
                let hint = did_you_mean(text, all().map(joined));
                let hint = if hint.is_empty() { self.listing(text) } else { hint };
                Err(format!("there is no column `{text}`{hint}"))
            }
            (None, _) => Err(format!(
                "`{text}` may be {}",
                alone.into_iter().map(|pair| format!("`{}`", joined(pair))).join(" or ")
            )),
        }
    }

    /// The columns of the table that `text` starts with, or else the tables.
    pub fn listing(&self, text: &str) -> String {
        match self.table(text.split_once('.').map_or(text, |(table, _)| table)) {
            Some(table) => format!("; `{}` has {}", table.name, table.columns.join(", ")),
            None if self.tables.is_empty() => "; the database has no tables".into(),
            None => {
                format!("; the tables are {}", self.tables.iter().map(|it| &it.name).join(", "))
            }
        }
    }
}

fn table(file: &Sqlite, name: String, is_stored: bool) -> rusqlite::Result<TableSchema> {
    const COLUMNS: &str =
        "SELECT name, pk, hidden > 1 FROM pragma_table_xinfo(?) WHERE hidden <> 1";
    let read =
        || file.connection.prepare(COLUMNS)?.query_map([&name], |row| row.try_into())?.collect();
    let columns: rusqlite::Result<Vec<(String, u32, bool)>> = read();
    // A view may call a function, and a virtual table need a module, that only its own program has.
    let columns = if is_stored { columns? } else { columns.unwrap_or_default() };
    const COLLATES: &str =
        "SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = ? AND sql LIKE '%COLLATE%')";
    let collates = file.connection.query_row(COLLATES, [&name], |row| row.get(0))?;
    let keyed = columns.iter().filter(|column| column.1 > 0).sorted_by_key(|column| column.1);
    Ok(TableSchema {
        primary: keyed.map(|column| column.0.clone()).collect(),
        generated: columns.iter().filter(|it| it.2).map(|column| column.0.clone()).collect(),
        columns: columns.into_iter().map(|column| column.0).collect(),
        name,
        collates,
        is_stored,
    })
}
