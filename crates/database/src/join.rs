//! A link, resolved: rows with equal keys form a group, and crossing the link goes by groups.
//!
//! So a condition on related rows costs one pass over each table, however the rows multiply in a
//! join, and nothing assumes that a key is unique.

use std::hash::Hash;
use std::sync::OnceLock;

use inducta_base::BitSet;
use rustc_hash::FxHashMap;

use crate::cells::Cells;
use crate::{Keys, Link};

/// The rows of one table, by group. The last group is of those that join nothing.
pub struct Side {
    pub group_of: Vec<u32>,
    groups: usize,
    /// Where each group starts among the rows, and the rows.
    members: OnceLock<(Vec<u32>, Vec<u32>)>,
}

/// The child's side and the parent's.
pub struct Join {
    pub sides: [Side; 2],
    /// Whether SQL's `=` on the keys as they are might join other rows, or be refused.
    pub as_text: bool,
    /// How each pair of columns was compared.
    pub keys: Vec<Keys>,
}

/// A join in one direction.
#[derive(Clone, Copy)]
pub struct Crossing<'a> {
    pub near: &'a Side,
    pub far: &'a Side,
}

/// Numbers the parent's keys, and gives the child's rows those numbers.
fn number<K: Hash + Eq>(
    child: impl Iterator<Item = Option<K>>,
    parent: impl Iterator<Item = Option<K>>,
) -> ([Vec<Option<u32>>; 2], usize) {
    let mut groups: FxHashMap<K, u32> = FxHashMap::default();
    let mut group = |key| {
        let next = groups.len() as u32;
        *groups.entry(key).or_insert(next)
    };
    let parent = parent.map(|key| key.map(&mut group)).collect();
    let child = child.map(|key| groups.get(&key?).copied()).collect();
    ([child, parent], groups.len())
}

impl Join {
    /// The join on at least one pair of a child's column and a parent's. A pair that was mixed `before`
    /// is compared so again, as its SQL does.
    pub fn new(pairs: &[[&Cells; 2]], before: &[Keys]) -> Self {
        let mixed =
            |[a, b]: &[&Cells; 2]| a.has_text && b.has_numbers || a.has_numbers && b.has_text;
        let how = |(place, pair): (usize, &[&Cells; 2])| {
            let is_exact = pair.iter().all(|cells| cells.has_words() && !cells.has_reals);
            if before.get(place) == Some(&Keys::Mixed) || mixed(pair) && !is_exact {
                Keys::Mixed
            } else if pair.iter().any(|cells| cells.has_text) {
                Keys::Text
            } else {
                Keys::Numbers
            }
        };
        let keys: Vec<Keys> = pairs.iter().enumerate().map(how).collect();
        let each = pairs.iter().zip(&keys);
        let each =
            each.map(|([child, parent], &how)| number(child.join_keys(how), parent.join_keys(how)));
        let together = each.reduce(|(a, _), (b, _)| {
            let both = |side: usize| a[side].iter().zip(&b[side]).map(|(a, b)| a.zip(*b));
            number(both(0), both(1))
        });
        let (sides, groups) = together.expect("a link has a column");
        let side = |rows: Vec<Option<u32>>| Side {
            group_of: rows.into_iter().map(|group| group.unwrap_or(groups as u32)).collect(),
            groups,
            members: OnceLock::new(),
        };
        Self { sides: sides.map(side), as_text: pairs.iter().any(mixed), keys }
    }
}

/// A note if some key fails to join only for its letter case or its spaces, as a collation may allow.
pub fn near_miss(link: &Link, pairs: &[[&Cells; 2]]) -> Option<String> {
    let loose = |text: &str| text.trim().to_lowercase();
    let mut sides = pairs.iter().flat_map(|&[child, parent]| [[child, parent], [parent, child]]);
    sides.find_map(|[own, other]| {
        let mut lone = own.texts.iter().filter(|text| !other.texts.contains(*text)).peekable();
        lone.peek()?;
        let known: FxHashMap<_, _> = other.texts.iter().map(|text| (loose(text), text)).collect();
        let (text, alike) = lone.find_map(|text| Some((text, known.get(&loose(text))?)))?;
        Some(format!("keys are compared exactly, so in {link} `{text}` does not match `{alike}`"))
    })
}

impl Side {
    /// The rows of a group, ascending; none for the last.
    pub fn rows(&self, group: u32) -> &[u32] {
        let (starts, rows) = self.members.get_or_init(|| {
            let mut starts = vec![0];
            let sizes = self.sizes(0..self.group_of.len());
            starts.extend(
                sizes.iter().scan(0, |end, size| Some(*end + size).inspect(|it| *end = *it)),
            );
            let (mut next, mut rows) = (starts.clone(), vec![0; starts[self.groups] as usize]);
            for (row, &group) in (0..).zip(&self.group_of).filter(|it| self.joins(*it.1)) {
                rows[next[group as usize] as usize] = row;
                next[group as usize] += 1;
            }
            (starts, rows)
        });
        &rows[starts[group as usize] as usize..starts[group as usize + 1] as usize]
    }

    pub fn joins(&self, group: u32) -> bool {
        (group as usize) < self.groups
    }

    /// How many of `rows` are in each group; 0 for the last.
    fn sizes(&self, rows: impl Iterator<Item = usize>) -> Vec<u32> {
        let mut sizes = vec![0; self.groups + 1];
        rows.for_each(|row| sizes[self.group_of[row] as usize] += 1);
        sizes[self.groups] = 0;
        sizes
    }

    /// Whether no two rows have one key.
    pub fn is_unique(&self) -> bool {
        self.sizes(0..self.group_of.len()).iter().all(|&size| size <= 1)
    }

    fn spread<T: Copy>(&self, by_group: &[T]) -> Vec<T> {
        self.group_of.iter().map(|&group| by_group[group as usize]).collect()
    }
}

impl<'a> Crossing<'a> {
    /// The far rows that a near row joins.
    pub fn rows(&self, near: usize) -> &'a [u32] {
        self.far.rows(self.near.group_of[near])
    }

    /// For each near row, how many of the far rows `among` it joins.
    pub fn count(&self, among: &BitSet) -> Vec<u32> {
        self.near.spread(&self.far.sizes(among.ones()))
    }

    /// For each near row, the `rank`th highest of the `values` of the far rows `among` that it joins,
    /// or minus infinity. NaN is no value.
    pub fn highest(&self, values: &[f64], among: &BitSet, rank: u32) -> Vec<f64> {
        let mut best = vec![f64::NEG_INFINITY; self.far.groups + 1];
        if rank == 1 {
            for row in among.ones() {
                let best = &mut best[self.far.group_of[row] as usize];
                *best = best.max(values[row]);
            }
        } else {
            let (mut own, place) = (Vec::new(), rank as usize - 1);
            for (group, best) in (0..).zip(&mut best) {
                let rows = self.far.rows(group).iter().map(|&row| row as usize);
                own.clear();
                own.extend(
                    rows.filter(|&row| among[row] && !values[row].is_nan()).map(|row| values[row]),
                );
                if own.len() > place {
                    *best = *own.select_nth_unstable_by(place, |a, b| b.total_cmp(a)).1;
                }
            }
        }
        best[self.far.groups] = f64::NEG_INFINITY;
        self.near.spread(&best)
    }
}
