//! The best programs so far, and the choice between fitting exactly and tolerating noise.
//!
//! A program enters only after it has been run whole on every training example, so the searches are
//! free to work on samples and bounds.

use std::time::Instant;

use inducta_base::{Verdict, code};
use inducta_prolog::{Clause, Ground, Terms};
use inducta_task::TypeId;

use crate::Interpreter;
use crate::body::Body;
use crate::calls::{Calls, STEP_WORK};
use crate::demands::Demands;
use crate::language::Language;
use crate::sample::Sample;

/// An exact fit may spend this many literals on each error that it saves, and `ALLOWANCE` more.
/// Beyond that it is listing examples, not explaining them.
const LITERALS_PER_ERROR: usize = 3;
const ALLOWANCE: usize = 4;
/// The same, when the shortest program covers no negative. Wrong labels would fall on both classes,
/// so the positives that it misses are more likely to be rare cases.
const LITERALS_PER_RARE_CASE: usize = 8;
const MOST_SUSPECTS: usize = 3;
/// How often the last program is run on the examples, to choose it, count its clauses' and score it.
const RUNS_TO_FINISH: u32 = 3;

/// A clause of a program.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// The clause, with its goals in an order in which Prolog can run them.
    pub clause: Clause,
    /// The type of each variable.
    pub types: Vec<TypeId>,
}

/// A program, and the training examples that it gets wrong.
#[derive(Clone, Default)]
pub(crate) struct Program {
    pub rules: Vec<Rule>,
    pub helper: Vec<Rule>,
    pub wrong: Sample,
    /// Their number, or where examples have weights, their weight in examples of the mean weight.
    pub errors: usize,
    pub size: usize,
    pub is_recursive: bool,
    /// Variables that occur once. Of two programs of one size, that with fewer says more.
    pub singletons: usize,
}

impl Program {
    pub fn cost(&self) -> usize {
        self.size + self.errors
    }

    /// The bits that spell the clauses, when a literal has `choices` predicates to choose from.
    pub fn bits(&self, terms: &Terms, choices: usize) -> f64 {
        let bits = |Rule { clause, types }: &Rule| {
            let args: usize = clause.body.iter().map(|goal| goal.args(terms).len()).sum();
            code::universal(1 + clause.body.len())
                + clause.body.len() as f64 * (choices as f64).log2()
                + args as f64 * (types.len().max(1) as f64).log2()
        };
        self.rules.iter().chain(&self.helper).fold(0.0, |total, rule| total + bits(rule))
    }

    fn rank(&self) -> (usize, usize, usize) {
        (self.cost(), self.wrong.len(), self.singletons)
    }

    /// Runs `bodies` on every example. A recursive program must end on each, and raise no error.
    pub fn run(calls: &mut Calls, bodies: &[Body], examples: &Sample) -> Option<Self> {
        let language: &Language = calls.language;
        let templates = || bodies.iter().flat_map(|body| &body.literals).map(|own| own.template());
        let helped = templates().any(|template| template + 1 == language.body.len());
        let helper = if helped { language.helper.clone() } else { Vec::new() };
        let is_recursive = templates().any(|template| language.body[template].recursive);
        // A program that was chosen before a stop is still run, since it may be the only one.
        let (start, finishing) = (Instant::now(), calls.control.for_finishing());
        let interpreter = |clauses: &[Clause]| {
            Interpreter::new(&language.task.program, clauses).with_control(&finishing)
        };
        let mut rules: Vec<Rule> = bodies.iter().map(|body| body.to_rule(language)).collect();
        // An error ends a proof, so a clause that raises one must not stand before one that would prove.
        if !is_recursive && rules.len() > 1 && !language.task.program.faults().is_empty() {
            rules.sort_by_cached_key(|rule| {
                let own: Vec<Clause> =
                    [rule].into_iter().chain(&helper).map(|rule| rule.clause.clone()).collect();
                let mut alone = interpreter(&own);
                examples.positives.iter().any(|&atom| alone.ask(atom).raised)
            });
        }
        let clauses: Vec<Clause> =
            rules.iter().chain(&helper).map(|rule| rule.clause.clone()).collect();

        let mut interpreter = interpreter(&clauses);
        let mut wrong_among = |atoms: &[_], right: Verdict| {
            let mut wrong = Vec::new();
            for &atom in atoms {
                let answer = interpreter.ask(atom);
                if answer.verdict == Verdict::Undecided || is_recursive && answer.raised {
                    return None;
                }
                wrong.extend((answer.verdict != right).then_some(atom));
            }
            Some(wrong)
        };
        let wrong = wrong_among(&examples.positives, Verdict::Yes).and_then(|positives| {
            Some(Sample { positives, negatives: wrong_among(&examples.negatives, Verdict::No)? })
        });
        calls.work += 2000 + STEP_WORK * interpreter.steps();
        let wrong = wrong?;
        calls.control.keep_back(RUNS_TO_FINISH * start.elapsed());
        Some(Self {
            size: clauses.iter().map(|clause| 1 + clause.body.len()).sum(),
            singletons: bodies.iter().map(|body| body.singletons(language)).sum(),
            errors: wrong.len(),
            wrong,
            rules,
            helper,
            is_recursive,
        })
    }
}

pub(crate) struct Standings {
    /// The smallest program with no errors.
    pub exact: Option<Program>,
    /// The program with the fewest literals plus errors.
    pub shortest: Program,
    positives: usize,
}

impl Standings {
    pub fn new(examples: &Sample, demands: &Demands) -> Self {
        let wrong = Sample { positives: examples.positives.clone(), negatives: Vec::new() };
        let empty = Program { errors: demands.errors(&wrong), wrong, ..Program::default() };
        let exact = examples.positives.is_empty().then(|| empty.clone());
        Self { exact, shortest: empty, positives: examples.positives.len() }
    }

    pub fn offer(&mut self, program: &Program) {
        let beats = |other: &Program| program.rank() < other.rank();
        if program.wrong.len() == 0 && self.exact.as_ref().is_none_or(beats) {
            self.exact = Some(program.clone());
        }
        if beats(&self.shortest) {
            self.shortest = program.clone();
        }
    }

    /// The size that an exact program must not exceed to be of interest.
    pub fn size_bound(&self) -> usize {
        self.exact.as_ref().map_or(usize::MAX, |exact| exact.size)
    }

    pub fn choice(&self) -> &Program {
        let Self { shortest, positives, .. } = self;
        let is_one_sided = shortest.wrong.negatives.is_empty();
        let price = if is_one_sided { LITERALS_PER_RARE_CASE } else { LITERALS_PER_ERROR };
        let is_credible = |exact: &&Program| {
            let generalises = exact.rules.len() <= positives.div_ceil(2);
            exact.size <= shortest.size + price * shortest.errors + ALLOWANCE
                || shortest.rules.is_empty() && generalises
        };
        self.exact.as_ref().filter(is_credible).unwrap_or(shortest)
    }

    /// The few examples, if so they are, for whose sake alone the chosen program is longer.
    pub fn suspects(&self) -> impl Iterator<Item = Ground> {
        let wrong = &self.shortest.wrong;
        let are_few = wrong.len() <= MOST_SUSPECTS.min(self.positives / 10) && self.fits_exactly();
        wrong.places().map(|(_, atom)| atom).filter(move |_| are_few)
    }

    pub fn fits_exactly(&self) -> bool {
        self.choice().wrong.len() == 0
    }
}
