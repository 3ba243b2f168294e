//! Finding and improving one clause, given the rows at stake.
//!
//! A clause is worth the errors that it mends, less those that it makes and its price. That is a
//! poor guide while it is still too general, so growth follows a significance score instead, and
//! at each step notes the term that would best finish the clause there. Now and then the first
//! step is blind, for patterns such as exclusive or, in which no one literal shows any promise.
//! Polishing then tries, for each term in turn, every other term in its stead.

use inducta_base::Rng;
use inducta_base::bits::{Word, vectorised};
use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::list::{Clause, price};
use crate::matrix::{LiteralId, Matrix, Tally};
use crate::sample::Sample;

/// Gains smaller than this fraction of a condition are rounding error.
pub const SLACK: f32 = 1e-3;

/// The longest that a clause grows before it is polished.
const LONGEST_GROWTH: usize = 16;

/// The share of clauses whose first literal is taken at random.
const BLIND_STARTS: f64 = 0.25;

/// The work of a step besides its counting, in words.
const STEP_WORK: u64 = 2000;

/// What a clause is for.
pub struct Goal<'a> {
    pub class: usize,
    pub stake: &'a [Word],
    /// The errors that one condition must mend.
    pub rate: f32,
    /// How many errors mended it takes to make up for one made: 1, or more to get a purer clause.
    pub caution: f32,
    /// The most literals that the clause may have.
    pub room: usize,
}

impl Goal<'_> {
    /// What `clause` is worth, in errors, and the weight at stake in its cover.
    fn appraise(&self, sample: &Sample, clause: &Clause) -> (f32, f32) {
        let (mended, broken) = clause.effect(sample, self.stake);
        (mended - self.caution * broken - self.rate * clause.price, mended + broken)
    }

    /// Whether `clause` pays for itself.
    pub fn is_met_by(&self, sample: &Sample, clause: &Clause) -> bool {
        self.appraise(sample, clause).0 > SLACK * self.rate
    }

    /// Whether `clause` pays, and has as much at stake as when it was polished.
    pub fn is_still_met_by(&self, sample: &Sample, clause: &Clause) -> bool {
        let (worth, at_stake) = self.appraise(sample, clause);
        worth > SLACK * self.rate && clause.polished_at == Some(at_stake)
    }
}

/// Literals, and their worth in errors.
struct Choice {
    literals: Vec<LiteralId>,
    worth: f32,
}

/// Grows and polishes clauses, and counts the work.
pub struct Grower<'a> {
    matrix: &'a Matrix,
    mended: Tally,
    broken: Tally,
    allowed: Vec<f32>,
    scores: Vec<f32>,
    pub work: u64,
}

impl<'a> Grower<'a> {
    pub fn new(matrix: &'a Matrix) -> Self {
        let (mended, broken) = Default::default();
        let scores = vec![0.0; 2 * matrix.lanes];
        Self { matrix, mended, broken, allowed: Vec::new(), scores, work: 0 }
    }

    /// The best clause on the path of growth around the row in slot `seed`.
    pub fn grow(&mut self, goal: &Goal, seed: usize, rng: &mut Rng) -> Clause {
        self.matrix.passed_by(seed, &mut self.allowed);
        let mut rows = goal.stake.to_vec();
        let mut path = Vec::new();
        let mut best = Choice { literals: Vec::new(), worth: f32::MIN };
        while path.len() < goal.room.min(LONGEST_GROWTH) {
            self.tally(&rows, goal.class);
            let paid = goal.rate * price(self.matrix, &path);
            let blind = path.is_empty() && rng.random_bool(BLIND_STARTS);
            let guided = if blind { None } else { self.most_significant() };
            let Some(step) = guided.or_else(|| self.any_step(rng)) else { break };
            let worth =
                self.gain(goal, step.index()) - goal.rate * self.matrix.prices[step.index()] - paid;
            if worth > best.worth {
                best = Choice { literals: [&path[..], &[step]].concat(), worth };
            }
            let last = self.best_term(goal, goal.room - path.len());
            if last.worth - paid > best.worth.max(0.0) {
                best = Choice {
                    literals: [&path[..], &last.literals].concat(),
                    worth: last.worth - paid,
                };
            }
            if self.mended.passing[step.index()] - paid - 2.0 * goal.rate <= best.worth {
                break;
            }
            path.push(step);
            self.matrix.restrict(&mut rows, &[step]);
        }
        Clause::new(self.matrix, goal.class, best.literals)
    }

    /// `clause`, after every swap, removal or addition of one term that adds to its worth.
    pub fn polish(&mut self, goal: &Goal, mut clause: Clause) -> Clause {
        let sample = &self.matrix.sample;
        let (mut worth, mut at_stake) = goal.appraise(sample, &clause);
        let (mut turn, mut unchanged) = (0, 0);
        loop {
            let terms = self.matrix.terms(&clause.literals).count();
            if unchanged > terms {
                return Clause { polished_at: (goal.caution == 1.0).then_some(at_stake), ..clause };
            }
            let literals = self.replace_term(goal, &clause, turn % (terms + 1));
            (turn, unchanged) = (turn + 1, unchanged + 1);
            if literals[..] != clause.literals[..] {
                let rival = Clause::new(self.matrix, goal.class, literals);
                let (rival_worth, rival_stake) = goal.appraise(sample, &rival);
                if rival_worth > worth + SLACK * goal.rate {
                    (clause, worth, at_stake, unchanged) = (rival, rival_worth, rival_stake, 0);
                }
            }
        }
    }

