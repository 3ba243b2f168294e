//! The way in: which searches run for a task, in what order, and with how much work.

use inducta_base::{BitSet, Control};
use inducta_prolog::Ground;
use inducta_task::{Example, PopperBias, Target, Task};
use rustc_hash::FxHashSet;

use crate::calls::Calls;
use crate::demands::Demands;
use crate::language::{Language, declared_outputs};
use crate::sample::Sample;
use crate::standings::Standings;
use crate::{Rule, flat, helpers, recursion};

// Work is counted in lookups of known calls. A thousand million take a few seconds.
const FULL_SEARCH: u64 = 3_000_000_000;
/// A first look for a program without recursion, whose size bounds the search for one with it.
const FIRST_LOOK: u64 = 3_000_000;
const EACH_HELPER: u64 = 30_000_000;

/// The caller's choices, beside the task's own limits.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The source of every random choice.
    pub seed: u64,
    /// The most clauses in the program.
    pub max_rules: Option<usize>,
    /// The most body literals in the program.
    pub max_conditions: Option<usize>,
}

/// The result of learning.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Synthesis {
    /// The clauses of the targets, in the order in which they must be run.
    pub rules: Vec<Rule>,
    /// The clauses of the predicates that were invented for them.
    pub helpers: Vec<Rule>,
    /// The training examples that the program proves, by their place in the task.
    pub proved: BitSet,
    /// Examples without which a much shorter program would fit: rare cases, or wrong labels.
    pub suspects: Vec<Ground>,
    /// Whether a clause calls its own target.
    pub is_recursive: bool,
    /// The length of the program, with each predicate and variable chosen freely.
    pub bits: f64,
    /// Whether the work ran out while there were still programs to try.
    pub was_cut_short: bool,
}

/// What the searches for one target share.
pub(crate) struct Search<'a> {
    pub examples: &'a Sample,
    pub standings: Standings,
    pub demands: Demands<'a>,
    pub control: &'a Control,
    pub seed: u64,
    /// What every limit on work is multiplied by.
    pub effort: u64,
    pub was_cut_short: bool,
}

/// Learns a program from the examples in `train`, and sees no other label.
///
/// For an Aleph or GILPS task only recursive programs are sought. If `control` stops the search,
/// the result is the best program so far.
pub fn learn(task: &Task, train: &BitSet, options: &Options, control: &Control) -> Synthesis {
    let (mut whole, mut options) = (Synthesis::default(), options.clone());
    options.max_rules = options.max_rules.into_iter().chain(task.settings.max_clauses).min();
    whole.proved.grow(task.examples.len());
    for (number, target) in task.targets.iter().enumerate() {
        let mut examples = Sample::default();
        let training = train.ones().map(|index| &task.examples[index]);
        let training: Vec<&Example> = training.filter(|own| own.target == number).collect();
        for example in &training {
            let class =
                if example.positive { &mut examples.positives } else { &mut examples.negatives };
            class.push(example.atom);
        }
        let demands = Demands::new(task, &training);
        let mut search = Search {
            examples: &examples,
            standings: Standings::new(&examples, &demands),
            demands,
            control,
            seed: options.seed,
            effort: task.popper.as_ref().map_or(1, |bias| bias.effort as u64),
            was_cut_short: false,
        };
        search.run(task, target, &options, &whole.helpers);
        let program = search.standings.choice();
        let clauses = program.rules.len() + program.helper.len();
        options.max_rules = options.max_rules.map(|most| most - clauses);
        options.max_conditions = options.max_conditions.map(|most| most - (program.size - clauses));
        whole.rules.extend_from_slice(&program.rules);
        whole.helpers.extend_from_slice(&program.helper);
        whole.suspects.extend(search.standings.suspects());
        whole.is_recursive |= program.is_recursive;
        whole.bits += program.bits(task.program.terms(), target.body.len() + 1);
        let Sample { positives, negatives } = &program.wrong;
        let [missed, admitted] = [positives, negatives].map(FxHashSet::from_iter);
        whole.proved.extend(train.ones().filter(|&index| {
            let Example { atom, positive, target, .. } = &task.examples[index];
            *target == number
                && if *positive { !missed.contains(atom) } else { admitted.contains(atom) }
        }));
        whole.was_cut_short |= search.was_cut_short;
    }
    whole
}

