//! A rule list under search, and what is at stake at each place in it.
//!
//! The search counts errors, so a rule matters only for the rows that reach it and whose fate it
//! would change: those of its class that the rules below get wrong, and those of other classes
//! that they get right. That is one bit set, however many classes and rules there are.

use std::rc::Rc;

use inducta_base::bits::Word;

use crate::literal::{Draft, DraftRule};
use crate::matrix::{LiteralId, Matrix};
use crate::sample::{Sample, update};

/// A rule, with the rows that it covers.
#[derive(Clone)]
pub struct Clause {
    pub class: usize,
    pub literals: Rc<[LiteralId]>,
    pub cover: Rc<[Word]>,
    /// What it costs, in conditions.
    pub price: f32,
    /// The weight at stake in its cover when it was last polished.
    pub polished_at: f32,
}

impl Clause {
    pub fn new(matrix: &Matrix, class: usize, mut literals: Vec<LiteralId>) -> Self {
        literals.sort_unstable();
        literals.dedup();
        let price = crate::knob!("RHO", 0.3) + price(matrix, &literals);
        let cover = matrix.cover(&literals).into();
        Self { class, literals: literals.into(), cover, price, polished_at: -1.0 }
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
        self.clauses.iter().map(|clause| clause.price).sum()
    }

    /// The rows that no clause before `place` covers.
    pub fn reaching(&self, sample: &Sample, place: usize) -> Vec<Word> {
        let mut rows = sample.all.clone();
        for clause in &self.clauses[..place] {
            update(&mut rows, &clause.cover, |rows, cover| rows & !cover);
        }
        rows
    }

    /// The rows that the list would get wrong if it began at `place`.
    pub fn wrong_from(&self, sample: &Sample, place: usize) -> Vec<Word> {
        let mut wrong = sample.all.clone();
        wrong[sample.classes[self.default].clone()].fill(0);
        for clause in self.clauses[place..].iter().rev() {
            let own = sample.classes[clause.class].clone();
            update(&mut wrong, &clause.cover, |wrong, cover| wrong | cover);
            update(&mut wrong[own.clone()], &clause.cover[own], |wrong, cover| wrong & !cover);
        }
        wrong
    }

    pub fn errors(&self, sample: &Sample) -> f32 {
        sample.weigh_all(&self.wrong_from(sample, 0))
    }

    /// The rows whose fate would be changed by a clause for `class` that stood in the stead of
    /// those in `places`.
    pub fn stake(
        &self,
        sample: &Sample,
        places: std::ops::Range<usize>,
        class: usize,
    ) -> Vec<Word> {
        let mut stake = self.wrong_from(sample, places.end);
        let own = sample.classes[class].clone();
        stake[own].iter_mut().for_each(|word| *word = !*word);
        update(&mut stake, &self.reaching(sample, places.start), |spared, reach| reach & !spared);
        stake
    }

    /// The place where `clause` would mend most errors; the last of equals.
    pub fn best_place(&self, sample: &Sample, clause: &Clause) -> usize {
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
        best.1
    }
}
