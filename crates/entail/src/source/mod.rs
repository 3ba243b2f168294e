//! Where rows come from: one example's own literals, or a task's background.

mod background;
mod example;

pub use background::Background;
pub use example::{Predicates, Saturated};
use inducta_prolog::{Ground, Terms};

use crate::goal::{Call, Step};

/// How a call ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// All its answers were found.
    Complete,
    /// The budget ran out, so there may be more.
    CutShort,
    /// An answer left a variable in an output, which a row cannot hold.
    NotGround,
}

/// What a call gave.
#[derive(Clone, Copy)]
pub struct Answers {
    pub count: u32,
    /// The steps to charge whenever the call is made, whether or not it is remembered.
    pub cost: u32,
    pub ending: Ending,
}

/// Facts, and a way to solve what is not a fact.
pub trait Source<'a> {
    /// Whether the facts are those of one example: few, and numbered the same on every run.
    const CLOSED: bool;

    fn terms(&self) -> &'a Terms;

    /// The facts of `relation` that might agree with the keys of `step`, in their own order.
    fn facts(&self, relation: u32, step: &Step, bindings: &[Ground]) -> Rows<'a>;

    /// Whether a quick look finds a fact that agrees with the keys of `step`. It may miss one.
    fn finds_at_once(&self, _relation: u32, _step: &Step, _bindings: &[Ground]) -> bool {
        false
    }

    /// Appends the outputs of each answer to `cells`.
    fn call(&mut self, call: &Call, inputs: &[Ground], cells: &mut Vec<Ground>) -> Answers;
}

/// A cursor over rows of one width.
#[derive(Clone, Copy, Default)]
pub struct Rows<'a> {
    /// `None` for remembered answers, whose cells move as more are remembered.
    cells: Option<&'a [Ground]>,
    /// The numbers of the rows to visit; empty if they are consecutive.
    listed: &'a [u32],
    first_cell: u32,
    width: u32,
    next: u32,
    end: u32,
}

impl<'a> Rows<'a> {
    #[inline(always)]
    fn all(cells: &'a [Ground], width: usize, count: usize) -> Self {
        Self { cells: Some(cells), width: width as u32, end: count as u32, ..Self::default() }
    }

    #[inline(always)]
    fn listed(cells: &'a [Ground], width: usize, listed: &'a [u32]) -> Self {
        Self { listed, ..Self::all(cells, width, listed.len()) }
    }

    #[inline(always)]
    pub fn remembered(first_cell: u32, width: usize, count: u32) -> Self {
        Self { first_cell, width: width as u32, end: count, ..Self::default() }
    }

    /// The number of rows still to come.
    #[inline(always)]
    pub fn len(&self) -> usize {
        (self.end - self.next) as usize
    }

    /// Skips the rest.
    #[inline(always)]
    pub fn close(&mut self) {
        self.next = self.end;
    }

    #[inline(always)]
    pub fn next<'r>(&mut self, remembered: &'r [Ground]) -> Option<&'r [Ground]>
    where
        'a: 'r,
    {
        if self.next == self.end {
            return None;
        }
        let number = self.listed.get(self.next as usize).copied().unwrap_or(self.next);
        self.next += 1;
        let start = self.first_cell as usize + number as usize * self.width as usize;
        Some(&self.cells.unwrap_or(remembered)[start..start + self.width as usize])
    }
}
