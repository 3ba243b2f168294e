//! What was read of a task, and the settings that would be in force.

use inducta_ilp::{Method, settings_in_force};
use inducta_prolog::Definition;
use inducta_task::{Example, Task};
use itertools::Itertools;

use super::settings::SavedSettings;
use crate::text::{columns, counted};

pub(super) fn describe(task: &Task, method: Method) -> String {
    let mut lines =
        vec![("task", format!("{}, in {}'s dialect", task.path.display(), task.dialect))];
    lines.push(("background", background(task)));
    for (index, target) in task.targets.iter().enumerate() {
        let examples = classes(task.examples.iter().filter(|example| example.target == index));
        let usable = target.body.len();
        let modes = format!(
            "{}, {}",
            counted(target.heads.len(), "head mode"),
            counted(usable, "usable body mode")
        );
        lines.push((
            "target",
            format!("{}: {examples}; {modes}", task.indicator(target.predicate())),
        ));
    }
    let weights = task.examples.iter().map(|example| example.weight).minmax().into_option();
    lines.extend(
        weights
            .filter(|&range| range != (1.0, 1.0))
            .map(|(least, most)| ("weights", format!("{least} to {most}"))),
    );
    if !task.test_examples.is_empty() {
        lines.push(("test set", classes(task.test_examples.iter())));
    }
    lines.push((
        "folds",
        match (super::load::own_folds(task).len(), task.fold_count) {
            (0, None) => "none of its own".into(),
            (0, Some(count)) => format!("{count}, to be drawn"),
            (count, _) => count.to_string(),
        },
    ));
    if task.has_hooks() {
        lines.push(("hooks", task.hook_names().join(", ")));
    }
    let settings = match task.popper {
        Some(_) => SavedSettings::for_programs(task),
        None => SavedSettings::new(task, method, &settings_in_force(task, method)),
    };
    lines.extend(settings.lines());
    columns("<", &lines.into_iter().map(|(name, text)| vec![name.to_owned(), text]).collect_vec())
}

fn background(task: &Task) -> String {
    let (mut facts, mut rules, mut predicates) = (0, 0, 0);
    for (predicate, clauses, _) in task.program.predicates() {
        let with_body = match task.program.definition(predicate) {
            Definition::Rules(own) => {
                own.clauses().iter().filter(|clause| !clause.body.is_empty()).count()
            }
            _ => 0,
        };
        (facts, rules, predicates) =
            (facts + clauses - with_body, rules + with_body, predicates + 1);
    }
    format!(
        "{} and {}, of {}",
        counted(facts, "fact"),
        counted(rules, "rule"),
        counted(predicates, "predicate")
    )
}

fn classes<'a>(examples: impl Iterator<Item = &'a Example>) -> String {
    examples.map(|example| example.positive).collect::<super::theory::Counts>().to_string()
}
