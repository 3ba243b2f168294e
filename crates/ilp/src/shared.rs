//! All that looks at no label, and so is shared by seeds, threads and folds.
//!
//! Nothing here changes an answer by being warm or cold, so results never depend on which thread or
//! fold came first.

use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use inducta_entail::Prover;
use inducta_task::Task;

use crate::background::Background;
use crate::coverage::Coverage;
use crate::effort::calibrate;
use crate::features::Lattice;
use crate::instances::Instances;
use crate::language::Language;
use crate::options::{Options, settings_in_force};

/// What one thread works with.
pub struct Worker<'t> {
    pub prover: Prover<'t>,
    pub background: Background<'t>,
    /// The undecided tests that it has met.
    pub undecided: usize,
}

pub struct Shared<'t> {
    pub task: &'t Task,
    pub options: Options,
    pub language: Language<'t>,
    pub instances: Instances,
    pub coverage: Coverage,
    /// The rounds of saturation.
    pub layers: usize,
    /// Whether a bottom clause has been cut off.
    pub has_cut_off: AtomicBool,
    proof_depth: Option<u32>,
    lattices: Vec<OnceLock<Lattice>>,
    idle: Mutex<Vec<Worker<'t>>>,
}

impl<'t> Shared<'t> {
    pub fn new(task: &'t Task, options: Options) -> Self {
        let language = Language::new(task);
        let settings = settings_in_force(task, options.method);
        let proof_depth = settings.proof_depth.and_then(|depth| u32::try_from(depth).ok());
        let background = Background::new(task, &language, proof_depth, &options.control);
        let instances = Instances::new(task, &language, background, options.seed);
        let mut shared = Self {
            coverage: Coverage::new(&instances),
            layers: settings.layers.unwrap_or(usize::MAX),
            proof_depth,
            lattices: language.heads().map(|_| OnceLock::new()).collect(),
            idle: Mutex::default(),
            has_cut_off: AtomicBool::default(),
            task,
            options,
            language,
            instances,
        };
        calibrate(&mut shared);
        shared
    }

    /// A caller of the background that remembers nothing yet.
    pub fn background(&self) -> Background<'t> {
        Background::new(self.task, &self.language, self.proof_depth, &self.options.control)
    }

    /// Runs `work` with a worker that no other thread is using.
    pub fn with_worker<R>(&self, work: impl FnOnce(&mut Worker<'t>) -> R) -> R {
        let idle = lock(&self.idle).pop();
        let mut worker = idle.unwrap_or_else(|| {
            let mut prover = Prover::new(&self.task.program, self.options.engine)
                .with_control(&self.options.control);
            prover.machine().set_depth_limit(self.proof_depth);
            Worker { prover, background: self.background(), undecided: 0 }
        });
        let result = work(&mut worker);
        lock(&self.idle).push(worker);
        result
    }

    /// Frees what the workers remember, for work that will ask other things.
    pub fn dismiss_workers(&self) {
        lock(&self.idle).clear();
    }

    /// The features under one head mode.
    pub fn lattice(&self, head: usize) -> &Lattice {
        self.lattices[head].get_or_init(|| Lattice::new(self, head))
    }
}

/// Locks a cache, which is sound even if another thread has panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
