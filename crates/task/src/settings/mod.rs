//! The limits of a search, in one form for every dialect.
//!
//! The dialects give the same names different meanings: `noise` is a count in Aleph and a fraction
//! in GILPS, and their `i` differ by one. Those differences end here. A limit that the task does
//! not state stays `None`, so that a learner can tell a user's demand from its own choice.

mod names;
mod statement;

pub(crate) use names::is_setting;
pub(crate) use statement::{Layout, Stated, Statement, Value};

use crate::Dialect;

/// The value of a count that a task states as `inf`.
pub const UNLIMITED: usize = u32::MAX as usize;

/// Sums of weights carry rounding errors, which must not decide a limit.
pub const TOLERANCE: f64 = 1e-9;

/// How a clause that covers positive weight P and negative weight N is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// P - N.
    Coverage,
    /// P - N, less the body literals.
    Compression,
    /// P / (P + N).
    Accuracy,
    /// (P + 1) / (P + N + 2).
    Laplace,
    /// (P + m * prior) / (P + N + m).
    MEstimate,
    /// The share of examples covered, times the gain in precision over the prior.
    WeightedRelativeAccuracy,
    /// Muggleton's estimate from positive examples alone.
    PositivesOnly,
}

/// How ProGolem makes a theory of its clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construction {
    /// Clause by clause, each from a positive that is still uncovered.
    Incremental,
    /// By choosing among the clauses from all seeds.
    Global,
}

macro_rules! settings {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        /// What a task demands of the search. `None` is a limit left to the learner.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Settings {
            $($(#[$doc])* pub $field: Option<$type>,)*
        }

        impl Settings {
            /// These settings, with each gap filled from `defaults`.
            #[must_use]
            pub fn or(&self, defaults: &Self) -> Self {
                Self { $($field: self.$field.or(defaults.$field),)* }
            }
        }
    };
}

settings! {
    /// The rounds of saturation: Aleph's `i`, or one more than GILPS's.
    layers: usize,
    /// The most literals in a clause, its head included.
    clause_length: usize,
    /// The most clauses tried for a seed.
    nodes: usize,
    /// The most negative weight that a clause covers.
    max_negatives: f64,
    /// The least P / (P + N) of a clause.
    min_precision: f64,
    /// The least share of all weight that a clause, taken alone, classifies rightly.
    min_accuracy: f64,
    /// The least positive weight that a clause covers.
    min_positives: f64,
    /// The least share of the positive weight that a clause covers.
    min_positive_share: f64,
    /// The least score of a clause.
    min_score: f64,
    /// How clauses are scored.
    score: Score,
    /// The `m` of [`Score::MEstimate`].
    m: f64,
    /// The deepest proof.
    proof_depth: usize,
    /// The most clauses in the theory.
    max_clauses: usize,
    /// The most variables of a clause that are not in its head.
    max_new_variables: usize,
    /// The most literals of one predicate in a clause.
    max_predicate_uses: usize,
    /// The most variables that occur only once in a clause.
    max_singletons: usize,
    /// The clauses that ProGolem keeps in each round.
    beam_width: usize,
    /// The positives that ProGolem generalises towards in each round.
    sample_size: usize,
    /// How ProGolem makes a theory.
    construction: Construction,
}

impl Settings {
    /// What Aleph does when a file says nothing.
    pub fn aleph_defaults() -> Self {
        Self {
            layers: Some(2),
            clause_length: Some(4),
            nodes: Some(5000),
            max_negatives: Some(0.0),
            min_positives: Some(1.0),
            score: Some(Score::Coverage),
            proof_depth: Some(10),
            ..Self::default()
        }
    }

    /// Whether the limits on noise allow covering these weights of positives and of negatives.
    #[inline]
    pub fn allows_noise(&self, positive: f64, negative: f64) -> bool {
        self.max_negatives.is_none_or(|most| negative <= most + TOLERANCE)
            && self
                .min_precision
                .is_none_or(|least| positive + TOLERANCE >= least * (positive + negative))
    }

    /// The name and value of each limit that is set, as a file in `dialect` would state it.
    pub fn entries(&self, dialect: Dialect) -> Vec<(&'static str, String)> {
        let own = |aleph, gilps| if dialect == Dialect::Aleph { aleph } else { gilps };
        let count =
            |n: Option<usize>| n.map(|n| if n < UNLIMITED { n.to_string() } else { "inf".into() });
        // Rounded, since 1 - `noise` is seldom exact.
        let amount = |x: Option<f64>| x.map(|x| ((x * 1e9).round() / 1e9).to_string());
        let i = self
            .layers
            .map(|n| if n < UNLIMITED { n.saturating_sub(dialect.extra_layers()) } else { n });
        let entries = [
            ("i", count(i)),
            (own("clauselength", "clause_length"), count(self.clause_length)),
            ("nodes", count(self.nodes)),
            (own("noise", "maxneg"), amount(self.max_negatives)),
            (own("minacc", "minprec"), amount(self.min_precision)),
            ("minacc", amount(self.min_accuracy)),
            ("minpos", amount(self.min_positives)),
            (own("minposfrac", "mincov"), amount(self.min_positive_share)),
            ("minscore", amount(self.min_score)),
            ("evalfn", self.score.map(|score| names::of_score(score, dialect).to_owned())),
            ("m", amount(self.m)),
            ("depth", count(self.proof_depth)),
            ("max_clauses_per_theory", count(self.max_clauses)),
            ("newvars", count(self.max_new_variables)),
            ("language", count(self.max_predicate_uses)),
            ("maximum_singletons_in_clause", count(self.max_singletons)),
            ("progolem_beam_width", count(self.beam_width)),
            ("progolem_iteration_sample_size", count(self.sample_size)),
            ("theory_construction", self.construction.map(|c| format!("{c:?}").to_lowercase())),
        ];
        entries.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }
}
