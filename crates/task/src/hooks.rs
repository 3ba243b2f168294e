//! Aleph's hooks, by which a background rules clauses out.
//!
//! `prune(Clause)` rules out a clause and all that extend it. `false` (`aleph_false` in the
//! SWI-Prolog pack) rules out the clause alone; it sees the clause through `hypothesis/3`, and can
//! call it. The clause is laid over the program in one machine, so threads do not meet.

use inducta_base::{Budget, Place, Verdict};
use inducta_prolog::{Clause, Definition, Functor, Ground, Machine, Program, Term, atom};

use crate::{Task, Warning};

/// The name under which clauses for `false/0` are kept, so that the built-in keeps its meaning.
pub(crate) const CONSTRAINT: &str = "aleph_false";

/// The steps that a hook may take on one clause.
const STEPS: u64 = 1_000_000;

/// The hooks that a background defines.
#[derive(Default)]
pub(crate) struct Hooks {
    prune: Option<Ground>,
    constraint: Option<Ground>,
}

impl Hooks {
    /// The hooks of `program`, less any that a mode shows to be an ordinary predicate.
    pub fn find(program: &Program, has_mode: impl Fn(Functor) -> bool) -> Self {
        let hook = |name: &str, arity| {
            let functor = Functor::new(program.terms().atom(name), arity);
            let defined =
                matches!(program.definition(functor), Definition::Facts(_) | Definition::Rules(_));
            (defined && !has_mode(functor)).then_some(functor.name)
        };
        Self { prune: hook("prune", 1), constraint: hook(CONSTRAINT, 0) }
    }
}

/// The warnings for Aleph's other hooks, if the background defines them and they have no mode.
pub(crate) fn warn_of_others(task: &Task, has_mode: impl Fn(Functor) -> bool) -> Vec<Warning> {
    let program = &task.program;
    let warn = |(predicate, _, place): (Functor, usize, Place)| {
        let name = (program.terms().text(predicate.name)?, predicate.arity);
        let is_hook = matches!(name, ("refine" | "prove" | "redundant", 2) | ("cost", 3))
            && matches!(program.definition(predicate), Definition::Rules(_));
        let cause = || format!("the hook `{}` is not applied", task.indicator(predicate));
        (is_hook && !has_mode(predicate)).then(|| place.error(cause()))
    };
    program.predicates().filter_map(warn).collect()
}

impl Task {
    /// Whether the background has a `prune/1`, a `false/0` or an `aleph_false/0`.
    pub fn has_hooks(&self) -> bool {
        self.hooks.prune.or(self.hooks.constraint).is_some()
    }

    /// The hooks that the background has.
    pub fn hook_names(&self) -> Vec<&'static str> {
        let names = [self.hooks.prune.map(|_| "prune/1"), self.hooks.constraint.map(|_| "false/0")];
        names.into_iter().flatten().collect()
    }

    /// Whether `prune/1` rules out `clause`, which is `Head :- Body` or `Head`, and its extensions.
    ///
    /// A hook that does not finish rules the clause out, so that none breaks it unnoticed.
    pub fn prunes(&self, machine: &mut Machine<'_>, clause: &Term) -> bool {
        self.hooks.prune.is_some_and(|prune| {
            let goal = Term::compound(self.program.terms(), prune, [clause.clone()]);
            machine.holds(&goal, &[], &mut Budget::new(STEPS)) != Verdict::No
        })
    }

    /// Whether a constraint rules out `clause`, which covers these weights of examples.
    pub fn forbids(
        &self,
        machine: &mut Machine<'_>,
        clause: &Term,
        positives: f64,
        negatives: f64,
    ) -> bool {
        let Some(constraint) = self.hooks.constraint else { return false };
        let terms = self.program.terms();
        let [head, body] =
            clause.args_of(terms, atom::NECK).unwrap_or([clause.clone(), atom::TRUE.into()]);
        let goals = if body == atom::TRUE.into() { Vec::new() } else { body.conjuncts(terms) };
        let number = |x: f64| if x.fract() == 0.0 { terms.int(x as i64) } else { terms.float(x) };
        let label = terms.list(&[positives, negatives, goals.len() as f64 + 1.0].map(number));
        // The SWI-Prolog pack adds the module as a fourth argument.
        let args = [head.clone(), body, label.into(), terms.atom("user").into()];
        let hypothesis = |arity: usize| Clause {
            head: Term::compound(terms, terms.atom("hypothesis"), args[..arity].iter().cloned()),
            body: Vec::new(),
        };
        machine.set_extra_clauses(&[hypothesis(3), hypothesis(4), Clause { head, body: goals }]);
        let verdict = machine.holds(&constraint.into(), &[], &mut Budget::new(STEPS));
        machine.set_extra_clauses(&[]);
        verdict != Verdict::No
    }
}
