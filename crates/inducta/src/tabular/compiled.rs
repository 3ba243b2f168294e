//! A saved theory with its names resolved, and the one evaluator for learning and prediction.

use inducta_base::{BitSet, bits};
use inducta_table::{Condition, Kind, Test, Values};
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::satisfiability::Formula;
use super::saved::{Outcome, SavedColumn, Semantics, TableTheory, Term};
use crate::Decision;

/// Below this many rows, waking other threads costs more than the tests.
pub(crate) const ROWS_FOR_THREADS: usize = 1 << 15;

/// The fewest columns or tests to give a thread, for a table of this many rows.
pub(super) fn share_of_a_thread(rows: usize) -> usize {
    if rows < ROWS_FOR_THREADS { usize::MAX } else { 1 }
}

/// A [`Term`] by index.
#[derive(Clone, Copy, Debug)]
pub(super) enum Atom {
    Test(usize),
    Invented(usize),
}

pub(super) type Conjunction = Vec<Atom>;

pub(super) struct Compiled<'a> {
    pub theory: &'a TableTheory,
    /// The distinct tests, on the theory's columns.
    pub tests: Vec<Condition>,
    /// The indices of each column's tests.
    pub tests_of_column: Vec<Vec<usize>>,
    /// The alternatives of each invented predicate.
    pub definitions: Vec<Vec<Conjunction>>,
    /// The rules of each list.
    pub lists: Vec<Vec<Conjunction>>,
    /// The clauses, where satisfiability decides.
    pub formula: Option<Formula>,
}

impl<'a> Compiled<'a> {
    /// Compiles a theory that was just learned, or was validated when it was read.
    pub fn of(theory: &'a TableTheory) -> Self {
        Self::new(theory).expect("the theory is valid")
    }

    /// Compiles a theory, or says what is wrong with it.
    pub fn new(theory: &'a TableTheory) -> Result<Self, String> {
        check_outcomes(theory)?;
        let columns: FxHashMap<&str, usize> =
            theory.columns.iter().map(|column| &*column.name).zip(0..).collect();
        if columns.len() < theory.columns.len() {
            return Err("two columns have one name".into());
        }
        let has_odd_unit =
            |it: &&SavedColumn| it.unit.as_ref().is_some_and(|u| u.kind() != it.kind);
        if let Some(column) = theory.columns.iter().find(has_odd_unit) {
            return Err(format!("the unit of `{}` does not suit its type", column.name));
        }
        let mut compiled = Self {
            theory,
            tests: Vec::new(),
            tests_of_column: vec![Vec::new(); columns.len()],
            definitions: Vec::new(),
            lists: Vec::new(),
            formula: None,
        };
        let mut defined = FxHashMap::default();
        for (index, invented) in theory.invented.iter().enumerate() {
            let alternatives = invented
                .alternatives
                .iter()
                .map(|terms| compiled.resolve(terms, &columns, &defined));
            let alternatives = alternatives.try_collect()?;
            compiled.definitions.push(alternatives);
            if defined.insert(&*invented.name, index).is_some() || invented.alternatives.is_empty()
            {
                return Err(format!("`{}` needs exactly one definition", invented.name));
            }
        }
        for list in &theory.lists {
            let rules = list
                .rules
                .iter()
                .map(|rule| compiled.resolve(&rule.terms, &columns, &defined))
                .try_collect()?;
            compiled.lists.push(rules);
        }
        if theory.decide_by == Semantics::Satisfiability {
            compiled.formula = Some(Formula::new(&compiled)?);
        }
        Ok(compiled)
    }

    fn resolve(
        &mut self,
        terms: &[Term],
        columns: &FxHashMap<&str, usize>,
        defined: &FxHashMap<&str, usize>,
    ) -> Result<Conjunction, String> {
        let atom = |term: &Term| match term {
            Term::Invented { invented } => {
                let index = defined
                    .get(&**invented)
                    .ok_or_else(|| format!("`{invented}` is used before it is defined"))?;
                Ok(Atom::Invented(*index))
            }
            Term::Test { column: name, test } => {
                let &column = columns
                    .get(&**name)
                    .ok_or_else(|| format!("`{name}` is not among its columns"))?;
                let known = &mut self.tests_of_column[column];
                if let Some(&index) = known.iter().find(|&&index| self.tests[index].test == *test) {
                    return Ok(Atom::Test(index));
                }
                if !suits(test, &self.theory.columns[column]) {
                    return Err(format!(
                        "a test does not suit the type or the categories of `{name}`"
                    ));
                }
                known.push(self.tests.len());
                self.tests.push(Condition { column, test: test.clone() });
                Ok(Atom::Test(self.tests.len() - 1))
            }
        };
        terms.iter().map(atom).collect()
    }

