//! How a time limit is shared out, so that the whole run keeps to it and not only the search.
//!
//! A stopped search still has to finish its theory, score it and print it. So searching ends a little
//! before the limit, and earlier still if the data or the theory is large. What cannot stop with a
//! result, such as reading and scoring, may go on until just after the limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The shares of the limit at which searching ends, and all other work.
const SEARCHING: f64 = 0.96;
const FINISHING: f64 = 1.04;

/// However short the limit, reading and scoring get this long, so a small input always has a result.
const LEAST_FOR_FINISHING: Duration = Duration::from_secs(1);

#[derive(Clone, Debug)]
pub(crate) struct TimeLimit {
    start: Instant,
    /// Both count from `start`.
    search_ends: Duration,
    all_ends: Duration,
    /// The nanoseconds by which the search has asked to end sooner.
    kept_back: Arc<AtomicU64>,
    has_read: Arc<AtomicBool>,
    was_reached: Arc<AtomicBool>,
}

impl TimeLimit {
    pub fn new(limit: Duration) -> Self {
        let share = |share| {
            Duration::try_from_secs_f64(limit.as_secs_f64() * share).unwrap_or(Duration::MAX)
        };
        let (kept_back, has_read, was_reached) = Default::default();
        let (search_ends, all_ends) = (share(SEARCHING), share(FINISHING).max(LEAST_FOR_FINISHING));
        Self { start: Instant::now(), search_ends, all_ends, kept_back, has_read, was_reached }
    }

    pub fn left(&self) -> Duration {
        let kept_back = Duration::from_nanos(self.kept_back.load(Relaxed));
        self.search_ends.saturating_sub(self.start.elapsed() + kept_back)
    }

    /// Whether at most `needed` is left. That is remembered, since the caller then gives work up.
    pub fn lacks(&self, needed: Duration) -> bool {
        let lacks = self.left() <= needed;
        if lacks && !self.was_reached() {
            self.was_reached.store(true, Relaxed);
        }
        lacks
    }

    pub fn was_reached(&self) -> bool {
        self.was_reached.load(Relaxed)
    }

    pub fn keep_back(&self, time: Duration) {
        self.kept_back.fetch_max(time.as_nanos().try_into().unwrap_or(u64::MAX), Relaxed);
    }

    fn ending_at(&self, search_ends: Duration) -> Self {
        Self { search_ends, kept_back: Arc::default(), ..self.clone() }
    }

    pub fn for_one_of(&self, runs: u32) -> Self {
        self.ending_at(self.start.elapsed().saturating_add(self.left() / runs))
    }

    pub fn for_finishing(&self) -> Self {
        self.ending_at(self.all_ends)
    }

    /// Scoring, printing and freeing each take a part of the time that reading did.
    pub fn after_reading(&self) -> Self {
        self.has_read.store(true, Relaxed);
        self.ending_at(self.search_ends - self.start.elapsed().min(self.left()) / 2)
    }

    pub fn has_read(&self) -> bool {
        self.has_read.load(Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn time_kept_back_ends_one_search_and_not_the_scoring_or_the_next() {
        let whole = TimeLimit::new(4 * HOUR);
        let first = whole.for_one_of(2);
        assert!(!first.lacks(HOUR) && first.left() < 2 * HOUR && !whole.was_reached());
        first.clone().keep_back(2 * HOUR);
        assert!(first.lacks(Duration::ZERO) && whole.was_reached());
        assert!(whole.for_one_of(1).left() > 3 * HOUR && first.for_finishing().left() > 4 * HOUR);
    }

    #[test]
    fn no_limit_is_too_long() {
        assert!(TimeLimit::new(Duration::MAX).after_reading().for_one_of(1).left() > HOUR);
    }
}
