//! A column as SQLite stores it: any cell may be of any type, whatever the column declares.

use std::borrow::Cow;

use indexmap::IndexSet;
use inducta_table::{Kind, RawColumn};
use rusqlite::types::ValueRef;
use rustc_hash::{FxBuildHasher, FxHashSet};

/// Longer binary values are pictures or documents, and no keys.
const LONGEST_BINARY_KEY: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Null,
    /// A whole number, even if it is stored as a real.
    Whole(i64),
    Real(f64),
    Text(u32),
    /// Bytes that are no text, in hexadecimal.
    Binary(u32),
}

/// What a cell is compared by in a join. As in SQLite, the text `7` equals the number 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key<'a> {
    Whole(i64),
    Real(u64),
    Text(&'a str),
    Binary(&'a str),
}

#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub cells: Vec<Cell>,
    pub texts: IndexSet<Box<str>, FxBuildHasher>,
    pub has_numbers: bool,
    pub has_fractions: bool,
    pub has_text: bool,
    pub has_binary: bool,
}

impl Cells {
    #[inline]
    pub fn push(&mut self, value: ValueRef<'_>) {
        let cell = match value {
            ValueRef::Null => Cell::Null,
            ValueRef::Integer(whole) => Cell::Whole(whole),
            ValueRef::Real(real) if real.fract() == 0.0 && real.abs() < 1e15 => {
                Cell::Whole(real as i64)
            }
            ValueRef::Real(real) => Cell::Real(real),
            ValueRef::Text(bytes) => match str::from_utf8(bytes) {
                Ok(text) => Cell::Text(self.intern(text)),
                Err(_) => self.binary(bytes),
            },
            ValueRef::Blob(bytes) => self.binary(bytes),
        };
        self.has_numbers |= matches!(cell, Cell::Whole(_) | Cell::Real(_));
        self.has_fractions |= matches!(cell, Cell::Real(_));
        self.has_text |= matches!(cell, Cell::Text(_));
        self.cells.push(cell);
    }

    fn intern(&mut self, text: &str) -> u32 {
        let known = self.texts.get_index_of(text);
        known.unwrap_or_else(|| self.texts.insert_full(text.into()).0) as u32
    }

    fn binary(&mut self, bytes: &[u8]) -> Cell {
        self.has_binary = true;
        let digits = bytes.iter().take(LONGEST_BINARY_KEY).map(|byte| format!("{byte:02x}"));
        Cell::Binary(self.intern(&digits.collect::<String>()))
    }

    /// The first `count` cells that are not NULL, as text.
    pub fn first(&self, count: usize) -> Self {
        let mut first = Self::default();
        let filled = (0..self.rows()).map(|row| self.text(row)).filter(|text| !text.is_empty());
        filled.take(count).for_each(|text| first.push(ValueRef::Text(text.as_bytes())));
        first
    }

    pub fn rows(&self) -> usize {
        self.cells.len()
    }

    /// A cell as text, which is empty for NULL.
    pub fn text(&self, row: usize) -> Cow<'_, str> {
        match self.cells[row] {
            Cell::Null => "".into(),
            Cell::Whole(whole) => whole.to_string().into(),
            Cell::Real(real) => Kind::Number.format(real).into(),
            Cell::Text(code) | Cell::Binary(code) => (&*self.texts[code as usize]).into(),
        }
    }

    /// The column as the readers of tables give one.
    pub fn to_raw(&self, name: &str) -> RawColumn {
        let mut column = RawColumn::new(name);
        (0..self.rows()).for_each(|row| column.push(&self.text(row)));
        column
    }

    /// Each row's key. NULL has none, and so joins nothing.
    pub fn keys(&self) -> impl Iterator<Item = Option<Key<'_>>> {
        let of_text = |text| {
            let whole = str::parse::<i64>(text).ok().filter(|whole| whole.to_string() == text);
            whole.map_or(Key::Text(text), Key::Whole)
        };
        let texts: Vec<Key<'_>> = self.texts.iter().map(|text| of_text(&**text)).collect();
        self.cells.iter().map(move |&cell| match cell {
            Cell::Null => None,
            Cell::Whole(whole) => Some(Key::Whole(whole)),
            Cell::Real(real) => Some(Key::Real(real.to_bits())),
            Cell::Text(code) => Some(texts[code as usize]),
            Cell::Binary(code) => Some(Key::Binary(&self.texts[code as usize])),
        })
    }

    /// The set of its values, if every row has one of its own.
    pub fn as_key(&self) -> Option<FxHashSet<Key<'_>>> {
        let mut seen = FxHashSet::default();
        let unique = self.keys().all(|key| key.is_some_and(|key| seen.insert(key)));
        (unique && !self.has_fractions && !seen.is_empty()).then_some(seen)
    }
}
