//! The answers of calls, remembered by their inputs.
//!
//! A background cannot change, so a call gives the same answers every time. Its inputs and then its
//! answers lie end to end in one array, and finding them allocates nothing.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use inducta_prolog::Ground;
use rustc_hash::FxHasher;
use smallvec::SmallVec;

use crate::goal::Call;
use crate::source::{Answers, Source};

#[derive(Clone, Copy)]
struct Entry {
    call: u32,
    /// The inputs are the cells `start..first_answer`.
    start: u32,
    first_answer: u32,
    answers: Answers,
}

impl Entry {
    #[inline(always)]
    fn inputs(self, cells: &[Ground]) -> impl Iterator<Item = Ground> {
        cells[self.start as usize..self.first_answer as usize].iter().copied()
    }
}

#[inline(always)]
fn hash(call: u32, inputs: impl Iterator<Item = Ground>) -> u64 {
    let mut hasher = FxHasher::default();
    call.hash(&mut hasher);
    inputs.for_each(|input| input.hash(&mut hasher));
    hasher.finish()
}

/// The calls made so far.
#[derive(Default)]
pub struct Memo {
    entries: HashTable<Entry>,
    cells: Vec<Ground>,
}

impl Memo {
    /// Roughly the memory in use.
    #[inline]
    pub fn bytes(&self) -> usize {
        2 * size_of::<Entry>() * self.entries.len() + size_of_val(self.cells())
    }

    #[inline(always)]
    pub fn cells(&self) -> &[Ground] {
        &self.cells
    }

    /// Where among the cells the answers of a call start, and what they are.
    #[inline(always)]
    pub fn answers<'a>(
        &mut self,
        source: &mut impl Source<'a>,
        call: &Call,
        inputs: impl Iterator<Item = Ground> + Clone,
    ) -> (u32, Answers) {
        let same = |entry: &Entry| {
            entry.call == call.id
                && entry.inputs(&self.cells).zip(inputs.clone()).all(|(a, b)| a == b)
        };
        let entry = match self.entries.find(hash(call.id, inputs.clone()), same) {
            Some(entry) => entry,
            None => self.solve(source, call, &inputs.collect::<SmallVec<[_; 8]>>()),
        };
        (entry.first_answer, entry.answers)
    }

    #[inline(never)]
    fn solve<'a>(
        &mut self,
        source: &mut impl Source<'a>,
        call: &Call,
        inputs: &[Ground],
    ) -> &Entry {
        let Self { entries, cells } = self;
        let start = cells.len() as u32;
        cells.extend_from_slice(inputs);
        let first_answer = cells.len() as u32;
        let entry =
            Entry { call: call.id, start, first_answer, answers: source.call(call, inputs, cells) };
        let hash_of = |entry: &Entry| hash(entry.call, entry.inputs(cells));
        entries.insert_unique(hash_of(&entry), entry, hash_of).into_mut()
    }
}
