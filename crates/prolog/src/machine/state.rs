//! The machine's stacks: frames, their slots, and choice points.
//!
//! A frame is dead once it has returned, unless a choice point protects it. Every variable lives on
//! the heap, so no slot is ever pointed to, and a last call can overwrite its caller's frame.

use inducta_base::{Control, Exhausted};

use super::collect::FIRST_COLLECTION;
use crate::code::Address;
use crate::memory::{Cell, Heap, Saved};
use crate::{Facts, Program};

/// Memory is measured, and perhaps collected, once in this many steps.
const STEPS_BETWEEN_CHECKS: u64 = 1024;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Its slots.
    pub base: u32,
    pub end: u32,
    /// The frame and the instruction to go on with when it succeeds.
    pub parent: u32,
    pub resume: Address,
    /// The number of choice points that a cut leaves.
    pub cut: u32,
    pub depth: u32,
    /// The nearest call that is not the library's: where an error is reported.
    pub site: Address,
}

/// The facts that a call has yet to try.
#[derive(Clone, Copy)]
pub(super) enum Rows<'p> {
    Listed(&'p [u32]),
    From(u32),
}

#[derive(Clone, Copy)]
pub(super) enum Alternative<'p> {
    Clauses { predicate: u32, next: u32 },
    Rows(&'p Facts, Rows<'p>),
    Branch(Address),
}

#[derive(Clone, Copy)]
pub(super) struct Choice<'p> {
    pub alternative: Alternative<'p>,
    pub frame: u32,
    /// The number of frames that must be kept.
    pub protected: u32,
    pub heap: u32,
    pub trail: u32,
}

pub(crate) struct State<'p> {
    pub program: &'p Program,
    pub heap: Heap<'p>,
    /// The answers of the `findall/3` calls that are under way.
    pub bags: Vec<Saved>,
    /// A thrown term on its way to a `catch/3`.
    pub ball: Option<Saved>,
    pub(super) slots: Vec<Cell>,
    pub(super) frames: Vec<Frame>,
    pub(super) choices: Vec<Choice<'p>>,
    /// The current frame, and its first slot.
    pub(super) frame: usize,
    pub(super) base: usize,
    /// The newest choice point's `protected`.
    pub(super) protected: usize,
    /// The number of cells at the bottom of the heap that the caller reads.
    pub(super) pinned: usize,
    /// The steps that will be left at the next check, and the heap's size at the next collection.
    pub(super) next_check: u64,
    pub(super) next_collection: usize,
    pub(super) depth_limit: u32,
    pub(super) reached_depth_limit: bool,
    pub(super) ended_in_error: bool,
    pub(super) control: Control,
}

impl<'p> State<'p> {
    pub(super) fn new(program: &'p Program, memory_limit: usize) -> Self {
        Self {
            program,
            heap: Heap::new(program.terms(), memory_limit),
            bags: Vec::new(),
            ball: None,
            slots: Vec::new(),
            frames: Vec::new(),
            choices: Vec::new(),
            frame: 0,
            base: 0,
            protected: 0,
            pinned: 0,
            next_check: 0,
            next_collection: 0,
            depth_limit: u32::MAX,
            reached_depth_limit: false,
            ended_in_error: false,
            control: Control::default(),
        }
    }

    /// Starts a search with one frame of `size` slots, whose success is a solution.
    #[inline]
    pub(super) fn reset(&mut self, steps: u64, size: usize) {
        self.heap.reset(steps);
        self.bags.clear();
        self.choices.clear();
        self.frames.clear();
        let (end, resume) = (size as u32, Address::YIELD);
        self.frames.push(Frame { base: 0, end, parent: 0, resume, cut: 0, depth: 1, site: resume });
        self.make_slots(size);
        (self.frame, self.base, self.protected, self.ball) = (0, 0, 0, None);
        self.next_check = steps.saturating_sub(STEPS_BETWEEN_CHECKS);
        self.next_collection = FIRST_COLLECTION.min(self.heap.limit / 4);
        (self.reached_depth_limit, self.ended_in_error) = (false, false);
    }

