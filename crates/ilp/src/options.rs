//! What the caller asks for, and the choice of every limit that a task leaves unstated.

use inducta_base::Control;
use inducta_entail::Engine;
use inducta_task::{Construction, Dialect, Example, Score, Settings, Task};

/// How clauses are found and made into a theory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Pool the clauses of every search, and choose among them by description length.
    #[default]
    Auto,
    /// Generalise bottom clauses towards other positives, then reduce them against the negatives.
    ProGolem,
    /// Search the short sub-clauses of a bottom clause, as Progol and Aleph do.
    TopDown,
}

/// The caller's choices, beside the task's own settings.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The search.
    pub method: Method,
    /// The engine that decides which examples a clause covers.
    pub engine: Engine,
    /// The source of every random choice.
    pub seed: u64,
    /// The most clauses in the theory.
    pub max_rules: Option<usize>,
    /// The most body literals in the theory.
    pub max_conditions: Option<usize>,
    /// Ends the learner's calls to the background. What it learns once this stops is incomplete.
    pub control: Control,
}

/// With no more positives than this, a clause for just one of them is still worth having.
const FEW_POSITIVES: usize = 2;

/// With no more examples than this, [`Method::Auto`] prefers a short theory that fits exactly.
pub(crate) const FEW_EXAMPLES: usize = 40;

/// Below this positive weight, few clauses could pay for their literals in examples.
const LIGHT: f64 = 30.0;

/// The task's settings, with our choice for each that `method` needs and the task leaves unstated.
pub fn settings_in_force(task: &Task, method: Method) -> Settings {
    settings_for(task, method, task.examples.iter())
}

/// The same, for learning from `examples` only.
pub(crate) fn settings_for<'a>(
    task: &Task,
    method: Method,
    examples: impl Iterator<Item = &'a Example>,
) -> Settings {
    if method == Method::TopDown && task.dialect == Dialect::Aleph {
        return task.settings.or(&Settings::aleph_defaults());
    }
    let examples: Vec<&Example> = examples.collect();
    let weights: Vec<f64> = examples.iter().filter(|e| e.positive).map(|e| e.weight).collect();
    let is_labelled = weights.len() < examples.len();
    let is_small = method == Method::Auto && is_labelled && examples.len() <= FEW_EXAMPLES;
    let one_will_do = is_small || weights.len() <= FEW_POSITIVES;
    let lightest = weights.iter().copied().reduce(f64::min).unwrap_or(1.0);
    let light = weights.iter().sum::<f64>() < LIGHT;
    let common = Settings {
        layers: Some(3),
        min_positives: Some(lightest * if one_will_do { 1.0 } else { 2.0 }),
        score: Some(if light { Score::Coverage } else { Score::Compression }),
        ..Settings::default()
    };
    let unset = Settings::default();
    let own = match method {
        Method::Auto => Settings {
            layers: Some(4),
            nodes: Some(1000),
            beam_width: Some(2),
            sample_size: Some(4),
            ..unset
        },
        Method::ProGolem => Settings {
            min_precision: Some(0.7),
            beam_width: Some(2),
            sample_size: Some(8),
            construction: Some(Construction::Global),
            ..unset
        },
        Method::TopDown => Settings {
            clause_length: Some(5),
            nodes: Some(5000),
            min_precision: Some(0.7),
            ..unset
        },
    };
    task.settings.or(&own).or(&common)
}
