//! What shows only once a task has been run: modes that never succeed, and positives out of reach.

use inducta_base::{BitSet, Bits};
use inducta_ilp::{MAX_CALLS, MAX_LITERALS, ModeFault, Rule, Uncovered};
use inducta_prolog::Writer;
use inducta_task::Mode;
use itertools::Itertools;

use super::decide::Decider;
use super::learn::Session;
use super::{RelationTheory, Relations};
use crate::examples::Examples;
use crate::text::counted;
use crate::{DEFAULT_BUDGET, Options};

/// The examples that a warning names.
const MOST_NAMED: usize = 3;

impl Relations {
    /// Tries the modes on the examples, without learning, and says what goes wrong.
    pub fn probe(&self) -> Vec<String> {
        let options = Options::default();
        let probed = options.on_threads(|| Ok(self.learners(&options)?.faults(&options)));
        probed.unwrap_or_else(|error| vec![format!("the modes were not tried: {error}")])
    }
}

impl Session<'_> {
    /// Replaces the search's counts by the evaluator's, and says why positives stay uncovered.
    pub(super) fn recount_and_explain(
        &self,
        theory: &mut RelationTheory,
        options: &Options,
    ) -> Vec<String> {
        let atoms = self.task.examples.iter().map(|example| example.atom).collect_vec();
        let mut open = self.given.clone();
        open.toggle_range(..);
        let decider =
            Decider::new(theory, &self.task.program, options.engine).in_time(&options.control);
        let mut provers = decider.provers();
        let mut undecided = 0;
        let recount = |clause| {
            let coverage = provers.cover(&clause, &atoms, &open);
            undecided += coverage.undecided.count_ones(..);
            let covered = coverage.covered;
            Rule { clause, types: Vec::new(), covered }
        };
        let rules = decider.clauses.into_iter().map(recount).collect_vec();
        if decider.control.should_stop() {
            return Vec::new();
        }
        let mut covers = vec![BitSet::with_capacity(open.len()); theory.clauses.len()];
        rules.iter().zip(decider.rule_of).for_each(|(own, rule)| covers[rule] |= &own.covered);

        let mut warnings = Vec::new();
        if undecided > 0 {
            let tests = counted(undecided, "test");
            warnings.push(format!(
                "{tests} of the final clauses ran out of budget, and count as not covered"
            ));
        }
        for (number, (saved, covered)) in (1..).zip(theory.clauses.iter_mut().zip(covers)) {
            let searched = std::mem::replace(&mut saved.covers, self.count(covered.ones()));
            if covered == open && saved.covers.neg > 0 {
                warnings.push(format!("clause {number} calls every example positive: nothing found tells the classes apart"));
            }
            if searched != saved.covers {
                let limit =
                    theory.depth.map_or("its budget".into(), |depth| format!("`depth` = {depth}"));
                warnings.push(format!(
                    "clause {number} covers {}, but the search saw {searched}: {limit} cut some proofs short",
                    saved.covers
                ));
            }
        }
        theory.otherwise =
            self.count(open.ones().filter(|&index| !rules.iter().any(|rule| rule.covered[index])));

        if theory.otherwise.pos > 0 && !options.control.should_stop() {
            let learned = inducta_ilp::Theory {
                rules,
                settings: self.settings.clone(),
                bits: Bits::default(),
                bits_by_rule: Vec::new(),
                undecided: 0,
            };
            warnings.extend(self.warn_of_uncovered(&self.learner.uncovered(&learned, &open)));
        }
        warnings
    }

    pub(super) fn warn_of_given(&self) -> Vec<String> {
        let cases = [
            (&self.given, "cover", "whatever is learned"),
            (&self.looping, "do not end on", "so Prolog would never reach the learned ones"),
        ];
        let warn = |(examples, verb, outcome): (&BitSet, &str, &str)| {
            let counts = self.count(examples.ones());
            let named = self.name_some(&examples.ones().collect_vec());
            format!("the background's own clauses {verb} {counts}, {outcome} ({named})")
        };
        cases.into_iter().filter(|case| !case.0.is_clear()).map(warn).collect()
    }

    fn warn_of_uncovered(&self, groups: &[Uncovered]) -> Option<String> {
        let total = counted(groups.iter().map(|group| group.examples.len()).sum(), "positive");
        let explain =
            |group: &Uncovered| format!("({}): {}", self.name_some(&group.examples), group.reason);
        let line = |group: &Uncovered| {
            format!(
                "
  {} {}",
                group.examples.len(),
                explain(group)
            )
        };
        match groups {
            [] => None,
            [only] => Some(format!("{total} uncovered {}", explain(only))),
            _ => Some(format!("{total} uncovered:{}", groups.iter().map(line).join(""))),
        }
    }

    pub(super) fn warn_of_size(&self) -> Option<String> {
        self.learner.has_cut_off_a_bottom_clause().then(|| format!(
            "a bottom clause was cut off at its limit of {MAX_LITERALS} literals or {MAX_CALLS} calls, so ProGolem and top-down search may miss clauses; a lower `i` or lower recalls avoid that"
        ))
    }

    /// Modes that `i` does not reach have a warning of their own.
    pub(super) fn warn_of_modes(&self) -> Vec<String> {
        let layers = self.settings.layers.unwrap_or(usize::MAX);
        let is_reached = |&(target, mode, _): &(usize, &Mode, ModeFault)| {
            let too_deep = self.task.modes_beyond(&self.task.targets[target], layers).0;
            !too_deep.iter().any(|&deep| std::ptr::eq(deep, mode))
        };
        let faulty = self.learner.faulty_modes().into_iter().filter(is_reached);
        let groups = faulty.map(|(target, mode, fault)| ((fault, target), mode)).into_group_map();
        let warn = |((fault, _), modes): ((ModeFault, usize), Vec<&Mode>)| {
            let named = Mode::name_some(&modes);
            let cause = match fault {
                ModeFault::Endless => format!(
                    "learning goes without {named}: a call did not end in {DEFAULT_BUDGET} steps; look for left recursion or endless answers, or set `depth`"
                ),
                ModeFault::CutShort => format!(
                    "some calls to {named} ran out of budget, so the search may have missed their answers"
                ),
                ModeFault::TooDeep => format!(
                    "some calls to {named} failed at `depth` = {}; raise it if their proofs are deeper",
                    self.settings.proof_depth.unwrap_or_default()
                ),
                ModeFault::Idle => format!(
                    "{named} never succeeded on the examples; check the types and the order of the arguments against the facts"
                ),
            };
            modes[0].place.error(cause).to_string()
        };
        groups.into_iter().sorted_by_key(|group| group.0).map(warn).unique().collect()
    }

    fn name_some(&self, examples: &[usize]) -> String {
        let writer = Writer::new(self.task.program.terms()).abridged(80);
        let named = examples
            .iter()
            .take(MOST_NAMED)
            .map(|&index| writer.ground(self.task.examples[index].atom));
        named.chain((examples.len() > MOST_NAMED).then(|| "...".into())).join(", ")
    }
}