    /// Gives back what a runaway search took.
    #[cold]
    pub(super) fn release_memory(&mut self) {
        if self.heap.cells.capacity() + self.slots.len() + self.size() > 16 * FIRST_COLLECTION {
            let (depth_limit, control) = (self.depth_limit, self.control.clone());
            *self = Self { depth_limit, control, ..Self::new(self.program, self.heap.limit) };
        }
    }

    /// The number of frames that are not dead.
    #[inline(always)]
    pub(super) fn frame_count(&self) -> usize {
        self.protected.max(self.frame + 1)
    }

    pub(super) fn slot_count(&self) -> usize {
        self.frames[self.frame_count() - 1].end as usize
    }

    /// The memory in use, in cells.
    fn size(&self) -> usize {
        let stacks = self.frame_count() * size_of::<Frame>()
            + size_of_val(&self.choices[..])
            + size_of_val(&self.heap.trail[..]);
        let bags = self.bags.iter().map(|bag| bag.size() + size_of::<Saved>()).sum::<usize>();
        let slots = self.slot_count();
        self.heap.cells.len() + self.heap.interned_cells + slots + bags + stacks / size_of::<Cell>()
    }

    /// Pays for a call or a retry. Every term in use must be in a frame.
    #[inline(always)]
    pub(super) fn step(&mut self) -> Result<(), Exhausted> {
        if self.heap.steps <= self.next_check {
            self.check()?;
        }
        self.heap.steps -= 1;
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<(), Exhausted> {
        if self.heap.cells.len() > self.next_collection {
            self.collect_garbage();
        }
        // Measuring takes time for each open bag.
        let interval = STEPS_BETWEEN_CHECKS + self.bags.len() as u64;
        self.next_check = self.heap.steps.saturating_sub(interval);
        let is_spent = self.heap.steps == 0 || self.size() > self.heap.limit;
        if is_spent || self.control.should_stop() { Err(Exhausted) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn make_slots(&mut self, end: usize) {
        if self.slots.len() < end {
            self.grow_slots(end);
        }
    }

    #[cold]
    fn grow_slots(&mut self, end: usize) {
        self.slots.resize(end + 256, Cell::small(0));
    }

    #[inline(always)]
    pub(super) fn enter_frame(&mut self, frame: usize) {
        (self.frame, self.base) = (frame, self.frames[frame].base as usize);
    }

    /// Leaves the current frame as a success, and says where to go on.
    #[inline(always)]
    pub(super) fn proceed(&mut self) -> Address {
        let Frame { parent, resume, .. } = self.frames[self.frame];
        self.enter_frame(parent as usize);
        resume
    }

    #[inline(always)]
    pub(super) fn push_choice(&mut self, alternative: Alternative<'p>) {
        self.protected = self.protected.max(self.frame + 1);
        self.heap.boundary = self.heap.cells.len();
        self.choices.push(Choice {
            alternative,
            frame: self.frame as u32,
            protected: self.protected as u32,
            heap: self.heap.boundary as u32,
            trail: self.heap.trail.len() as u32,
        });
    }

    /// Keeps only the oldest `count` choice points.
    #[inline(always)]
    pub fn cut_to(&mut self, count: usize) {
        self.choices.truncate(count);
        let newest = self.choices.last();
        (self.protected, self.heap.boundary) =
            newest.map_or((0, 0), |choice| (choice.protected as usize, choice.heap as usize));
    }

    /// Drops one choice point, and keeps the newer ones.
    pub(super) fn soft_cut(&mut self, position: usize) {
        if position + 1 == self.choices.len() {
            self.cut_to(position);
        } else if let Some(choice) = self.choices.get_mut(position) {
            choice.alternative = Alternative::Branch(Address::FAIL);
        }
    }

    /// The number of choice points that a cut in the current clause leaves.
    #[inline(always)]
    pub fn barrier(&self) -> usize {
        self.frames[self.frame].cut as usize
    }

    /// Drops the newest choice point if it is the current clause's own.
    pub fn drop_own_choice(&mut self) {
        if self.choices.len() == self.barrier() + 1 {
            self.cut_to(self.barrier());
        }
    }
}