    /// The literals of `clause` with the best term, or none, in the stead of term `index`.
    fn replace_term(&mut self, goal: &Goal, clause: &Clause, index: usize) -> Vec<LiteralId> {
        let mut rows = goal.stake.to_vec();
        let mut literals = Vec::with_capacity(clause.literals.len() + 1);
        for (_, term) in self.matrix.terms(&clause.literals).enumerate().filter(|it| it.0 != index)
        {
            self.matrix.restrict(&mut rows, term);
            literals.extend_from_slice(term);
        }
        if literals.len() < goal.room {
            self.tally(&rows, goal.class);
            let term = self.best_term(goal, goal.room - literals.len());
            if term.worth > self.mended.total - goal.caution * self.broken.total {
                literals.extend(term.literals);
            }
        }
        literals.sort_unstable();
        literals
    }

    fn tally(&mut self, rows: &[Word], class: usize) {
        let own = self.matrix.sample.classes[class].clone();
        self.work +=
            self.matrix.tally(rows, &[0..own.start, own.end..rows.len()], &mut self.broken);
        self.work += self.matrix.tally(rows, &[own], &mut self.mended);
        self.work += STEP_WORK;
    }

    fn gain(&self, goal: &Goal, literal: usize) -> f32 {
        self.mended.passing[literal] - goal.caution * self.broken.passing[literal]
    }

    /// The literal or set, of at most `room` members, that is worth most on the tallied rows.
    fn best_term(&mut self, goal: &Goal, room: usize) -> Choice {
        // Read through a reference, these would keep the loop from being vectorised.
        let Goal { caution, rate, .. } = *goal;
        let prices = &self.matrix.prices;
        let (id, worth) = best(
            &mut self.scores,
            [&self.mended.passing, &self.broken.passing, prices],
            #[inline(always)]
            move |mended, broken, price| mended - caution * broken - rate * price,
        );
        let mut choice = Choice { literals: vec![id], worth };
        for members in &self.matrix.sets {
            let paying = members.clone().filter(|&lane| self.scores[lane] > 0.0);
            let worth = |lane: usize| self.scores[lane];
            if paying.clone().map(worth).sum::<f32>() > choice.worth.max(0.0) {
                let mut lanes: Vec<usize> = paying.collect();
                lanes.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));
                lanes.truncate(room);
                let worth = lanes.iter().copied().map(worth).sum();
                if worth > choice.worth {
                    let literals = lanes.into_iter().map(|lane| LiteralId(lane as u32)).collect();
                    choice = Choice { literals, worth };
                }
            }
        }
        choice
    }

    /// A random allowed literal that leaves out some of the rows that would be broken.
    fn any_step(&self, rng: &mut Rng) -> Option<LiteralId> {
        let narrows =
            |&id: &usize| self.allowed[id] > 0.0 && self.broken.passing[id] < self.broken.total;
        let steps = || (0..self.allowed.len()).filter(narrows);
        let chosen = (0..steps().count()).choose(rng)?;
        steps().nth(chosen).map(|id| LiteralId(id as u32))
    }

    /// The allowed literal whose rows are furthest, in standard deviations, above the tallied
    /// rows' share of errors mended.
    fn most_significant(&mut self) -> Option<LiteralId> {
        let share = self.mended.total / (self.mended.total + self.broken.total);
        let tick = self.matrix.sample.tick;
        let (id, score) = best(
            &mut self.scores,
            [&self.mended.passing, &self.broken.passing, &self.allowed],
            #[inline(always)]
            move |mended, broken, allowed| {
                let excess = mended - share * (mended + broken);
                allowed * excess * excess.abs() / (mended + broken + tick)
            },
        );
        (score > tick).then_some(id)
    }
}

/// Scores every literal from its three `inputs`, and returns the first of the best.
#[inline(always)]
fn best(
    scores: &mut [f32],
    inputs: [&[f32]; 3],
    score: impl Fn(f32, f32, f32) -> f32,
) -> (LiteralId, f32) {
    // A maximum over floats does not vectorise; one over integers in the same order does.
    let ordered = |score: f32| score.to_bits() as i32 ^ ((score.to_bits() as i32 >> 31) & i32::MAX);
    vectorised(
        #[inline(always)]
        || {
            let mut top = i32::MIN;
            for (((out, &a), &b), &c) in
                scores.iter_mut().zip(inputs[0]).zip(inputs[1]).zip(inputs[2])
            {
                *out = score(a, b, c);
                top = top.max(ordered(*out));
            }
            let mut first = u32::MAX;
            for (id, &score) in (0..scores.len() as u32).zip(scores.iter()) {
                first = first.min(if ordered(score) == top { id } else { u32::MAX });
            }
            (LiteralId(first), scores[first as usize])
        },
    )
}
