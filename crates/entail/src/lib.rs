//! Entailment: does this clause cover that example?
//!
//! Five [`Engine`]s answer it, for ground clauses ([`Hypotheses`]) and against a background program
//! ([`Prover`]). Four are those of Santos and Muggleton, "When does it pay off to use sophisticated
//! entailment engines in ILP?" (2010); the fifth chooses for each pair.

mod catalogue;
mod clause;
mod engine;
mod goal;
mod memo;
mod network;
mod pair;
mod plan;
mod prover;
mod source;
mod subsume;
mod walk;

pub use clause::{Clause, Literal};
pub use engine::Engine;
pub use prover::{Coverage, Prover};
pub use subsume::{GroundClause, Hypotheses};
pub use walk::{Generalised, Reach};

/// The steps that one test may take unless the caller says otherwise: some tens of milliseconds.
pub const DEFAULT_BUDGET: u64 = 4_000_000;
