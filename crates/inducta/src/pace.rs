//! Runs that follow one another, such as folds, and share a time limit.

use std::time::{Duration, Instant};

use crate::Options;

/// Gives the options of each run, and ends early if the next could not finish in time.
pub(crate) struct Pace<'a> {
    options: &'a Options,
    runs_left: usize,
    /// When the last run began, and the time that it was given.
    last: Option<(Instant, Duration)>,
}

impl<'a> Pace<'a> {
    pub fn new(options: &'a Options, runs: usize) -> Self {
        Self { options, runs_left: runs, last: None }
    }
}

impl Iterator for Pace<'_> {
    type Item = Options;

    fn next(&mut self) -> Option<Options> {
        // What a run takes beyond its share is work that cannot stop, and the next has that too.
        let overrun = self.last.map(|(began, share)| began.elapsed().saturating_sub(share));
        if self.runs_left == 0 || overrun.is_some_and(|time| self.options.control.lacks(time)) {
            return None;
        }
        let control = self.options.control.for_one_of(self.runs_left).silent();
        self.runs_left -= 1;
        self.last = Some((Instant::now(), control.time_left().unwrap_or_default()));
        Some(Options { control, ..self.options.clone() })
    }
}
