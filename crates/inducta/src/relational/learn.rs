//! Learning from some of a task's examples.
//!
//! One learner serves every fold, so what it has worked out about the background is reused. It is
//! told which examples to train on, and looks at no other's label.

use std::sync::LazyLock;

use inducta_base::{BitSet, Verdict, bits};
use inducta_ilp::{Learner, settings_in_force};
use inducta_invent::{Rule, Shortened};
use inducta_prolog::Ground;
use inducta_task::{Case, Settings, Task};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::decide::{Decider, ask_background, has_clauses};
use super::guards::Guards;
use super::settings::{SavedSettings, unused};
use super::theory::{Counts, Parsed, SavedClause};
use super::{RelationTheory, Relations, apply, naming, print, texts};
use crate::examples::{Examples, Fitted, Outline};
use crate::theory::{Purpose, Theory};
use crate::{Decision, Error, Evaluation, Method, Options, Result, Step, Trace};

/// A task with its learner.
pub(crate) struct Session<'a> {
    pub(super) task: &'a Task,
    outline: &'a Outline,
    pub(super) learner: LazyLock<Learner<'a>, Box<dyn FnOnce() -> Learner<'a> + Send + 'a>>,
    /// The settings in force for all the examples.
    pub(super) settings: Settings,
    /// The examples that the background proves with no help.
    pub(super) given: BitSet,
    /// Those on which its own clauses for a target do not end.
    pub(super) looping: BitSet,
}

pub(super) fn search_method(method: Method) -> Result<inducta_ilp::Method> {
    match method {
        Method::Auto => Ok(inducta_ilp::Method::Auto),
        Method::ProGolem => Ok(inducta_ilp::Method::ProGolem),
        Method::TopDown => Ok(inducta_ilp::Method::TopDown),
        Method::Rules | Method::Mistle => Err(Error::usage(format!(
            "--method {method} is only for tables; a relational task takes auto, progolem or topdown"
        ))),
    }
}

impl Relations {
    pub fn session(&self, options: &Options) -> Result<Session<'_>> {
        options.refuse_unused(options.method)?;
        let Options { engine, seed, max_rules, max_conditions, .. } = *options;
        let search = inducta_ilp::Options {
            method: search_method(options.method)?,
            engine,
            seed,
            max_rules,
            max_conditions,
            control: options.control.clone().silent(),
        };
        let task = &self.task;
        let atoms = task.examples.iter().map(|example| example.atom).collect_vec();
        let verdicts = ask_background(&task.program, &atoms).collect_vec();
        let [given, looping] = [Verdict::Yes, Verdict::Undecided]
            .map(|wanted| bits::from_values(&verdicts, |verdict| verdict == wanted));
        let settings = settings_in_force(task, search.method);
        Ok(Session {
            task,
            outline: &self.outline,
            settings,
            learner: LazyLock::new(Box::new(|| Learner::new(task, search))),
            given,
            looping,
        })
    }
}

impl Session<'_> {
    /// `training`, less any example that is listed again outside it and so would give a label away.
    pub(super) fn unseen(&self, training: &[usize]) -> BitSet {
        let examples = &self.task.examples;
        let listed = bits::from_members(examples.len(), training.iter().copied());
        let held_out: FxHashSet<Ground> =
            listed.zeroes().map(|index| examples[index].atom).collect();
        bits::from_members(
            examples.len(),
            listed.ones().filter(|&index| !held_out.contains(&examples[index].atom)),
        )
    }

    pub(super) fn count(&self, examples: impl Iterator<Item = usize>) -> Counts {
        examples.map(|index| self.task.examples[index].positive).collect()
    }

    pub(super) fn text(&self, Rule { clause, labels, .. }: &Rule) -> String {
        let types = labels.iter().map(|label| &**label).collect_vec();
        let parsed =
            Parsed { names: naming::variable_names(clause, &types), clause: clause.clone() };
        print::clause_text(self.task.program.terms(), &parsed, " ")
    }

    /// A theory of the task's targets that has the definitions of `short`, but no rules or counts yet.
    pub(super) fn without_clauses(
        &self,
        short: &Shortened,
        settings: SavedSettings,
    ) -> RelationTheory {
        let task = self.task;
        let targets = || task.targets.iter().map(|target| target.predicate());
        let extended = targets().filter(|&target| has_clauses(&task.program, target));
        RelationTheory {
            targets: targets().map(|target| task.indicator(target)).collect(),
            extends: extended.map(|target| task.indicator(target)).collect(),
            clauses: Vec::new(),
            invented: short.defining_rules().map(|rule| self.text(rule)).collect(),
            background: Counts::default(),
            otherwise: Counts::default(),
            depth: None,
            guards: Guards::default(),
            settings,
        }
    }

    /// The clause's target, and its saved form.
    fn save(&self, rule: &Rule) -> (Option<usize>, SavedClause) {
        let head = rule.clause.head.functor(self.task.program.terms());
        let target = self.task.targets.iter().position(|target| head == Some(target.predicate()));
        (target, SavedClause { clause: self.text(rule), covers: self.count(rule.cover.ones()) })
    }
}

