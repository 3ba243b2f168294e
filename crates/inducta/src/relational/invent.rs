//! Predicate invention on a theory that has just been learned.

use inducta_base::{BitSet, Bits, Control};
use inducta_ilp::Examiner;
use inducta_invent::{Background, Evidence, Rule, Shortened, length, shorten};
use inducta_prolog::{Clause, Terms, Value};
use inducta_task::{Pattern, Task};
use itertools::Itertools;

use super::learn::Session;

struct Training<'a, 't>(Examiner<'a, 't>, &'t Terms);

impl Evidence for Training<'_, '_> {
    fn cover(&self, clause: &Clause) -> Option<BitSet> {
        self.0.cover(&inducta_entail::Clause::from_prolog(self.1, clause))
    }

    fn tolerates(&self, cover: &BitSet) -> bool {
        self.0.tolerates(cover)
    }

    fn is_no_worse(&self, before: &BitSet, after: &BitSet) -> bool {
        self.0.is_no_worse(before, after)
    }
}

impl Session<'_> {
    /// The learned clauses with what they share said once, and the description's new length.
    pub(super) fn invent(
        &self,
        learned: &inducta_ilp::Theory,
        training: &BitSet,
        control: &Control,
    ) -> (Shortened, Bits) {
        let (task, terms) = (self.task, self.task.program.terms());
        let rule = |(origin, rule): (usize, &inducta_ilp::Rule)| Rule {
            clause: Clause::from_term(terms, &rule.clause.to_term(terms))
                .expect("a learned clause has a head"),
            labels: rule.types.iter().map(|&id| task.type_name(id).to_owned()).collect(),
            origin,
            free: true,
            cover: rule.covered.clone(),
        };
        let rules = learned.rules.iter().enumerate().map(rule).collect_vec();
        let mut called = learned.rules.iter().flat_map(|rule| &rule.clause.body);
        if called.any(|goal| task.targets.iter().any(|own| own.predicate() == goal.functor())) {
            return (Shortened { rules, definitions: Vec::new() }, learned.bits);
        }
        let covered = |rules: &[Rule]| {
            rules.iter().fold(BitSet::with_capacity(training.len()), |all, rule| &all | &rule.cover)
        };
        let size = |rule: &Rule| length(terms, &rule.clause);
        let (before, covered_before) = (rules.iter().map(size).sum::<usize>(), covered(&rules));

        self.learner.examine(training, control, |examiner| {
            let (evidence, taken) = (Training(examiner, terms), |name: &str| is_taken(task, name));
            let short = shorten(&background(task), rules, Some(&evidence), taken, control);
            let after: usize = short.all_rules().map(size).sum();
            let labels = |covered: &BitSet| evidence.0.label_bits(covered);
            let bits = Bits {
                theory: learned.bits.theory * (after as f64 / before.max(1) as f64),
                errors: learned.bits.errors
                    + (labels(&covered(&short.rules)) - labels(&covered_before)),
                ..learned.bits
            };
            (short, bits)
        })
    }
}

pub(super) fn background(task: &Task) -> Background<'_> {
    let mut background = Background::new(&task.program, |_| false);
    let modes = task.targets.iter().flat_map(|target| target.heads.iter().chain(&target.body));
    for mode in modes.filter(|mode| !mode.negated) {
        background.add_mode(mode.predicate(), mode.args.iter().positions(Pattern::has_input));
    }
    background
}

/// Whether the task defines, calls or learns a predicate of this name.
pub(super) fn is_taken(task: &Task, name: &str) -> bool {
    let program = &task.program;
    program.terms().find(Value::Atom(name)).is_some_and(|name| {
        let mut named = program.predicates().flat_map(|(own, ..)| program.reachable_from(own));
        task.targets.iter().any(|target| target.name == name) || named.any(|own| own.name == name)
    })
}
