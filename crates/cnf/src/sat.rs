//! The one place that knows the SAT solver.

use batsat::{BasicSolver, SolverInterface, lbool};

use crate::Lit;

/// Clauses, to be solved under many sets of assumptions.
#[derive(Default)]
pub(crate) struct Solver {
    inner: BasicSolver,
    buffer: Vec<batsat::Lit>,
}

impl Solver {
    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.translate(clause);
        self.inner.add_clause_reuse(&mut self.buffer);
    }

    /// Whether the clauses have a model in which all of `assumed` hold.
    pub fn allows(&mut self, assumed: impl IntoIterator<Item = Lit>) -> bool {
        self.translate(assumed);
        self.inner.solve_limited(&self.buffer) == lbool::TRUE
    }

    fn translate(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.buffer.clear();
        for lit in literals {
            let var = self.inner.var_of_int(lit.var() as u32);
            self.buffer.push(batsat::Lit::new(var, lit.value()));
        }
    }
}
