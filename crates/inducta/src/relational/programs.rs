//! Which learner a task gets, and the saved form of what the search for programs finds.
//!
//! A Popper task goes to the search for the smallest program. Any other goes to the search for
//! clauses; if its modes allow recursion, a recursive program may then take that theory's place.

use inducta_base::{BitSet, Bits, bits, code};
use inducta_invent::{Rule, Shortened, shorten};
use inducta_prolog::{Definition, Writer};
use inducta_synth::{Interpreter, Synthesis};
use inducta_task::{Target, Task};
use itertools::Itertools;

use super::decide::{Decider, has_clauses};
use super::guards::Guards;
use super::invent::{background, is_taken};
use super::learn::Session;
use super::settings::SavedSettings;
use super::theory::SavedClause;
use super::{RelationTheory, Relations, texts};
use crate::examples::{Examples, Fitted, Outline};
use crate::text::counted;
use crate::theory::Theory;
use crate::{Decision, Error, Evaluation, Method, Options, Result};

/// The errors of each kind that a warning lists.
const MOST_LISTED: usize = 100;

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

impl Learners<'_> {
    fn fit_program(&self, train: &BitSet, options: &Options) -> Fitted<RelationTheory> {
        let (task, Options { seed, max_rules, max_conditions, .. }) = (self.0.task, options);
        let search = inducta_synth::Options {
            seed: *seed,
            max_rules: *max_rules,
            max_conditions: *max_conditions,
        };
        let found = inducta_synth::learn(task, train, &search, &options.control);
        let (proved, short) = (&found.proved, self.shortened(&found, options));
        let definitions = short.definitions.iter().flat_map(|own| &own.1);
        let all = short.rules.iter().chain(definitions.clone()).map(|rule| rule.clause.clone());
        let mut interpreter = Interpreter::new(&task.program, &all.collect_vec());
        let save = |rule: &Rule| {
            let covered = proved.difference(&self.0.given).filter(|&index| {
                let atom = task.examples[index].atom;
                interpreter.prove(&rule.clause, rule.clause.body.len(), atom).is_some()
            });
            SavedClause { clause: self.0.text(rule), covers: self.0.count(covered) }
        };
        // The order is that in which the program was scored: another could meet an error first.
        let clauses = short.rules.iter().map(save).collect_vec();
        let targets = || task.targets.iter().map(|target| target.predicate());
        let extended = targets().filter(|&target| has_clauses(&task.program, target));
        let theory = RelationTheory {
            targets: targets().map(|target| task.indicator(target)).collect(),
            extends: extended.map(|target| task.indicator(target)).collect(),
            clauses,
            invented: definitions.map(|rule| self.0.text(rule)).collect(),
            background: self.0.count(train.intersection(&self.0.given)),
            otherwise: self.0.count(train.difference(proved)),
            depth: None,
            guards: Guards::default(),
            settings: SavedSettings::for_programs(task),
        };
        let bits_of = |examples: &mut dyn Iterator<Item = usize>| {
            let counts = self.0.count(examples);
            code::labels(&[counts.pos, counts.neg].map(f64::from))
        };
        let bits = Bits {
            data: bits_of(&mut train.ones()),
            theory: found.bits,
            errors: bits_of(&mut proved.ones()) + bits_of(&mut train.difference(proved)),
        };
        let is_unsure = found.was_cut_short && self.errors(&theory, train) > 0;
        let advice = (is_unsure && task.popper.is_some()).then_some(
            "the search ended before it had tried every program; `--set effort=10` does ten times the work",
        );
        let mut warnings = texts(advice);
        if !found.suspects.is_empty() {
            let writer = Writer::new(task.program.terms()).abridged(80);
            let named = found.suspects.iter().map(|&atom| writer.ground(atom)).join(", ");
            warnings.push(format!(
                "a shorter program fits every example but {named}; check for a wrong label"
            ));
        }
        let trace = crate::Trace::of_ends(theory.clauses.len(), bits);
        Fitted { theory, method: options.method, bits, trace, undecided: 0, warnings }
    }

    /// The program with what its clauses share said once, where that is safe and within the limits.
    fn shortened(&self, found: &Synthesis, options: &Options) -> Shortened {
        let (task, terms) = (self.0.task, self.0.task.program.terms());
        let convert = |(origin, rule): (usize, &inducta_synth::Rule)| Rule {
            clause: rule.clause.clone(),
            labels: rule.types.iter().map(|&id| task.type_name(id).to_owned()).collect(),
            origin,
            free: true,
            cover: BitSet::new(),
        };
        let [rules, helpers] = [&found.rules, &found.helpers]
            .map(|own| own.iter().enumerate().map(convert).collect_vec());
        // A rule with no direction may need inputs that nothing declares.
        let has_known_inputs = |own| {
            matches!(task.program.definition(own), Definition::Facts(_))
                || task.popper.as_ref().is_some_and(|bias| bias.directed.contains(&own))
        };
        let goals = rules.iter().flat_map(|rule| &rule.clause.body);
        let is_safe = !found.is_recursive
            && goals.filter_map(|goal| goal.functor(terms)).all(has_known_inputs);
        if is_safe && task.settings.max_clauses.or(options.max_rules).is_none() {
            let taken = |name: &str| is_taken(task, name);
            return shorten(&background(task), rules, None, taken, &options.control);
        }
        let definitions = helpers.into_iter().map(|own| (own.origin, vec![own])).collect();
        Shortened { rules, definitions }
    }

    fn errors(&self, theory: &RelationTheory, train: &BitSet) -> usize {
        let negatives = self.0.count(train.ones()).neg;
        (theory.otherwise.pos + negatives - theory.otherwise.neg) as usize
    }

    /// Lists the examples that a program gets wrong.
    fn list_errors(&self, theory: &RelationTheory, options: &Options) -> Vec<String> {
        let task = self.0.task;
        let negatives = task.class_counts()[1];
        let is_exact = theory.otherwise.pos == 0 && theory.otherwise.neg as usize == negatives;
        if is_exact || options.control.should_stop() {
            return Vec::new();
        }
        let all = (0..task.examples.len()).collect_vec();
        let decisions = self.0.decide(theory, &all, options).unwrap_or_default();
        if options.control.for_finishing().should_stop() {
            return Vec::new();
        }
        let wrong = task.examples.iter().zip(decisions);
        let wrong = wrong.filter(|(example, own)| own.class != super::label(example.positive));
        let (missed, admitted): (Vec<_>, Vec<_>) =
            wrong.map(|own| own.0).partition(|own| own.positive);
        let given =
            [("--max-rules", options.max_rules), ("--max-conditions", options.max_conditions)];
        let given = given.iter().filter_map(|(name, most)| Some(format!(", {name} {}", (*most)?)));
        let limits = format!("{}{}", SavedSettings::for_programs(task).limits(), given.format(""));
        let kinds = [
            (
                missed,
                "positive",
                format!(
                    "uncovered, since no clause found within {limits} covers enough of them and few enough negatives"
                ),
            ),
            (admitted, "negative", "covered, as noise".to_owned()),
        ];
        let writer = Writer::new(task.program.terms()).abridged(80);
        let list = |(examples, class, fault): (Vec<&inducta_task::Example>, &str, String)| {
            let named = examples.iter().take(MOST_LISTED).map(|own| writer.ground(own.atom));
            let more =
                (examples.len() > MOST_LISTED).then(|| "... (`inducta predict` shows all)".into());
            format!("{} {fault}: {}", counted(examples.len(), class), named.chain(more).join(", "))
        };
        kinds.into_iter().filter(|kind| !kind.0.is_empty()).map(list).collect()
    }
}

impl Examples for Learners<'_> {
    type Theory = RelationTheory;

    fn outline(&self) -> &Outline {
        self.0.outline()
    }

    fn fit(&self, training: &[usize], options: &Options) -> Result<Fitted<RelationTheory>> {
        let task = self.0.task;
        if task.popper.is_some() {
            return Ok(self.fit_program(&self.0.unseen(training), options));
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
        let recursive = self.fit_program(&train, &Options { control, ..options.clone() });
        // An exact fit comes first, and then the fewest literals plus errors.
        let rank = |theory: &RelationTheory| {
            let errors = self.errors(theory, &train);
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
            true => self.list_errors(theory, options),
            false => self.0.review(theory, options),
        };
        let decider = Decider::new(theory, &task.program, options.engine).in_time(&options.control);
        let atoms = task.examples.iter().map(|example| example.atom).collect_vec();
        theory.guards = Guards::find(&decider, &atoms);
        warnings
    }

    fn errors_seen(&self, theory: &RelationTheory) -> Option<usize> {
        Some(self.errors(theory, &bits::full(self.0.task.examples.len())))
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
