//! Truncation (T): from one clause for each row to a few short clauses.
//!
//! The paper starts from a clause for each row to be rejected. Such a clause costs what its row costs as
//! an error, so those clauses are left implicit, as the rows that are still open. Truncating a group of
//! them to a shared itemset is then adding one clause, and what is never truncated ends up pruned.
//!
//! Truncation goes before the operators that invent variables. It decides what the theory means, and
//! would otherwise undo their work.

mod cover;
mod miner;

use inducta_base::Control;

use self::cover::Cover;
use self::miner::Miner;
use crate::length::Code;
use crate::matrix::{BLOCK, Matrix, Part, size};
use crate::{Lists, Settings};

/// Passes over the theory. Later ones gain next to nothing.
const PASSES: usize = 3;

/// The clauses found, and whether some had to go to meet the limits.
pub(crate) struct Truncated {
    pub clauses: Lists,
    pub trimmed: bool,
}

/// Clauses that reject the first of `classes`, when a bit of theory counts as `weight` bits of errors.
pub(crate) fn truncate(
    classes: [&Matrix; 2],
    code: &Code,
    weight: f64,
    settings: &Settings,
    control: &Control,
) -> Truncated {
    let mut search = Search {
        cover: Cover::new(classes, code, weight),
        miner: Miner::new(classes, code, weight, settings.min_support.unwrap_or(1)),
        rejected: classes[0],
        control,
    };
    search.cover_groups();
    search.cover_stragglers();
    for _ in 0..PASSES {
        if !search.revise() {
            break;
        }
        search.cover_groups();
    }
    let trimmed = search.trim(settings);
    Truncated { clauses: search.clauses(), trimmed }
}

struct Search<'a> {
    cover: Cover<'a>,
    miner: Miner<'a>,
    rejected: &'a Matrix,
    control: &'a Control,
}

impl Search<'_> {
    /// Truncates the best group of open rows, for as long as that pays.
    fn cover_groups(&mut self) {
        let total = self.rejected.lengths.len();
        loop {
            let open = self.cover.open(0, None);
            self.control.report("rows", total - size(&open) as usize, total);
            if self.control.should_stop() || !self.cover_some(open) {
                break;
            }
        }
    }

    /// Gives each row that the beam passed over a search of its own, together with its repeats.
    fn cover_stragglers(&mut self) {
        let mut tried = 0;
        for row in 0..self.rejected.lengths.len() {
            if row < tried || !self.cover.is_open(0, row) || self.control.should_stop() {
                continue;
            }
            let holds = |lit| self.rejected.holding(row / BLOCK, lit) >> (row % BLOCK) & 1 == 1;
            let literals = &self.rejected.columns.literals;
            let columns: Vec<usize> =
                (0..literals.len()).filter(|&at| holds(literals[at])).collect();
            let alike = self.rejected.narrow(self.cover.open(0, None).into_iter(), &columns);
            let repeats =
                alike.iter().flat_map(|part| part.rows()).skip_while(|&other| other < row);
            let length = self.rejected.lengths[row];
            let same = |&(other, next): &(usize, usize)| {
                other == next && self.rejected.lengths[other] == length
            };
            tried = row + repeats.zip(row..).take_while(same).count();
            self.cover_some(alike);
        }
    }

    fn cover_some(&mut self, rows: Vec<Part>) -> bool {
        let columns = self.miner.mine(rows, self.cover.open(1, None));
        columns.and_then(|columns| self.cover.try_clause(columns, None)).is_some()
    }

    /// Drops conditions from a clause while that pays, counting the clauses that it then makes needless.
    /// Returns the clause's new number.
    ///
    /// This must wait until the open rows have their clauses, or it would buy them with errors.
    fn shorten(&mut self, mut id: usize) -> usize {
        let mut at = 0;
        while let Some(columns) = self.cover.columns(id).filter(|columns| at < columns.len()) {
            let shorter = [&columns[..at], &columns[at + 1..]].concat();
            match self.cover.try_clause(shorter, Some(id)) {
                Some(new) => id = new,
                None => at += 1,
            }
        }
        id
    }

    /// Prunes, shortens or mines afresh each clause, now that the others are known.
    fn revise(&mut self) -> bool {
        let mut changed = false;
        for id in self.cover.by_worth() {
            changed |= self.cover.prune(id);
            if self.cover.columns(id).is_none() || self.control.should_stop() {
                continue;
            }
            let rival = self.miner.mine(self.cover.owned(id, 0), self.cover.open(1, Some(id)));
            let kept =
                rival.and_then(|columns| self.cover.try_clause(columns, Some(id))).unwrap_or(id);
            changed |= self.shorten(kept) != id;
        }
        changed
    }

    /// Removes the least valuable clauses until the limits hold, and says whether any had to go.
    fn trim(&mut self, settings: &Settings) -> bool {
        let mut live = self.cover.by_worth();
        let length = |cover: &Cover<'_>, id| cover.columns(id).map_or(0, <[_]>::len);
        let mut conditions: usize = live.iter().map(|&id| length(&self.cover, id)).sum();
        let trimmed = !settings.allows(live.len(), conditions);
        while !settings.allows(live.len(), conditions) {
            let too_many_rules = !settings.allows(live.len(), 0);
            let value = |id| {
                self.cover.worth(id)
                    / if too_many_rules { 1.0 } else { length(&self.cover, id) as f64 }
            };
            let least = (0..live.len()).min_by(|&a, &b| value(live[a]).total_cmp(&value(live[b])));
            let id = live.swap_remove(least.expect("no clauses meet every limit"));
            conditions -= length(&self.cover, id);
            self.cover.remove(id);
        }
        trimmed
    }

    /// The clauses, those that reject the most rows first.
    fn clauses(&self) -> Lists {
        let mut live = self.cover.by_worth();
        live.sort_by_key(|&id| size(self.cover.rows(id, 0)));
        let columns = live.iter().rev().filter_map(|&id| self.cover.columns(id));
        columns
            .map(|columns| columns.iter().map(|&at| !self.rejected.columns.literals[at]))
            .collect()
    }
}
