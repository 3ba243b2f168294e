//! θ-subsumption of ground clauses, from files or one pair at a time.

use std::path::Path;

use indexmap::IndexMap;
use inducta_base::{Exhausted, Place};
use inducta_entail::{Engine, Hypotheses};
use inducta_prolog::{Operators, Terms, Writer, parse_term};

use super::{Answers, read};
use crate::{Options, Result};

/// Whether one clause subsumes another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subsumption {
    /// It does, with this value, in Prolog syntax, for each named variable in order of appearance.
    Yes(IndexMap<String, String>),
    /// It does not.
    No,
    /// The budget ran out.
    Undecided,
}

/// Which clauses of the file `hypotheses` subsume which ground clauses of the file `examples`.
///
/// A pair that takes more than `budget` steps is left undecided; see [`DEFAULT_BUDGET`](crate::DEFAULT_BUDGET).
/// Of `options`, the engine, the threads and the control apply.
pub fn subsume(
    hypotheses: &Path,
    examples: &Path,
    budget: u64,
    options: &Options,
) -> Result<Answers> {
    options.on_threads(|| {
        let (mut terms, mut warnings) = (Terms::new(), Vec::new());
        let sentences = read::sentences_mut(hypotheses, &mut terms)?;
        let clauses =
            read::clauses(&terms, hypotheses, &sentences, &mut warnings, read::hypothesis)?;
        let examples = read::examples(examples, &mut terms, &mut warnings)?;
        let control = &options.control.after_reading();
        Ok(Answers::timed(warnings, control, || {
            let hypotheses = Hypotheses::new(&terms, &clauses);
            hypotheses.subsume(&examples, options.engine, budget, control)
        }))
    })
}

/// Whether the clause `hypothesis` subsumes the ground clause `example`, and how.
///
/// Both are Prolog text, with or without a full stop.
///
/// ```
/// use inducta::{DEFAULT_BUDGET, Engine, Subsumption, subsumes};
///
/// let hypothesis = "active(M) :- bond(M, A, B), charge(A, plus(C))";
/// let example = "active(m1) :- bond(m1, a, b), bond(m1, b, a), charge(b, plus(0.3))";
/// let found = subsumes(hypothesis, example, Engine::Auto, DEFAULT_BUDGET)?;
/// let Subsumption::Yes(values) = found else { panic!("it subsumes the example") };
/// assert_eq!([&values["A"], &values["C"]], ["b", "0.3"]);
/// # Ok::<(), inducta::Error>(())
/// ```
pub fn subsumes(
    hypothesis: &str,
    example: &str,
    engine: Engine,
    budget: u64,
) -> Result<Subsumption> {
    let (terms, operators) = (Terms::new(), Operators::standard());
    let fault =
        |role: &str, cause: String| Place::default().error(format!("in the {role}: {cause}"));
    let parse =
        |role, text| parse_term(text, &terms, &operators).map_err(|error| fault(role, error.cause));
    let (hypothesis, example) = (parse("hypothesis", hypothesis)?, parse("example", example)?);
    let clauses =
        [read::hypothesis(&terms, &hypothesis).map_err(|cause| fault("hypothesis", cause))?];
    let example = read::example(&terms, &example).map_err(|cause| fault("example", cause))?;
    let found = Hypotheses::new(&terms, &clauses).substitution(0, &example, engine, budget);
    Ok(match found {
        Err(Exhausted) => Subsumption::Undecided,
        Ok(None) => Subsumption::No,
        Ok(Some(values)) => {
            let named = hypothesis.names.into_iter().zip(values).filter(|(name, _)| name != "_");
            let written =
                named.filter_map(|(name, value)| Some((name, Writer::new(&terms).ground(value?))));
            Subsumption::Yes(written.collect())
        }
    })
}
