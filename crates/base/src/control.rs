//! How a caller stops long work, and hears how far it has got.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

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
#[derive(Clone, Default)]
pub struct Control {
    stop: Arc<AtomicBool>,
    deadline: Option<Instant>,
    listener: Option<Listener>,
}

impl Control {
    /// The same, but also stopping `limit` from now.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.deadline = Instant::now().checked_add(limit).into_iter().chain(self.deadline).min();
        self
    }

    /// The same, but telling `listener` of progress, from any thread.
    #[must_use]
    pub fn with_listener(self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// The same, but reporting no progress: for a part of work that reports its own.
    #[must_use]
    pub fn silent(self) -> Self {
        Self { listener: None, ..self }
    }

    /// Asks the work to end with the best result that it has.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// Whether the work should end now.
    pub fn should_stop(&self) -> bool {
        self.stop.load(Ordering::Relaxed) || self.time_left() == Some(Duration::ZERO)
    }

    /// The time until the limit, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Tells the listener that `done` of a stage's `total` are finished.
    pub fn report(&self, stage: &str, done: usize, total: usize) {
        if let Some(listener) = &self.listener {
            listener(Progress { stage, done, total });
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("deadline", &self.deadline).finish_non_exhaustive()
    }
}
