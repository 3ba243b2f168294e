//! The paper's description length (its equation 5).
//!
//! A list of clauses costs the number of variables and of clauses, then each clause's length and its
//! literals, where no variable can come twice. Rows, and so errors, are coded as clauses are.

use inducta_base::code::universal;

use crate::Lists;

/// The bits that describe `clauses`, or rows, over so many `variables`. An empty list costs nothing.
pub fn description_length(variables: usize, clauses: &Lists) -> f64 {
    let lengths = clauses.iter().map(<[_]>::len);
    let longest = lengths.clone().max().unwrap_or(0);
    Code::up_to(variables.max(clauses.variables()), longest).list(lengths)
}

/// The prices of clauses over a fixed number of variables.
pub(crate) struct Code {
    variables: usize,
    by_length: Vec<f64>,
}

impl Code {
    pub fn new(variables: usize) -> Self {
        Self::up_to(variables, variables)
    }

    /// Prices for clauses of at most `longest` literals.
    pub fn up_to(variables: usize, longest: usize) -> Self {
        let variables = variables.max(1);
        let mut by_length = vec![(variables as f64).log2()];
        for sent in 0..longest.min(variables) {
            by_length.push(by_length[sent] + (2.0 * (variables - sent) as f64).log2());
        }
        Self { variables, by_length }
    }

    /// A clause with both literals of a variable has no code, and is charged as the longest that has.
    #[inline]
    pub fn clause(&self, length: usize) -> f64 {
        self.by_length[length.min(self.by_length.len() - 1)]
    }

    /// What a list of so many clauses costs before its first clause.
    pub fn header(&self, clauses: usize) -> f64 {
        if clauses == 0 { 0.0 } else { universal(self.variables) + universal(clauses) }
    }

    /// A whole list, given its clauses' lengths.
    pub fn list(&self, lengths: impl IntoIterator<Item = usize>) -> f64 {
        let add = |(count, bits), length| (count + 1, bits + self.clause(length));
        let (count, bits) = lengths.into_iter().fold((0, 0.0), add);
        self.header(count) + bits
    }
}

/// Savings below this many bits are rounding, and taking them could make a search go in circles.
pub(crate) const NOISE: f64 = 1e-6;
