//! Which learner a task gets.
//!
//! A Popper task goes to the search for the smallest program. Any other goes to the search for
//! clauses; if its modes allow recursion, a recursive program may then take that theory's place.

use inducta_base::bits;
use inducta_task::{Target, Task};
use itertools::Itertools;

use super::decide::Decider;
use super::guards::Guards;
use super::learn::Session;
use super::{RelationTheory, Relations, texts};
use crate::examples::{Examples, Fitted, Outline};
use crate::theory::Theory;
use crate::{Decision, Error, Evaluation, Method, Options, Result};

/// A task with both of its learners.
pub(crate) struct Learners<'a>(Session<'a>);

impl Relations {
    pub fn learners(&self, options: &Options) -> Result<Learners<'_>> {
        let session = self.session(options)?;
        if self.task.popper.is_some() && options.method != Method::Auto {
            return Err(Error::usage(format!(
                "--method {} needs Aleph's or GILPS's modes; a Popper task has one search",
                options.method
            )));
        }
        Ok(Learners(session))
    }
}

fn allows_recursion(task: &Task) -> bool {
    let allows = |target: &Target| target.body.iter().any(|mode| target.is_recursive(mode));
    task.targets.iter().any(allows)
}

impl Examples for Learners<'_> {
    type Theory = RelationTheory;

    fn outline(&self) -> &Outline {
        self.0.outline()
    }

    fn fit(&self, training: &[usize], options: &Options) -> Result<Fitted<RelationTheory>> {
        let task = self.0.task;
        if task.popper.is_some() {
            return Ok(self.0.fit_program(&self.0.unseen(training), options));
        }
        if !allows_recursion(task) {
            return self.0.fit(training, options);
        }
        if options.method != Method::Auto {
            let mut plain = self.0.fit(training, options)?;
            let cause = "the recursive modes are not used: only --method auto learns recursion";
            plain.warnings.push(cause.into());
            return Ok(plain);
        }
        let train = self.0.unseen(training);
        // Half of any time limit is kept for the search without recursion.
        let control = options.control.for_one_of(2);
        let recursive = self.0.fit_program(&train, &Options { control, ..options.clone() });
        // An exact fit comes first, and then the fewest literals plus errors.
        let rank = |theory: &RelationTheory| {
            let errors = self.0.errors(theory, &train);
            (errors > 0, errors + theory.size().literals)
        };
        let is_found = !recursive.theory.clauses.is_empty();
        // With no negatives, only a recursive program has had to compute its outputs.
        if !is_found || rank(&recursive.theory).0 || self.0.count(train.ones()).neg > 0 {
            let plain = self.0.fit(training, options)?;
            if !is_found || rank(&plain.theory) < rank(&recursive.theory) {
                return Ok(plain);
            }
        }
        Ok(recursive)
    }

    fn decide(
        &self,
        theory: &RelationTheory,
        examples: &[usize],
        options: &Options,
    ) -> Result<Vec<Decision>> {
        self.0.decide(theory, examples, options)
    }

    fn test(&self, theory: &RelationTheory, options: &Options) -> Result<Option<Evaluation>> {
        self.0.test(theory, options)
    }

    fn review(&self, theory: &mut RelationTheory, options: &Options) -> Vec<String> {
        let task = self.0.task;
        let warnings = match task.popper.is_some() || theory.is_recursive() {
            true => self.0.list_errors(theory, options),
            false => self.0.review(theory, options),
        };
        let decider = Decider::new(theory, &task.program, options.engine).in_time(&options.control);
        let atoms = task.examples.iter().map(|example| example.atom).collect_vec();
        theory.guards = Guards::find(&decider, &atoms);
        warnings
    }

    fn errors_seen(&self, theory: &RelationTheory) -> Option<usize> {
        Some(self.0.errors(theory, &bits::full(self.0.task.examples.len())))
    }

    fn faults(&self, options: &Options) -> Vec<String> {
        let task = self.0.task;
        let Some(bias) = &task.popper else { return self.0.faults(options) };
        let is_free = |own: &&Target| own.arity > 1 && !bias.directed.contains(&own.predicate());
        let free = task.targets.iter().filter(is_free).filter(|_| task.class_counts()[1] == 0);
        let free = free.map(|own| format!(
            "`{}` has no negatives and no `direction`, so nothing keeps its program from being too general",
            task.indicator(own.predicate())
        ));
        [self.0.warn_of_given(), free.collect(), texts(task.program.faults())].concat()
    }
}
