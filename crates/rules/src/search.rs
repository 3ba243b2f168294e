//! Iterated local search for the list of least cost.

use inducta_base::{Control, Rng};
use rand::RngExt;

use crate::grow::{Goal, Grower, SLACK};
use crate::knob;
use crate::list::{Clause, List};
use crate::matrix::Matrix;
use crate::sample::WORD;

/// What a list may be, and how hard to look for it.
#[derive(Clone, Copy)]
pub struct Terms {
    pub max_rules: usize,
    pub max_conditions: usize,
    pub a: f32,
    pub b: f32,
    pub work: u64,
    pub patience: usize,
}

impl Terms {
    fn rate(&self, errors: f32) -> f32 {
        self.a * errors.sqrt() + self.b
    }

    /// The integral of one over the rate.
    fn error_cost(&self, errors: f32) -> f32 {
        let (a, b) = (f64::from(self.a), f64::from(self.b));
        let x = a * f64::from(errors).sqrt();
        (2.0 / (a * a) * (x - b * (x / b).ln_1p())) as f32
    }
}

pub struct Search<'a> {
    matrix: &'a Matrix<'a>,
    grower: Grower<'a>,
    terms: Terms,
    rng: Rng,
    control: &'a Control,
}

impl<'a> Search<'a> {
    pub fn new(matrix: &'a Matrix<'a>, terms: Terms, rng: Rng, control: &'a Control) -> Self {
        Self { matrix, grower: Grower::new(matrix), terms, rng, control }
    }

    pub fn cost(&self, list: &List) -> f32 {
        self.terms.error_cost(list.errors(&self.matrix.sample)) + list.price()
    }

    fn rate(&self, list: &List) -> f32 {
        self.terms.rate(list.errors(&self.matrix.sample))
    }

    /// The best list found from `starts`: all run a while, then the better half goes on.
    pub fn race(&mut self, starts: Vec<List>) -> List {
        let mut field: Vec<(f32, List)> = starts.into_iter().map(|list| (0.0, list)).collect();
        let rounds = field.len().next_power_of_two().ilog2() as usize + 1;
        for _ in 0..rounds {
            let work = self.terms.work / (rounds * field.len()) as u64;
            let patience = self.terms.patience / field.len();
            field = field.into_iter().map(|(_, list)| self.improve(list, work, patience)).collect();
            field.sort_by(|a, b| a.0.total_cmp(&b.0));
            field.truncate(field.len().div_ceil(2));
        }
        field.swap_remove(0).1
    }

    fn improve(&mut self, mut list: List, work: u64, patience: usize) -> (f32, List) {
        let end = self.grower.work + work;
        self.extend(&mut list, 3, None);
        self.settle(&mut list);
        let mut cost = self.cost(&list);
        let mut best = (cost, list.clone());
        let mut idle = 0;
        while idle < patience * (2 + list.clauses.len())
            && self.grower.work < end
            && !self.control.should_stop()
        {
            let mut rival = list.clone();
            let bar = cost - knob!("TEMP", 0.3) * (1.0 - self.rng.random::<f32>()).ln();
            self.shake(&mut rival);
            self.settle(&mut rival);
            let rival_cost = self.cost(&rival);
            idle += 1;
            if rival_cost < best.0 - SLACK {
                (best, idle) = ((rival_cost, rival.clone()), 0);
            }
            if rival_cost <= bar {
                (list, cost) = (rival, rival_cost);
            }
        }
        best
    }

    fn shake(&mut self, list: &mut List) {
        let rate = self.rate(list);
        let choice = self.rng.random::<f32>();
        if choice < knob!("PFORCE", 0.4) || list.clauses.is_empty() {
            self.insert(list, rate * knob!("FORCE", 0.5), true);
            // Let the others adapt before the newcomer is judged.
            self.sweep(list, rate, false);
        } else if choice < knob!("PFORCE", 0.4) + knob!("PDEF", 0.05) {
            let class = list.clauses[self.rng.random_range(0..list.clauses.len())].class;
            list.default = class;
            list.clauses.retain(|clause| clause.class != class);
            self.extend(list, 2, Some(rate));
        } else {
            for _ in
                0..self.rng.random_range(1..=knob!("RUIN", 2.0) as usize).min(list.clauses.len())
            {
                list.clauses.remove(self.rng.random_range(0..list.clauses.len()));
            }
            if self.rng.random::<f32>() < knob!("PADAPT", 0.3) {
                self.sweep(list, rate, true);
            }
            self.extend(list, knob!("FAILS", 1.0) as usize, Some(rate));
        }
    }

    /// Adds clauses until `tries` in a row do not pay.
    fn extend(&mut self, list: &mut List, tries: usize, rate: Option<f32>) {
        let mut failures = 0;
        while failures < tries && !self.control.should_stop() {
            let rate = rate.unwrap_or_else(|| self.rate(list));
            failures = if self.insert(list, rate, false) { 0 } else { failures + 1 };
            if self.excess(list) > 0 {
                break;
            }
        }
    }

