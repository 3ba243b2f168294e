//! Walking along a clause's body for one example: which literals can be kept, and how far it holds.
//!
//! `auto` and `subsumer` feed the literals to a live solver. The resolution engines have no state to
//! keep, so they test each longer clause afresh; so do the others when a literal has no table.

use inducta_base::{BitSet, Verdict};
use inducta_prolog::Ground;

use crate::catalogue::Catalogue;
use crate::clause::Clause;
use crate::engine::{Auto, Engine, Entail, Habit};
use crate::network::{Domain, Job, Live, Solver, Trouble};
use crate::pair::{Pair, Stop};
use crate::plan::{Compiler, Plan};
use crate::prover::Prover;
use crate::source::{Background, Source};

/// What is left of a clause once it has been generalised to cover an example.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Generalised {
    /// The positions of the body literals that stay, in order.
    pub kept: Vec<usize>,
    /// How many literals were dropped because the budget ran out.
    pub undecided: usize,
}

impl Generalised {
    fn record(&mut self, index: usize, verdict: Verdict) {
        match verdict {
            Verdict::Yes => self.kept.push(index),
            Verdict::Undecided => self.undecided += 1,
            Verdict::No => {}
        }
    }
}

/// How far a clause's body holds for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    /// Whether the head matches. If not, even the empty body does not cover the example.
    pub head: bool,
    /// The length of the longest prefix of the body that is known to cover the example.
    pub proved: usize,
    /// Whether the budget ran out on the next longer prefix.
    pub undecided: bool,
}

impl Reach {
    fn ending(proved: usize, next: Verdict) -> Self {
        Self { head: true, proved, undecided: next == Verdict::Undecided }
    }
}

impl Prover<'_> {
    /// ProGolem's asymmetric relative minimal generalisation of `clause` towards `example`; `None`
    /// if the head does not match.
    ///
    /// From left to right, a literal stays if `admit` allows it and the example is still covered.
    /// `admit` is asked once for each position, in order, with the positions kept so far. Each
    /// literal has the budget of one test.
    pub fn generalise(
        &mut self,
        clause: &Clause,
        example: Ground,
        mut admit: impl FnMut(usize, &[usize]) -> bool,
    ) -> Option<Generalised> {
        let mut plan = self.compiler().start(clause);
        if !self.begin(&plan, example) {
            return None;
        }
        // A walk starts again when the example outgrows its domains, and then repeats itself.
        let mut admitted = Vec::new();
        let mut admit = |index: usize, kept: &[usize]| {
            if index == admitted.len() {
                admitted.push(admit(index, kept));
            }
            admitted[index]
        };
        let (mut result, mut next) = (Generalised::default(), 0);
        if matches!(self.engine, Engine::Auto | Engine::Subsumer) {
            let (catalogue, pair, steps) = (&mut self.catalogue, &mut self.pair, self.steps);
            let mut job = Generalise { clause, catalogue, pair, steps, admit: &mut admit };
            if let Some(progress) = self.scratch.networks.run(example, &mut job) {
                (plan, result, next) = progress;
            }
        }
        for (index, literal) in clause.body.iter().enumerate().skip(next) {
            if admit(index, &result.kept) {
                let verdict = self.test_with(&mut plan, clause, &result.kept, index, example);
                if verdict != Verdict::Yes {
                    plan.pop(literal);
                }
                result.record(index, verdict);
            }
        }
        Some(result)
    }

    /// Adds literal `index` to `plan`, which holds the literals `kept`, and tests it afresh.
    fn test_with(
        &mut self,
        plan: &mut Plan,
        clause: &Clause,
        kept: &[usize],
        index: usize,
        example: Ground,
    ) -> Verdict {
        compiler(&mut self.catalogue, &mut self.pair).push(plan, &clause.body[index]);
        let body = kept.iter().copied().chain([index]).map(|index| &clause.body[index]);
        self.decide(plan, clause, body, example, &mut Habit::default()).into()
    }

    /// How far the body of `clause` holds for `example`.
    pub fn reach(&mut self, clause: &Clause, example: Ground) -> Reach {
        let plan = self.compiler().compile(clause);
        self.reach_by(&plan, clause, example, &mut Habit::default())
    }

    /// The same for each of the `examples` that are in `among`, with its index, until a stop.
    pub fn reaches(
        &mut self,
        clause: &Clause,
        examples: &[Ground],
        among: &BitSet,
    ) -> Vec<(usize, Reach)> {
        let (plan, mut habit) = (self.compiler().compile(clause), Habit::default());
        let control = self.control.clone();
        let reach = |index| (index, self.reach_by(&plan, clause, examples[index], &mut habit));
        among.ones().take_while(|_| !control.should_stop()).map(reach).collect()
    }

    fn reach_by(
        &mut self,
        plan: &Plan,
        clause: &Clause,
        example: Ground,
        habit: &mut Habit,
    ) -> Reach {
        if !self.begin(plan, example) {
            return Reach { head: false, proved: 0, undecided: false };
        }
        if plan.cuts == 0
            && let Some(reach) = self.reach_in_one_pass(plan, habit)
        {
            return reach;
        }
        let (mut prefix, mut kept) =
            (compiler(&mut self.catalogue, &mut self.pair).start(clause), Vec::new());
        for index in 0..clause.body.len() {
            match self.test_with(&mut prefix, clause, &kept, index, example) {
                Verdict::Yes => kept.push(index),
                verdict => return Reach::ending(index, verdict),
            }
        }
        Reach::ending(kept.len(), Verdict::Yes)
    }

    fn reach_in_one_pass(&mut self, plan: &Plan, habit: &mut Habit) -> Option<Reach> {
        let (pair, steps) = (&mut self.pair, self.steps);
        let (resolution, networks) = (&mut self.scratch.resolution, &mut self.scratch.networks);
        pair.allow(steps);
        let resolved = match self.engine {
            Engine::Spd | Engine::Svd => return None,
            Engine::LeftToRight => Some(resolution.solve(plan, pair)),
            Engine::Auto => Auto { resolution, networks, habit }.probe_by_habit(plan, pair, steps),
            Engine::Subsumer => None,
        };
        match resolved {
            Some(Ok(covered)) => Some(Reach::ending(resolution.proved(), covered.into())),
            Some(Err(Stop::Exhausted)) => {
                Some(Reach::ending(resolution.proved(), Verdict::Undecided))
            }
            Some(Err(Stop::NeedsProlog)) => None,
            None => networks.run(pair.example, &mut Advance { plan, pair, steps }),
        }
    }
}

