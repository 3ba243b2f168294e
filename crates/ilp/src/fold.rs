//! One run of learning: the only place where labels are seen, and where limits are enforced.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use inducta_base::{BitSet, Control, bits};
use inducta_task::{Score, Settings, TOLERANCE};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::coverage::Part;
use crate::hypothesis::Hypothesis;
use crate::options::settings_for;
use crate::shared::{Shared, Worker};
use crate::subset::Subset;

/// A clause with the training instances that it covers.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub clause: Hypothesis,
    pub cover: BitSet,
}

/// The weight of each instance in training, which is 0 for the others.
///
/// The stand-ins that are not known positives together weigh no more than the positives.
pub fn training_weights(shared: &Shared, train: &BitSet) -> Vec<f64> {
    let examples = &shared.task.examples;
    let mut weights = vec![0.0; shared.instances.len()];
    train.ones().for_each(|example| weights[example] = examples[example].weight);
    if weights.len() > examples.len() {
        let positives = train.ones().map(|example| &examples[example]).filter(|e| e.positive);
        let known: FxHashSet<_> = positives.clone().map(|example| example.atom).collect();
        let unknown = |&instance: &usize| !known.contains(&shared.instances.atoms[instance]);
        let stand_ins: Vec<usize> = (examples.len()..weights.len()).filter(unknown).collect();
        let total: f64 = positives.map(|example| example.weight).sum();
        let each = total / stand_ins.len().max(known.len()) as f64;
        stand_ins.into_iter().for_each(|instance| weights[instance] = each);
    }
    weights
}

#[derive(Clone)]
pub struct Fold<'a, 't> {
    pub shared: &'a Shared<'t>,
    pub settings: Settings,
    pub control: Control,
    pub weights: &'a [f64],
    /// The positives and the negatives.
    pub all: BitSet,
    pub positives: Subset<'a>,
    /// The negatives, stand-ins included.
    pub negatives: Subset<'a>,
    /// The negatives that the user gave. Only these count against a limit.
    pub counterexamples: Subset<'a>,
    /// The weight of all the positives, even where only some are sought.
    all_positive: f64,
    undecided: Arc<AtomicUsize>,
}

impl<'a, 't> Fold<'a, 't> {
    pub fn new(shared: &'a Shared<'t>, weights: &'a [f64], control: &Control) -> Self {
        let examples = &shared.task.examples;
        let all = bits::from_values(weights, |weight| weight > 0.0);
        let labelled = |keep: fn(Option<bool>) -> bool| {
            let members = all.ones().filter(|&i| keep(examples.get(i).map(|e| e.positive)));
            Subset::new(bits::from_members(all.len(), members), weights)
        };
        let training = all.ones().filter_map(|instance| examples.get(instance));
        let positives = labelled(|label| label == Some(true));
        Self {
            settings: settings_for(shared.task, shared.options.method, training),
            all_positive: positives.total,
            positives,
            negatives: labelled(|label| label != Some(true)),
            counterexamples: labelled(|label| label == Some(false)),
            undecided: Arc::default(),
            shared,
            control: control.clone(),
            weights,
            all,
        }
    }

    /// The same, but with no limit on the negatives that a clause covers.
    pub fn tolerant(&self) -> Self {
        let settings =
            Settings { max_negatives: None, min_precision: None, ..self.settings.clone() };
        Self { settings, ..self.clone() }
    }

    /// The same, but with these for its positives, and all the others for its negatives.
    pub fn relabelled(self, positives: BitSet) -> Self {
        let negatives = Subset::new(&self.all ^ &positives, self.weights);
        let positives = Subset::new(positives, self.weights);
        let counterexamples = negatives.clone();
        Self { all_positive: positives.total, positives, negatives, counterexamples, ..self }
    }

