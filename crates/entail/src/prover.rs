//! Coverage of example atoms by a clause and a background program.

use inducta_base::{BitSet, Budget, Control, Exhausted, Verdict};
use inducta_prolog::{Ground, Machine, Program, Solution, Term, Terms, atom};

use crate::DEFAULT_BUDGET;
use crate::catalogue::Catalogue;
use crate::clause::{Clause, Literal};
use crate::engine::{Engine, Habit, Scratch};
use crate::goal::{match_terms, unbound};
use crate::memo::Memo;
use crate::network::Networks;
use crate::pair::{Pair, Stop};
use crate::plan::{Compiler, Plan};
use crate::source::{Background, Source};

/// The memory that remembered calls, and compiled examples, may each take on all threads together
/// before they are dropped, and the least that one thread gets.
const MOST_BYTES: usize = 96 << 20;
const LEAST_SHARE: usize = 16 << 20;
const MOST_CATALOGUED: usize = 1 << 18;

/// The budget of a test once the prover has been told to stop.
const HURRIED_STEPS: u64 = DEFAULT_BUDGET / 200;

fn share_of_memory() -> usize {
    MOST_BYTES / rayon::current_num_threads()
}

/// The examples that a clause covers. Those in neither set are not covered, or were not asked about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    /// The examples that have a proof.
    pub covered: BitSet,
    /// The examples on which the budget ran out.
    pub undecided: BitSet,
}

/// Tests clauses against a background, with the answers of left-to-right resolution.
///
/// It remembers calls to rules and compiled examples, so keep one for each thread for as long as the
/// program lives. What it remembers changes its speed, but neither its answers nor its budgets.
///
/// An error in the background makes the literal that raised it fail; the program counts it. Body
/// literals are resolved against the background alone, never against the clause under test.
pub struct Prover<'p> {
    pub(crate) engine: Engine,
    pub(crate) steps: u64,
    pub(crate) catalogue: Catalogue,
    pub(crate) pair: Pair<Background<'p>>,
    pub(crate) scratch: Scratch<'p>,
    pub(crate) control: Control,
}

impl<'p> Prover<'p> {
    /// A prover with the [`DEFAULT_BUDGET`].
    pub fn new(program: &'p Program, engine: Engine) -> Self {
        let pair = Pair::new(Background::new(program, DEFAULT_BUDGET));
        let (catalogue, scratch, control) = Default::default();
        Self { engine, steps: DEFAULT_BUDGET, catalogue, pair, scratch, control }
    }

    /// The same, allowing `steps` for each test and as many for each call to the background's rules.
    #[must_use]
    pub fn with_budget(mut self, steps: u64) -> Self {
        (self.steps, self.pair.source.call_steps) = (steps, steps);
        self.forget();
        self
    }

    /// The same, but leaving every hard test undecided once `control` stops.
    #[must_use]
    pub fn with_control(mut self, control: &Control) -> Self {
        self.machine().set_control(control.clone());
        Self { control: control.clone(), ..self }
    }

