//! Entailment engines behind one trait.