    /// The same, but out to cover the positives in `region` and nothing outside it.
    pub fn seeking(&self, region: &BitSet) -> Self {
        let mut outside = self.all.clone();
        outside.difference_with(region);
        let negatives = Subset::new(outside, self.weights);
        Self { positives: self.positives.within(region), negatives, ..self.clone() }
    }

    /// The same, but blind to the labels of `hidden`, and reporting no progress.
    pub fn without(&self, hidden: &BitSet) -> Self {
        let positives = self.positives.outside(hidden);
        Self {
            control: self.control.clone().silent(),
            all: &self.all ^ &(&self.all & hidden),
            all_positive: positives.total,
            positives,
            negatives: self.negatives.outside(hidden),
            counterexamples: self.counterexamples.outside(hidden),
            ..self.clone()
        }
    }

    /// The tests that have run out of budget so far.
    pub fn undecided(&self) -> usize {
        self.undecided.load(Ordering::Relaxed)
    }

    pub fn count_undecided(&self, worker: &mut Worker, tests: usize) {
        worker.undecided += tests;
        self.undecided.fetch_add(tests, Ordering::Relaxed);
    }

    /// Keeps the members of `set` that a part covers. An undecided test counts against the clause.
    pub fn narrow(&self, worker: &mut Worker, part: &Part, set: &mut BitSet) {
        if let Some(undecided) = part.narrow(self.shared, &mut worker.prover, set) {
            self.count_undecided(worker, bits::count(undecided.as_slice()));
            set.union_with(&(&undecided ^ &(&undecided & &self.positives.members)));
        }
    }

    /// The members of `among` that a clause covers.
    pub fn cover(&self, worker: &mut Worker, clause: &Hypothesis, among: &BitSet) -> BitSet {
        let mut cover = self.shared.instances.matching(&clause.head, among);
        // Short parts are cheap, and likely to be known already.
        for places in clause.components().into_iter().sorted_by_key(Vec::len) {
            if cover.is_clear() {
                break;
            }
            let lits = places.iter().map(|&place| &clause.body[place]);
            self.narrow(
                worker,
                &self.shared.coverage.part(&clause.head, lits, cover.len()),
                &mut cover,
            );
        }
        cover
    }

    pub fn candidate(&self, worker: &mut Worker, clause: Hypothesis) -> Candidate {
        Candidate { cover: self.cover(worker, &clause, &self.all), clause }
    }

    /// The most body literals in a clause.
    pub fn max_body(&self) -> usize {
        let stated = self.settings.clause_length.map(|length| length.saturating_sub(1));
        stated.into_iter().chain(self.shared.options.max_conditions).min().unwrap_or(usize::MAX)
    }

    /// The most clauses in the theory.
    pub fn max_rules(&self) -> usize {
        let limits = self.settings.max_clauses.into_iter().chain(self.shared.options.max_rules);
        limits.min().unwrap_or(usize::MAX)
    }

    /// The least positive weight that a clause must cover.
    pub fn min_positives(&self) -> f64 {
        let share = self.settings.min_positive_share.unwrap_or(0.0) * self.all_positive;
        share.max(self.settings.min_positives.unwrap_or(0.0)).max(2.0 * TOLERANCE) - TOLERANCE
    }

    /// Whether the limits allow a clause that covers these weights of positives and negatives.
    #[inline]
    pub fn tolerates(&self, positive: f64, counter: f64) -> bool {
        let (all_positive, all_counter) = (self.all_positive, self.counterexamples.total);
        let is_accurate = |least: f64| {
            positive + all_counter - counter + TOLERANCE >= least * (all_positive + all_counter)
        };
        positive >= self.min_positives()
            && self.settings.allows_noise(positive, counter)
            && self.settings.min_accuracy.is_none_or(is_accurate)
    }

