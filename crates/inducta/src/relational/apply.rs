//! Applying a saved theory to a task's background, and to its examples or a file of other atoms.

use std::path::Path;

use inducta_base::{InputError, Place};
use inducta_prolog::{Definition, Terms, Writer};
use inducta_task::{Case, Given, Task, beside, has_extension};
use itertools::Itertools;

use super::decide::Decider;
use super::load::is_example_file;
use super::theory::callee;
use super::{CLASSES, RelationTheory, label, read_task, texts};
use crate::data::Content;
use crate::theory::Purpose;
use crate::{Error, Options, Predictions, ReadOptions, Result, Source};

pub(super) fn apply(
    theory: &RelationTheory,
    mut source: Source<'_>,
    purpose: Purpose,
    read: &ReadOptions,
    options: &Options,
) -> Result<Predictions> {
    let whole = Place::file(&source.path);
    if !source.is_task() {
        return Err(whole
            .error("this model is relational, so it needs a task's `.b` or `.pl` file or its folder, not a table")
            .into());
    }
    if let Content::Task(given) = &mut source.content {
        adapt(given, theory, purpose)?;
    }
    // Limits on a search have no bearing on a finished theory.
    let task = read_task(&source, &ReadOptions { ignore_settings: true, ..read.clone() })?;
    let mut warnings = texts(&task.left_out);
    let named = read.atoms.as_deref().or(Some(&*source.path).filter(|path| is_example_file(path)));
    let cases = match named {
        Some(path) => read_cases(&task, path, purpose, read, &mut warnings)?,
        None => task.examples.iter().map(Case::from).collect(),
    };
    if cases.is_empty() {
        return Err(named
            .map_or_else(
                || {
                    whole
                        .error("this file has no examples to decide; name the background, and then a file of atoms")
                },
                |path| Place::file(path).error("there are no atoms in it"),
            )
            .into());
    }
    let decider = Decider::new(theory, &task.program, options.engine);
    check_background(&decider, &task)?;
    let mut predictions = decide_cases(&decider, &task, &cases, purpose)?;
    warnings.extend(texts(task.warn_of_strangers(&cases)));
    warnings.append(&mut predictions.warnings);
    warnings.extend(texts(task.program.faults()));
    Ok(Predictions { warnings, ..predictions })
}

/// Atoms from memory that have no name are about the theory's one target.
fn adapt(given: &mut Given, theory: &RelationTheory, purpose: Purpose) -> Result<()> {
    let terms = Terms::new();
    if let ("", [target]) = (&*given.examples.name, &theory.parse(&terms).0[..]) {
        given.examples.name = terms.text(target.name).unwrap_or_default().into();
    }
    match (purpose, &given.labels) {
        _ if given.examples.cells.is_empty() => {
            Err(Error::usage("there are no examples to decide"))
        }
        (Purpose::Evaluate, None) => Err(Error::usage("evaluation needs each example's label")),
        _ => Ok(()),
    }
}

/// The atoms of a file. To evaluate, `NAME.f` and `NAME.n` go together.
fn read_cases(
    task: &Task,
    path: &Path,
    purpose: Purpose,
    read: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<Vec<Case>> {
    let mut paths = vec![path.to_owned()];
    if purpose == Purpose::Evaluate && is_example_file(path) {
        let other = beside(path, if has_extension(path, "f") { "n" } else { "f" });
        match other.exists() {
            true => paths.push(other),
            false => warnings
                .push(format!("{} is missing, so only one class is evaluated", other.display())),
        }
    }
    let mut cases = Vec::new();
    for path in paths {
        let (own, skipped) = task.read_cases(&path, read.skip_syntax_errors)?;
        cases.extend(own);
        warnings.extend(texts(skipped));
    }
    Ok(cases)
}

/// With a predicate missing, every atom would be quietly negative.
fn check_background(decider: &Decider<'_>, task: &Task) -> Result<(), InputError> {
    let terms = task.program.terms();
    let is_own =
        |own| !matches!(task.program.definition(own), Definition::Undefined | Definition::BuiltIn);
    if let Some(both) =
        decider.theory.invented_predicates(terms).into_iter().find(|&own| is_own(own))
    {
        return Err(Place::file(&task.path).error(format!(
            "this background defines {}, which the theory invents; give it another name with `inducta rename`",
            task.indicator(both)
        )));
    }
    let called = decider
        .parsed
        .iter()
        .flat_map(|parsed| &parsed.clause.body)
        .filter(|goal| !decider.is_target(goal))
        .filter_map(|goal| callee(terms, goal));
    let missing = called
        .filter(|&predicate| matches!(task.program.definition(predicate), Definition::Undefined));
    match missing.unique().map(|predicate| task.indicator(predicate)).join(", ") {
        missing if missing.is_empty() => Ok(()),
        missing => Err(Place::file(&task.path).error(format!(
            "this background does not define {missing}, which the theory calls; if there are truly no such facts, add `:- dynamic {missing}.`"
        ))),
    }
}

pub(super) fn decide_cases(
    decider: &Decider<'_>,
    task: &Task,
    cases: &[Case],
    purpose: Purpose,
) -> Result<Predictions> {
    let terms = task.program.terms();
    let writer = Writer::new(terms);
    if let Some(case) = cases
        .iter()
        .find(|case| !terms.functor(case.atom).is_some_and(|own| decider.targets.contains(&own)))
    {
        let (atom, targets) = (writer.ground(case.atom), decider.theory.targets.join(" and "));
        return Err(case
            .place
            .error(format!("the theory is about {targets}, so it cannot decide `{atom}`"))
            .into());
    }
    let labelled = |case: &Case| {
        let cause = "evaluation needs each atom's class: put it in a `.f` or `.n` file, or write `example(Atom, 1).` or `example(Atom, -1).`";
        case.positive.map(label).ok_or_else(|| Error::from(case.place.error(cause)))
    };
    let labels = if purpose == Purpose::Evaluate {
        cases.iter().map(labelled).try_collect()?
    } else {
        Vec::new()
    };
    let atoms = cases.iter().map(|case| case.atom).collect_vec();
    let decisions = decider.decide(&atoms);
    let undecided = decisions.iter().filter(|decision| decision.undecided).count();
    let undecided = (undecided > 0 && purpose != Purpose::Evaluate)
        .then(|| format!("{undecided} of the atoms ran out of budget, and are shown as `?`"));
    Ok(Predictions {
        classes: texts(CLASSES),
        explanations: (purpose == Purpose::Explain).then(|| decider.explain(&atoms, &decisions)),
        atoms: Some(atoms.iter().map(|&atom| writer.ground(atom)).collect()),
        keys: Vec::new(),
        warnings: undecided.into_iter().collect(),
        probabilities: match purpose {
            Purpose::Estimate => {
                decisions.iter().flat_map(|decision| decision.of_two_classes()).collect()
            }
            _ => Vec::new(),
        },
        decisions,
        labels,
    })
}
