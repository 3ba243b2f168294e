//! From `head_pred`, `body_pred`, `type` and `direction` to modes.
//!
//! Popper answers most mistakes here with "no solution". Each gets a message at its line instead.

use inducta_base::{InputError, Place, position_or_push};
use inducta_prolog::{Definition, Functor};

use super::derive::Fact;
use crate::bias::near;
use crate::{Mode, Pattern, Role, Task, TypeId, UNLIMITED};

/// The most arguments of a predicate that the search can use.
const MAX_ARITY: usize = 8;

pub(super) fn assign(task: &mut Task, facts: &[Fact]) -> Result<(), InputError> {
    let named = |name| facts.iter().filter(move |fact| fact.name == name);
    let is_recursive = named("enable_recursion").next().is_some();
    let mut heads = Vec::new();
    for fact in named("head_pred") {
        let mode = mode(task, facts, fact)?;
        heads.push(mode.predicate());
        match task.targets.iter_mut().find(|target| target.is_recursive(&mode)) {
            Some(target) => {
                target.body.extend(is_recursive.then(|| mode.clone()));
                target.heads.push(mode);
            }
            None => warn(task, &mode, "there are no examples of it"),
        }
    }
    let mut bodies = Vec::new();
    for fact in named("body_pred") {
        let mode = mode(task, facts, fact)?;
        if !heads.contains(&mode.predicate()) {
            bodies.push(mode);
        } else if !is_recursive {
            warn(task, &mode, "a head can be called only with `enable_recursion.`");
        }
    }
    for mode in &bodies {
        match why_unusable(task, mode, &bodies) {
            Some(fault) => warn(task, mode, &fault),
            None => task.targets.iter_mut().for_each(|target| target.body.push(mode.clone())),
        }
    }
    warn_of_gaps(task, facts);
    task.obstacles = obstacles(task, &heads);
    Ok(())
}

fn warn(task: &mut Task, mode: &Mode, fault: &str) {
    task.warnings.push(mode.place.error(format!("`{}` is not used: {fault}", mode.text)));
}

fn mode(task: &mut Task, facts: &[Fact], fact: &Fact) -> Result<Mode, InputError> {
    let (name, arity) = (fact.args[0].join(","), fact.args[1].join(","));
    let arity = arity.parse().ok().filter(|&arity| arity <= MAX_ARITY).ok_or_else(|| {
        let cause = format!("an arity must be a whole number up to {MAX_ARITY}, not `{arity}`");
        fact.place.error(cause)
    })?;
    let tuple = |kind: &str| -> Result<Option<&Fact>, InputError> {
        let mut own = facts.iter().filter(|own| own.name == kind && own.args[0] == fact.args[0]);
        let declared = |other: &Fact| {
            let arity = other.args[1].len().to_string();
            facts.iter().any(|own| {
                own.name.ends_with("_pred") && own.args == [vec![name.clone()], vec![arity.clone()]]
            })
        };
        match (own.clone().find(|own| own.args[1].len() == arity), own.find(|own| !declared(own))) {
            (None, Some(other)) if arity > 0 => Err(other.place.error(format!(
                "`{name}` has arity {arity}, but this {kind} has length {}",
                other.args[1].len()
            ))),
            (found, _) => Ok(found),
        }
    };
    let (types, direction) = (tuple("type")?, tuple("direction")?);
    let mut args = Vec::new();
    for place in 0..arity {
        let id = types.map_or(TypeId(0), |types| type_id(task, &types.args[1][place]));
        args.push(match direction.map(|own| (&*own.args[1][place], own)) {
            Some(("in", _)) => Pattern::Input(id),
            Some(("out", _)) => Pattern::Output(id),
            Some((other, own)) => {
                return Err(own
                    .place
                    .error(format!("a direction is `in` or `out`, not `{other}`")));
            }
            None if fact.name == "head_pred" => Pattern::Input(id),
            None => Pattern::Output(id),
        });
    }
    let predicate = Functor::new(task.program.terms().atom(&name), arity);
    if let (Some(bias), Some(_)) = (&mut task.popper, direction) {
        bias.directed.push(predicate);
    }
    Ok(Mode {
        name: predicate.name,
        args,
        negated: false,
        recall: UNLIMITED,
        commutative: false,
        place: fact.place.clone(),
        text: task.indicator(predicate),
    })
}

