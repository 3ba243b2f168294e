//! The hash table from settled terms to their ids.
//!
//! Loading a large file is mostly waiting for this table's memory. A general table keeps its tags
//! and its values apart, which is two waits. Here an id is less than the number of slots, so the
//! rest of its 32 bits can hold the tag, and a look-up reads one cache line.

use super::Ground;

const EMPTY: u32 = 0;

pub(super) struct IdTable {
    /// A power of two of them. Each is a tag in the high bits, and an id plus one in the low.
    slots: Vec<u32>,
}

impl IdTable {
    /// A table with room for the ids below `count`.
    pub fn with_room(count: usize) -> Self {
        Self { slots: vec![EMPTY; (count + count / 2 + 2).next_power_of_two()] }
    }

    pub fn has_room(&self, count: usize) -> bool {
        count + count / 2 + 2 <= self.slots.len()
    }

    /// The mask of the bits that hold an id, the first slot to try, and the tag.
    #[inline(always)]
    fn start(&self, hash: u64) -> (usize, usize, u32) {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let (mixed, mask) = (hash.wrapping_mul(GOLDEN_RATIO), self.slots.len() - 1);
        (
            mask,
            (mixed >> (mask as u64).leading_zeros()) as usize,
            (mixed >> 8) as u32 & !(mask as u32),
        )
    }

    /// Reads the slot that a look-up will start at.
    #[inline(always)]
    pub fn touch(&self, hash: u64) -> u32 {
        self.slots[self.start(hash).1]
    }

    #[inline(always)]
    pub fn find(&self, hash: u64, is_wanted: impl Fn(Ground) -> bool) -> Option<Ground> {
        let (mask, mut slot, tag) = self.start(hash);
        while self.slots[slot] != EMPTY {
            let untagged = self.slots[slot] ^ tag;
            if untagged as usize <= mask && is_wanted(Ground(untagged - 1)) {
                return Some(Ground(untagged - 1));
            }
            slot = (slot + 1) & mask;
        }
        None
    }

    /// Adds an id that is not there, and for which there is room.
    #[inline]
    pub fn insert(&mut self, hash: u64, id: Ground) {
        let (mask, mut slot, tag) = self.start(hash);
        while self.slots[slot] != EMPTY {
            slot = (slot + 1) & mask;
        }
        self.slots[slot] = tag | (id.0 + 1);
    }
}
