//! A CNF theory, read as rules and definitions.
//!
//! The clause `¬a ∨ ¬b` rejects the rows where `a` and `b` hold, so it is the rule "a and b". A clause
//! with a positive invented literal, `z ∨ ¬a ∨ ¬b`, is a definition: "z, if a and b". Every operator
//! keeps at most one such literal in a clause and the definitions free of cycles, so a theory can always
//! be read in this way, from its clauses alone.

use std::fmt;

use crate::coverage::Coverage;
use crate::lists::clash;
use crate::matrix::{Columns, Matrix, Part};
use crate::sat::Solver;
use crate::{Lists, Lit, description_length};

/// Clauses over the data's variables and, numbered after those, invented ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theory {
    variables: usize,
    clauses: Lists,
    definitions: Vec<Definition>,
}

/// A clause that rejects rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// Its place among the theory's clauses.
    pub clause: usize,
    /// What must hold of a row. An invented variable only ever occurs as true.
    pub conditions: Vec<Lit>,
}

/// What an invented variable stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    /// The variable.
    pub variable: usize,
    /// It holds when all the conditions of any one of these do.
    pub alternatives: Vec<Vec<Lit>>,
}

/// Why a row is rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// The clause of the first rule that holds or, `by_cases`, of the rule that closes the last case.
    pub clause: usize,
    /// No one rule holds of the known values, but every way to fill in the rest meets some rule.
    pub by_cases: bool,
}

/// Why some clauses are not a theory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TheoryError {
    /// The clause at this place has two positive invented literals, or a variable with both values.
    Unreadable(usize),
    /// This invented variable has no definition, or one that leads round in a circle.
    Undefined(usize),
}

impl fmt::Display for TheoryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(at) => {
                write!(f, "clause {} is neither a rule nor a definition", at + 1)
            }
            Self::Undefined(var) => {
                write!(f, "the definition of variable {} is missing or circular", var + 1)
            }
        }
    }
}

impl std::error::Error for TheoryError {}

impl Theory {
    /// The theory of these `clauses`, in which every variable from `variables` up is invented.
    pub fn new(variables: usize, clauses: Lists) -> Result<Self, TheoryError> {
        let invented = clauses.variables().saturating_sub(variables);
        let mut alternatives = vec![Vec::new(); invented.min(clauses.len())];
        for (at, clause) in clauses.iter().enumerate() {
            if heads(variables, clause).count() > 1 || clash(clause).is_some() {
                return Err(TheoryError::Unreadable(at));
            }
            if let Some(head) = heads(variables, clause).next()
                && let Some(bodies) = alternatives.get_mut(head.var() - variables)
            {
                bodies.push(clause.iter().filter(|&&lit| lit != head).map(|&lit| !lit).collect());
            }
        }
        let defined = |at: &usize| alternatives.get(*at).is_some_and(|bodies| !bodies.is_empty());
        if let Some(missing) = (0..invented).find(|at| !defined(at)) {
            return Err(TheoryError::Undefined(variables + missing));
        }
        Ok(Self { variables, clauses, definitions: in_order_of_use(variables, alternatives)? })
    }

    /// The number of the data's variables.
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// The number of invented variables.
    pub fn invented(&self) -> usize {
        self.definitions.len()
    }

    /// Every clause: rules and definitions.
    pub fn clauses(&self) -> &Lists {
        &self.clauses
    }

    /// The clauses that define nothing, in order.
    pub fn rules(&self) -> Vec<Rule> {
        let clauses = self.clauses.iter().enumerate();
        clauses
            .filter(|(_, literals)| heads(self.variables, literals).next().is_none())
            .map(|(clause, literals)| Rule {
                clause,
                conditions: literals.iter().map(|&lit| !lit).collect(),
            })
            .collect()
    }

    /// The invented variables, each using only earlier ones.
    pub fn definitions(&self) -> Vec<Definition> {
        self.definitions.clone()
    }

    /// The number of conditions in rules and definitions.
    pub fn conditions(&self) -> usize {
        self.clauses.literals().len() - heads(self.variables, self.clauses.literals()).count()
    }

    /// Its description length.
    pub fn bits(&self) -> f64 {
        description_length(self.variables + self.invented(), &self.clauses)
    }

    /// Whether the theory has a model in common with `example`, a set of clauses.
    pub fn covers(&self, example: &Lists) -> bool {
        // A variable of the example that the data lacked must not be taken for an invented one.
        let apart = |var| if var < self.variables { var } else { var + self.invented() };
        let mut solver = Solver::default();
        for clause in self.clauses.iter().chain(example.renamed(apart).iter()) {
            solver.add(clause.iter().copied());
        }
        solver.allows([])
    }

