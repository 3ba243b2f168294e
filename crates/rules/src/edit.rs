//! The moves of the search: adding clauses to a list, and polishing those that it has.

use inducta_base::Rng;
use rand::RngExt;

use crate::grow::{Goal, Grower};
use crate::list::{Clause, List, put_before, stake};
use crate::sample::{WORD, update};
use crate::search::Search;

/// The most sweeps that settle a list. The rate shifts between them, so they might not end alone.
const MOST_SWEEPS: usize = 8;

/// The clauses in a row that must fail to pay before a list is thought complete.
const TRIES: usize = 2;

/// What an error made counts for, in a cautious insertion.
const CAUTION: f32 = 12.0;

/// How a new clause is judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// By what it is worth.
    Plain,
    /// With a dread of errors. One broad clause that is nearly right is the best next step, but
    /// can keep out several narrow ones that are together exactly right.
    Cautious,
    /// Not at all.
    Forced,
}

/// Edits lists for one walk of a search.
pub struct Editor<'a> {
    search: Search<'a>,
    grower: Grower<'a>,
    pub rng: Rng,
}

impl<'a> Editor<'a> {
    pub fn new(search: Search<'a>, rng: Rng) -> Self {
        Self { search, grower: Grower::new(search.matrix), rng }
    }

    /// The work done so far, in words counted.
    pub fn work(&self) -> u64 {
        self.grower.work
    }

    /// The errors that one more condition in `list` must mend.
    pub fn rate(&self, list: &List) -> f32 {
        self.search.exchange.rate(list.errors(&self.search.matrix.sample))
    }

    /// Adds clauses, in this `manner`, until a few in a row do not pay: at a fixed `rate`, or else
    /// at the list's own as that falls.
    pub fn extend(&mut self, list: &mut List, manner: Manner, rate: Option<f32>) {
        let Search { limits, control, finishing, .. } = self.search;
        let mut failures = 0;
        while failures < TRIES && limits.admit(list) && !control.should_stop() {
            let rate = rate.unwrap_or_else(|| self.rate(list));
            failures = if self.insert(list, rate, manner) { 0 } else { failures + 1 };
            control.keep_back(finishing * list.conditions() as u32);
        }
    }

    /// Grows a clause around a random row that is wrong, and says whether it went into `list`.
    pub fn insert(&mut self, list: &mut List, rate: f32, manner: Manner) -> bool {
        let sample = &self.search.matrix.sample;
        self.pay_for_pass(list);
        let Some(seed) = sample.pick(&list.wrong_from(sample, 0), self.rng.random()) else {
            return false;
        };
        let class = sample.class_of_word(seed / WORD);
        let covers_seed = |clause: &Clause| clause.cover[seed / WORD] >> (seed % WORD) & 1 == 1;
        let latest = list.clauses.iter().position(covers_seed).unwrap_or(list.clauses.len());
        let place = if self.rng.random() { latest } else { self.rng.random_range(0..=latest) };
        let stake = list.stake(sample, place..place, class);
        let caution = if manner == Manner::Cautious { CAUTION } else { 1.0 };
        let forced = manner == Manner::Forced;
        let goal =
            Goal { class, stake: &stake, rate, caution, room: self.search.limits.conditions };

        let mut clause = self.grower.grow(&goal, seed, &mut self.rng);
        if !forced || goal.is_met_by(sample, &clause) {
            clause = self.grower.polish(&goal, clause);
        }
        let wanted = !clause.literals.is_empty() && (forced || goal.is_met_by(sample, &clause));
        if wanted {
            list.insert_at_best_place(sample, clause);
        }
        wanted
    }

    /// Polishes `list` until nothing gains, and cuts it down to the limits.
    pub fn settle(&mut self, list: &mut List) {
        for _ in 0..MOST_SWEEPS {
            if !self.sweep(list, self.rate(list), false) {
                break;
            }
        }
        self.search.limits.enforce(self.search.matrix, list);
    }

    /// Polishes each clause whose stake has changed, drops those that do not pay, and moves the
    /// rest to their best places. Says whether any was rewritten or dropped.
    pub fn sweep(&mut self, list: &mut List, rate: f32, spare_newcomers: bool) -> bool {
        let sample = &self.search.matrix.sample;
        self.pay_for_pass(list);
        let (mut changed, mut polished) = (false, Vec::new());
        // From the last clause up: what reaches a clause is then as it was, and what is wrong
        // below it follows from the step before.
        let mut reaching = list.reaching(sample, list.clauses.len());
        let mut wrong = list.wrong_from(sample, list.clauses.len());
        for (place, decided) in list.decided(sample).into_iter().enumerate().rev() {
            update(&mut reaching, &decided, |reaching, decided| reaching | decided);
            let old = &list.clauses[place];
            let stake = stake(sample, wrong.clone(), &reaching, old.class);
            let spare = self.search.limits.conditions.saturating_sub(list.conditions());
            let goal = Goal {
                class: old.class,
                stake: &stake,
                rate,
                caution: 1.0,
                room: old.literals.len() + spare,
            };
            let spared = spare_newcomers && old.polished_at.is_none();
            if !(spared || goal.is_still_met_by(sample, old) || self.search.control.should_stop()) {
                let new = self.grower.polish(&goal, old.clone());
                changed |= new.literals != old.literals;
                if new.literals.is_empty() {
                    list.clauses.truncate(place);
                    list.default = new.class;
                    wrong = list.wrong_from(sample, place);
                    continue;
                } else if !goal.is_met_by(sample, &new) {
                    list.clauses.remove(place);
                    changed = true;
                    continue;
                }
                polished.push(new.literals.clone());
                list.clauses[place] = new;
            }
            put_before(sample, &list.clauses[place], &mut wrong);
        }
        for literals in polished {
            if let Some(place) = list.clauses.iter().position(|it| it.literals == literals) {
                let clause = list.clauses.remove(place);
                list.insert_at_best_place(sample, clause);
                self.pay_for_pass(list);
            }
        }
        list.default = sample.commonest_class(&list.reaching(sample, list.clauses.len()));
        changed
    }

    /// Counts the work of going through the covers of `list`.
    fn pay_for_pass(&mut self, list: &List) {
        self.grower.work +=
            (list.clauses.len() * (self.search.matrix.sample.words() + 64) * 4) as u64;
    }
}
