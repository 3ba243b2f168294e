//! Which rows a theory rejects: those that no model of it extends.
//!
//! Looking for a falsified clause is not enough, since clauses can reject a row together, through a
//! blank or an invented variable. So 64 rows at a time go through unit propagation, which proves most
//! rejections, and then through one greedy pass that builds a model for most of the rest. Only the rows
//! that neither settles reach the SAT solver.

use crate::matrix::{BLOCK, Matrix, Part};
use crate::sat::Solver;
use crate::{Lists, Lit};

/// A theory made ready to judge blocks of rows.
pub(crate) struct Coverage<'a> {
    clauses: &'a Lists,
    /// How many clauses hold each literal.
    uses: Vec<u32>,
    /// Both literals of each variable in the clauses.
    relevant: Vec<Lit>,
    /// For each literal, the rows of the current block in which it is true.
    truth: Vec<u64>,
    solver: Option<Solver>,
    /// Steps taken so far, each about one literal looked at.
    pub work: u64,
}

impl<'a> Coverage<'a> {
    pub fn new(clauses: &'a Lists) -> Self {
        let variables = clauses.variables();
        let mut uses = vec![0; 2 * variables];
        clauses.literals().iter().for_each(|lit| uses[lit.index()] += 1);
        let occurs = |lit: &Lit| uses[lit.index()] + uses[(!*lit).index()] > 0;
        let relevant = Lit::all(variables).filter(occurs).collect();
        let work = (clauses.literals().len() + uses.len()) as u64;
        Self { clauses, truth: vec![0; uses.len()], uses, relevant, solver: None, work }
    }

    /// Those of `rows` that the theory rejects.
    pub fn rejected(&mut self, matrix: &Matrix, rows: Part) -> Part {
        for &lit in &self.relevant {
            self.truth[lit.index()] = matrix.holding(rows.block, lit);
        }
        let consistent = self.propagate(rows.mask);
        let doubtful = Part { mask: self.build_models(consistent), ..rows };
        let mut mask = rows.mask & !consistent;
        for row in doubtful.rows() {
            let bit = 1 << (row % BLOCK);
            mask |= if self.solve(matrix, Part { mask: bit, ..rows }) { 0 } else { bit };
        }
        Part { mask, ..rows }
    }

    /// Those of `rows` in which no literal of `clause` is true yet.
    #[inline]
    fn unsatisfied(&self, clause: &[Lit], rows: u64) -> u64 {
        let narrow =
            |open: u64, lit: &Lit| Some(open & !self.truth[lit.index()]).filter(|&open| open != 0);
        clause.iter().try_fold(rows, narrow).unwrap_or(0)
    }

    /// Propagates units in the `live` rows, and returns those that meet no conflict.
    fn propagate(&mut self, mut live: u64) -> u64 {
        let mut again = true;
        while std::mem::take(&mut again) && live != 0 {
            self.work += self.clauses.literals().len() as u64;
            for clause in self.clauses.iter() {
                let open = self.unsatisfied(clause, live);
                if open == 0 {
                    continue;
                }
                let (mut one_free, mut two_free) = (0, 0);
                for &lit in clause {
                    let free = !self.truth[(!lit).index()];
                    two_free |= one_free & free;
                    one_free |= free;
                }
                live &= !open | one_free;
                let unit = open & one_free & !two_free;
                if unit == 0 {
                    continue;
                }
                for &lit in clause {
                    let forced = unit & !self.truth[(!lit).index()];
                    self.truth[lit.index()] |= forced;
                    again |= forced != 0 && self.uses[(!lit).index()] > 0;
                }
            }
        }
        live
    }

    /// Satisfies each open clause by a free literal, and returns the rows where none was left.
    ///
    /// A literal that helps more clauses than it harms goes first. After propagation that never fails
    /// on item lists, where only invented variables occur with both values.
    fn build_models(&mut self, live: u64) -> u64 {
        self.work += self.clauses.literals().len() as u64;
        let mut failed = 0;
        for clause in self.clauses.iter() {
            let mut open = self.unsatisfied(clause, live);
            for choosy in [true, false] {
                for &lit in clause {
                    if open == 0 {
                        break;
                    }
                    if !choosy || self.uses[lit.index()] > self.uses[(!lit).index()] {
                        self.truth[lit.index()] |= open & !self.truth[(!lit).index()];
                        open &= self.truth[(!lit).index()];
                    }
                }
            }
            failed |= open;
        }
        failed
    }

    fn solve(&mut self, matrix: &Matrix, row: Part) -> bool {
        const STEPS_PER_LITERAL: u64 = 8;
        self.work +=
            STEPS_PER_LITERAL * (self.clauses.literals().len() + self.relevant.len()) as u64;
        let solver = self.solver.get_or_insert_with(|| {
            let mut solver = Solver::default();
            self.clauses.iter().for_each(|clause| solver.add(clause.iter().copied()));
            solver
        });
        let known = |lit: &Lit| matrix.holding(row.block, *lit) & row.mask != 0;
        solver.allows(self.relevant.iter().copied().filter(known))
    }
}
