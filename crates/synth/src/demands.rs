//! What an Aleph or GILPS task asks of a recursive program: its weights, limits on noise, and hooks.
//!
//! Recursive clauses cover nothing alone, so the limits on noise hold for the program as a whole. The
//! hooks see each clause, with the counts of the program.

use inducta_prolog::{Ground, Machine};
use inducta_task::{Example, TOLERANCE, Task};
use rustc_hash::FxHashMap;

use crate::sample::Sample;
use crate::standings::Program;

pub(crate) struct Demands<'t> {
    task: &'t Task,
    /// The weight of each training example, by its atom and class.
    weights: FxHashMap<(Ground, bool), f64>,
    mean: f64,
    all_positive: f64,
}

impl<'t> Demands<'t> {
    pub fn new(task: &'t Task, training: &[&Example]) -> Self {
        let weights = training.iter().map(|own| ((own.atom, own.positive), own.weight)).collect();
        let total: f64 = training.iter().map(|own| own.weight).sum();
        let all_positive = training.iter().filter(|own| own.positive).map(|own| own.weight).sum();
        Self { task, weights, mean: total / training.len().max(1) as f64, all_positive }
    }

    /// The weights of the positives and of the negatives.
    fn weigh(&self, sample: &Sample) -> [f64; 2] {
        [(&sample.positives, true), (&sample.negatives, false)]
            .map(|(atoms, class)| atoms.iter().map(|&atom| self.weights[&(atom, class)]).sum())
    }

    /// The weight of `wrong`, in examples of the mean weight.
    pub fn errors(&self, wrong: &Sample) -> usize {
        (self.weigh(wrong).iter().sum::<f64>() / self.mean - TOLERANCE).ceil() as usize
    }

    /// The program with its errors weighed, if the task allows it.
    pub fn admit(&self, program: Program) -> Option<Program> {
        let (task, [missed, negative]) = (self.task, self.weigh(&program.wrong));
        let positive = self.all_positive - missed;
        let mut clauses =
            program.rules.iter().map(|rule| rule.clause.to_term(task.program.terms()));
        let mut machine = Machine::new(&task.program);
        let is_allowed = task.settings.allows_noise(positive, negative)
            && !clauses.any(|clause| {
                task.prunes(&mut machine, &clause)
                    || task.forbids(&mut machine, &clause, positive, negative)
            });
        is_allowed.then(|| Program { errors: self.errors(&program.wrong), ..program })
    }
}
