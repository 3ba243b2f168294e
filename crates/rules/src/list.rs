//! A rule list under search, and what is at stake at each place in it.
//!
//! The search counts errors, so a rule matters only for the rows that reach it and whose fate it
//! would change: those of its class that the rules below get wrong, and those of other classes
//! that they get right. That is one bit set, however many classes and rules there are.

use std::ops::Range;
use std::sync::Arc;

use inducta_base::bits::Word;

use crate::literal::{Draft, DraftRule};
use crate::matrix::{LiteralId, Matrix};
use crate::price::{OF_RULE, OF_SWITCH};
use crate::sample::{Sample, update};

/// A rule, with the rows that it covers.
#[derive(Clone)]
pub struct Clause {
    pub class: usize,
    pub literals: Arc<[LiteralId]>,
    pub cover: Arc<[Word]>,
    /// What it costs, in conditions.
    pub price: f32,
    /// The weight at stake in its cover when it was last polished.
    pub polished_at: Option<f32>,
}

impl Clause {
    pub fn new(matrix: &Matrix, class: usize, mut literals: Vec<LiteralId>) -> Self {
        literals.sort_unstable();
        literals.dedup();
        let price = OF_RULE + price(matrix, &literals);
        let cover = matrix.cover(&literals).into();
        Self { class, literals: literals.into(), cover, price, polished_at: None }
    }

    /// The errors that it mends among the rows at `stake`, and those that it makes.
    pub fn effect(&self, sample: &Sample, stake: &[Word]) -> (f32, f32) {
        let own = sample.classes[self.class].clone();
        let weigh = |words| sample.weigh(stake, &self.cover, words);
        (weigh(own.clone()), weigh(0..own.start) + weigh(own.end..sample.words()))
    }
}

/// What `literals` cost, in conditions.
pub fn price(matrix: &Matrix, literals: &[LiteralId]) -> f32 {
    literals.iter().map(|id| matrix.prices[id.index()]).sum()
}

/// Clauses in order, and the class of the rows that none covers.
#[derive(Clone)]
pub struct List {
    pub clauses: Vec<Clause>,
    pub default: usize,
}

impl List {
    /// The rules of `draft` whose literals are all on the menu.
    pub fn from_draft(matrix: &Matrix, draft: &Draft) -> Self {
        let clause = |rule: &DraftRule| {
            let literals: Option<_> = rule.literals.iter().map(|&it| matrix.find(it)).collect();
            Some(Clause::new(matrix, rule.class, literals?))
        };
        Self { clauses: draft.rules.iter().filter_map(clause).collect(), default: draft.default }
    }

    pub fn to_draft(&self, matrix: &Matrix) -> Draft {
        let rule = |clause: &Clause| {
            let mut literals: Vec<_> =
                clause.literals.iter().map(|&id| matrix.literal(id)).collect();
            literals.sort_by(|a, b| a.partial_cmp(b).expect("no cut is NaN"));
            DraftRule { class: clause.class, literals }
        };
        Draft { rules: self.clauses.iter().map(rule).collect(), default: self.default }
    }

    pub fn conditions(&self) -> usize {
        self.clauses.iter().map(|clause| clause.literals.len()).sum()
    }

    pub fn price(&self) -> f32 {
        let switches = self.clauses.windows(2).filter(|pair| pair[0].class != pair[1].class);
        let clauses: f32 = self.clauses.iter().map(|clause| clause.price).sum();
        clauses + OF_SWITCH * switches.count() as f32
    }

    /// The rows that no clause before `place` covers.
    pub fn reaching(&self, sample: &Sample, place: usize) -> Vec<Word> {
        let mut rows = sample.all.clone();
        for clause in &self.clauses[..place] {
            update(&mut rows, &clause.cover, |rows, cover| rows & !cover);
        }
        rows
    }

    /// The rows that each clause is the first to cover.
    pub fn decided(&self, sample: &Sample) -> Vec<Vec<Word>> {
        let mut reaching = sample.all.clone();
        let decided = self.clauses.iter().map(|clause| {
            let mut rows = reaching.clone();
            update(&mut rows, &clause.cover, |rows, cover| rows & cover);
            update(&mut reaching, &clause.cover, |rows, cover| rows & !cover);
            rows
        });
        decided.collect()
    }

