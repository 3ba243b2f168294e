//! Which clauses of a predicate can match a call.
//!
//! Any argument may decide: a call uses the most telling one that it has bound. The machine looks
//! one clause ahead, so a call that only one clause fits leaves no choice point. A few clauses are
//! scanned; many get a hash index, built when a call first needs it.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Address, Slot};
use crate::memory::Key;
use crate::{Term, Terms};

const MAX_SCANNED: usize = 12;

/// The clauses of one predicate.
#[derive(Clone, Default)]
pub(crate) struct Selector {
    pub starts: Vec<Address>,
    /// Enough slots for any of the clauses.
    pub frame_size: Slot,
    /// One for each argument. After [`Selector::finish`], the first `telling` are worth a look.
    columns: Vec<Column>,
    telling: usize,
}

/// The key that each clause has for one argument.
#[derive(Clone, Default)]
pub(crate) struct Column {
    pub position: usize,
    keys: Vec<Key>,
    clauses_by_key: OnceLock<FxHashMap<Key, Vec<u32>>>,
}

impl Selector {
    pub fn add(&mut self, terms: &Terms, params: &[Term], start: Address, frame_size: Slot) {
        self.starts.push(start);
        self.frame_size = self.frame_size.max(frame_size);
        for position in self.columns.len()..params.len() {
            self.columns.push(Column { position, ..Column::default() });
        }
        for column in &mut self.columns {
            column.keys.push(Key::of_term(terms, &params[column.position]));
            column.clauses_by_key.take();
        }
    }

    /// Puts first the arguments that tell the most clauses apart.
    pub fn finish(&mut self) {
        let variety = |column: &Column| {
            column.keys.iter().filter(|&&key| key != Key::ANY).collect::<FxHashSet<_>>().len()
        };
        self.columns.sort_by_cached_key(|column| (usize::MAX - variety(column), column.position));
        let is_telling = |column: &&Column| column.keys.iter().any(|&key| key != Key::ANY);
        let telling = self.columns.iter().take_while(is_telling).count();
        self.telling = if self.starts.len() > 1 { telling } else { 0 };
    }

    #[inline(always)]
    pub fn columns(&self) -> &[Column] {
        &self.columns[..self.telling]
    }
}

impl Column {
    /// The first two clauses, from `from` on, that fit `key`. One past the last stands for none.
    #[inline(always)]
    pub fn first_two(&self, key: Key, from: usize) -> (usize, usize) {
        if self.keys.len() > MAX_SCANNED {
            return self.first_two_indexed(key, from);
        }
        let next = |mut clause: usize| {
            while self.keys.get(clause).is_some_and(|&own| own != key && own != Key::ANY) {
                clause += 1;
            }
            clause
        };
        let first = next(from);
        (first, next(first + 1))
    }

    #[inline(never)]
    fn first_two_indexed(&self, key: Key, from: usize) -> (usize, usize) {
        let index = self.clauses_by_key.get_or_init(|| {
            let mut index: FxHashMap<Key, Vec<u32>> = FxHashMap::default();
            (0..).zip(&self.keys).for_each(|(at, &key)| index.entry(key).or_default().push(at));
            index
        });
        let lists = [key, Key::ANY].map(|key| index.get(&key).map_or(&[][..], Vec::as_slice));
        let next = |from: usize| {
            let later = |list: &&[u32]| {
                list.get(list.partition_point(|&clause| (clause as usize) < from)).copied()
            };
            lists.iter().filter_map(later).min().map_or(self.keys.len(), |clause| clause as usize)
        };
        let first = next(from);
        (first, next(first + 1))
    }
}