fn type_id(task: &mut Task, name: &str) -> TypeId {
    TypeId(position_or_push(&mut task.type_names, name.to_owned()) as u32)
}

fn why_unusable(task: &Task, mode: &Mode, all: &[Mode]) -> Option<String> {
    let reached = task.program.reachable_from(mode.predicate());
    if let Some(target) = task.targets.iter().find(|own| reached.contains(&own.predicate())) {
        return Some(format!("it calls the target `{}`", task.indicator(target.predicate())));
    }
    match task.program.definition(mode.predicate()) {
        Definition::Undefined => {
            let defined = task.program.predicates().map(|(predicate, ..)| predicate);
            let spare = defined.filter(|&own| all.iter().all(|mode| mode.predicate() != own));
            Some(format!("bk.pl does not define it{}", near(task, mode.predicate(), spare)))
        }
        Definition::Facts(facts) if facts.is_empty() => Some("it has no clauses".into()),
        _ => None,
    }
}

/// Names the predicates that lack a type or a direction when others have one, and stray ones.
fn warn_of_gaps(task: &mut Task, facts: &[Fact]) {
    let predicates: Vec<&Fact> = facts.iter().filter(|own| own.name.ends_with("_pred")).collect();
    let gaps = [("type", "so any variable may go there"), ("direction", "so it is inferred")];
    for (kind, outcome) in gaps {
        let stated: Vec<&Fact> = facts.iter().filter(|fact| fact.name == kind).collect();
        let unmatched = |these: &[&Fact], those: &[&Fact], cause: &dyn Fn(String) -> String| {
            let is_alone = |own: &&&Fact| those.iter().all(|other| other.args[0] != own.args[0]);
            let alone: Vec<_> =
                these.iter().filter(is_alone).filter(|own| own.args[1] != ["0"]).collect();
            let mut names: Vec<_> =
                alone.iter().take(5).map(|own| format!("`{}`", own.args[0].join(","))).collect();
            names.extend((alone.len() > 5).then(|| format!("and {} more", alone.len() - 5)));
            Some(alone.first().filter(|_| !those.is_empty())?.place.error(cause(names.join(", "))))
        };
        let lacking = |names| format!("no {kind} is given for {names}, {outcome}");
        let stray = |names| format!("a {kind} has no effect without a `body_pred`: {names}");
        task.warnings.extend(unmatched(&predicates, &stated, &lacking));
        task.warnings.extend(unmatched(&stated, &predicates, &stray));
    }
}

fn obstacles(task: &Task, heads: &[Functor]) -> Vec<InputError> {
    let bias = Place::file(task.path.join(super::BIAS));
    if task.class_counts()[0] == 0 {
        let cause = "there are no positive examples: expected facts such as `pos(f(a)).`";
        return vec![Place::file(task.path.join(super::EXAMPLES)).error(cause)];
    }
    let obstacle = |(number, target): (usize, &crate::Target)| {
        let name = task.indicator(target.predicate());
        let Some(head) = target.heads.first() else {
            let first = task.examples.iter().find(|example| example.target == number)?;
            let near = near(task, target.predicate(), heads.iter().copied());
            return Some(
                first.place.error(format!(
                    "this is an example of `{name}`, which has no `head_pred`{near}"
                )),
            );
        };
        let usable = || target.body.iter().filter(|mode| !target.is_recursive(mode));
        let popper = task.popper.as_ref()?;
        let is_stray = |&(role, id): &(Role, TypeId)| {
            let is_met =
                |mode: &Mode| mode.slots().any(|own| own.1 == id || own.1 == popper.any_type);
            (role == Role::Output || !popper.non_datalog)
                && id != popper.any_type
                && !usable().any(is_met)
        };
        if usable().next().is_none() {
            Some(bias.error(
                "there is no usable `body_pred`, so there is nothing to build a clause from",
            ))
        } else if target.arity > popper.max_vars {
            Some(head.place.error(format!("`{name}` has more arguments than `max_vars` allows")))
        } else {
            let stray = task.type_name(head.slots().find(is_stray)?.1);
            Some(head.place.error(format!("no `body_pred` has an argument of type `{stray}`, so no clause for `{name}` can be built")))
        }
    };
    task.targets.iter().enumerate().filter_map(obstacle).collect()
}
