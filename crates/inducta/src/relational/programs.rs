//! What the search for the smallest program finds, in its saved form and with its errors listed.

use inducta_base::{BitSet, Bits, code};
use inducta_invent::{Rule, Shortened, shorten};
use inducta_prolog::{Definition, Writer};
use inducta_synth::{Interpreter, Synthesis};
use itertools::Itertools;

use super::invent::{background, is_taken};
use super::learn::Session;
use super::settings::SavedSettings;
use super::theory::SavedClause;
use super::{RelationTheory, texts};
use crate::Options;
use crate::examples::{Examples, Fitted};
use crate::text::counted;

/// The errors of each kind that a warning lists.
const MOST_LISTED: usize = 100;

impl Session<'_> {
    pub(super) fn fit_program(&self, train: &BitSet, options: &Options) -> Fitted<RelationTheory> {
        let (task, Options { seed, max_rules, max_conditions, .. }) = (self.task, options);
        let search = inducta_synth::Options {
            seed: *seed,
            max_rules: *max_rules,
            max_conditions: *max_conditions,
        };
        let found = inducta_synth::learn(task, train, &search, &options.control);
        let (proved, short) = (&found.proved, self.shortened(&found, options));
        let all = short.all_rules().map(|rule| rule.clause.clone());
        let mut interpreter = Interpreter::new(&task.program, &all.collect_vec());
        let save = |rule: &Rule| {
            let covered = proved.difference(&self.given).filter(|&index| {
                let atom = task.examples[index].atom;
                interpreter.prove(&rule.clause, rule.clause.body.len(), atom).is_some()
            });
            SavedClause { clause: self.text(rule), covers: self.count(covered) }
        };
        // The order is that in which the program was scored: another could meet an error first.
        let clauses = short.rules.iter().map(save).collect_vec();
        let theory = RelationTheory {
            clauses,
            background: self.count(train.intersection(&self.given)),
            otherwise: self.count(train.difference(proved)),
            ..self.without_clauses(&short, SavedSettings::for_programs(task))
        };
        let bits_of = |examples: &mut dyn Iterator<Item = usize>| {
            let counts = self.count(examples);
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
        let (task, terms) = (self.task, self.task.program.terms());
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

    pub(super) fn errors(&self, theory: &RelationTheory, train: &BitSet) -> usize {
        let negatives = self.count(train.ones()).neg;
        (theory.otherwise.pos + negatives - theory.otherwise.neg) as usize
    }

    /// Lists the examples that a program gets wrong.
    pub(super) fn list_errors(&self, theory: &RelationTheory, options: &Options) -> Vec<String> {
        let task = self.task;
        let negatives = task.class_counts()[1];
        let is_exact = theory.otherwise.pos == 0 && theory.otherwise.neg as usize == negatives;
        if is_exact || options.control.should_stop() {
            return Vec::new();
        }
        let all = (0..task.examples.len()).collect_vec();
        let decisions = self.decide(theory, &all, options).unwrap_or_default();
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
