//! The user's limits on size, which hold for every list that the search keeps.
//!
//! A move may overstep them, and the list is then cut back. So a better rule can push out a worse
//! one, which it could not if a full list simply refused it.

use crate::list::{Clause, List};
use crate::matrix::Matrix;

/// The most that one list may hold.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub rules: usize,
    pub conditions: usize,
}

impl Limits {
    pub fn admit(self, list: &List) -> bool {
        list.clauses.len() <= self.rules && list.conditions() <= self.conditions
    }

    /// Drops from `list` what is missed least, until it fits.
    pub fn enforce(self, matrix: &Matrix, list: &mut List) {
        while !self.admit(list) {
            let cuts = (0..list.clauses.len())
                .map(|place| (place, self.cheapest_cut(matrix, list, place)));
            match cuts.min_by(|a, b| a.1.0.total_cmp(&b.1.0)) {
                Some((place, (_, Some(shorter)))) => list.clauses[place] = shorter,
                Some((place, (_, None))) => drop(list.clauses.remove(place)),
                None => return,
            }
        }
    }

    /// The least loss for each unit of excess that is shed at `place`, and the clause left there.
    fn cheapest_cut(self, matrix: &Matrix, list: &List, place: usize) -> (f32, Option<Clause>) {
        let clause = &list.clauses[place];
        let stake = list.stake(&matrix.sample, place..place + 1, clause.class);
        let gain = |clause: &Clause| {
            let (mended, broken) = clause.effect(&matrix.sample, &stake);
            mended - broken
        };
        let whole = gain(clause);
        if list.clauses.len() > self.rules || clause.literals.len() == 1 {
            return (whole, None);
        }
        let shed = clause.literals.len().min(list.conditions() - self.conditions);
        let shorter = (0..clause.literals.len()).map(|index| {
            let mut literals = clause.literals.to_vec();
            literals.remove(index);
            let shorter = Clause::new(matrix, clause.class, literals);
            (whole - gain(&shorter), Some(shorter))
        });
        shorter.fold(
            (whole / shed as f32, None),
            |best, next| if next.0 < best.0 { next } else { best },
        )
    }
}