impl Search<'_> {
    fn run(&mut self, task: &Task, target: &Target, options: &Options, taken: &[Rule]) {
        let language = Language::new(task, target, declared_outputs(target), options);
        if self.examples.positives.is_empty() || language.heads.is_empty() {
            return;
        }
        let Some(bias) = &task.popper else {
            if language.is_recursive() {
                self.recurse(&mut Calls::new(&language, self.control), FULL_SEARCH / 6);
            }
            return;
        };
        // A head with no direction, among predicates that have one, may compute its last argument.
        let is_open = target.arity > 1 && !bias.directed.contains(&target.predicate());
        if is_open && language.is_directed() {
            let guess = Language::new(task, target, 1 << (target.arity - 1), options);
            if self.examples.negatives.is_empty() {
                self.search_all(&guess, bias, taken);
            } else if guess.is_recursive() {
                self.recurse(&mut Calls::new(&guess, self.control), self.full() / 8);
            }
            if self.standings.fits_exactly() && self.examples.negatives.is_empty() {
                return;
            }
        }
        self.search_all(&language, bias, taken);
    }

    fn search_all(&mut self, language: &Language, bias: &PopperBias, taken: &[Rule]) {
        let mut calls = Calls::new(language, self.control);
        if language.is_recursive() {
            flat::search(self, &mut calls, FIRST_LOOK);
            // A program that needs a helper must not wait for every long one that has none.
            if bias.invents && !self.is_solved_by_recursion() {
                self.recurse(&mut calls, self.full() / 50);
                self.try_helpers(language, taken, self.full() / 10);
            }
            self.was_cut_short = false;
            self.recurse(&mut calls, self.work_for_recursion());
        }
        if !self.is_solved_by_recursion() {
            flat::search(self, &mut calls, self.full());
        }
        if bias.invents {
            self.try_helpers(language, taken, self.full());
        }
    }

    fn full(&self) -> u64 {
        FULL_SEARCH * self.effort
    }

    /// An exact program with fewer literals than positives has found a pattern, so a long hunt for a
    /// shorter one is seldom repaid. A longer one may only be listing the examples.
    fn work_for_recursion(&self) -> u64 {
        let is_short = self.standings.choice().size < self.examples.positives.len();
        match self.standings.fits_exactly() {
            true if self.is_solved_by_recursion() => FIRST_LOOK,
            true if is_short => self.full() / 10,
            _ => self.full(),
        }
    }

    fn is_solved_by_recursion(&self) -> bool {
        self.standings.fits_exactly() && self.standings.choice().is_recursive
    }

    /// With no negatives, a program that computes other outputs beside the right one would go
    /// unpunished. So one that computes a single output is sought first.
    fn recurse(&mut self, calls: &mut Calls, limit: u64) {
        if self.examples.negatives.is_empty() && calls.language.output_args != 0 {
            recursion::search(self, calls, limit / 4, true);
            if self.is_solved_by_recursion() {
                return;
            }
        }
        recursion::search(self, calls, limit, false);
    }

    fn try_helpers(&mut self, language: &Language, taken: &[Rule], most: u64) {
        let (mut work, each) = (0, EACH_HELPER * self.effort);
        for language in helpers::extensions(language, taken) {
            // The least that uses a helper well is one clause that calls it twice.
            if !language.allows(1, 2) || language.helper_size() + 3 > self.standings.size_bound() {
                continue;
            }
            let limit = most.min(self.full() / if self.standings.fits_exactly() { 16 } else { 1 });
            if work > limit || self.control.should_stop() {
                self.was_cut_short = true;
                return;
            }
            let mut calls = Calls::new(&language, self.control);
            flat::search(self, &mut calls, each / 8);
            if language.is_recursive() {
                self.recurse(&mut calls, each);
            }
            work += calls.work;
        }
    }
}
