//! A relational theory as it is saved: Prolog text, and the evidence for each clause.
//!
//! These types are part of the model's format.

use std::fmt;

use inducta_prolog::{Clause, Functor, Operators, Sentence, Term, Terms, atom, parse_term};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::guards::Guards;
use super::settings::SavedSettings;
use super::{apply, print, sheet};
use crate::export::sheet::Sheet;
use crate::text::counted;
use crate::theory::{Purpose, SavedTheory, Theory};
use crate::{Error, Format, Options, Predictions, ReadOptions, Result, Size, Source};

/// Clauses for one or more predicates. An atom is positive if any clause proves it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RelationTheory {
    /// The learned predicates, as `name/arity`.
    pub(super) targets: Vec<String>,
    /// Those of them for which the background has clauses too.
    pub(super) extends: Vec<String>,
    /// For each target the most reliable first, or for a program the order of running.
    pub(super) clauses: Vec<SavedClause>,
    /// The clauses of the invented predicates, in the same syntax.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) invented: Vec<String>,
    /// The training examples that the background proves with no help.
    pub(super) background: Counts,
    /// The training examples that nothing proves.
    pub(super) otherwise: Counts,
    /// The depth at which a proof is cut off, if it would not otherwise end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) depth: Option<u32>,
    #[serde(default, skip_serializing_if = "Guards::is_empty")]
    pub(super) guards: Guards,
    pub(super) settings: SavedSettings,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedClause {
    /// In standard syntax, with no full stop.
    pub clause: String,
    /// The training examples that it covers, whether or not another does.
    pub covers: Counts,
}

/// Numbers of examples, whatever their weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Counts {
    pub pos: u32,
    pub neg: u32,
}

/// A saved clause, read into a store of terms.
pub(super) struct Parsed {
    pub clause: Clause,
    /// The name of each variable.
    pub names: Vec<String>,
}

impl Parsed {
    /// Reads a saved clause, each of whose goals must name a predicate.
    pub fn read(terms: &Terms, text: &str) -> Result<Self, String> {
        let Sentence { term, names, .. } = read(terms, text)?;
        let clause = Clause::from_term(terms, &term)?;
        if clause.body.iter().any(|goal| goal.functor(terms).is_none()) {
            return Err(format!("`{text}` has a variable for a goal"));
        }
        Ok(Self { clause, names })
    }
}

impl Counts {
    /// Laplace's estimate of the chance that one more such example is positive.
    pub fn chance_of_positive(self) -> f64 {
        (f64::from(self.pos) + 1.0) / (f64::from(self.pos) + f64::from(self.neg) + 2.0)
    }
}

impl FromIterator<bool> for Counts {
    fn from_iter<I: IntoIterator<Item = bool>>(labels: I) -> Self {
        let add = |Self { pos, neg }, positive: bool| Self {
            pos: pos + u32::from(positive),
            neg: neg + u32::from(!positive),
        };
        labels.into_iter().fold(Self::default(), add)
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} and {}",
            counted(self.pos as usize, "positive"),
            counted(self.neg as usize, "negative")
        )
    }
}

fn read(terms: &Terms, text: &str) -> Result<Sentence, String> {
    parse_term(text, terms, &Operators::standard())
        .map_err(|error| format!("in `{text}`: {}", error.cause))
}

/// The predicate that `name/arity` names.
pub(super) fn indicated(terms: &Terms, text: &str) -> Result<Functor, String> {
    let named = read(terms, text)?.term.indicated(terms);
    named.ok_or_else(|| format!("`{text}` is not a name and an arity"))
}

/// The predicate that a goal calls, inside any negation.
pub(super) fn callee(terms: &Terms, goal: &Term) -> Option<Functor> {
    goal.args_of(terms, atom::NOT_PROVABLE).map_or(goal.clone(), |[inner]| inner).functor(terms)
}

impl RelationTheory {
    fn try_parse(&self, terms: &Terms) -> Result<(Vec<Functor>, Vec<Parsed>), String> {
        let target = |text: &String| indicated(terms, text);
        let targets: Vec<Functor> = self.targets.iter().map(target).try_collect()?;
        let clause = |SavedClause { clause: text, .. }: &SavedClause| {
            let parsed = Parsed::read(terms, text)?;
            match parsed.clause.head.functor(terms).is_some_and(|own| targets.contains(&own)) {
                true => Ok(parsed),
                false => Err(format!("`{text}` is not a clause of a target")),
            }
        };
        let clauses = self.clauses.iter().map(clause).try_collect()?;
        Ok((targets, clauses))
    }

    /// Whether a clause calls a target.
    pub(super) fn is_recursive(&self) -> bool {
        let terms = Terms::new();
        let (targets, clauses) = self.parse(&terms);
        let mut goals = clauses.iter().flat_map(|parsed| &parsed.clause.body);
        goals.any(|goal| goal.functor(&terms).is_some_and(|own| targets.contains(&own)))
    }

    /// The targets and the clauses, as terms of this store.
    pub(super) fn parse(&self, terms: &Terms) -> (Vec<Functor>, Vec<Parsed>) {
        self.try_parse(terms).expect("a theory is validated when it is read")
    }
}

impl From<RelationTheory> for SavedTheory {
    fn from(theory: RelationTheory) -> Self {
        Self::Relation(theory)
    }
}

impl Theory for RelationTheory {
    fn size(&self) -> Size {
        let terms = Terms::new();
        let clauses = self.parse(&terms).1.into_iter().chain(self.definitions(&terms));
        let conditions = clauses.map(|parsed| parsed.clause.body.len()).sum();
        Size {
            rules: self.clauses.len(),
            conditions,
            literals: conditions + self.clauses.len() + self.invented.len(),
            invented: self.invented_predicates(&terms).len(),
        }
    }

    fn rule_texts(&self) -> Option<Vec<String>> {
        Some(self.clauses.iter().map(|saved| format!("{}.", saved.clause)).collect())
    }

    fn show(&self, format: Format) -> Result<String> {
        match format {
            Format::Text | Format::Prolog => Ok(print::program(self)),
            other => Err(Error::usage(format!(
                "a relational theory cannot be shown as {}: its clauses call the task's Prolog \
                 background, which the model does not hold; use text, prolog or html",
                other.name()
            ))),
        }
    }

    fn sheet(&self) -> Sheet {
        sheet::sheet(self)
    }

    fn comment_mark(&self) -> &'static str {
        "% "
    }

    fn apply(
        &self,
        source: Source<'_>,
        purpose: Purpose,
        read: &ReadOptions,
        options: &Options,
    ) -> Result<Predictions> {
        apply::apply(self, source, purpose, read, options)
    }

    fn classes(&self) -> Vec<String> {
        super::texts(super::CLASSES)
    }

    fn validate(&self) -> Result<(), String> {
        if self.targets.is_empty() {
            return Err("the theory has no target".into());
        }
        match self.extends.iter().find(|name| !self.targets.contains(name)) {
            Some(name) => Err(format!("`{name}` is extended, but is not a target")),
            None => {
                let terms = Terms::new();
                let (targets, rules) = self.try_parse(&terms)?;
                self.guards.parse(&terms)?;
                self.check_invented(&terms, &targets, rules)
            }
        }
    }

    fn rename(&mut self, old: &str, new: &str) -> Result<(), String> {
        self.rename_invented(old, new)
    }
}