fn compiler<'c, 'p>(
    catalogue: &'c mut Catalogue,
    pair: &'c mut Pair<Background<'p>>,
) -> Compiler<'c, Background<'p>> {
    Compiler { terms: pair.source.terms(), catalogue, schema: &mut pair.source }
}

/// Generalises for as long as the literals have tables.
struct Generalise<'j, 'p> {
    clause: &'j Clause,
    catalogue: &'j mut Catalogue,
    pair: &'j mut Pair<Background<'p>>,
    steps: u64,
    admit: &'j mut dyn FnMut(usize, &[usize]) -> bool,
}

impl Job for Generalise<'_, '_> {
    /// What has been kept, and the position of the first literal that is still to be tried.
    type Output = (Plan, Generalised, usize);

    fn run<D: Domain>(&mut self, solver: Solver<'_, D>) -> Result<Self::Output, Trouble> {
        let mut plan = compiler(self.catalogue, self.pair).start(self.clause);
        let (mut live, mut result) = (Live::new(solver), Generalised::default());
        self.pair.begin(&plan, self.pair.example);
        for (index, literal) in self.clause.body.iter().enumerate() {
            if !(self.admit)(index, &result.kept) {
                continue;
            }
            compiler(self.catalogue, self.pair).push(&mut plan, literal);
            let goal = &plan.goals[result.kept.len()];
            self.pair.bindings.truncate(goal.first_slot as usize);
            self.pair.bindings.extend_from_slice(&plan.initial[goal.first_slot as usize..]);
            let added = if goal.cuts {
                Err(Trouble::Unsuited)
            } else {
                live.add(&plan, goal, self.pair, self.steps)
            };
            if added != Ok(Verdict::Yes) {
                plan.pop(literal);
            }
            match added {
                Err(Trouble::Unsuited) => return Ok((plan, result, index)),
                _ => result.record(index, added?),
            }
        }
        Ok((plan, result, self.clause.body.len()))
    }
}

/// Finds the first literal that cannot be added.
struct Advance<'j, 'p> {
    plan: &'j Plan,
    pair: &'j mut Pair<Background<'p>>,
    steps: u64,
}

impl Job for Advance<'_, '_> {
    type Output = Reach;

    fn run<D: Domain>(&mut self, solver: Solver<'_, D>) -> Result<Reach, Trouble> {
        let mut live = Live::new(solver);
        for (index, goal) in self.plan.goals.iter().enumerate() {
            let verdict = live.add(self.plan, goal, self.pair, self.steps)?;
            if verdict != Verdict::Yes {
                return Ok(Reach::ending(index, verdict));
            }
        }
        Ok(Reach::ending(self.plan.goals.len(), Verdict::Yes))
    }
}
