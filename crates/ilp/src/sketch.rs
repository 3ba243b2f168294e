//! The search over features alone, for a caller that weighs what it finds by itself.

use inducta_base::{BitSet, Control, bits};
use inducta_entail::Clause;

use crate::Learner;
use crate::auto::{PRICE, climber};
use crate::fold::{Fold, training_weights};

/// The rounds of refining features. Later ones mostly fit the sample's noise.
const ROUNDS: usize = 4;

impl Learner<'_> {
    /// Clauses that tell the examples in `positives` from the others, whatever their own labels.
    /// Calls for several classes share the features that they build.
    pub fn sketch(&self, positives: &BitSet, control: &Control) -> Vec<Clause> {
        let shared = &self.shared;
        let weights = training_weights(shared, &bits::full(shared.task.examples.len()));
        let positives = bits::from_members(weights.len(), positives.ones());
        let fold = Fold::new(shared, &weights, control).relabelled(positives);
        let mut climber = climber(&fold, PRICE);
        climber.search_features_for(ROUNDS);
        let theory = climber.theory().into_iter();
        theory.map(|rule| rule.clause.renumbered().to_clause(&shared.language)).collect()
    }
}
