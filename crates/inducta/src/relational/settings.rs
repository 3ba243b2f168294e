//! The settings that a theory was learned under: stated, chosen, and stated but not applied.
//!
//! This type is part of the model's format.

use indexmap::IndexMap;
use inducta_ilp::Method;
use inducta_task::{Settings, Task};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The limits that the search kept to, under the names of the task's dialect.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedSettings {
    stated: IndexMap<String, String>,
    chosen: IndexMap<String, String>,
    not_applied: Vec<String>,
}

/// The settings, less those that only steer another method's search.
fn applied(settings: &Settings, method: Method) -> Settings {
    let settings = settings.clone();
    match method {
        Method::TopDown => {
            Settings { beam_width: None, sample_size: None, construction: None, ..settings }
        }
        Method::ProGolem => Settings { nodes: None, ..settings },
        Method::Auto => Settings { construction: None, ..settings },
    }
}

/// The task's settings that `method` has no use for, as `name = value`.
pub(super) fn unused(task: &Task, method: Method) -> Vec<String> {
    let used = applied(&task.settings, method).entries(task.dialect);
    let unused =
        task.settings.entries(task.dialect).into_iter().filter(|entry| !used.contains(entry));
    unused.map(|(name, value)| format!("{name} = {value}")).collect()
}

impl SavedSettings {
    pub fn new(task: &Task, method: Method, in_force: &Settings) -> Self {
        let in_force = applied(in_force, method);
        let own = task.settings.entries(task.dialect);
        let (stated, chosen): (Vec<_>, Vec<_>) =
            in_force.entries(task.dialect).into_iter().partition(|entry| own.contains(entry));
        let not_applied = [unused(task, method), task.not_applied.clone()].concat();
        let owned = |entries: Vec<(&str, String)>| {
            entries.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
        };
        Self { stated: owned(stated), chosen: owned(chosen), not_applied }
    }

    /// Those of the search for the smallest program.
    pub fn for_programs(task: &Task) -> Self {
        let Settings { clause_length, max_clauses, max_negatives, min_precision, .. } =
            task.settings;
        let used = Settings {
            clause_length,
            max_clauses,
            max_negatives,
            min_precision,
            ..Settings::default()
        };
        let used = used.entries(task.dialect);
        let (stated, chosen, not_applied) = Default::default();
        let mut saved = Self { stated, chosen, not_applied };
        if let Some(bias) = &task.popper {
            for &(name, value, is_stated) in &bias.limits {
                let kind = if is_stated { &mut saved.stated } else { &mut saved.chosen };
                kind.insert(name.into(), value.to_string());
            }
        } else {
            for entry in task.settings.entries(task.dialect) {
                match used.contains(&entry) {
                    true => _ = saved.stated.insert(entry.0.into(), entry.1),
                    false => saved.not_applied.push(format!("{} = {}", entry.0, entry.1)),
                }
            }
        }
        saved.not_applied.extend_from_slice(&task.not_applied);
        saved
    }

    /// The limits in force, for a message.
    pub fn limits(&self) -> String {
        let limits =
            self.stated.iter().chain(&self.chosen).map(|(name, value)| format!("{name} = {value}"));
        format!("the limits ({})", limits.format(", ")).replace(" ()", "")
    }

    /// A heading and a list for each kind of setting that there is.
    pub fn lines(&self) -> impl Iterator<Item = (&'static str, String)> {
        let list = |entries: &IndexMap<String, String>| {
            entries.iter().map(|(name, value)| format!("{name} = {value}")).join(", ")
        };
        let lines = [
            ("settings stated", list(&self.stated)),
            ("settings chosen", list(&self.chosen)),
            ("not applied", self.not_applied.join(", ")),
        ];
        lines.into_iter().filter(|(_, list)| !list.is_empty())
    }
}
