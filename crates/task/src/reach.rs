//! Modes that the types alone show to be out of reach.
//!
//! A body literal needs a term for each of its inputs. The head supplies the first ones, and each
//! round of saturation adds the outputs of the literals that it could call. A mistyped type breaks
//! that chain, and a low `i` cuts it short.

use inducta_base::did_you_mean;

use crate::{Mode, Role, Target, Task, TypeId, Warning};

/// The first round in which each body mode can be called, counted from 1.
fn first_rounds(task: &Task, target: &Target) -> (Vec<Option<usize>>, Vec<bool>) {
    let mut supplied = vec![false; task.type_count()];
    let mut fresh: Vec<TypeId> =
        target.heads.iter().flat_map(|head| head.types(Role::Input)).collect();
    let mut rounds = vec![None; target.body.len()];
    for round in 1..=target.body.len() {
        fresh.drain(..).for_each(|id| supplied[id.index()] = true);
        for (mode, first) in target.body.iter().zip(&mut rounds) {
            if first.is_none() && mode.types(Role::Input).all(|id| supplied[id.index()]) {
                *first = Some(round);
                fresh.extend(mode.types(Role::Output).filter(|_| !mode.negated));
            }
        }
    }
    (rounds, supplied)
}

impl Task {
    /// The modes of `target` that take more than `layers` rounds to reach, and the rounds for all.
    pub fn modes_beyond<'a>(&self, target: &'a Target, layers: usize) -> (Vec<&'a Mode>, usize) {
        let (rounds, _) = first_rounds(self, target);
        let beyond = target
            .body
            .iter()
            .zip(&rounds)
            .filter(|(_, round)| round.is_some_and(|round| round > layers));
        (beyond.map(|(mode, _)| mode).collect(), rounds.into_iter().flatten().max().unwrap_or(0))
    }

    /// The warnings for modes that `layers` rounds of saturation do not reach.
    pub fn warn_of_depth(&self, layers: usize) -> Vec<Warning> {
        let warn = |target| {
            let (beyond, needed) = self.modes_beyond(target, layers);
            let [i, needed] =
                [layers, needed].map(|rounds| rounds.saturating_sub(self.dialect.extra_layers()));
            let first = beyond.first()?;
            let modes = Mode::name_some(&beyond);
            Some(first.place.error(format!(
                "{modes} cannot be reached at `i` = {i}; `--set i={needed}` reaches every mode"
            )))
        };
        self.targets.iter().filter_map(warn).collect()
    }
}

/// Drops the modes whose inputs nothing supplies, and warns of them and of stray output types.
pub(crate) fn drop_unreachable(task: &mut Task) {
    for index in 0..task.targets.len() {
        let target = &task.targets[index];
        if target.heads.is_empty() {
            continue;
        }
        let (rounds, supplied) = first_rounds(task, target);
        let lost: Vec<&Mode> = target
            .body
            .iter()
            .zip(&rounds)
            .filter(|(_, round)| round.is_none())
            .map(|(mode, _)| mode)
            .collect();
        let mut warnings = warn_of_missing_inputs(task, &lost, &supplied);
        warnings.extend(warn_of_stray_outputs(task, target, &supplied));
        task.warnings.extend(warnings);
        let mut rounds = rounds.into_iter();
        task.targets[index].body.retain(|_| rounds.next().flatten().is_some());
    }
}

/// One warning for each type that nothing supplies, and one for the modes that are lost in turn.
fn warn_of_missing_inputs(task: &Task, lost: &[&Mode], supplied: &[bool]) -> Vec<Warning> {
    let types = || (0..task.type_count() as u32).map(TypeId);
    let is_output =
        |id| lost.iter().any(|mode| mode.types(Role::Output).any(|output| output == id));
    let missing = |mode: &Mode| {
        let missing = mode.types(Role::Input).filter(|id| !supplied[id.index()]);
        missing.min_by_key(|&id| is_output(id)).expect("a lost mode lacks an input")
    };
    // Where the lost modes only wait for one another, each is a cause.
    let (mut causes, mut in_turn): (Vec<&Mode>, Vec<&Mode>) =
        lost.iter().partition(|mode| !is_output(missing(mode)));
    if causes.is_empty() {
        causes = std::mem::take(&mut in_turn);
    }
    let warn = |modes: &[&Mode], reason: String| {
        Some(
            modes
                .first()?
                .place
                .error(format!("{} can never be used: {reason}", Mode::name_some(modes))),
        )
    };
    let warn_of_type = |id: TypeId| {
        let modes: Vec<&Mode> = causes.iter().copied().filter(|mode| missing(mode) == id).collect();
        let name = task.type_name(id);
        let near = did_you_mean(
            name,
            types().filter(|id| supplied[id.index()]).map(|id| task.type_name(id)),
        );
        warn(&modes, format!("no head or usable mode supplies the type `{name}`{near}"))
    };
    types()
        .filter_map(warn_of_type)
        .chain(warn(&in_turn, "the inputs come only from unusable modes".into()))
        .collect()
}

/// An output type that is written once, and is nearly the name of a type in use, is likely a slip.
fn warn_of_stray_outputs(task: &Task, target: &Target, supplied: &[bool]) -> Vec<Warning> {
    let modes = || target.heads.iter().chain(&target.body);
    let uses = |id: TypeId| modes().flat_map(Mode::slots).filter(|slot| slot.1 == id).count();
    let inputs =
        || modes().flat_map(|mode| mode.types(Role::Input)).filter(|id| supplied[id.index()]);
    let outputs =
        target.body.iter().flat_map(|mode| mode.types(Role::Output).map(move |id| (mode, id)));
    let warn = |(mode, id): (&Mode, TypeId)| {
        let name = task.type_name(id);
        let near = did_you_mean(name, inputs().map(|id| task.type_name(id)));
        let cause = format!("no other mode has the type `{name}` of `{}`{near}", mode.text);
        (name.len() > 2 && !near.is_empty()).then(|| mode.place.error(cause))
    };
    outputs.filter(|&(_, id)| uses(id) == 1).filter_map(warn).collect()
}
