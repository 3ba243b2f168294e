//! Names for invented predicates, made from their definitions: `high_age_and_smoker`.

use inducta_base::free_name;
use inducta_table::{Kind, Test, truth_of};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::saved::{TableTheory, Term};

/// A longer definition is named by its first two parts and the number of the rest.
const MOST_PARTS: usize = 3;
/// A column's name or a category is cut, between words, to about this many characters.
const LONGEST_WORDS: usize = 20;

/// Replaces the provisional name of every invented predicate.
pub(super) fn name_invented(theory: &mut TableTheory) {
    let mut taken: FxHashSet<String> =
        theory.columns.iter().map(|column| column.name.clone()).collect();
    let mut names: FxHashMap<String, String> = FxHashMap::default();
    // A nested predicate lends only its first part, so that names do not grow with depth.
    let mut first_parts: FxHashMap<&str, String> = FxHashMap::default();
    for invented in &theory.invented {
        let part = |term: &Term| match term {
            Term::Test { column, test } => test_name(theory, column, test),
            Term::Invented { invented } => first_parts[&**invented].clone(),
        };
        let (terms, link) = match &invented.alternatives[..] {
            [only] => (only.iter().collect_vec(), "and"),
            several => (several.iter().filter_map(|terms| terms.first()).collect(), "or"),
        };
        let mut parts = terms.iter().take(MOST_PARTS).map(|term| part(term)).collect_vec();
        if terms.len() > MOST_PARTS {
            parts[MOST_PARTS - 1] = format!("{}_more", terms.len() - (MOST_PARTS - 1));
        }
        let stem =
            if parts.is_empty() { "always".into() } else { parts.join(&format!("_{link}_")) };
        let name = free_name(&stem, "_", |name| !taken.contains(name));
        first_parts.insert(&invented.name, parts.into_iter().next().unwrap_or(stem));
        taken.insert(name.clone());
        names.insert(invented.name.clone(), name);
    }
    theory.invented_names_mut().for_each(|name| *name = names[name].clone());
}

fn test_name(theory: &TableTheory, column: &str, test: &Test) -> String {
    let saved = theory.column(column);
    let (column, dates) = (words(column), saved.kind == Kind::Date);
    let listed = |names: &[String]| words(&names[0]) + if names.len() > 1 { "_etc" } else { "" };
    match test {
        Test::OneOf(_) if saved.categories.len() == 1 => column,
        Test::OneOf(names) => match truth_of(&names[0])
            .filter(|_| saved.categories.iter().all(|name| truth_of(name).is_some()))
        {
            Some(true) => column,
            Some(false) => format!("not_{column}"),
            None => format!("{column}_{}", listed(names)),
        },
        Test::NoneOf(names) => format!("{column}_not_{}", listed(names)),
        Test::AtMost(_) => format!("{}_{column}", if dates { "early" } else { "low" }),
        Test::Above(_) => format!("{}_{column}", if dates { "late" } else { "high" }),
        Test::Between { .. } => format!("mid_{column}"),
        Test::Missing => format!("missing_{column}"),
        Test::Present => format!("known_{column}"),
    }
}

fn words(text: &str) -> String {
    let mut name = String::new();
    for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        if !name.is_empty() && name.chars().count() + word.chars().count() > LONGEST_WORDS {
            break;
        }
        name += if name.is_empty() { "" } else { "_" };
        name += &word.to_lowercase();
    }
    if name.is_empty() { "x".into() } else { name }
}