    /// Whether a clause may be part of the final theory.
    pub fn allows(&self, worker: &mut Worker, candidate: &Candidate) -> bool {
        let Candidate { clause, cover } = candidate;
        let (positive, counter) = (self.positives.weigh(cover), self.counterexamples.weigh(cover));
        let Shared { task, language, .. } = self.shared;
        self.tolerates(positive, counter)
            && self.scores_enough(candidate)
            && self.is_well_formed(clause)
            && !(task.has_hooks() && {
                let term = clause.to_clause(language).to_term(language.terms);
                let machine = &mut worker.background.machine;
                task.prunes(machine, &term) || task.forbids(machine, &term, positive, counter)
            })
    }

    /// Whether a clause, taken alone, reaches the least score that the task states.
    pub fn scores_enough(&self, Candidate { clause, cover }: &Candidate) -> bool {
        self.settings.min_score.is_none_or(|least| {
            let (positive, negative) = (self.positives.weigh(cover), self.negatives.weigh(cover));
            self.score(positive, negative, clause.body.len()) + TOLERANCE >= least
        })
    }

    /// Whether the task's `prune/1` rules out a clause and all its refinements.
    pub fn prunes(&self, worker: &mut Worker, clause: &Hypothesis) -> bool {
        let language = &self.shared.language;
        let term = clause.to_clause(language).to_term(language.terms);
        self.shared.task.prunes(&mut worker.background.machine, &term)
    }

    /// Whether a clause keeps to the modes and to each limit on its form, and is no mere example.
    pub fn is_well_formed(&self, clause: &Hypothesis) -> bool {
        let (language, settings) = (&self.shared.language, &self.settings);
        let vars = || clause.literals().flat_map(|lit| lit.vars());
        let new_variables = || vars().unique().count() - clause.head.vars().unique().count();
        let singletons = || vars().counts().values().filter(|&&count| count == 1).count();
        let predicates = clause.body.iter().map(|lit| language.shapes[lit.mode].mode.predicate());
        clause.body.len() <= self.max_body()
            && (clause.head.vars().next().is_some() || !clause.body.is_empty())
            && clause.binds_outputs(language)
            && clause.layers(language).is_some_and(|layers| layers <= self.shared.layers)
            && settings.max_new_variables.is_none_or(|most| new_variables() <= most)
            && settings.max_singletons.is_none_or(|most| singletons() <= most)
            && settings
                .max_predicate_uses
                .is_none_or(|most| predicates.counts().values().all(|&n| n <= most))
    }

    /// The task's score for a clause. It rises with `positive` and never with the others.
    #[inline]
    pub fn score(&self, positive: f64, negative: f64, body: usize) -> f64 {
        let (all_positive, all_negative) = (self.positives.total, self.negatives.total);
        let (covered, all) = (positive + negative, all_positive + all_negative);
        let prior = all_positive / all;
        match self.settings.score.unwrap_or(Score::Compression) {
            Score::Coverage => positive - negative,
            Score::Compression => positive - negative - body as f64,
            Score::Accuracy => positive / covered.max(TOLERANCE),
            Score::Laplace => (positive + 1.0) / (covered + 2.0),
            Score::MEstimate => {
                let m = self.settings.m.unwrap_or_else(|| covered.sqrt());
                (positive + m * prior) / (covered + m).max(TOLERANCE)
            }
            Score::WeightedRelativeAccuracy => (positive - prior * covered) / all,
            Score::PositivesOnly => {
                let generality = (negative + 1.0) / (all_negative + 2.0);
                (positive / generality).ln() - (body as f64 + 1.0) / positive.max(TOLERANCE)
            }
        }
    }

    /// The score that a clause must beat: that of listing one example, unless there are few.
    pub fn least_score(&self) -> f64 {
        let lightest = self.positives.lightest();
        let few = self.positives.total < 2.0 * lightest;
        let counting = matches!(self.settings.score, Some(Score::Coverage | Score::Compression));
        let floor = match (counting, few) {
            (true, false) => lightest.min(1.0),
            (true, true) => 0.0,
            (false, _) => f64::NEG_INFINITY,
        };
        self.settings.min_score.map_or(floor, |least| floor.max(least - TOLERANCE))
    }
}