impl Examples for Session<'_> {
    type Theory = RelationTheory;

    fn outline(&self) -> &Outline {
        self.outline
    }

    fn fit(&self, training: &[usize], options: &Options) -> Result<Fitted<RelationTheory>> {
        let (task, method) = (self.task, search_method(options.method)?);
        let mut open = self.unseen(training);
        let background = self.count(open.intersection(&self.given));
        open.difference_with(&self.given);
        let learned = self.learner.learn(&open, &options.control);
        let (short, bits) = self.invent(&learned, &open, &options.control);

        let reliability = |saved: &SavedClause| saved.covers.chance_of_positive();
        let clauses = short.rules.iter().map(|rule| self.save(rule));
        let clauses = clauses
            .sorted_by(|a, b| a.0.cmp(&b.0).then(reliability(&b.1).total_cmp(&reliability(&a.1))));
        let uncovered =
            open.ones().filter(|&index| !short.rules.iter().any(|rule| rule.cover[index]));
        let theory = RelationTheory {
            clauses: clauses.map(|(_, saved)| saved).collect(),
            background,
            otherwise: self.count(uncovered),
            depth: learned.settings.proof_depth.and_then(|depth| depth.try_into().ok()),
            ..self.without_clauses(&short, SavedSettings::new(task, method, &learned.settings))
        };

        let chosen_layers = learned.settings.layers.filter(|_| task.settings.layers.is_none());
        let mut warnings =
            texts(chosen_layers.map(|layers| task.warn_of_depth(layers)).unwrap_or_default());
        let unused = unused(task, method).into_iter();
        warnings.extend(unused.map(|setting| {
            format!(
                "the setting `{setting}` is not applied: --method {} has no use for it",
                options.method
            )
        }));
        let mut trace = Trace::of_final_rules(&learned.bits_by_rule);
        if bits != learned.bits {
            trace.steps.push(Step::new(short.rules.len(), "shortened", bits));
        }
        Ok(Fitted {
            theory,
            method: options.method,
            bits,
            trace,
            undecided: learned.undecided,
            warnings,
        })
    }

    fn decide(
        &self,
        theory: &RelationTheory,
        examples: &[usize],
        options: &Options,
    ) -> Result<Vec<Decision>> {
        let atoms = examples.iter().map(|&index| self.task.examples[index].atom).collect_vec();
        let decider = Decider::new(theory, &self.task.program, options.engine);
        Ok(decider.in_time(&options.control).decide(&atoms))
    }

    fn test(&self, theory: &RelationTheory, options: &Options) -> Result<Option<Evaluation>> {
        let cases = self.task.test_examples.iter().map(Case::from).collect_vec();
        if cases.is_empty() {
            return Ok(None);
        }
        let decider =
            Decider::new(theory, &self.task.program, options.engine).in_time(&options.control);
        let predictions = apply::decide_cases(&decider, self.task, &cases, Purpose::Evaluate)?;
        Ok(Some(Evaluation::new(predictions, theory.rule_texts())))
    }

    fn review(&self, theory: &mut RelationTheory, options: &Options) -> Vec<String> {
        self.recount_and_explain(theory, options)
    }

    fn faults(&self, _: &Options) -> Vec<String> {
        let of_modes = self.warn_of_modes();
        [
            self.warn_of_given(),
            of_modes,
            texts(self.warn_of_size()),
            texts(self.task.program.faults()),
        ]
        .concat()
    }
}
