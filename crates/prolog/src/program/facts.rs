//! The fact store: a predicate of ground facts is a table of ids, four bytes an argument.
//!
//! An index on any set of columns is built when it is first asked for. Finding one takes no lock.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::OnceLock;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::Ground;

/// The facts of one predicate, in source order, with any repeats.
pub struct Facts {
    arity: usize,
    len: usize,
    cells: Vec<Ground>,
    indexes: OnceLock<Box<Link>>,
}

/// A list that only grows.
struct Link {
    columns: u64,
    index: OnceLock<Index>,
    next: OnceLock<Box<Link>>,
}

impl Facts {
    pub(crate) fn new(arity: usize) -> Self {
        Self { arity, len: 0, cells: Vec::new(), indexes: OnceLock::new() }
    }

    #[inline]
    pub(crate) fn push(&mut self, row: &[Ground]) {
        self.cells.extend_from_slice(row);
        self.len += 1;
    }

    /// The number of rows.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no rows, as for a dynamic predicate with no clauses.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The number of columns.
    #[inline]
    pub fn arity(&self) -> usize {
        self.arity
    }

    /// The arguments of one fact.
    #[inline]
    pub fn row(&self, row: u32) -> &[Ground] {
        &self.cells[row as usize * self.arity..][..self.arity]
    }

    /// Every row.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Ground]> + Clone {
        (0..self.len as u32).map(|row| self.row(row))
    }

    /// Every row, end to end.
    #[inline]
    pub fn cells(&self) -> &[Ground] {
        &self.cells
    }

    /// The index on the columns whose bits are set in `columns`.
    #[inline]
    #[allow(clippy::should_implement_trait)]
    pub fn index(&self, columns: u64) -> &Index {
        let new = || Box::new(Link { columns, index: OnceLock::new(), next: OnceLock::new() });
        let mut link = self.indexes.get_or_init(new);
        while link.columns != columns {
            link = link.next.get_or_init(new);
        }
        link.index.get_or_init(|| Index::new(self, columns))
    }

    /// The rows that have `id` in `column`, which is one of the first 64.
    #[inline]
    pub fn lookup(&self, column: usize, id: Ground) -> &[u32] {
        assert!(column < 64, "only the first 64 columns can be indexed");
        self.index(1 << column).rows(&[id])
    }
}

/// The rows of a table, grouped by their values in some columns.
pub struct Index {
    groups: HashTable<u32>,
    /// Each group's values, end to end.
    keys: Vec<Ground>,
    /// Where each group starts in `rows`, and where the last one ends.
    starts: Vec<u32>,
    rows: Vec<u32>,
}

#[inline]
fn hash(key: &[Ground]) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    key.iter().for_each(|id| id.hash(&mut hasher));
    hasher.finish()
}

#[inline]
fn key_of(keys: &[Ground], group: u32, width: usize) -> &[Ground] {
    &keys[group as usize * width..][..width]
}

impl Index {
    fn new(facts: &Facts, columns: u64) -> Self {
        let columns: Vec<usize> = (0..64).filter(|column| columns >> column & 1 == 1).collect();
        let (groups, keys, starts, rows) = Default::default();
        let mut index = Self { groups, keys, starts, rows };
        let group_of_row: Vec<u32> = facts.rows().map(|row| index.count(row, &columns)).collect();
        // Counts become ends, and filling each group from its end leaves its start.
        let mut end = 0;
        for count in &mut index.starts {
            end += *count;
            *count = end;
        }
        index.starts.push(end);
        index.rows = vec![0; facts.len()];
        for (row, &group) in group_of_row.iter().enumerate().rev() {
            index.starts[group as usize] -= 1;
            index.rows[index.starts[group as usize] as usize] = row as u32;
        }
        index
    }

    /// Counts `row` in its group, and returns the group.
    fn count(&mut self, row: &[Ground], columns: &[usize]) -> u32 {
        let key: SmallVec<[Ground; 8]> = columns.iter().map(|&column| row[column]).collect();
        let group = self.group(&key).unwrap_or_else(|| {
            let group = self.starts.len() as u32;
            self.starts.push(0);
            self.keys.extend_from_slice(&key);
            let rehash = |&group: &u32| hash(key_of(&self.keys, group, key.len()));
            self.groups.insert_unique(hash(&key), group, rehash);
            group
        });
        self.starts[group as usize] += 1;
        group
    }

    #[inline]
    fn group(&self, key: &[Ground]) -> Option<u32> {
        let is_key = |&group: &u32| key_of(&self.keys, group, key.len()).iter().eq(key);
        self.groups.find(hash(key), is_key).copied()
    }

    /// The rows whose indexed columns, from left to right, hold `key`; in source order.
    #[inline]
    pub fn rows(&self, key: &[Ground]) -> &[u32] {
        self.group(key).map_or(&[], |group| {
            let group = group as usize;
            &self.rows[self.starts[group] as usize..self.starts[group + 1] as usize]
        })
    }

    /// The number of different keys.
    pub fn key_count(&self) -> usize {
        self.groups.len()
    }
}
