//! The fact store: a predicate of ground facts is a table of ids, four bytes an argument.
//!
//! An index on any set of columns is built when it is first asked for. Finding one takes no lock.

use std::sync::OnceLock;

use crate::{Ground, Index};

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