    /// The prover's Prolog machine, for other queries. A change to its settings must come before
    /// the first test, or be undone before the next.
    pub fn machine(&mut self) -> &mut Machine<'p> {
        &mut self.pair.source.machine
    }

    /// Which of the `examples` that are in `among` the clause covers.
    pub fn cover(&mut self, clause: &Clause, examples: &[Ground], among: &BitSet) -> Coverage {
        let none = || BitSet::with_capacity(examples.len());
        let mut coverage = Coverage { covered: none(), undecided: none() };
        self.cover_while(clause, examples, among, |index, verdict| {
            match verdict {
                Verdict::Yes => coverage.covered.insert(index),
                Verdict::Undecided => coverage.undecided.insert(index),
                Verdict::No => {}
            }
            true
        });
        coverage
    }

    /// Tells `go_on` the verdict on each of the `examples` in `among`, until it returns false.
    pub fn cover_while(
        &mut self,
        clause: &Clause,
        examples: &[Ground],
        among: &BitSet,
        mut go_on: impl FnMut(usize, Verdict) -> bool,
    ) {
        let (plan, mut habit) = (self.compiler().compile(clause), Habit::default());
        for index in among.ones() {
            let outcome =
                self.decide(&plan, clause, clause.body.iter(), examples[index], &mut habit);
            if !go_on(index, outcome.into()) {
                return;
            }
        }
    }

    /// Whether the clause covers `example`.
    pub fn test(&mut self, clause: &Clause, example: Ground) -> Verdict {
        let plan = self.compiler().compile(clause);
        self.decide(&plan, clause, clause.body.iter(), example, &mut Habit::default()).into()
    }

    /// The value of each variable, by its number, in a proof that the clause covers `example`.
    ///
    /// A variable that the proof leaves unbound stands for itself.
    pub fn witness(
        &mut self,
        clause: &Clause,
        example: Ground,
    ) -> Result<Option<Vec<Term>>, Exhausted> {
        let plan = self.compiler().compile(clause);
        self.pair.wants_witness = true;
        let outcome = self.search(&plan, example, &mut Habit::default());
        self.pair.wants_witness = false;
        match outcome {
            Ok(false) => Ok(None),
            Ok(true) => self.complete_witness(&plan, clause).map(Some),
            Err(Stop::Exhausted) => Err(Exhausted),
            Err(Stop::NeedsProlog) => {
                let mut values = None;
                self.run_as_prolog(clause, clause.body.iter(), example, |solution| {
                    values = Some(
                        (0..clause.variable_count() as u32).map(|v| solution.term(v)).collect(),
                    );
                })?;
                Ok(values)
            }
        }
    }

    /// The bindings of a proof, and with them the variables that only one literal holds: the
    /// engines never bind those, so their literals are run again.
    fn complete_witness(&mut self, plan: &Plan, clause: &Clause) -> Result<Vec<Term>, Exhausted> {
        let known = plan.values(&self.pair.bindings);
        let term = |(value, variable): (&Option<Ground>, u32)| {
            value.map_or(Term::Var(variable), Term::Ground)
        };
        let mut values: Vec<Term> = known.iter().zip(0..).map(term).collect();
        let mut inputs = vec![None; known.len()];
        for (index, literal) in clause.literals().enumerate() {
            let (shared, own): (Vec<_>, Vec<_>) =
                literal.variables().partition(|&variable| known[variable as usize].is_some());
            if index > 0 && !own.is_empty() {
                let (goal, mut budget) = (literal.to_term(self.terms()), Budget::new(self.steps));
                self.machine().solve(&goal, &inputs, &mut budget, |solution| {
                    let fits = shared.iter().all(|&v| solution.ground(v) == known[v as usize]);
                    own.iter()
                        .filter(|_| fits)
                        .for_each(|&v| values[v as usize] = solution.term(v));
                    !fits
                })?;
            }
            shared
                .iter()
                .for_each(|&variable| inputs[variable as usize] = known[variable as usize]);
        }
        Ok(values)
    }

    /// Decides `example` for the head of `clause` and the `body` that `plan` holds.
    #[inline]
    pub(crate) fn decide<'c>(
        &mut self,
        plan: &Plan,
        clause: &Clause,
        body: impl DoubleEndedIterator<Item = &'c Literal> + Clone,
        example: Ground,
        habit: &mut Habit,
    ) -> Result<bool, Exhausted> {
        match self.search(plan, example, habit) {
            Ok(covered) => Ok(covered),
            Err(Stop::Exhausted) => Err(Exhausted),
            Err(Stop::NeedsProlog) => self.run_as_prolog(clause, body, example, |_| {}),
        }
    }

    #[inline]
    fn search(&mut self, plan: &Plan, example: Ground, habit: &mut Habit) -> Result<bool, Stop> {
        if !self.begin(plan, example) {
            return Ok(false);
        }
        if plan.cuts > 0 {
            return Err(Stop::NeedsProlog);
        }
        self.engine.solve(plan, &mut self.pair, &mut self.scratch, habit, self.steps)
    }

    /// Matches the head, having first dropped what is remembered if it has grown too large.
    #[inline]
    pub(crate) fn begin(&mut self, plan: &Plan, example: Ground) -> bool {
        if self.control.should_stop() {
            self.steps = self.steps.min(HURRIED_STEPS);
        }
        if self.pair.memo.bytes() > LEAST_SHARE && self.pair.memo.bytes() > share_of_memory() {
            self.pair.memo = Memo::default();
        }
        if self.scratch.networks.bytes() > LEAST_SHARE
            && self.scratch.networks.bytes() > share_of_memory()
        {
            self.scratch.networks = Networks::default();
        }
        self.pair.begin(plan, example)
    }

    /// Leaves the whole test to the Prolog machine. The head is known to match.
    #[inline(never)]
    fn run_as_prolog<'c>(
        &mut self,
        clause: &Clause,
        body: impl DoubleEndedIterator<Item = &'c Literal> + Clone,
        example: Ground,
        mut read: impl FnMut(&mut Solution<'_, '_>),
    ) -> Result<bool, Exhausted> {
        let terms = self.terms();
        let mut head = vec![unbound(); clause.variable_count()];
        match_terms(terms, &clause.head.args, terms.args(example), &mut head);
        let bound: Vec<_> = head.into_iter().map(|id| (id != unbound()).then_some(id)).collect();
        let (machine, steps) = (&mut self.pair.source.machine, self.steps);
        let mut run = |machine: &mut Machine<'_>, goal: Term| {
            machine.solve(&goal, &bound, &mut Budget::new(steps), |solution| {
                read(solution);
                false
            })
        };
        let plain = body.clone().map(|literal| literal.to_term(terms));
        let outcome = run(machine, Term::conjunction(terms, plain));
        if !machine.ended_in_error() {
            return outcome;
        }
        // The error has been counted. As in the engines, it must fail only its own literal.
        let (catch, ball) = (terms.atom("catch"), Term::Var(bound.len() as u32));
        let guarded = body.map(|literal| match literal.to_term(terms) {
            goal if literal.cuts(terms) => goal,
            goal => Term::compound(terms, catch, [goal, ball.clone(), atom::FAIL.into()]),
        });
        run(machine, Term::conjunction(terms, guarded))
    }

    pub(crate) fn terms(&self) -> &'p Terms {
        self.pair.source.terms()
    }

    /// The compiler for a new clause. No plan may be in use, since all may be forgotten here.
    pub(crate) fn compiler(&mut self) -> Compiler<'_, Background<'p>> {
        if self.catalogue.len() > MOST_CATALOGUED {
            self.forget();
        }
        Compiler {
            terms: self.terms(),
            catalogue: &mut self.catalogue,
            schema: &mut self.pair.source,
        }
    }

    fn forget(&mut self) {
        (self.catalogue, self.pair.memo, self.scratch) = Default::default();
    }
}
