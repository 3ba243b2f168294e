//! Opening a file so that neither it nor anything beside it changes, and reading its tables.
//!
//! Even a read-only connection to a database in WAL mode creates and writes `-wal` and `-shm` files,
//! so how to open it depends on which of those exist.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use inducta_base::{InputError, Place};
use itertools::Itertools;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::cells::Cells;
use crate::schema::TableSchema;

const MAGIC: &[u8] = b"SQLite format 3\0";

/// The byte of the header that is 2 in WAL mode.
const READ_VERSION: usize = 19;

/// Whether a file is meant as a database, by its extension or else by its first bytes.
pub fn is_database(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    matches!(&*extension, "sqlite" | "sqlite3" | "db" | "db3")
        || path.is_file() && header(path).is_ok_and(|header| header.starts_with(MAGIC))
}

fn header(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut header = Vec::new();
    File::open(path)?.take(READ_VERSION as u64 + 1).read_to_end(&mut header)?;
    Ok(header)
}

/// Where a database is, and what messages call it.
#[derive(Clone, Copy, Debug)]
pub struct Origin<'a> {
    /// The name for messages.
    pub name: &'a Path,
    /// The file to read, which may be a copy.
    pub path: &'a Path,
}

/// One consistent view of a database.
pub struct Sqlite {
    pub connection: Connection,
    pub place: Place,
}

impl Sqlite {
    pub fn open(Origin { name, path }: Origin<'_>) -> Result<Self, InputError> {
        let place = Place::file(name);
        let unreadable = |error| place.unreadable(error);
        let header = header(path).map_err(unreadable)?;
        if !header.starts_with(MAGIC) {
            return Err(place.error(match &header[..] {
                [] => "the file is empty",
                [_, _, _, _, _, _, _, _, b'D', b'U', b'C', b'K', ..] => {
                    "this is a DuckDB database; copy its tables into a SQLite one"
                }
                _ => "this is not a SQLite database, or it is encrypted",
            }));
        }
        let path = path.canonicalize().map_err(unreadable)?;
        let has = |suffix: &str| {
            let mut name = path.clone().into_os_string();
            name.push(suffix);
            PathBuf::from(name).exists()
        };
        let (how, first) = match (has("-wal"), has("-shm")) {
            (true, true) => ("readonly_shm=1", ""),
            // With no locks and nothing shared, the log's index is kept in memory.
            (true, false) if cfg!(windows) => ("vfs=win32-none", "PRAGMA locking_mode=EXCLUSIVE;"),
            (true, false) => ("vfs=unix-none", "PRAGMA locking_mode=EXCLUSIVE;"),
            (false, _) if header.get(READ_VERSION) == Some(&2) => ("immutable=1", ""),
            (false, _) => ("mode=ro", ""),
        };
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY
            | OpenFlags::SQLITE_OPEN_URI
            | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let opened = Connection::open_with_flags(format!("file:{}?{how}", escaped(&path)), flags);
        let begun = opened.and_then(|connection| {
            connection.execute_batch(&format!("{first} PRAGMA trusted_schema=OFF; BEGIN"))?;
            Ok(connection)
        });
        Ok(Self { connection: begun.map_err(|error| fault(&place, &error))?, place })
    }

    /// The cells of some `columns` of a table, in the order in which its rows are stored.
    pub fn read(&self, table: &TableSchema, columns: &[&str]) -> Result<Vec<Cells>, InputError> {
        let name = quoted(&table.name);
        let list = columns.iter().map(|column| format!("{name}.{}", quoted(column))).join(", ");
        let read = || {
            let query = format!("SELECT {list} FROM {name} NOT INDEXED");
            let mut statement = self.connection.prepare(&query)?;
            let mut all = vec![Cells::default(); columns.len()];
            let mut rows = statement.query([])?;
            while let Some(row) = rows.next()? {
                for (index, cells) in all.iter_mut().enumerate() {
                    cells.push(row.get_ref(index)?);
                }
            }
            Ok(all)
        };
        read().map_err(|error| {
            let cause = fault(&self.place, &error).cause;
            self.place.error(format!("in the table `{}`: {cause}", table.name))
        })
    }
}

pub fn fault(place: &Place, error: &rusqlite::Error) -> InputError {
    place.error(match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            format!("the database is damaged or cut short ({error})")
        }
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            "another program has the database locked; try again when it has finished".into()
        }
        Some(ErrorCode::ReadOnly) => {
            "a write to the database was interrupted; open it once with sqlite3 to recover it"
                .into()
        }
        _ => format!("cannot read it: {error}"),
    })
}

/// A name as SQL quotes it.
pub fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// A path as part of a URI.
fn escaped(path: &Path) -> String {
    let byte = |&byte: &u8| match byte {
        b'/' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.as_os_str().as_encoded_bytes().iter().map(byte).collect()
}
