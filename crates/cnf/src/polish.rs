//! The lossy steps that need real satisfiability: V, and T and pruning where clauses act together.
//!
//! Each step is tried on a copy of the theory, and priced by running every example through it. That is
//! exact whatever the examples are, but slow for a large theory, so the work has a budget.

use inducta_base::{Budget, Control};

use crate::coverage::Coverage;
use crate::length::{Code, NOISE};
use crate::lists::{difference, is_subset};
use crate::sample::Sample;
use crate::{Lists, Lit, Settings};

/// A theory with no invented variables, and its description length.
pub(crate) struct Polisher<'a, S> {
    pub clauses: Lists,
    bits: f64,
    sample: &'a S,
    rejected: usize,
    code: &'a Code,
    budget: Budget,
    control: &'a Control,
}

impl<'a, S: Sample> Polisher<'a, S> {
    pub fn new(
        clauses: Lists,
        sample: &'a S,
        rejected: usize,
        code: &'a Code,
        budget: Budget,
        control: &'a Control,
    ) -> Self {
        let errors = sample.error_bits(&mut Coverage::new(&clauses), rejected, code, f64::INFINITY);
        let bits = code.list(clauses.iter().map(<[_]>::len)) + errors;
        Self { clauses, bits, sample, rejected, code, budget, control }
    }

    /// Removes each clause whose removal shortens the description, the last first.
    pub fn prune(&mut self) {
        for at in (0..self.clauses.len()).rev() {
            if self.has_time() {
                self.try_theory(without(&self.clauses, at));
            }
        }
    }

    /// T: drops literals one at a time, and with each the clauses that are then subsumed (S).
    pub fn truncate(&mut self) {
        let mut at = 0;
        while at < self.clauses.len() {
            let whole = self.clauses[at].to_vec();
            for lit in whole {
                let shorter: Vec<Lit> = difference(&self.clauses[at], &[lit]).collect();
                at = self.try_clause(at, &shorter).unwrap_or(at);
            }
            at += 1;
        }
    }

    /// V: given `a ∨ B`, rewrites `B ∨ C` as `¬a ∨ C`.
    ///
    /// The new rule tests `a`, which must be `observable`. In item lists no item is ever known to be
    /// absent, and a rule about absence could not be checked against any row.
    pub fn absorb(&mut self, observable: impl Fn(Lit) -> bool) {
        let mut target = 0;
        while target < self.clauses.len() && self.has_time() {
            // Finding the partners reads the whole theory.
            let _ = self.budget.spend(self.clauses.literals().len() as u64);
            let partners =
                self.clauses.iter().filter_map(|partner| absorbed(partner, &self.clauses[target]));
            let mut rewrites: Vec<Vec<Lit>> =
                partners.filter(|clause| clause.iter().all(|&lit| observable(!lit))).collect();
            rewrites.sort_by_key(Vec::len);
            target = rewrites
                .iter()
                .find_map(|clause| self.try_clause(target, clause))
                .unwrap_or(target)
                + 1;
        }
    }

    /// Removes clauses until the limits hold, each time the one that is missed least or, once the budget
    /// is spent, the last.
    pub fn trim(&mut self, settings: &Settings) {
        while !settings.allows(self.clauses.len(), self.clauses.literals().len()) {
            let last = self.clauses.len() - 1;
            self.bits = f64::INFINITY;
            let whole = self.clauses.clone();
            for at in (0..=last).rev() {
                if at == last || self.has_time() {
                    self.try_theory(without(&whole, at));
                }
            }
        }
    }

    fn has_time(&self) -> bool {
        self.budget.left() > 0 && !self.control.should_stop()
    }

    /// Puts `new` in place of clause `at` and drops what it subsumes, if that pays. Returns its place.
    fn try_clause(&mut self, at: usize, new: &[Lit]) -> Option<usize> {
        if !self.has_time() {
            return None;
        }
        let (mut trial, mut place) = (Lists::new(), 0);
        for (other, clause) in self.clauses.iter().enumerate() {
            if other == at {
                place = trial.len();
                trial.push(new.iter().copied());
            } else if !is_subset(new, clause) {
                trial.push(clause.iter().copied());
            }
        }
        self.try_theory(trial).then_some(place)
    }

    fn try_theory(&mut self, trial: Lists) -> bool {
        let theory = self.code.list(trial.iter().map(<[_]>::len));
        let limit = self.bits - theory - NOISE;
        let mut coverage = Coverage::new(&trial);
        let errors = self.sample.error_bits(&mut coverage, self.rejected, self.code, limit);
        // An empty budget is noticed before the next trial.
        let _ = self.budget.spend(coverage.work);
        if errors <= limit {
            (self.clauses, self.bits) = (trial, theory + errors);
        }
        errors <= limit
    }
}

fn without(clauses: &Lists, at: usize) -> Lists {
    let others = clauses.iter().enumerate().filter(|&(other, _)| other != at);
    others.map(|(_, clause)| clause.iter().copied()).collect()
}

/// What V makes of `target` given `partner`, if it applies and the result is shorter.
fn absorbed(partner: &[Lit], target: &[Lit]) -> Option<Vec<Lit>> {
    let mut extra = difference(partner, target);
    let pivot = extra.next().filter(|_| partner.len() > 2 && extra.next().is_none())?;
    let mut clause: Vec<Lit> = difference(target, partner).chain([!pivot]).collect();
    clause.sort_unstable();
    clause.dedup();
    Some(clause)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lists::lists;
    use crate::sample::Rows;

    /// `a ∨ B` and `B ∨ C`, with `a` = 1, `B` = 2 ∨ 3 and `C` = 4.
    fn input() -> Lists {
        lists(&[&[1, 2, 3], &[2, 3, 4]])
    }

    /// The theory after V, when it must reject what it did and cover `spared`.
    fn after_v(spared: &[i64]) -> Lists {
        let rows = Rows::new(4, [&input().negated(), &lists(&[spared])], false);
        let (code, control) = (Code::new(4), Control::default());
        let mut polisher = Polisher::new(input(), &rows, 0, &code, Budget::new(u64::MAX), &control);
        polisher.absorb(|lit| lit == Lit::new(0, true) || !lit.value());
        polisher.clauses
    }

    #[test]
    fn v_gives_the_papers_output() {
        assert_eq!(after_v(&[1, 2, 4]), lists(&[&[1, 2, 3], &[-1, 4]]));
    }

    #[test]
    fn v_is_refused_when_a_row_to_be_covered_is_in_its_delta() {
        assert_eq!(after_v(&[1, 2, -4]), input());
    }
}
