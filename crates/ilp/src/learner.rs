//! The way in: a learner for one task, and the theory that it returns.

use std::sync::atomic::Ordering;

use inducta_base::{BitSet, Bits, Control, bits};
use inducta_entail::Clause;
use inducta_task::{Mode, Settings, Task, TypeId};

use crate::bottom::saturate;
use crate::effort::{self, ModeFault};
use crate::examiner::Examiner;
use crate::fold::{Candidate, Fold, training_weights};
use crate::options::{Method, Options};
use crate::shared::Shared;
use crate::uncovered::{Uncovered, explain};
use crate::{auto, covering, pool};

/// The examples that are saturated to see whether a mode is of any use.
const PROBED_EXAMPLES: usize = 2000;

/// Learns theories for one task. Its calls share all work that looks at no label.
pub struct Learner<'t> {
    pub(crate) shared: Shared<'t>,
}

/// A clause of a theory.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// The clause, with its variables numbered densely.
    pub clause: Clause,
    /// The type of each variable.
    pub types: Vec<TypeId>,
    /// The training examples that it covers, by their place in the task.
    pub covered: BitSet,
}

/// The result of learning.
#[derive(Clone, Debug, PartialEq)]
pub struct Theory {
    /// The clauses. An example is predicted to be positive if any of them covers it.
    pub rules: Vec<Rule>,
    /// The settings that were in force, stated or chosen.
    pub settings: Settings,
    /// The description length of the training labels, with and without the theory.
    pub bits: Bits,
    /// The same with no clauses, with only the first, with the first two, and so on.
    pub bits_by_rule: Vec<Bits>,
    /// The coverage tests that ran out of budget. Each was counted against its clause.
    pub undecided: usize,
}

impl<'t> Learner<'t> {
    /// A learner that has done no search yet.
    pub fn new(task: &'t Task, options: Options) -> Self {
        Self { shared: Shared::new(task, options) }
    }

    /// Learns from the examples in `train`, and sees no other label.
    ///
    /// If `control` stops it, the result is the best theory so far.
    pub fn learn(&self, train: &BitSet, control: &Control) -> Theory {
        let weights = training_weights(&self.shared, train);
        let fold = Fold::new(&self.shared, &weights, control);
        let theory = match self.shared.options.method {
            Method::Auto => auto::learn(&fold),
            Method::ProGolem | Method::TopDown => covering::learn(&fold),
        };
        Theory {
            rules: theory.iter().map(|candidate| self.rule(&fold, candidate)).collect(),
            bits: pool::description(&fold, &theory),
            bits_by_rule: (0..=theory.len())
                .map(|rules| pool::description(&fold, &theory[..rules]))
                .collect(),
            undecided: fold.undecided(),
            settings: fold.settings,
        }
    }

    fn rule(&self, fold: &Fold, candidate: &Candidate) -> Rule {
        let Shared { task, language, instances, .. } = &self.shared;
        let hypothesis = candidate.clause.renumbered();
        let clause = hypothesis.to_clause(language);
        let count = task.examples.len();
        let mut covered = bits::from_members(count, candidate.cover.ones().filter(|&i| i < count));
        if fold.undecided() > 0 {
            // The search took undecided negatives to be covered.
            let positives = bits::from_members(count, fold.positives.members.ones());
            let proved = self.shared.with_worker(|worker| {
                worker.prover.cover(&clause, &instances.atoms[..count], &covered)
            });
            // Its positives were proved, even if a stop has since cut the proofs short.
            covered = &proved.covered | &(&covered & &positives);
        }
        Rule { clause, types: hypothesis.types(language), covered }
    }

    /// Runs `work` with a judge of other clauses, which sees only the labels of `train`.
    pub fn examine<R>(
        &self,
        train: &BitSet,
        control: &Control,
        work: impl FnOnce(Examiner<'_, 't>) -> R,
    ) -> R {
        let weights = training_weights(&self.shared, train);
        work(Examiner(Fold::new(&self.shared, &weights, control)))
    }

    /// The positives in `train` that a theory learned from it leaves uncovered, grouped by why.
    /// There are none once the learner's control has stopped.
    pub fn uncovered(&self, theory: &Theory, train: &BitSet) -> Vec<Uncovered> {
        let (weights, control) =
            (training_weights(&self.shared, train), &self.shared.options.control);
        let groups = explain(&Fold::new(&self.shared, &weights, control), theory);
        if control.should_stop() { Vec::new() } else { groups }
    }

    /// Whether a bottom clause has reached [`MAX_LITERALS`](crate::MAX_LITERALS) or
    /// [`MAX_CALLS`](crate::MAX_CALLS), and been cut off there.
    pub fn has_cut_off_a_bottom_clause(&self) -> bool {
        self.shared.has_cut_off.load(Ordering::Relaxed)
    }

    /// The body modes that are of no use, or whose calls do not all end, by the number of their target.
    ///
    /// A large task is judged on a sample. Recursive modes are not judged.
    pub fn faulty_modes(&self) -> Vec<(usize, &'t Mode, ModeFault)> {
        let (shared, language) = (&self.shared, &self.shared.language);
        let mut faulty = Vec::new();
        for (target, modes) in language.modes.iter().enumerate() {
            let idle = self.idle_modes(target);
            for mode in modes.clone() {
                let idle = idle.contains(&mode).then_some(ModeFault::Idle);
                let fault = effort::fault(shared, mode).or(idle);
                faulty.extend(fault.map(|fault| (target, language.shapes[mode].mode, fault)));
            }
        }
        faulty
    }

    /// The modes of a target that give no literal for any example.
    fn idle_modes(&self, target: usize) -> Vec<usize> {
        let Shared { task, language, instances, layers, .. } = &self.shared;
        let count = task.examples.len();
        let mut waiting: Vec<usize> = language.modes[target].clone().collect();
        for head in language.heads().filter(|&head| language.targets[head] == target) {
            let examples = instances.frames[head].matched.ones().filter(|&i| i < count);
            for example in examples.step_by(count.div_ceil(PROBED_EXAMPLES).max(1)) {
                if waiting.iter().all(|&mode| language.shapes[mode].endless) {
                    break;
                }
                if self.shared.options.control.should_stop() {
                    return Vec::new();
                }
                let bottom = self.shared.with_worker(|worker| {
                    saturate(&self.shared, &mut worker.background, head, example, *layers)
                });
                for lit in bottom.iter().flat_map(|bottom| &bottom.body) {
                    waiting.retain(|&mode| mode != lit.mode);
                }
            }
        }
        waiting
    }
}
