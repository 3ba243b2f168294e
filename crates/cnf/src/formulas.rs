//! Learning from examples that are themselves sets of clauses (section 2.2 of the paper).
//!
//! Such an example is split into cases: partial interpretations whose completions are exactly its
//! models. A theory rejects the example when it rejects every case. Sharing a sub-clause says little
//! about whole examples, so, as the paper notes, nothing is mined: the search starts from a clause for
//! each case and takes one step at a time, each priced by satisfiability.

use inducta_base::{Budget, Control, Exhausted};
use itertools::Itertools;

use crate::coverage::Coverage;
use crate::learn::Learner;
use crate::length::Code;
use crate::lists::clash;
use crate::matrix::{Columns, Matrix};
use crate::polish::Polisher;
use crate::sample::Sample;
use crate::{LearnError, Learned, Lists, Lit, Settings};

/// Literals that splitting one example may try.
const SPLIT_STEPS: u64 = 4096;

/// Steps for the search against each class.
const SEARCH_STEPS: u64 = 2_000_000_000;

/// Learns a theory that tells two `classes` of clause sets apart.
///
/// An example is covered when it is satisfiable with the theory: see [`Theory::covers`]. As an error it
/// costs its own list of clauses. `settings.min_support` applies only to inventing variables.
///
/// [`Theory::covers`]: crate::Theory::covers
pub fn learn_from_formulas(
    variables: usize,
    classes: [&[Lists]; 2],
    settings: &Settings,
    control: &Control,
) -> Result<Learned, LearnError> {
    let class = |class| Class::new(variables, class, classes[class], settings.distinct);
    let sample = Formulas([class(0)?, class(1)?]);
    let code = Code::new(variables);
    let examples = || classes.into_iter().flatten();
    let data = code.header(examples().count())
        + examples().map(|example| price(&code, example)).sum::<f64>();
    let size = examples().map(|example| example.literals().len()).sum();
    let learner = Learner { variables, sample: &sample, code: &code, size, settings, control };
    learner.choose(data, |learner, rejected| {
        let cases = sample.0[rejected].cases.negated();
        if settings.lossless {
            return learner.finish(cases, rejected);
        }
        let clauses = cases.iter().unique().sorted_by_key(|clause| clause.len());
        let clauses = clauses.map(|clause| clause.iter().copied()).collect();
        let budget = Budget::new(SEARCH_STEPS);
        let mut polisher =
            Polisher::new(clauses, &sample, rejected, &code, budget, learner.control);
        polisher.truncate();
        polisher.prune();
        polisher.absorb(|_| true);
        polisher.prune();
        polisher.trim(settings);
        learner.finish(polisher.clauses, rejected)
    })
}

/// The bits of one example. An empty clause is added to mark where it ends.
fn price(code: &Code, example: &Lists) -> f64 {
    example.iter().map(|clause| code.clause(clause.len())).sum::<f64>() + code.clause(0)
}

struct Class<'a> {
    /// Each example, with its number of cases.
    examples: Vec<(&'a Lists, usize)>,
    cases: Lists,
    matrix: Matrix,
}

impl<'a> Class<'a> {
    fn new(
        variables: usize,
        class: usize,
        formulas: &'a [Lists],
        distinct: bool,
    ) -> Result<Self, LearnError> {
        if formulas.is_empty() {
            return Err(LearnError::EmptyClass(class));
        }
        let mut formulas =
            formulas.iter().enumerate().sorted_by_key(|&(_, formula)| formula).collect_vec();
        formulas.dedup_by(|a, b| distinct && a.1 == b.1);
        let (mut examples, mut cases) = (Vec::new(), Lists::new());
        for (example, formula) in formulas {
            if formula.variables() > variables {
                return Err(LearnError::BadVariable {
                    class,
                    example,
                    variable: formula.variables() - 1,
                });
            }
            let before = cases.len();
            split(formula, &mut cases)
                .map_err(|Exhausted| LearnError::TooManyCases { class, example })?;
            examples.push((formula, cases.len() - before));
        }
        let matrix = Matrix::new(Columns::new(variables, cases.literals()), cases.iter());
        Ok(Self { examples, cases, matrix })
    }
}

/// Adds the cases of `formula`, by branching on the open clause with the fewest free literals.
fn split(formula: &Lists, cases: &mut Lists) -> Result<(), Exhausted> {
    let mut budget = Budget::new(SPLIT_STEPS + formula.len() as u64);
    let clauses = formula.iter().filter(|clause| clash(clause).is_none()).collect_vec();
    let units = clauses.iter().filter(|clause| clause.len() == 1).map(|clause| clause[0]);
    let units = units.sorted().dedup().collect_vec();
    let mut pending = Vec::from_iter(clash(&units).is_none().then_some(units));
    while let Some(case) = pending.pop() {
        let holds = |lit: &Lit| case.binary_search(lit).is_ok();
        let open = clauses.iter().filter(|clause| !clause.iter().any(holds));
        let free = open.map(|clause| clause.iter().filter(|&&lit| !holds(&!lit)).collect_vec());
        let Some(choices) = free.min_by_key(Vec::len) else {
            cases.push(case);
            continue;
        };
        budget.spend(choices.len() as u64)?;
        pending.extend(choices.into_iter().map(|lit| case.iter().merge([lit]).copied().collect()));
    }
    Ok(())
}

struct Formulas<'a>([Class<'a>; 2]);

impl Sample for Formulas<'_> {
    fn error_bits(
        &self,
        coverage: &mut Coverage<'_>,
        rejected: usize,
        code: &Code,
        limit: f64,
    ) -> f64 {
        let mut bits = 0.0;
        for class in [1 - rejected, rejected] {
            let Class { examples, matrix, .. } = &self.0[class];
            let blocks = matrix.all().map(|part| coverage.rejected(matrix, part).mask);
            let mut cases =
                blocks.flat_map(|mask| (0..u64::BITS).map(move |bit| mask >> bit & 1 == 1));
            let mut errors = 0;
            for &(example, count) in examples {
                let is_rejected = cases.by_ref().take(count).filter(|&case| case).count() == count;
                if is_rejected != (class == rejected) {
                    errors += 1;
                    bits += price(code, example);
                }
                if bits > limit {
                    return bits;
                }
            }
            bits += code.header(errors);
        }
        bits
    }
}
