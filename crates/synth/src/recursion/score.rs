//! Scoring recursive clauses, with the best base clauses of a bank.
//!
//! The smallest examples go first, since nearly every program fails on the first or second.

use inducta_base::bits::members;
use inducta_prolog::{Ground, Terms, atom};
use itertools::Itertools;
use smallvec::SmallVec;

use super::bank::Bases;
use super::run::Run;
use crate::sample::Sample;

/// The examples of each class that programs are scored on, before they are run on all.
const SCORED: usize = 60;
/// With fewer examples than this, no error can be told from a wrong program.
const FEW: usize = 12;
/// The depth of recursion that any example may need, and the most that one is allowed.
const LEAST_DEPTH: usize = 40;
const MOST_DEPTH: usize = 400;

struct Case {
    atom: Ground,
    positive: bool,
    depth: usize,
}

pub(super) struct Scorer {
    cases: Vec<Case>,
    /// The cases again, by class.
    pub sample: Sample,
    /// How many examples each case stands for: of the negatives, and of the positives.
    weights: [f64; 2],
    one_output: bool,
}

/// Base clauses by their numbers, and the errors that they are expected to make.
pub(super) struct Score {
    pub bases: Vec<usize>,
    pub errors: f64,
}

impl Scorer {
    pub fn new(terms: &Terms, examples: &Sample, one_output: bool) -> Self {
        let smallest = |atoms: &[Ground]| {
            let measured = atoms.iter().map(|&atom| (extent(terms, atom), atom));
            measured.sorted_by_key(|own| own.0).take(SCORED).map(|own| own.1).collect_vec()
        };
        let sample = Sample {
            positives: smallest(&examples.positives),
            negatives: smallest(&examples.negatives),
        };
        let case = |positive| {
            move |&atom| {
                let (parts, number) = extent(terms, atom);
                Case { atom, positive, depth: (LEAST_DEPTH + parts + number).min(MOST_DEPTH) }
            }
        };
        let cases = sample.positives.iter().map(case(true));
        let cases = cases.interleave(sample.negatives.iter().map(case(false))).collect();
        let weight = |all: &[_], some: &[_]| all.len() as f64 / some.len().max(1) as f64;
        let weights = [
            weight(&examples.negatives, &sample.negatives),
            weight(&examples.positives, &sample.positives),
        ];
        Self { cases, sample, weights, one_output }
    }

    pub fn tolerates_noise(&self) -> bool {
        self.cases.len() >= FEW
    }

    /// The best single base clause, and with `pairs` the best two, unless all are plainly wrong.
    ///
    /// The error says whether the recursive clauses spoiled every program at once, as endless ones do.
    pub fn score(&self, run: &mut Run, pairs: bool, noisy: bool) -> Result<Vec<Score>, bool> {
        let (mut proved, mut admitted) = (Vec::new(), [0u8; Bases::BITS as usize]);
        let (mut seen, mut missed) = ([0; 2], 0);
        for case in &self.cases {
            let (holds, strays) = run.prove(case.atom, case.depth);
            let holds = if self.one_output { holds & !strays } else { holds };
            if run.alive == 0 {
                return Err(proved.is_empty() && run.has_sound_base());
            }
            let seen = &mut seen[usize::from(case.positive)];
            *seen += 1;
            let allowed = if noisy { 1 + *seen / 3 } else { 0 };
            proved.push(holds);
            if case.positive {
                missed += u8::from(holds == 0);
            } else {
                for base in members(holds) {
                    admitted[base] += 1;
                    run.alive &= !(Bases::from(admitted[base] > allowed) << base);
                }
            }
            if run.alive == 0 || case.positive && missed > allowed {
                return Err(false);
            }
        }
        let errors = |bases: &[usize]| {
            let set = bases.iter().fold(0, |set: Bases, base| set | 1 << base);
            let wrong = self.cases.iter().zip(&proved);
            let wrong = wrong.filter(|(case, holds)| (*holds & set != 0) != case.positive);
            wrong.map(|(case, _)| self.weights[usize::from(case.positive)]).sum::<f64>()
        };
        let scored = |bases: Vec<usize>| Score { errors: errors(&bases), bases };
        let by_errors = |a: &Score, b: &Score| a.errors.total_cmp(&b.errors);
        let singles = members(run.alive).map(|base| scored(vec![base]));
        let singles = singles.sorted_by(by_errors).collect_vec();
        let doubles = singles
            .iter()
            .take(if pairs && !self.one_output && singles[0].errors > 0.0 { 3 } else { 0 });
        let doubles = doubles.cartesian_product(&singles);
        let double = doubles.map(|(a, b)| scored(vec![a.bases[0], b.bases[0]])).min_by(by_errors);
        let double = double.filter(|double| double.errors < singles[0].errors);
        // Equals on these cases may differ on the other examples, so a few are kept.
        let least = singles[0].errors;
        Ok(singles.into_iter().take(3).filter(|own| own.errors == least).chain(double).collect())
    }
}

/// The compound terms within `term`, counted up to `most`.
pub(super) fn parts(terms: &Terms, term: Ground, most: usize) -> usize {
    let (mut pending, mut parts) = (SmallVec::<[Ground; 16]>::from_slice(&[term]), 0);
    while let Some(term) = pending.pop().filter(|_| parts < most) {
        parts += usize::from(!terms.args(term).is_empty());
        pending.extend(terms.args(term).iter().rev().copied());
    }
    parts
}

/// The parts of an atom, and its largest number outside a list: what a recursion may go through.
fn extent(terms: &Terms, atom: Ground) -> (usize, usize) {
    let is_list = |&term: &Ground| terms.functor(term).is_some_and(|own| own.name == atom::CONS);
    let inner =
        terms.args(atom).iter().filter(|arg| !is_list(arg)).flat_map(|&arg| terms.args(arg));
    let numbers = terms.args(atom).iter().chain(inner).filter_map(|&arg| terms.number(arg));
    let largest = numbers.map(|number| (number.abs() as usize).min(MOST_DEPTH)).max();
    (parts(terms, atom, MOST_DEPTH), largest.unwrap_or(0))
}
