//! Which clauses of a predicate can match a call.
//!
//! Any argument may decide: a call uses the most telling one that it has bound. The machine looks
//! one clause ahead, so a call that only one clause fits leaves no choice point. A few clauses are
//! scanned; many get a hash index, built when a call first needs it.

use std::cmp::Reverse;
use std::num::NonZeroU32;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Address, Slot};
use crate::memory::{Cell, Heap, Key, Tag};
use crate::{Term, Terms};

const MAX_SCANNED: usize = 12;

/// A clause to run, and the number of the next one that fits, if there is one.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    pub address: Address,
    pub next: Option<NonZeroU32>,
}

/// The clauses of one predicate.
#[derive(Clone, Default)]
pub(crate) struct Selector {
    addresses: Vec<Address>,
    /// Enough slots for any of the clauses.
    pub frame_size: Slot,
    /// The arguments that are worth a look, best first, and then the others.
    telling: Vec<Column>,
    others: Vec<Column>,
    /// The commonest call of all, as for the rest of a list: if this argument is a compound with
    /// this header, only this clause fits.
    usual: Option<(usize, Cell, Address)>,
}

/// The key that each clause has for one argument.
#[derive(Clone, Default)]
struct Column {
    position: usize,
    keys: Vec<Key>,
    /// If there are few clauses: where a call with each of their keys starts.
    cases: Vec<(Key, Start)>,
    clauses_by_key: OnceLock<FxHashMap<Key, Vec<u32>>>,
}

impl Selector {
    pub fn add(&mut self, terms: &Terms, params: &[Term], address: Address, frame_size: Slot) {
        self.addresses.push(address);
        self.frame_size = self.frame_size.max(frame_size);
        self.others.append(&mut self.telling);
        for position in self.others.len()..params.len() {
            self.others.push(Column { position, ..Column::default() });
        }
        for column in &mut self.others {
            column.keys.push(Key::of_term(terms, &params[column.position]));
            column.clauses_by_key.take();
        }
    }

    /// Prepares for calls, after the last clause has been added.
    pub fn finish(&mut self) {
        let is_telling = |column: &mut Column| column.keys.len() > 1 && column.variety() > 0;
        let mut telling: Vec<Column> = self.others.extract_if(.., is_telling).collect();
        telling.sort_by_cached_key(|column| (Reverse(column.variety()), column.position));
        for column in &mut telling {
            let scanned = if column.keys.len() > MAX_SCANNED { &[] } else { &column.keys[..] };
            let case = |&key: &Key| (key, self.start(column.first_two(key, 0)));
            column.cases = scanned.iter().map(case).collect();
        }
        self.usual = telling.first().and_then(|column| {
            let alone = column.cases.iter().filter(|(_, start)| start.next.is_none());
            alone
                .filter_map(|(key, start)| Some((column.position, key.header()?, start.address)))
                .next()
        });
        self.telling = telling;
    }

    /// Where a call with `args` starts.
    #[inline(always)]
    pub fn first(&self, args: &[Cell], heap: &Heap<'_>) -> Start {
        if let Some((position, header, address)) = self.usual
            && let arg = heap.deref(args[position])
            && arg.is(Tag::Struct)
            && heap.cells[arg.address()] == header
        {
            return Start { address, next: None };
        }
        let Some((column, key)) = self.deciding(args, heap) else { return self.start((0, 1)) };
        match column.cases.iter().find(|case| case.0 == key) {
            Some(case) => case.1,
            None => self.start(column.first_two(key, 0)),
        }
    }

    /// Where it goes on, with a clause that is known to fit.
    #[inline(always)]
    pub fn resume(&self, clause: usize, args: &[Cell], heap: &Heap<'_>) -> Start {
        let deciding =
            if clause + 1 < self.addresses.len() { self.deciding(args, heap) } else { None };
        self.start(deciding.map_or((clause, clause + 1), |(by, key)| by.first_two(key, clause)))
    }

    #[inline(always)]
    fn deciding(&self, args: &[Cell], heap: &Heap<'_>) -> Option<(&Column, Key)> {
        for column in &self.telling {
            let key = heap.key(heap.deref(args[column.position]));
            if key != Key::ANY {
                return Some((column, key));
            }
        }
        None
    }

    #[inline(always)]
    fn start(&self, (first, next): (usize, usize)) -> Start {
        let address = self.addresses.get(first).copied().unwrap_or(Address::FAIL);
        Start {
            address,
            next: NonZeroU32::new(next as u32).filter(|_| next < self.addresses.len()),
        }
    }
}

impl Column {
    fn variety(&self) -> usize {
        self.keys.iter().filter(|&&key| key != Key::ANY).collect::<FxHashSet<_>>().len()
    }

    /// The first two clauses, from `from` on, that fit `key`. One past the last stands for none.
    #[inline(always)]
    fn first_two(&self, key: Key, from: usize) -> (usize, usize) {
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
