//! The rows of a table of facts, grouped by their values in some columns.
//!
//! Ids are dense, so for one column the id itself is usually the number of its group, and building
//! the index is a counting sort. Several columns, or ids that are far apart, need a hash table.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::{Facts, Ground};

/// Ids are used as they are if that takes at most this many groups for each row.
const MAX_SPREAD: usize = 8;

/// The rows of a table, by their values in some columns.
pub struct Index {
    grouping: Grouping,
    /// Where each group starts in `rows`, and where the last one ends.
    starts: Vec<u32>,
    rows: Vec<u32>,
}

enum Grouping {
    /// A group for each id from this one on.
    Direct(usize),
    Hashed(Keys),
}

#[derive(Default)]
struct Keys {
    groups: HashTable<u32>,
    /// Each group's values, end to end.
    values: Vec<Ground>,
}

#[inline]
fn hash(key: &[Ground]) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    key.iter().for_each(|id| id.hash(&mut hasher));
    hasher.finish()
}

#[inline]
fn key_of(values: &[Ground], group: u32, width: usize) -> &[Ground] {
    &values[group as usize * width..][..width]
}

impl Keys {
    #[inline]
    fn group(&self, key: &[Ground]) -> Option<u32> {
        let is_key = |&group: &u32| key_of(&self.values, group, key.len()).iter().eq(key);
        self.groups.find(hash(key), is_key).copied()
    }

    fn add(&mut self, key: &[Ground]) -> u32 {
        self.group(key).unwrap_or_else(|| {
            let group = self.groups.len() as u32;
            self.values.extend_from_slice(key);
            let rehash = |&group: &u32| hash(key_of(&self.values, group, key.len()));
            self.groups.insert_unique(hash(key), group, rehash);
            group
        })
    }
}

impl Index {
    pub(super) fn new(facts: &Facts, columns: u64) -> Self {
        let columns: Vec<usize> = (0..64).filter(|column| columns >> column & 1 == 1).collect();
        if let [column] = columns[..] {
            let id = |row: usize| facts.row(row as u32)[column].index();
            let least = (0..facts.len()).map(id).min().unwrap_or(0);
            let count = (0..facts.len()).map(id).max().unwrap_or(0) - least + 1;
            if count <= MAX_SPREAD * facts.len() {
                return Self::sorted(Grouping::Direct(least), count, facts, |row| id(row) - least);
            }
        }
        let mut keys = Keys::default();
        let key = |row: &[Ground]| columns.iter().map(|&at| row[at]).collect::<SmallVec<[_; 8]>>();
        let groups: Vec<u32> = facts.rows().map(|row| keys.add(&key(row))).collect();
        let count = keys.groups.len();
        Self::sorted(Grouping::Hashed(keys), count, facts, |row| groups[row] as usize)
    }

    fn sorted(
        grouping: Grouping,
        group_count: usize,
        facts: &Facts,
        group_of: impl Fn(usize) -> usize,
    ) -> Self {
        let (mut starts, mut rows) = (vec![0; group_count + 1], vec![0; facts.len()]);
        (0..facts.len()).for_each(|row| starts[group_of(row)] += 1);
        // Counts become ends, and filling each group from its end leaves its start.
        (1..starts.len()).for_each(|group| starts[group] += starts[group - 1]);
        for row in (0..facts.len()).rev() {
            let start = &mut starts[group_of(row)];
            *start -= 1;
            rows[*start as usize] = row as u32;
        }
        Self { grouping, starts, rows }
    }

    /// The rows whose indexed columns, from left to right, hold `key`; in source order.
    #[inline]
    pub fn rows(&self, key: &[Ground]) -> &[u32] {
        let group = match &self.grouping {
            Grouping::Direct(least) => key[0].index().checked_sub(*least),
            Grouping::Hashed(keys) => keys.group(key).map(|group| group as usize),
        };
        match group.and_then(|group| self.starts.get(group..)) {
            Some(&[start, end, ..]) => &self.rows[start as usize..end as usize],
            _ => &[],
        }
    }
}
