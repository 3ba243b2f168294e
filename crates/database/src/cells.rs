//! A column as SQLite stores it: any cell may be of any type, whatever the column declares.

use std::borrow::Cow;

use indexmap::IndexSet;
use inducta_table::{Kind, RawColumn};
use rusqlite::types::ValueRef;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::Keys;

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

impl<'a> Key<'a> {
    fn of_text(text: &'a str) -> Self {
        let whole = text.parse::<i64>().ok().filter(|whole| whole.to_string() == text);
        whole.map_or(Self::Text(text), Self::Whole)
    }

    /// Less any leading zeros and a final `.0`, which is as much as every SQL can strip.
    fn of_numeral(text: &'a str) -> Self {
        let is_fraction = |real: &f64| real.fract() != 0.0 && real.to_string() == text;
        let bare = text.strip_suffix(".0").unwrap_or(text).trim_start_matches('0');
        match text.parse().ok().filter(is_fraction) {
            Some(real) => Self::Real(real.to_bits()),
            None if bare.is_empty() => Self::Whole(0),
            None => Self::of_text(bare),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub cells: Vec<Cell>,
    pub texts: IndexSet<Box<str>, FxBuildHasher>,
    pub has_numbers: bool,
    pub has_fractions: bool,
    /// Whether any number is stored as a real, which SQL writes as `2.0` even if it is whole.
    pub has_reals: bool,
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
        self.has_reals |= matches!(value, ValueRef::Real(_));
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

    /// Whether any cell is text other than the empty string.
    pub fn has_words(&self) -> bool {
        self.has_text && self.texts.iter().any(|text| !text.is_empty())
    }

    /// Each row's key. NULL has none.
    pub fn keys(&self) -> impl Iterator<Item = Option<Key<'_>>> {
        self.keys_by(|text| Some(Key::of_text(text)))
    }

    /// What each row is joined by. A blank joins nothing.
    pub fn join_keys(&self, how: Keys) -> impl Iterator<Item = Option<Key<'_>>> {
        self.keys_by(move |text| match how {
            _ if text.is_empty() => None,
            Keys::Mixed => Some(Key::of_numeral(text)),
            Keys::Numbers | Keys::Text => Some(Key::of_text(text)),
        })
    }

    fn keys_by<'a>(
        &'a self,
        of_text: impl Fn(&'a str) -> Option<Key<'a>>,
    ) -> impl Iterator<Item = Option<Key<'a>>> {
        let texts: Vec<_> = self.texts.iter().map(|text| of_text(text)).collect();
        self.cells.iter().map(move |&cell| match cell {
            Cell::Null => None,
            Cell::Whole(whole) => Some(Key::Whole(whole)),
            Cell::Real(real) => Some(Key::Real(real.to_bits())),
            Cell::Text(code) => texts[code as usize],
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