    /// For each row, why it is rejected, or `None` if it is satisfiable with the theory.
    ///
    /// A row's literals on variables that the data lacked are ignored.
    pub fn rejections(&self, rows: &Lists) -> Vec<Option<Rejection>> {
        let matrix = Matrix::new(Columns::new(self.variables, rows.literals()), rows.iter());
        let rules = self.rules();
        let mut rejections = vec![None; rows.len()];
        let mut coverage = Coverage::new(&self.clauses);
        let mut cases = None;
        for part in matrix.all() {
            let mut left = coverage.rejected(&matrix, part).mask;
            let holds = self.evaluator(&matrix, part.block);
            for rule in &rules {
                let mask = left & holds(&rule.conditions);
                left &= !mask;
                for row in (Part { mask, ..part }).rows() {
                    rejections[row] = Some(Rejection { clause: rule.clause, by_cases: false });
                }
            }
            for row in (Part { mask: left, ..part }).rows() {
                let cases = cases.get_or_insert_with(|| Cases::new(self, &rules));
                let clause = cases.closing_rule(&rows[row]).map(|rule| rules[rule].clause);
                rejections[row] = clause.map(|clause| Rejection { clause, by_cases: true });
            }
        }
        rejections
    }

    /// A function from conditions to the rows of `block` whose known values meet them all.
    fn evaluator(&self, matrix: &Matrix, block: usize) -> impl Fn(&[Lit]) -> u64 {
        let all = move |invented: &[u64], conditions: &[Lit]| {
            let one = |lit: Lit| match lit.var().checked_sub(self.variables) {
                Some(at) => invented[at],
                None => matrix.holding(block, lit),
            };
            conditions.iter().fold(u64::MAX, |rows, &lit| rows & one(lit))
        };
        let mut invented = vec![0; self.invented()];
        for Definition { variable, alternatives } in &self.definitions {
            invented[variable - self.variables] =
                alternatives.iter().fold(0, |rows, body| rows | all(&invented, body));
        }
        move |conditions| all(&invented, conditions)
    }
}

/// The positive invented literals among `literals`.
fn heads(variables: usize, literals: &[Lit]) -> impl Iterator<Item = Lit> {
    literals.iter().copied().filter(move |lit| lit.value() && lit.var() >= variables)
}

/// Sorts the definitions so that each comes after those that it uses.
fn in_order_of_use(
    variables: usize,
    mut alternatives: Vec<Vec<Vec<Lit>>>,
) -> Result<Vec<Definition>, TheoryError> {
    let mut users = vec![Vec::new(); alternatives.len()];
    let mut waits_for = vec![0; alternatives.len()];
    for (user, bodies) in alternatives.iter().enumerate() {
        for used in bodies.iter().flatten().filter_map(|lit| lit.var().checked_sub(variables)) {
            users[used].push(user);
            waits_for[user] += 1;
        }
    }
    let mut order: Vec<usize> = (0..users.len()).filter(|&at| waits_for[at] == 0).collect();
    let mut done = 0;
    while let Some(&ready) = order.get(done) {
        done += 1;
        for &user in &users[ready] {
            waits_for[user] -= 1;
            order.extend((waits_for[user] == 0).then_some(user));
        }
    }
    if let Some(stuck) = waits_for.iter().position(|&waiting| waiting > 0) {
        return Err(TheoryError::Undefined(variables + stuck));
    }
    let define = |at: usize| Definition {
        variable: variables + at,
        alternatives: std::mem::take(&mut alternatives[at]),
    };
    Ok(order.into_iter().map(define).collect())
}

/// Finds how many rules it takes to reject a row. A solver's own conflict would be quicker to get, but
/// depends on the rows that it saw before.
struct Cases {
    solver: Solver,
    variables: usize,
    /// Each turns on its own rule and all the earlier ones.
    switches: Vec<Lit>,
}

impl Cases {
    fn new(theory: &Theory, rules: &[Rule]) -> Self {
        let first = theory.variables + theory.invented();
        let switches: Vec<Lit> =
            (0..rules.len()).map(|rule| Lit::new(first + rule, true)).collect();
        let mut solver = Solver::default();
        switches.windows(2).for_each(|pair| solver.add([pair[0], !pair[1]]));
        for (at, clause) in theory.clauses.iter().enumerate() {
            let rule = rules.binary_search_by_key(&at, |rule| rule.clause).ok();
            solver.add(clause.iter().copied().chain(rule.map(|rule| !switches[rule])));
        }
        Self { solver, variables: theory.variables, switches }
    }

    fn closing_rule(&mut self, row: &[Lit]) -> Option<usize> {
        let known = row.iter().copied().filter(|lit| lit.var() < self.variables);
        let rule =
            self.switches.partition_point(|&on| self.solver.allows(known.clone().chain([on])));
        (rule < self.switches.len()).then_some(rule)
    }
}
