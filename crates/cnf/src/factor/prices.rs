//! What the lossless operators are trying to save.

use super::store::Store;
use crate::length::Code;

/// How the size of a set of clauses is measured.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Measure {
    /// By its literals.
    Literals,
    /// By its description length, when `beside` more bits are coded over the same variables.
    Bits { beside: f64 },
}

/// The prices at which one more variable would be invented.
pub(super) struct Prices {
    /// The code with that variable, or `None` when counting literals.
    code: Option<Code>,
    /// What the variable adds to all the clauses that there are.
    pub variable: f64,
}

impl Prices {
    pub fn new(measure: Measure, store: &Store) -> Self {
        let Measure::Bits { beside } = measure else {
            return Self { code: None, variable: 0.0 };
        };
        let variables = store.original + store.invented;
        // Resolving can give a clause twice as long as any there is.
        let codes = [0, 1].map(|more| Code::up_to(variables + more, 2 * store.by_length.len()));
        let [now, then] = codes.each_ref().map(|code| bits(code, store));
        let [old, code] = codes;
        let dearer = code.clause(1) / old.clause(1) - 1.0;
        Self { variable: then - now + beside * dearer, code: Some(code) }
    }

    #[inline]
    pub fn clause(&self, length: usize) -> f64 {
        self.code.as_ref().map_or(length as f64, |code| code.clause(length))
    }
}

impl Measure {
    /// The size of the clauses in `store`.
    pub(super) fn of(self, store: &Store) -> f64 {
        match self {
            Self::Literals => store
                .by_length
                .iter()
                .enumerate()
                .map(|(length, count)| length * count)
                .sum::<usize>() as f64,
            Self::Bits { beside } => {
                let code = Code::up_to(store.original + store.invented, store.by_length.len() + 1);
                bits(&code, store)
                    + beside * code.clause(1) / Code::up_to(store.original, 1).clause(1)
            }
        }
    }
}

fn bits(code: &Code, store: &Store) -> f64 {
    let lengths = store.by_length.iter().enumerate();
    let clauses: f64 = lengths.map(|(length, &count)| count as f64 * code.clause(length)).sum();
    code.header(store.by_length.iter().sum()) + clauses
}
