//! How a caller stops long work, and hears how far it has got.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::time_limit::TimeLimit;

/// How far a stage of the work has got.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// What is being counted, such as "folds".
    pub stage: &'a str,
    /// How many are finished.
    pub done: usize,
    /// How many there are.
    pub total: usize,
}

type Listener = Arc<dyn Fn(Progress<'_>) + Send + Sync>;

/// A handle on running work. Its clones share one stop flag.
// It is part of the public API, but for the hidden methods, which only the learners call.
#[derive(Clone, Default)]
pub struct Control {
    stop: Arc<AtomicBool>,
    limit: Option<TimeLimit>,
    listener: Option<Listener>,
}

impl Control {
    /// The same, but also stopping in time for the work to be over `limit` from now.
    #[must_use]
    pub fn with_time_limit(self, limit: Duration) -> Self {
        let limits = self.limit.into_iter().chain([TimeLimit::new(limit)]);
        Self { limit: limits.min_by_key(TimeLimit::left), ..self }
    }

    /// The same, for the next of `runs` that share the time left.
    #[must_use]
    #[doc(hidden)]
    pub fn for_one_of(&self, runs: usize) -> Self {
        self.changing_limit(|limit| limit.for_one_of(runs.try_into().unwrap_or(u32::MAX)))
    }

    /// The same, for the work on input that has just been read. It keeps time back in proportion.
    #[must_use]
    pub fn after_reading(&self) -> Self {
        self.changing_limit(TimeLimit::after_reading)
    }

    /// For work that a result cannot do without. Only the very end of the time limit stops it.
    #[must_use]
    pub fn for_finishing(&self) -> Self {
        Self { limit: self.limit.as_ref().map(TimeLimit::for_finishing), ..Self::default() }
    }

    fn changing_limit(&self, change: impl FnOnce(&TimeLimit) -> TimeLimit) -> Self {
        Self { limit: self.limit.as_ref().map(change), ..self.clone() }
    }

    /// Whether there is a time limit, and [`after_reading`](Self::after_reading) has yet to be called.
    pub fn is_reading(&self) -> bool {
        self.limit.as_ref().is_some_and(|limit| !limit.has_read())
    }

    /// Ends a search at least `time` before its limit, since what it has found takes that to finish.
    #[doc(hidden)]
    pub fn keep_back(&self, time: Duration) {
        self.limit.iter().for_each(|limit| limit.keep_back(time));
    }

    /// The same, but telling `listener` of progress, from any thread.
    #[must_use]
    pub fn with_listener(self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// The same, but reporting no progress: for a part of work that reports its own.
    #[must_use]
    #[doc(hidden)]
    pub fn silent(self) -> Self {
        Self { listener: None, ..self }
    }

    /// Asks the work to end with the best result that it has.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// Whether the work should end now.
    pub fn should_stop(&self) -> bool {
        self.lacks(Duration::ZERO)
    }

    /// Whether work that takes `time` should not begin.
    #[doc(hidden)]
    pub fn lacks(&self, time: Duration) -> bool {
        self.stop.load(Ordering::Relaxed) || self.limit.as_ref().is_some_and(|own| own.lacks(time))
    }

    /// Whether any part of the work has been told to end early.
    pub fn has_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed) || self.limit.as_ref().is_some_and(TimeLimit::was_reached)
    }

    /// The time until the limit, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.limit.as_ref().map(TimeLimit::left)
    }

    /// Tells the listener that `done` of a stage's `total` are finished.
    #[doc(hidden)]
    pub fn report(&self, stage: &str, done: usize, total: usize) {
        if let Some(listener) = &self.listener {
            listener(Progress { stage, done, total });
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("limit", &self.limit).finish_non_exhaustive()
    }
}