    /// For each list, the rule that fires on each row; the default rule comes after the rest.
    /// `values` has the theory's columns, in order.
    pub fn fire(&self, values: &[&Values], rows: usize) -> Vec<Vec<u32>> {
        let tests = self.tests.par_iter().with_min_len(share_of_a_thread(rows));
        let tests: Vec<BitSet> =
            tests.map(|condition| condition.test.holds(values[condition.column])).collect();
        let mut invented: Vec<BitSet> = Vec::new();
        let holds = |conjunction: &Conjunction, within: &BitSet, invented: &[BitSet]| {
            conjunction.iter().fold(within.clone(), |mut rows, &atom| {
                rows.intersect_with(match atom {
                    Atom::Test(index) => &tests[index],
                    Atom::Invented(index) => &invented[index],
                });
                rows
            })
        };
        let all = bits::full(rows);
        for alternatives in &self.definitions {
            let each = alternatives.iter().map(|conjunction| holds(conjunction, &all, &invented));
            invented.push(
                each.reduce(|any, rows| &any | &rows).expect("a definition has an alternative"),
            );
        }
        let first_match = |rules: &Vec<Conjunction>| {
            let (mut fired, mut left) = (vec![rules.len() as u32; rows], all.clone());
            for (index, rule) in (0..).zip(rules) {
                let caught = holds(rule, &left, &invented);
                caught.ones().for_each(|row| fired[row] = index);
                left.difference_with(&caught);
            }
            fired
        };
        let mut fired = self.lists.iter().map(first_match).collect_vec();
        if let Some(formula) = &self.formula {
            formula.fire_by_cases(&tests, &mut fired[0]);
        }
        fired
    }

    /// The decision on each row, from what [`fire`](Self::fire) gave.
    pub fn decisions(&self, fired: &[Vec<u32>]) -> Vec<Decision> {
        let voters = self.theory.voters();
        if let [list] = voters {
            let of_rule = |rule: usize| {
                let (class, probability) = vote([list.outcome(rule)].into_iter());
                let rule = (rule < list.rules.len()).then_some(rule as u32);
                Decision { class, probability, rule, undecided: false }
            };
            let by_rule = (0..=list.rules.len()).map(of_rule).collect_vec();
            return fired[0].iter().map(|&rule| by_rule[rule as usize]).collect();
        }
        let decide = |row: usize| {
            let outcomes =
                voters.iter().zip(fired).map(|(list, fired)| list.outcome(fired[row] as usize));
            let (class, probability) = vote(outcomes);
            Decision { class, probability, rule: None, undecided: false }
        };
        (0..fired[0].len()).into_par_iter().with_min_len(ROWS_FOR_THREADS).map(decide).collect()
    }

    /// The chance of each class for each row in turn: the mean over the lists that vote.
    pub fn probabilities(&self, fired: &[Vec<u32>]) -> Vec<f64> {
        let (voters, classes) = (self.theory.voters(), self.theory.classes.len());
        let mut all = vec![0.0; fired[0].len() * classes];
        for (list, fired) in voters.iter().zip(fired) {
            for (sums, &rule) in all.chunks_exact_mut(classes).zip(fired) {
                let own = &list.outcome(rule as usize).probabilities;
                sums.iter_mut().zip(own).for_each(|(sum, chance)| *sum += chance);
            }
        }
        all.iter_mut().for_each(|sum| *sum /= voters.len() as f64);
        all
    }
}

/// The class of a lone outcome, or else the first with the highest mean probability; and that mean.
pub(super) fn vote<'a>(outcomes: impl ExactSizeIterator<Item = &'a Outcome> + Clone) -> (u32, f64) {
    let first = outcomes.clone().next().expect("a theory has a list");
    let total = |class: u32| {
        outcomes.clone().map(|outcome| outcome.probabilities[class as usize]).sum::<f64>()
    };
    let candidates = if outcomes.len() == 1 {
        first.class..first.class + 1
    } else {
        0..first.probabilities.len() as u32
    };
    let best = candidates
        .map(|class| (class, total(class)))
        .reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.map(|(class, total)| (class, total / outcomes.len() as f64)).expect("a theory has a class")
}

fn check_outcomes(theory: &TableTheory) -> Result<(), String> {
    if theory.lists.is_empty() || !theory.classes.iter().all_unique() {
        return Err("it needs a list of rules, and classes that differ".into());
    }
    let sound = |outcome: &Outcome| {
        (outcome.class as usize) < theory.classes.len()
            && outcome.probabilities.len() == theory.classes.len()
            && outcome.probabilities.iter().all(|probability| (0.0..=1.0).contains(probability))
    };
    if !theory.lists.iter().all(|list| (0..=list.rules.len()).all(|rule| sound(list.outcome(rule))))
    {
        return Err("every rule needs one of the classes, and a probability for each class".into());
    }
    Ok(())
}

fn suits(test: &Test, column: &SavedColumn) -> bool {
    match test {
        Test::OneOf(names) | Test::NoneOf(names) => {
            column.kind == Kind::Category
                && !names.is_empty()
                && names.iter().all(|name| column.categories.contains(name))
        }
        Test::AtMost(_) | Test::Above(_) | Test::Between { .. } => column.kind != Kind::Category,
        Test::Missing | Test::Present => true,
    }
}
