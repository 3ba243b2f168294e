//! The store of ground terms. Each is kept once, so equality is a comparison of two ids.
//!
//! It has two tiers. Loading has the store to itself and fills the *settled* tier: flat arrays
//! that any number of threads then read with no lock. Terms made later through a shared reference
//! (the result of a sum, say) go to the *late* tier, where only adding or finding takes a lock.

use std::fmt;
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::HashTable;

use super::table::IdTable;
use super::value::narrow;
use super::{Functor, Ground, Value, atom};

/// How many terms are hashed at a time when the table grows.
const BATCH: usize = 256;

/// What a late term takes, besides its text or arguments.
const LATE_BYTES: usize = 112;

/// Terms are never freed, so those made by searches that run away would fill any memory. Once they take
/// the first of these, a search may add a quarter of what is left of the second, and at least the third.
const WASTE: [usize; 3] = [64 << 20, 384 << 20, 512];

/// A [`Value`] whose text or arguments are a range of a [`Pool`].
#[derive(Clone, Copy)]
enum Node {
    Atom(u32, u32),
    Int(i64),
    BigInt(u32, u32),
    Float(f64),
    Str(u32, u32),
    Compound(Ground, u32, u32),
}

#[derive(Default)]
struct Pool {
    text: String,
    args: Vec<Ground>,
}

impl Pool {
    fn add(&mut self, value: Value<'_>) -> Node {
        let mut text = |text: &str, node: fn(u32, u32) -> Node| {
            self.text.push_str(text);
            node(narrow(self.text.len() - text.len()), narrow(self.text.len()))
        };
        match value {
            Value::Atom(name) => text(name, Node::Atom),
            Value::BigInt(digits) => text(digits, Node::BigInt),
            Value::Str(string) => text(string, Node::Str),
            Value::Int(int) => Node::Int(int),
            Value::Float(float) => Node::Float(float),
            Value::Compound(name, args) => {
                self.args.extend_from_slice(args);
                Node::Compound(name, narrow(self.args.len() - args.len()), narrow(self.args.len()))
            }
        }
    }

    #[inline(always)]
    fn value(&self, node: Node) -> Value<'_> {
        let text = |start: u32, end: u32| &self.text[start as usize..end as usize];
        match node {
            Node::Atom(start, end) => Value::Atom(text(start, end)),
            Node::BigInt(start, end) => Value::BigInt(text(start, end)),
            Node::Str(start, end) => Value::Str(text(start, end)),
            Node::Int(int) => Value::Int(int),
            Node::Float(float) => Value::Float(float),
            Node::Compound(name, start, end) => {
                Value::Compound(name, &self.args[start as usize..end as usize])
            }
        }
    }
}

/// The store of ground terms. Threads share it, and add to it, through `&Terms`.
pub struct Terms {
    nodes: Vec<Node>,
    pool: Pool,
    ids: IdTable,
    late: boxcar::Vec<(Node, Pool)>,
    late_ids: Mutex<HashTable<Ground>>,
    /// The bytes of all late terms so far, and of those that came from searches with no end.
    late_bytes: AtomicUsize,
    wasted_bytes: AtomicUsize,
}

impl Terms {
    /// A store that holds only the atoms of [`atom`].
    pub fn new() -> Self {
        let mut terms = Self {
            nodes: Vec::new(),
            pool: Pool::default(),
            ids: IdTable::with_room(BATCH),
            late: boxcar::Vec::new(),
            late_ids: Mutex::default(),
            late_bytes: AtomicUsize::new(0),
            wasted_bytes: AtomicUsize::new(0),
        };
        for text in atom::TEXTS {
            terms.intern_mut(Value::Atom(text));
        }
        terms
    }

    /// The number of terms so far.
    pub fn count(&self) -> usize {
        self.nodes.len() + self.late.count()
    }

    #[inline(always)]
    fn node(&self, id: Ground) -> (Node, &Pool) {
        match self.nodes.get(id.index()) {
            Some(&node) => (node, &self.pool),
            None => self.late_node(id),
        }
    }

