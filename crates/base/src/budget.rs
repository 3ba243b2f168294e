//! Limits on work. They count steps, not time, so that a result repeats on a busy machine.

/// The outcome of a coverage test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The example is covered.
    Yes,
    /// The example is not covered.
    No,
    /// The budget ran out first. This is counted and reported, never passed off as `No`.
    Undecided,
}

impl Verdict {
    /// `1`, `0` or `?`.
    pub fn symbol(self) -> char {
        match self {
            Self::Yes => '1',
            Self::No => '0',
            Self::Undecided => '?',
        }
    }
}

impl From<bool> for Verdict {
    fn from(covered: bool) -> Self {
        if covered { Self::Yes } else { Self::No }
    }
}

impl From<Result<bool, Exhausted>> for Verdict {
    fn from(outcome: Result<bool, Exhausted>) -> Self {
        outcome.map_or(Self::Undecided, Self::from)
    }
}

/// A [`Budget`] ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

/// The steps that a piece of work may still take.
#[derive(Clone, Debug)]
pub struct Budget {
    left: u64,
}

impl Budget {
    /// A budget of `steps`.
    pub fn new(steps: u64) -> Self {
        Self { left: steps }
    }

    /// Pays for `steps`, or empties the budget if it cannot.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Exhausted> {
        let enough = steps <= self.left;
        self.left = self.left.saturating_sub(steps);
        if enough { Ok(()) } else { Err(Exhausted) }
    }

    /// The steps not yet spent.
    #[inline]
    pub fn left(&self) -> u64 {
        self.left
    }
}
