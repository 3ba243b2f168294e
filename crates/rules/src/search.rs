//! Iterated local search for the list of least cost.
//!
//! A greedy learner is stuck with its first rules. Here the list is shaken (rules are removed, one
//! is forced in, or the default class changes), rebuilt around the rows that are then wrong, and
//! polished, and the result is kept if it costs less or only a little more. Searches start from
//! the two commonest classes as default, since either may be the one that is easy to describe.

use std::time::Duration;

use inducta_base::{Control, Rng, first_largest, seeded};
use rand::RngExt;

use crate::edit::{Editor, Manner};
use crate::grow::SLACK;
use crate::limits::Limits;
use crate::list::List;
use crate::literal::Draft;
use crate::matrix::Matrix;
use crate::price::Exchange;
use crate::spread;

/// For each clause, a walk may make this many shakes in a row that find nothing better, and do the
/// work of this many scans of the whole matrix.
const PATIENCE: usize = 3;
const SCANS: usize = 20;

/// A list gets the allowances of this many more clauses, so that an empty one has some.
const SPARE_CLAUSES: usize = 4;

/// A longer list gets no more allowance than one of this length.
const MOST_CLAUSES: usize = 128;

/// A smaller matrix is allowed the work of one with this many words.
const SMALLEST_SCAN: usize = 50_000;

/// The most, in conditions, by which a walk may step to a worse list.
const TOLERANCE: f64 = 1.0;

/// The shares of shakes that force a clause in and that change the default. The rest remove some.
const FORCED_SHARE: f64 = 0.25;
const NEW_DEFAULT_SHARE: f64 = 0.15;
const MOST_REMOVED: usize = 3;

/// The share of shakes after which the list is rebuilt cautiously. More would find more of
/// the small, pure rules that are luck.
const CAUTIOUS_SHARE: f64 = 0.05;

/// One search problem.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub matrix: &'a Matrix,
    pub exchange: Exchange,
    pub limits: Limits,
    pub control: &'a Control,
    /// The time to keep back for each condition of the list.
    pub finishing: Duration,
}

impl Search<'_> {
    /// The best list found by walking from each of `starts`, then on from the best of those.
    pub fn run(self, starts: &[Draft], rng: &mut Rng) -> Draft {
        let seed = rng.random();
        let walk = |index: usize| {
            let start = List::from_draft(self.matrix, &starts[index]);
            self.walk(start, seeded(seed, index as u64), 1)
        };
        let best = match starts {
            [only] => List::from_draft(self.matrix, only),
            _ => self.cheapest(spread(0..starts.len(), self.matrix.size() * SCANS, walk)),
        };
        self.walk(best, seeded(rng.random(), 0), 2).to_draft(self.matrix)
    }

    fn cheapest(&self, mut lists: Vec<List>) -> List {
        lists.swap_remove(first_largest(lists.iter().map(|list| -self.cost(list))))
    }

    fn cost(&self, list: &List) -> f64 {
        self.exchange.cost(list.errors(&self.matrix.sample)) + f64::from(list.price())
    }

    /// The best list met on a walk from `start`. The walk ends when it has long found nothing
    /// better, or has done its work; both allowances grow with the list and with `effort`.
    fn walk(self, start: List, rng: Rng, effort: usize) -> List {
        let mut editor = Editor::new(self, rng);
        let built = [Manner::Plain, Manner::Cautious].map(|manner| {
            let mut list = start.clone();
            editor.extend(&mut list, manner, None);
            editor.settle(&mut list);
            list
        });
        let mut list = self.cheapest(built.into());
        let mut cost = self.cost(&list);
        let (mut best, mut best_cost, mut idle) = (list.clone(), cost, 0);
        loop {
            let allowance = effort * (best.clauses.len() + SPARE_CLAUSES).min(MOST_CLAUSES);
            let work = (allowance * SCANS) as u64 * self.matrix.size().max(SMALLEST_SCAN) as u64;
            if idle > allowance * PATIENCE || editor.work() > work || self.control.should_stop() {
                return best;
            }
            let mut rival = list.clone();
            self.shake(&mut editor, &mut rival);
            editor.settle(&mut rival);
            let rival_cost = self.cost(&rival);
            idle += 1;
            if rival_cost < best_cost - f64::from(SLACK) {
                (best, best_cost, idle) = (rival.clone(), rival_cost, 0);
            }
            if rival_cost <= cost + TOLERANCE * editor.rng.random::<f64>() {
                (list, cost) = (rival, rival_cost);
            }
        }
    }

    fn shake(&self, editor: &mut Editor, list: &mut List) {
        let rate = editor.rate(list);
        let choice = editor.rng.random::<f64>();
        let manner =
            if editor.rng.random_bool(CAUTIOUS_SHARE) { Manner::Cautious } else { Manner::Plain };
        if choice < FORCED_SHARE || list.clauses.is_empty() {
            editor.insert(list, rate / 2.0, Manner::Forced);
            // The others adapt before the newcomer is judged.
            editor.sweep(list, rate, true);
        } else if choice < FORCED_SHARE + NEW_DEFAULT_SHARE {
            let class = list.clauses[editor.rng.random_range(0..list.clauses.len())].class;
            list.default = class;
            list.clauses.retain(|clause| clause.class != class);
            editor.extend(list, manner, Some(rate));
        } else {
            for _ in 0..editor.rng.random_range(1..=list.clauses.len().min(MOST_REMOVED)) {
                list.clauses.remove(editor.rng.random_range(0..list.clauses.len()));
            }
            editor.extend(list, manner, Some(rate));
        }
    }
}
