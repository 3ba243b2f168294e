//! Why positives stay uncovered.
//!
//! A positive's bottom clause is the most that the modes can say about it. If that covers too many
//! negatives, no search could have helped. Otherwise its reduction is a clause that would have
//! covered it, and the limit which that clause breaks is the reason.

use indexmap::IndexMap;
use inducta_base::{counted, seeded};
use inducta_task::Settings;
use rayon::prelude::*;

use crate::bottom::bottom_clause;
use crate::fold::{Candidate, Fold};
use crate::hypothesis::Hypothesis;
use crate::learner::Theory;
use crate::options::Method;
use crate::progolem::Sample;
use crate::reduce::{prune, reduce};
use crate::shared::Worker;

/// Each takes a small search, so only this many positives are examined.
const EXAMINED: usize = 24;

/// Positives that a theory leaves uncovered for one reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uncovered {
    /// The limit or mode that keeps them out of reach, as the end of a sentence about them.
    pub reason: String,
    /// Their places in the task.
    pub examples: Vec<usize>,
}

pub(crate) fn explain(fold: &Fold, theory: &Theory) -> Vec<Uncovered> {
    let uncovered =
        |&example: &usize| theory.rules.iter().all(|rule| !rule.covered.contains(example));
    let missed: Vec<usize> = fold.positives.members.ones().filter(uncovered).collect();
    fold.shared.dismiss_workers();
    let step = missed.len().div_ceil(EXAMINED);
    let reason = |(rank, &example): (usize, &usize)| {
        (rank % step == 0 && !fold.control.should_stop())
            .then(|| fold.shared.with_worker(|worker| reason(fold, worker, theory, example)))
    };
    let mut groups: IndexMap<Option<String>, Vec<usize>> = IndexMap::new();
    for (reason, &example) in
        missed.par_iter().enumerate().map(reason).collect::<Vec<_>>().into_iter().zip(&missed)
    {
        groups.entry(reason).or_default().push(example);
    }
    fold.shared.dismiss_workers();
    groups.sort_by_cached_key(|reason, examples| {
        (reason.is_none(), std::cmp::Reverse(examples.len()))
    });
    let unexamined = || "not examined; the reasons above come from an even sample".to_owned();
    groups
        .into_iter()
        .map(|(reason, examples)| Uncovered { reason: reason.unwrap_or_else(unexamined), examples })
        .collect()
}

/// The given settings as the task's file would state them.
fn quote(fold: &Fold, settings: &Settings) -> String {
    let entries = settings.entries(fold.shared.task.dialect);
    entries.iter().map(|(name, value)| format!("`{name}` {value}")).collect::<Vec<_>>().join(", ")
}

/// The named settings in force, quoted.
macro_rules! limits {
    ($fold:expr, $($name:ident),*) => {
        quote($fold, &Settings { $($name: $fold.settings.$name,)* ..Settings::default() })
    };
}

fn reason(fold: &Fold, worker: &mut Worker, theory: &Theory, example: usize) -> String {
    let (shared, language) = (fold.shared, &fold.shared.language);
    let bottom = |worker: &mut Worker, layers| {
        let bottoms = language.heads().filter_map(|head| {
            bottom_clause(shared, &mut worker.background, head, example, layers)
        });
        bottoms.max_by_key(|bottom| (bottom.binds_outputs(language), bottom.body.len()))
    };
    let Some(most_specific) = bottom(worker, shared.layers) else {
        return "no `modeh` fits their arguments".into();
    };
    let depth = limits!(fold, layers);
    if !most_specific.binds_outputs(language) {
        return format!("no body mode computes the outputs of their heads within {depth}");
    }
    if most_specific.body.is_empty() {
        return "no body mode gives any literal for their arguments".into();
    }
    let confused = |worker: &mut Worker, clause: &Hypothesis| {
        let cover = fold.cover(worker, clause, &fold.all);
        let (positive, counter) =
            (fold.positives.weigh(&cover), fold.counterexamples.weigh(&cover));
        counter > 0.0
            && (counter >= positive || !fold.tolerates(positive.max(fold.min_positives()), counter))
    };
    if confused(worker, &most_specific) {
        return match bottom(worker, shared.layers.saturating_add(1)) {
            Some(deeper) if !confused(worker, &deeper) => {
                format!("at {depth} they look like negatives; one more layer tells them apart")
            }
            _ => "the body modes cannot tell them from negatives".into(),
        };
    }
    let matching = shared.instances.matching(&most_specific.head, &fold.all);
    let sample = Sample::new(fold, &fold.positives, &matching, &mut seeded(shared.options.seed, 0));
    let reduced = reduce(fold, worker, most_specific, &sample);
    let pruned = prune(fold, worker, reduced, &sample, usize::MAX);
    let candidate = fold.candidate(worker, pruned);
    broken_limit(fold, worker, theory, &candidate)
}

/// Why a clause that covers the example is not in the theory.
fn broken_limit(
    fold: &Fold,
    worker: &mut Worker,
    theory: &Theory,
    candidate: &Candidate,
) -> String {
    let (options, length) = (&fold.shared.options, candidate.clause.body.len());
    let (positive, counter) =
        (fold.positives.weigh(&candidate.cover), fold.counterexamples.weigh(&candidate.cover));
    let conditions: usize = theory.rules.iter().map(|rule| rule.clause.body.len()).sum();
    if positive < fold.min_positives() {
        format!(
            "their clause covers too few positives ({})",
            limits!(fold, min_positives, min_positive_share)
        )
    } else if !fold.tolerates(positive, counter) {
        format!(
            "their clause covers too many negatives ({})",
            limits!(fold, max_negatives, min_precision, min_accuracy)
        )
    } else if fold.settings.clause_length.is_some_and(|most| length >= most) {
        format!("their clause is too long ({})", limits!(fold, clause_length))
    } else if theory.rules.len() >= fold.max_rules() {
        format!("the theory has reached its limit of {}", counted(fold.max_rules(), "rule"))
    } else if let Some(most) = options.max_conditions.filter(|&most| conditions + length > most) {
        format!("their clause would take the theory past its limit of {most} conditions")
    } else if !fold.is_well_formed(&candidate.clause) {
        format!(
            "their clause breaks a limit on its form ({})",
            limits!(fold, layers, max_new_variables, max_singletons, max_predicate_uses)
        )
    } else if !fold.scores_enough(candidate) {
        format!("their clause scores too little ({})", limits!(fold, score, min_score))
    } else if !fold.allows(worker, candidate) {
        "a constraint or `prune/1` rules out their clause".into()
    } else if options.method == Method::Auto {
        "a clause for them costs more bits than it saves, so they count as noise".into()
    } else {
        format!(
            "the search found no clause for them that scores well enough ({})",
            limits!(fold, nodes, score, min_score)
        )
    }
}
