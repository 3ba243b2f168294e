//! From modes and determinations to the literals that each target may use.
//!
//! Aleph answers a missing determination or a mistyped predicate by listing the examples as its
//! theory. Here each mode that is dropped gets a warning, with the near name if there is one.

use inducta_base::{did_you_mean, some_of};
use inducta_prolog::{Definition, Functor, atom};

use crate::directives::{Declarations, Declared, Determination};
use crate::{Dialect, Mode, Task};

/// Gives each of the task's targets its modes.
pub(crate) fn assign_modes(task: &mut Task, declarations: &Declarations, star_recall: usize) {
    let resolve = |declared: &Declared| Mode {
        recall: if declared.star { star_recall } else { declared.mode.recall },
        commutative: declared.mode.commutative
            || declarations.commutative.contains(&declared.mode.predicate()),
        ..declared.mode.clone()
    };
    for declared in &declarations.modes {
        let mode = resolve(declared);
        let own = task.targets.iter().position(|target| target.is_recursive(&mode));
        match own {
            Some(own) if declared.head => add(&mut task.targets[own].heads, &mode),
            None if !declared.body && !task.examples.is_empty() => {
                warn(task, &mode, "is not used: there are no examples of it");
            }
            _ => {}
        }
        if declared.body {
            add_to_bodies(task, &mode, declarations, declared.head && own.is_some());
        }
    }
    check_determinations(task, declarations);
}

fn add(modes: &mut Vec<Mode>, mode: &Mode) {
    let same = |other: &&mut Mode| {
        (other.name, &other.args, other.negated) == (mode.name, &mode.args, mode.negated)
    };
    match modes.iter_mut().find(same) {
        Some(same) => same.recall = same.recall.max(mode.recall),
        None => modes.push(mode.clone()),
    }
}

fn warn(task: &mut Task, mode: &Mode, fault: &str) {
    task.warnings.push(mode.place.error(format!("the mode `{}` {fault}", mode.text)));
}

fn determines(determination: &Determination, mode: &Mode) -> bool {
    let body = determination.body;
    body == mode.predicate()
        || mode.negated && matches!((body.name, body.arity), (atom::NOT | atom::NOT_PROVABLE, 1))
}

fn add_to_bodies(task: &mut Task, mode: &Mode, declarations: &Declarations, is_head_too: bool) {
    // GILPS has no determinations, though files that came from Aleph still hold them.
    let determinations =
        if task.dialect == Dialect::Aleph { declarations.determinations.as_slice() } else { &[] };
    let allows = |target: Functor| {
        let mut own =
            determinations.iter().filter(|determination| determination.target == target).peekable();
        // A target with no determinations may use every mode, but `mode/2` does not ask for recursion.
        if own.peek().is_none() { !is_head_too } else { own.any(|own| determines(own, mode)) }
    };
    let users: Vec<usize> =
        (0..task.targets.len()).filter(|&t| allows(task.targets[t].predicate())).collect();
    if users.is_empty() {
        if let Some(target) = task.targets.first().filter(|_| !is_head_too) {
            let (target, body) =
                (task.indicator(target.predicate()), task.indicator(mode.predicate()));
            warn(
                task,
                mode,
                &format!("is not used: it needs `:- determination({target}, {body}).`"),
            );
        }
        return;
    }
    if let Some(fault) = why_unusable(task, mode, declarations) {
        return match users.into_iter().find(|&user| task.targets[user].is_recursive(mode)) {
            Some(user) if !mode.negated => add(&mut task.targets[user].body, mode),
            _ => warn(task, mode, &format!("is not used: {fault}")),
        };
    }
    for missing in task.program.undefined_from(mode.predicate()) {
        let fault = format!(
            "can call `{}`, which is not defined{}",
            task.indicator(missing),
            near(task, missing, defined(task))
        );
        warn(task, mode, &fault);
    }
    for user in users {
        add(&mut task.targets[user].body, mode);
    }
}

fn why_unusable(task: &Task, mode: &Mode, declarations: &Declarations) -> Option<String> {
    let (predicate, name) = (mode.predicate(), task.indicator(mode.predicate()));
    let reached = task.program.reachable_from(predicate);
    if let Some(target) = task.targets.iter().find(|target| reached.contains(&target.predicate())) {
        let target = task.indicator(target.predicate());
        return Some(format!(
            "it calls the target `{target}`, and a clause may call only its own target, directly"
        ));
    }
    match task.program.definition(predicate) {
        Definition::Undefined => {
            // A predicate with a mode of its own is no likely meaning of this one.
            let spare = defined(task).filter(|&other| !declarations.has_mode(other));
            Some(format!("the background does not define `{name}`{}", near(task, predicate, spare)))
        }
        Definition::Facts(facts) if facts.is_empty() => Some(format!("`{name}` has no clauses")),
        _ => None,
    }
}

fn defined(task: &Task) -> impl Iterator<Item = Functor> {
    task.program.predicates().map(|(predicate, ..)| predicate)
}

/// A suggestion from `known`: the same name with another arity, or else a near name.
pub(crate) fn near(task: &Task, wrong: Functor, known: impl Iterator<Item = Functor>) -> String {
    let known: Vec<Functor> = known.collect();
    if let Some(&other) = known.iter().find(|other| other.name == wrong.name) {
        return format!("; did you mean `{}`?", task.indicator(other));
    }
    let alike = known.into_iter().filter(|other| other.arity == wrong.arity);
    did_you_mean(&task.indicator(wrong), alike.map(|other| task.indicator(other)))
}

fn check_determinations(task: &mut Task, declarations: &Declarations) {
    let all = &declarations.determinations;
    if all.is_empty() && declarations.is_list {
        return;
    } else if task.dialect == Dialect::Gilps {
        let cause = "determinations are not applied: as in GILPS, every `modeb` may be used";
        return task.warnings.extend(all.first().map(|first| first.place.error(cause)));
    }
    let targets: Vec<Functor> = task.targets.iter().map(|target| target.predicate()).collect();
    let bodies = || {
        declarations.modes.iter().filter(|declared| declared.body).map(|declared| &declared.mode)
    };
    for &target in targets.iter().filter(|&&target| !all.iter().any(|own| own.target == target)) {
        let cause = format!(
            "`{}` has no determinations, so it may use every `modeb`",
            task.indicator(target)
        );
        task.warnings
            .extend(bodies().next().map(|_| inducta_base::Place::file(&task.path).error(cause)));
    }
    let (mut strangers, mut modeless) = (Vec::new(), Vec::new());
    for determination in all.iter().filter(|_| !targets.is_empty()) {
        let Determination { target, body, place } = determination;
        if !targets.contains(target) {
            if !strangers.contains(target) {
                strangers.push(*target);
                let (name, near) =
                    (task.indicator(*target), near(task, *target, targets.iter().copied()));
                task.warnings.push(place.error(format!(
                    "determinations for `{name}` have no effect: it has no examples{near}"
                )));
            }
        } else if !bodies().any(|mode| determines(determination, mode)) {
            let spare = bodies().filter(|mode| !all.iter().any(|other| determines(other, mode)));
            match near(task, *body, spare.map(Mode::predicate)) {
                near if near.is_empty() => modeless.push(determination),
                near => task.warnings.push(place.error(format!(
                    "`{}` has a determination but no `modeb`{near}",
                    task.indicator(*body)
                ))),
            }
        }
    }
    if let Some(first) = modeless.first() {
        let names = some_of(modeless.iter().map(|own| task.indicator(own.body)), 5);
        let cause = format!("a determination has no effect without a `modeb`: {names}");
        task.warnings.push(first.place.error(cause));
    }
}
