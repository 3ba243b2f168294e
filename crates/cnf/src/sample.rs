//! The training examples, and the price of a theory's errors on them.

use crate::coverage::Coverage;
use crate::length::Code;
use crate::matrix::{Columns, Matrix, Part};
use crate::{Lists, Lit};

/// Two classes of examples.
pub(crate) trait Sample: Sync {
    /// The bits of both lists of errors, when `coverage` is meant to reject the class `rejected`.
    /// It may stop at any total above `limit`.
    fn error_bits(
        &self,
        coverage: &mut Coverage<'_>,
        rejected: usize,
        code: &Code,
        limit: f64,
    ) -> f64;
}

/// Examples that are partial interpretations.
///
/// A repeated row keeps a bit for each time that it occurs, so a popcount weighs it rightly.
pub(crate) struct Rows {
    pub classes: [Matrix; 2],
}

impl Rows {
    pub fn new(variables: usize, classes: [&Lists; 2], distinct: bool) -> Self {
        let columns = Columns::new(variables, classes.iter().flat_map(|rows| rows.literals()));
        let classes = classes.map(|rows| {
            // Sorting puts like rows in the same blocks, and makes the order in the file irrelevant.
            let mut rows: Vec<&[Lit]> = rows.iter().collect();
            rows.sort_unstable();
            if distinct {
                rows.dedup();
            }
            Matrix::new(columns.clone(), rows.into_iter())
        });
        Self { classes }
    }

    /// Whether `clauses` could reject some row that falsifies none of them.
    pub fn needs_cases(&self, clauses: &Lists) -> bool {
        let mut used = vec![false; 2 * clauses.variables()];
        clauses.literals().iter().for_each(|lit| used[lit.index()] = true);
        let sometimes_blank = |lit: Lit| {
            self.classes.iter().any(|matrix| {
                let known = |block| matrix.holding(block, lit) | matrix.holding(block, !lit);
                matrix.all().any(|part| known(part.block) != part.mask)
            })
        };
        let mut literals = Lit::all(clauses.variables());
        literals.any(|lit| used[lit.index()] && used[(!lit).index()] && sometimes_blank(lit))
    }
}

impl Sample for Rows {
    fn error_bits(
        &self,
        coverage: &mut Coverage<'_>,
        rejected: usize,
        code: &Code,
        limit: f64,
    ) -> f64 {
        let mut bits = 0.0;
        for class in [1 - rejected, rejected] {
            let matrix = &self.classes[class];
            let mut errors = 0;
            for part in matrix.all() {
                let meant = if class == rejected { part.mask } else { 0 };
                let wrong = Part { mask: coverage.rejected(matrix, part).mask ^ meant, ..part };
                errors += wrong.mask.count_ones() as usize;
                bits += wrong.rows().map(|row| code.clause(matrix.lengths[row])).sum::<f64>();
                if bits > limit {
                    return bits;
                }
            }
            bits += code.header(errors);
        }
        bits
    }
}