    fn excess(&self, list: &List) -> usize {
        list.clauses.len().saturating_sub(self.terms.max_rules)
            + list.conditions().saturating_sub(self.terms.max_conditions)
    }

    /// Grows a clause for a row that is wrong, and inserts it if it pays.
    fn insert(&mut self, list: &mut List, rate: f32, force: bool) -> bool {
        let sample = &self.matrix.sample;
        let Some(seed) = sample.pick(&list.wrong_from(sample, 0), self.rng.random()) else {
            return false;
        };
        let class = sample.class_of_word(seed / WORD);
        let covers_seed = |clause: &Clause| clause.cover[seed / WORD] >> (seed % WORD) & 1 == 1;
        let latest = list.clauses.iter().position(covers_seed).unwrap_or(list.clauses.len());
        let place = if self.rng.random() { latest } else { self.rng.random_range(0..=latest) };
        let stake = list.stake(sample, place..place, class);
        let goal = Goal { class, stake: &stake, rate, room: self.terms.max_conditions };
        let mut clause = self.grower.grow(&goal, seed);
        let worth = |clause: &Clause| {
            let (mended, broken) = clause.effect(sample, &stake);
            mended - broken - rate * clause.price
        };
        if !force || worth(&clause) > 0.0 {
            clause = self.grower.polish(&goal, clause);
        }
        let pays = !clause.literals.is_empty() && (force || worth(&clause) > SLACK * rate);
        if pays {
            list.clauses.insert(list.best_place(sample, &clause), clause);
        }
        pays
    }

    /// Polishes, moves and drops clauses until none gains.
    fn settle(&mut self, list: &mut List) {
        for _ in 0..8 {
            if !self.sweep(list, self.rate(list), true) {
                break;
            }
        }
        while self.excess(list) > 0 {
            self.shrink(list);
        }
    }

    fn sweep(&mut self, list: &mut List, rate: f32, drop: bool) -> bool {
        let sample = &self.matrix.sample;
        let mut changed = false;
        let mut place = 0;
        while place < list.clauses.len() {
            let old = &list.clauses[place];
            let stake = list.stake(sample, place..place + 1, old.class);
            self.grower.work += (list.clauses.len() * (sample.words() + 40) * 2) as u64;
            let (mended, broken) = old.effect(sample, &stake);
            let pays = mended - broken > rate * old.price;
            if (mended + broken == old.polished_at && pays) || (!drop && old.polished_at < 0.0) {
                place += 1;
                continue;
            }
            let old = list.clauses.remove(place);
            let room =
                self.terms.max_conditions.saturating_sub(list.conditions()).max(old.literals.len());
            let goal = Goal { class: old.class, stake: &stake, rate, room };
            let new = self.grower.polish(&goal, old.clone());
            let (mended, broken) = new.effect(sample, &stake);
            if new.literals.is_empty() {
                list.clauses.truncate(place);
                list.default = new.class;
                changed = true;
            } else if mended - broken > rate * new.price {
                let best = list.best_place(sample, &new);
                changed |= new.literals != old.literals;
                list.clauses.insert(best, new);
                place += usize::from(best <= place);
            } else {
                changed = true;
            }
        }
        list.default = sample.commonest_class(&list.reaching(sample, list.clauses.len()));
        changed
    }

    /// Drops the clause or literal that is missed least.
    fn shrink(&mut self, list: &mut List) {
        let sample = &self.matrix.sample;
        let too_many_rules = list.clauses.len() > self.terms.max_rules;
        let excess = self.excess(list);
        let mut best = (f32::INFINITY, 0, None);
        for (place, clause) in list.clauses.iter().enumerate() {
            let stake = list.stake(sample, place..place + 1, clause.class);
            let gain = |clause: &Clause| {
                let (mended, broken) = clause.effect(sample, &stake);
                mended - broken
            };
            let whole = gain(clause);
            let freed = if too_many_rules { 1 } else { clause.literals.len().min(excess) };
            if whole / (freed as f32) < best.0 {
                best = (whole / freed as f32, place, None);
            }
            for index in
                (0..clause.literals.len()).filter(|_| !too_many_rules && clause.literals.len() > 1)
            {
                let mut literals = clause.literals.to_vec();
                literals.remove(index);
                let shorter = Clause::new(self.matrix, clause.class, literals);
                let loss = whole - gain(&shorter);
                if loss < best.0 {
                    best = (loss, place, Some(shorter));
                }
            }
        }
        match best {
            (_, place, Some(shorter)) => list.clauses[place] = shorter,
            (_, place, None) => drop(list.clauses.remove(place)),
        }
    }
}