    #[inline(never)]
    fn late_node(&self, id: Ground) -> (Node, &Pool) {
        let (node, pool) = &self.late[id.index() - self.nodes.len()];
        (*node, pool)
    }

    /// What `id` stands for.
    #[inline(always)]
    pub fn value(&self, id: Ground) -> Value<'_> {
        let (node, pool) = self.node(id);
        pool.value(node)
    }

    /// The id of `value`, if it has one already.
    pub fn find(&self, value: Value<'_>) -> Option<Ground> {
        let late = || (!self.late.is_empty()).then(|| self.find_late(&self.lock_late(), value));
        self.find_settled(value).or_else(|| late()?)
    }

    /// The same, among the terms that were there before the store was shared. It takes no lock.
    #[inline]
    pub(crate) fn find_settled(&self, value: Value<'_>) -> Option<Ground> {
        self.find_hashed(value.hash_code(), value)
    }

    #[inline(always)]
    fn find_hashed(&self, hash: u64, value: Value<'_>) -> Option<Ground> {
        self.ids.find(
            hash,
            #[inline(always)]
            |id| self.pool.value(self.nodes[id.index()]).identical(value),
        )
    }

    fn find_late(&self, ids: &HashTable<Ground>, value: Value<'_>) -> Option<Ground> {
        ids.find(value.hash_code(), |&id| self.value(id).identical(value)).copied()
    }

    fn lock_late(&self) -> MutexGuard<'_, HashTable<Ground>> {
        self.late_ids.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The id of `value`, which is added if it is new.
    pub fn intern(&self, value: Value<'_>) -> Ground {
        self.find_settled(value).unwrap_or_else(|| {
            let mut late_ids = self.lock_late();
            self.find_late(&late_ids, value).unwrap_or_else(|| {
                let mut pool = Pool::default();
                let node = pool.add(value);
                self.late_bytes
                    .fetch_add(LATE_BYTES + pool.text.len() + size_of_val(&pool.args[..]), Relaxed);
                let position = self.late.push((node, pool));
                let id = Ground::from_index(self.nodes.len() + position);
                late_ids.insert_unique(value.hash_code(), id, |&id| self.value(id).hash_code());
                id
            })
        })
    }

    /// A mark from which to measure what a search adds.
    #[inline]
    pub(crate) fn mark(&self) -> usize {
        self.late_bytes.load(Relaxed)
    }

    /// Notes that the search which began at `mark` has run out of budget.
    pub(crate) fn count_waste(&self, mark: usize) {
        self.wasted_bytes.fetch_add(self.mark() - mark, Relaxed);
    }

    /// Whether the search which began at `mark` may go on adding terms.
    #[inline]
    pub(crate) fn has_room_since(&self, mark: usize) -> bool {
        let ([harmless, most, least], wasted) = (WASTE, self.wasted_bytes.load(Relaxed));
        wasted <= harmless || self.mark() - mark <= least.max(most.saturating_sub(wasted) / 4)
    }

    /// The same as [`Terms::intern`], but quicker and in less memory.
    pub fn intern_mut(&mut self, value: Value<'_>) -> Ground {
        self.settle();
        self.intern_hashed(value.hash_code(), value)
    }

    /// The same for many values. One look-up waits for memory three times in a row, for the table,
    /// the node and the text. Reading those ahead, a kind at a time, lets the waits overlap.
    pub(crate) fn intern_all(&mut self, values: &[Value<'_>], ids: &mut Vec<Ground>) {
        self.settle();
        let hashes: Vec<u64> = values.iter().map(|value| value.hash_code()).collect();
        self.touch(&hashes);
        let mut likely = Vec::with_capacity(hashes.len());
        likely.extend(hashes.iter().filter_map(|&hash| self.ids.find(hash, |_| true)));
        let nodes: Vec<Node> = likely.iter().map(|id| self.nodes[id.index()]).collect();
        for node in nodes {
            match node {
                Node::Atom(start, _) => {
                    _ = black_box(self.pool.text.as_bytes().get(start as usize).copied())
                }
                Node::Compound(_, start, _) => _ = black_box(self.pool.args[start as usize]),
                _ => {}
            }
        }
        ids.extend(
            hashes.iter().zip(values).map(|(&hash, &value)| self.intern_hashed(hash, value)),
        );
    }

    fn touch(&self, hashes: &[u64]) {
        black_box(hashes.iter().fold(0, |all, &hash| all | self.ids.touch(hash)));
    }

    #[inline(always)]
    fn intern_hashed(&mut self, hash: u64, value: Value<'_>) -> Ground {
        self.find_hashed(hash, value).unwrap_or_else(|| self.push_settled(hash, value))
    }

    /// Moves the late terms to the settled tier, where finding them takes no lock. Ids are kept.
    #[inline]
    fn settle(&mut self) {
        if !self.late.is_empty() {
            self.late_ids = Mutex::default();
            for (node, pool) in std::mem::take(&mut self.late) {
                let value = pool.value(node);
                self.push_settled(value.hash_code(), value);
            }
        }
    }

    #[inline]
    fn push_settled(&mut self, hash: u64, value: Value<'_>) -> Ground {
        let id = Ground::from_index(self.nodes.len());
        if !self.ids.has_room(id.index() + 1) {
            self.grow_table();
        }
        self.nodes.push(self.pool.add(value));
        self.ids.insert(hash, id);
        id
    }

    #[cold]
    fn grow_table(&mut self) {
        self.ids = IdTable::with_room(self.nodes.len() + 1);
        for (first, nodes) in (0..).step_by(BATCH).zip(self.nodes.chunks(BATCH)) {
            let hashes: Vec<u64> = nodes.iter().map(|&n| self.pool.value(n).hash_code()).collect();
            self.touch(&hashes);
            (first..).zip(hashes).for_each(|(id, hash)| self.ids.insert(hash, Ground(id)));
        }
    }

    /// The atom `name`.
    pub fn atom(&self, name: &str) -> Ground {
        self.intern(Value::Atom(name))
    }

    /// An integer.
    pub fn int(&self, int: i64) -> Ground {
        self.intern(Value::Int(int))
    }

    /// A float.
    pub fn float(&self, float: f64) -> Ground {
        self.intern(Value::Float(float))
    }

    /// `name(args)`, or the atom `name` if there are no arguments.
    pub fn compound(&self, name: Ground, args: &[Ground]) -> Ground {
        if args.is_empty() { name } else { self.intern(Value::Compound(name, args)) }
    }

    /// The list of `items`.
    pub fn list(&self, items: &[Ground]) -> Ground {
        items.iter().rfold(atom::NIL, |tail, &item| self.compound(atom::CONS, &[item, tail]))
    }

    /// The text of an atom.
    pub fn text(&self, id: Ground) -> Option<&str> {
        if let Value::Atom(text) = self.value(id) { Some(text) } else { None }
    }

    /// A number of any kind, as a float.
    pub fn number(&self, id: Ground) -> Option<f64> {
        match self.value(id) {
            Value::Int(int) => Some(int as f64),
            Value::Float(float) => Some(float),
            Value::BigInt(digits) => digits.parse().ok(),
            _ => None,
        }
    }

    /// The name and arity of an atom or a compound term.
    #[inline(always)]
    pub fn functor(&self, id: Ground) -> Option<Functor> {
        match self.node(id).0 {
            Node::Atom(..) => Some(Functor { name: id, arity: 0 }),
            Node::Compound(name, start, end) => Some(Functor { name, arity: end - start }),
            _ => None,
        }
    }

    /// The arguments of a compound term; none for any other.
    #[inline]
    pub fn args(&self, id: Ground) -> &[Ground] {
        match self.node(id) {
            (Node::Compound(_, start, end), pool) => &pool.args[start as usize..end as usize],
            _ => &[],
        }
    }
}

impl Default for Terms {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terms").field("count", &self.count()).finish()
    }
}
