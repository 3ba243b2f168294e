//! θ-subsumption of ground clauses.
//!
//! The hypotheses are compiled once and shared. A thread compiles a few examples and tries each
//! hypothesis on them in turn: their tables stay in the cache, and the processor learns the
//! hypothesis's branches.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use inducta_base::{Control, Exhausted, Verdict};
use inducta_prolog::{Ground, Terms};
use rayon::prelude::*;

use crate::catalogue::Catalogue;
use crate::clause::Clause;
use crate::engine::{Engine, Habit, Scratch};
use crate::goal::unbound;
use crate::pair::Pair;
use crate::plan::{Compiler, Plan};
use crate::source::{Predicates, Saturated};

/// Enough for the threads to finish together.
const PIECES_PER_THREAD: usize = 12;
/// A batch of examples has to fit in the second-level cache.
const BATCH_EXAMPLES: usize = 16;
const BATCH_FACTS: usize = 8192;

/// Some pairs, for one thread.
struct Piece {
    examples: Range<usize>,
    plans: Range<usize>,
}

/// An example with all that is known about it, as a clause with no variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GroundClause {
    /// The example.
    pub head: Ground,
    /// The facts about it.
    pub body: Vec<Ground>,
}

/// Hypotheses, compiled for matching against ground clauses.
///
/// Every literal is matched as it stands: none is run, not even `X > Y`.
pub struct Hypotheses<'t> {
    terms: &'t Terms,
    clauses: &'t [Clause],
    plans: Vec<Plan>,
    predicates: Predicates,
}

impl<'t> Hypotheses<'t> {
    /// Compiles `clauses`.
    pub fn new(terms: &'t Terms, clauses: &'t [Clause]) -> Self {
        let (mut catalogue, mut predicates) = (Catalogue::default(), Predicates::default());
        let mut compiler = Compiler { terms, catalogue: &mut catalogue, schema: &mut predicates };
        let plans = clauses.iter().map(|clause| compiler.compile(clause)).collect();
        Self { terms, clauses, plans, predicates }
    }

    /// For each hypothesis, whether it subsumes each example, allowing `steps` for a pair.
    ///
    /// This uses the current thread pool. Once `control` says stop, the pairs left are undecided.
    pub fn subsume(
        &self,
        examples: &[GroundClause],
        engine: Engine,
        steps: u64,
        control: &Control,
    ) -> Vec<Vec<Verdict>> {
        let threads = rayon::current_num_threads();
        let pieces = self.pieces(examples, PIECES_PER_THREAD * threads);
        let (taken, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = |_| {
            let (mut habits, mut results) = (vec![Habit::default(); self.plans.len()], Vec::new());
            while let Some(piece) = pieces.get(taken.fetch_add(1, Ordering::Relaxed)) {
                let (batch, plans) = (&examples[piece.examples.clone()], piece.plans.clone());
                let plans = self.plans[plans.clone()].iter().zip(&mut habits[plans]);
                let (plans, mut verdicts) =
                    (plans.take_while(|_| !control.should_stop()), Vec::new());
                self.try_on(batch, plans, engine, steps, |verdict| verdicts.push(verdict));
                results.push((piece, verdicts));
                let pairs = piece.examples.len() * piece.plans.len();
                let done = done.fetch_add(pairs, Ordering::Relaxed) + pairs;
                control.report("pairs", done, examples.len() * self.plans.len());
            }
            results
        };
        let results: Vec<_> = (0..threads).into_par_iter().with_max_len(1).map(work).collect();
        let mut table = vec![vec![Verdict::Undecided; examples.len()]; self.plans.len()];
        for (Piece { examples, plans }, verdicts) in results.into_iter().flatten() {
            for (row, verdicts) in
                table[plans.clone()].iter_mut().zip(verdicts.chunks(examples.len()))
            {
                row[examples.start..][..verdicts.len()].copy_from_slice(verdicts);
            }
        }
        table
    }

    /// Cuts the pairs into about `wanted` pieces or more.
    fn pieces(&self, examples: &[GroundClause], wanted: usize) -> Vec<Piece> {
        let ranges = |total: usize, length: usize| {
            (0..total).step_by(length).map(move |start| start..total.min(start + length))
        };
        let longest = examples.iter().map(|example| example.body.len()).fold(1, usize::max);
        let batch = (examples.len() / wanted).min(BATCH_FACTS / longest).clamp(1, BATCH_EXAMPLES);
        let part = self.plans.len().div_ceil(wanted.div_ceil(examples.len().max(1))).max(1);
        let parts = |examples: Range<usize>| {
            ranges(self.plans.len(), part)
                .map(move |plans| Piece { examples: examples.clone(), plans })
        };
        ranges(examples.len(), batch).flat_map(parts).collect()
    }

    /// Tells `visit` each verdict as it comes: those of the first hypothesis on all the `examples`,
    /// then those of the second, and so on. This uses one thread, and compiles all the examples first.
    pub fn each_verdict(
        &self,
        examples: &[GroundClause],
        engine: Engine,
        steps: u64,
        visit: impl FnMut(Verdict),
    ) {
        let mut habits = vec![Habit::default(); self.plans.len()];
        self.try_on(examples, self.plans.iter().zip(&mut habits), engine, steps, visit);
    }

    fn try_on<'h>(
        &self,
        batch: &[GroundClause],
        plans: impl Iterator<Item = (&'h Plan, &'h mut Habit)>,
        engine: Engine,
        steps: u64,
        mut visit: impl FnMut(Verdict),
    ) {
        let compile =
            |example: &GroundClause| Saturated::new(self.terms, &self.predicates, &example.body);
        let facts: Vec<_> = batch.iter().map(compile).collect();
        let mut states: Vec<_> =
            facts.iter().map(|facts| (Pair::new(facts), Scratch::default())).collect();
        for (plan, habit) in plans {
            for (example, (pair, scratch)) in batch.iter().zip(&mut states) {
                visit(if pair.begin(plan, example.head) {
                    let outcome = engine.solve(plan, pair, scratch, habit, steps);
                    outcome.map_or(Verdict::Undecided, Verdict::from)
                } else {
                    Verdict::No
                });
            }
        }
    }

    /// A substitution that maps hypothesis number `hypothesis` into `example`, if there is one.
    ///
    /// It is indexed by variable, with `None` for a number that the hypothesis does not use.
    pub fn substitution(
        &self,
        hypothesis: usize,
        example: &GroundClause,
        engine: Engine,
        steps: u64,
    ) -> Result<Option<Vec<Option<Ground>>>, Exhausted> {
        let plan = &self.plans[hypothesis];
        let facts = Saturated::new(self.terms, &self.predicates, &example.body);
        let (mut pair, mut scratch, mut habit) =
            (Pair::new(&facts), Scratch::default(), Habit::default());
        pair.wants_witness = true;
        if !pair.begin(plan, example.head)
            || !engine
                .solve(plan, &mut pair, &mut scratch, &mut habit, steps)
                .map_err(|_| Exhausted)?
        {
            return Ok(None);
        }
        let values = plan.values(&pair.bindings).into_iter();
        let mut values: Vec<Ground> = values.map(|value| value.unwrap_or(unbound())).collect();
        // The engines never bind a variable that only one literal holds.
        for literal in &self.clauses[hypothesis].body {
            if literal.variables().any(|variable| values[variable as usize] == unbound()) {
                facts.each_match(literal, &values.clone(), |extended| {
                    values.copy_from_slice(extended);
                    false
                });
            }
        }
        Ok(Some(values.into_iter().map(|value| (value != unbound()).then_some(value)).collect()))
    }
}
