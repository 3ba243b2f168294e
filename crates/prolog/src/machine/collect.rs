//! The garbage collector, without which a long loop that never fails would fill the heap.
//!
//! It marks, and then slides the live cells down in order, since choice points and the standard
//! order of variables rely on that order. A cell's new address is the number of marks before it.
//!
//! Every slot is a root, even one that its clause has not set yet and that holds a stale address.
//! That is safe because every cell has a tag: a stale address is either seen to be wrong, or keeps
//! some well-formed garbage alive. It saves keeping a map of live slots for every instruction.

use super::State;
use crate::memory::{Cell, Tag};

/// The heap's size at the first collection, in cells: small enough to stay in the cache.
pub(super) const FIRST_COLLECTION: usize = 1 << 16;

struct Marks {
    words: Vec<u64>,
    /// The number of marks before each word.
    before: Vec<u32>,
}

impl Marks {
    fn has(&self, address: usize) -> bool {
        self.words[address / 64] >> (address % 64) & 1 == 1
    }

    /// Marks a cell, and says whether that is new.
    fn add(&mut self, address: usize) -> bool {
        let is_new = !self.has(address);
        self.words[address / 64] |= 1 << (address % 64);
        is_new
    }

    fn moved(&self, address: usize) -> usize {
        let Some(word) = self.words.get(address / 64) else { return address };
        let earlier = word & ((1 << (address % 64)) - 1);
        (self.before[address / 64] + earlier.count_ones()) as usize
    }

    fn of(cells: &[Cell], roots: impl Iterator<Item = Cell>) -> Self {
        let mut marks = Self { words: vec![0; cells.len() / 64 + 1], before: Vec::new() };
        let mut pending = Vec::new();
        for root in roots.filter(|root| root.is_pointer() && root.address() < cells.len()) {
            if root.is(Tag::Ref) != cells[root.address()].is(Tag::Header) {
                pending.push(root);
                marks.trace(cells, &mut pending);
            }
        }
        let running = |count: &mut u32, word: &u64| {
            Some(std::mem::replace(count, *count + word.count_ones()))
        };
        marks.before = marks.words.iter().scan(0, running).collect();
        marks
    }

    fn trace(&mut self, cells: &[Cell], pending: &mut Vec<Cell>) {
        while let Some(pointer) = pending.pop() {
            let start = pointer.address();
            let parts = match pointer.tag() {
                Tag::Ref => start..start + 1,
                _ if self.add(start) => {
                    start + 1..start + 1 + cells[start].as_functor().arity as usize
                }
                _ => continue,
            };
            for address in parts.rev() {
                if self.add(address) && cells[address].is_pointer() {
                    pending.push(cells[address]);
                }
            }
        }
    }
}

impl State<'_> {
    pub(super) fn collect_garbage(&mut self) {
        let top = self.slot_count();
        let (cells, slots) = (&mut self.heap.cells, &mut self.slots[..top]);
        let pinned = (0..self.pinned).map(|address| Cell::pointer(Tag::Ref, address));
        let marks = Marks::of(cells, pinned.chain(slots.iter().copied()));
        let moved = |cell: Cell| cell.relocated(|address| marks.moved(address));
        slots.iter_mut().for_each(|slot| *slot = moved(*slot));
        let mut live = 0;
        for (position, mut word) in marks.words.iter().copied().enumerate() {
            while word != 0 {
                cells[live] = moved(cells[position * 64 + word.trailing_zeros() as usize]);
                (live, word) = (live + 1, word & (word - 1));
            }
        }
        cells.truncate(live);
        self.move_trail(&marks);
        // Waiting in proportion to the work just done keeps the total linear.
        let wait = (2 * (live + top)).max(FIRST_COLLECTION).min(self.heap.limit / 4);
        self.next_collection = live + wait;
    }

    /// Keeps the entries that backtracking still needs, and moves the choice points' marks.
    fn move_trail(&mut self, marks: &Marks) {
        let (trail, mut kept) = (&mut self.heap.trail, 0);
        for position in 0..self.choices.len() {
            let end =
                self.choices.get(position + 1).map_or(trail.len(), |next| next.trail as usize);
            let choice = &mut self.choices[position];
            let start = std::mem::replace(&mut choice.trail, kept as u32) as usize;
            for entry in start..end {
                let address = trail[entry] as usize;
                if address < choice.heap as usize && marks.has(address) {
                    trail[kept] = marks.moved(address) as u32;
                    kept += 1;
                }
            }
            choice.heap = marks.moved(choice.heap as usize) as u32;
        }
        trail.truncate(kept);
        self.cut_to(self.choices.len());
    }
}
