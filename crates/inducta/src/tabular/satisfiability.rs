//! A saved Mistle theory as clauses again, to decide the rows that no single rule catches.

use inducta_base::BitSet;
use inducta_cnf::{Lists, Lit, Theory};
use inducta_table::Test;
use itertools::Itertools;

use super::compiled::{Atom, Compiled, Conjunction};
use super::variables::{Variable, opposite};

/// The clauses of a theory's first list: its rules in order, then the definitions that they need.
pub(super) struct Formula {
    pub variables: Vec<Variable>,
    pub cnf: Theory,
    rules: usize,
    /// What each of the compiled tests says of a variable, where it holds.
    literals: Vec<Option<Lit>>,
}

impl Formula {
    pub fn new(compiled: &Compiled) -> Result<Self, String> {
        let (theory, rules) = (compiled.theory, &compiled.lists[0]);
        let classes = theory.lists[0].rules.iter().map(|rule| rule.outcome.class);
        if theory.lists.len() > 2 || !classes.into_iter().all_equal() {
            return Err("a theory decided by satisfiability has rules for one class in a list, and at most two lists".into());
        }
        let needed = |&atom: &Atom| if let Atom::Invented(index) = atom { index + 1 } else { 0 };
        let definitions =
            &compiled.definitions[..rules.iter().flatten().map(needed).max().unwrap_or(0)];

        let mut variables: Vec<Variable> = Vec::new();
        let mut literals = vec![None; compiled.tests.len()];
        let used = rules.iter().chain(definitions.iter().flatten()).flatten();
        let used = used
            .filter_map(|&atom| if let Atom::Test(index) = atom { Some(index) } else { None })
            .unique();
        for index in used.sorted_by_key(|&index| compiled.tests[index].column) {
            let (column, test) = (compiled.tests[index].column, compiled.tests[index].test.clone());
            let saved = &theory.columns[column];
            let unusable = || format!("a test on `{}` is not one that Mistle makes", saved.name);
            let other = opposite(&test, &saved.categories).ok_or_else(unusable)?;
            let holds = match &test {
                Test::OneOf(names) => {
                    saved.categories.len() != 2 || names[0] == saved.categories[1]
                }
                test => matches!(test, Test::Above(_)),
            };
            let variable =
                Variable { column, tests: if holds { [other, test] } else { [test, other] } };
            let mut same_column =
                variables.iter().enumerate().rev().take_while(|(_, known)| known.column == column);
            let number = same_column
                .find(|(_, known)| **known == variable)
                .map_or(variables.len(), |(number, _)| number);
            if number == variables.len() {
                variables.push(variable);
            }
            literals[index] = Some(Lit::new(number, holds));
        }

        let invented = |index: usize| Lit::new(variables.len() + index, true);
        let forbid = |conjunction: &Conjunction| {
            let negated = |&atom: &Atom| match atom {
                Atom::Test(index) => !literals[index].expect("every test in use has a literal"),
                Atom::Invented(index) => !invented(index),
            };
            conjunction.iter().map(negated).collect_vec()
        };
        let mut clauses = Lists::new();
        rules.iter().for_each(|rule| clauses.push(forbid(rule)));
        for (index, alternatives) in definitions.iter().enumerate() {
            alternatives
                .iter()
                .for_each(|body| clauses.push(forbid(body).into_iter().chain([invented(index)])));
        }
        let cnf = Theory::new(variables.len(), clauses).map_err(|error| error.to_string())?;
        Ok(Self { variables, cnf, rules: rules.len(), literals })
    }

    /// The variables that the clauses have with both signs. Only a blank there can make a row
    /// unsatisfiable although no rule holds of it.
    pub fn two_sided(&self) -> impl Iterator<Item = &Variable> {
        let mut signs = vec![[false; 2]; self.variables.len() + self.cnf.invented()];
        self.cnf
            .clauses()
            .iter()
            .flatten()
            .for_each(|literal| signs[literal.var()][usize::from(literal.value())] = true);
        self.variables
            .iter()
            .zip(signs)
            .filter(|(_, signs)| *signs == [true; 2])
            .map(|(variable, _)| variable)
    }

    /// Whether a row is covered, given the indices of the compiled tests that hold on it.
    pub fn covers(&self, holding: impl Iterator<Item = usize>) -> bool {
        let mut rows = Lists::new();
        rows.push(holding.filter_map(|test| self.literals[test]));
        self.cnf.rejections(&rows)[0].is_none()
    }

    /// Moves from the default rule each row that meets some rule however its blanks are filled.
    /// `tests` has the rows on which each compiled test holds.
    pub fn fire_by_cases(&self, tests: &[BitSet], fired: &mut [u32]) {
        if self.two_sided().next().is_none() {
            return;
        }
        let open = fired.iter().positions(|&rule| rule as usize == self.rules).collect_vec();
        let mut rows = Lists::new();
        for &row in &open {
            let known = tests.iter().zip(&self.literals).filter(|(holds, _)| holds[row]);
            rows.push(known.filter_map(|(_, literal)| *literal));
        }
        for (row, rejection) in open.into_iter().zip(self.cnf.rejections(&rows)) {
            if let Some(rejection) = rejection {
                fired[row] = rejection.clause as u32;
            }
        }
    }
}