    /// The rows that the list would get wrong if it began at `place`.
    pub fn wrong_from(&self, sample: &Sample, place: usize) -> Vec<Word> {
        let mut wrong = sample.all.clone();
        wrong[sample.classes[self.default].clone()].fill(0);
        for clause in self.clauses[place..].iter().rev() {
            put_before(sample, clause, &mut wrong);
        }
        wrong
    }

    pub fn errors(&self, sample: &Sample) -> f32 {
        sample.weigh_all(&self.wrong_from(sample, 0))
    }

    /// The rows at stake for a clause of `class` in the stead of the clauses in `places`.
    pub fn stake(&self, sample: &Sample, places: Range<usize>, class: usize) -> Vec<Word> {
        let reaching = self.reaching(sample, places.start);
        stake(sample, self.wrong_from(sample, places.end), &reaching, class)
    }

    /// Inserts `clause` where it mends most errors; of equal places, the last.
    pub fn insert_at_best_place(&mut self, sample: &Sample, clause: Clause) {
        let mut rows = clause.cover.to_vec();
        let (mut gain, mut best) = (0.0, (0.0, 0));
        for (place, other) in self.clauses.iter().enumerate() {
            if other.class != clause.class {
                let weigh =
                    |class: usize| sample.weigh(&rows, &other.cover, sample.classes[class].clone());
                gain += weigh(other.class) - weigh(clause.class);
            }
            update(&mut rows, &other.cover, |rows, cover| rows & !cover);
            if gain >= best.0 {
                best = (gain, place + 1);
            }
        }
        self.clauses.insert(best.1, clause);
    }
}

/// Updates the rows that some clauses get `wrong`, for `clause` coming before them.
pub fn put_before(sample: &Sample, clause: &Clause, wrong: &mut [Word]) {
    let own = sample.classes[clause.class].clone();
    update(wrong, &clause.cover, |wrong, cover| wrong | cover);
    update(&mut wrong[own.clone()], &clause.cover[own], |wrong, cover| wrong & !cover);
}

/// Of the rows `reaching` a clause for `class`, those whose fate it would change, given which
/// rows the clauses below it get `wrong`.
pub fn stake(sample: &Sample, mut wrong: Vec<Word>, reaching: &[Word], class: usize) -> Vec<Word> {
    wrong[sample.classes[class].clone()].iter_mut().for_each(|word| *word = !*word);
    update(&mut wrong, reaching, |unaffected, reaching| reaching & !unaffected);
    wrong
}

#[cfg(test)]
mod tests {
    use inducta_base::seeded;
    use rand::RngExt;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::matrix::tests::{literals, with_random_matrix};

    #[test]
    fn stakes_and_best_places_agree_with_recounting_the_errors() {
        for seed in 0..40 {
            with_random_matrix(seed, |data, matrix| {
                let (sample, ids, rng) = (&matrix.sample, literals(matrix), &mut seeded(seed, 1));
                let errors = |list: &List| {
                    let wrong = data.wrong(&list.to_draft(matrix));
                    wrong.ones().map(|row| data.weight(row) as f32).sum::<f32>()
                };
                let mut list = List { clauses: Vec::new(), default: 0 };
                for _ in 0..6 {
                    let clause = Clause::new(
                        matrix,
                        rng.random_range(0..3),
                        ids.sample(rng, 2).copied().collect(),
                    );
                    let mut fewest = f32::MAX;
                    for place in 0..=list.clauses.len() {
                        let mut longer = list.clone();
                        longer.clauses.insert(place, clause.clone());
                        let (mended, broken) =
                            clause.effect(sample, &list.stake(sample, place..place, clause.class));
                        assert!((errors(&list) - mended + broken - errors(&longer)).abs() < 0.01);
                        fewest = fewest.min(errors(&longer));
                    }
                    list.insert_at_best_place(sample, clause);
                    assert!((list.errors(sample) - fewest).abs() < 0.01);
                }
            });
        }
    }
}
