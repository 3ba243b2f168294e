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
use crate::matrix::{Matrix, Part, size};
use crate::{Lists, Settings, Stage, Step};

/// Passes over the theory. Later ones gain next to nothing.
const PASSES: usize = 3;

/// The default support. A sub-clause of one row alone would be a guess: it shortens the description,
/// but makes the theory longer and less accurate.
const SHARED: usize = 2;

/// The clauses found, and whether some had to go to meet the limits.
pub(crate) struct Truncated {
    pub clauses: Lists,
    pub trimmed: bool,
    pub steps: Vec<Step>,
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
        miner: Miner::new(classes, code, weight, settings.min_support.unwrap_or(SHARED)),
        rejected: classes[0],
        control,
    };
    // Pricing a step reads every row, so steps are taken ever more rarely.
    let (mut steps, mut added) = (vec![search.cover.step(Stage::Covering)], 0_usize);
    search.cover_groups(|cover| {
        added += 1;
        steps.extend(added.is_power_of_two().then(|| cover.step(Stage::Covering)));
    });
    search.cover_stragglers();
    steps.push(search.cover.step(Stage::Covering));
    for _ in 0..PASSES {
        if !search.revise() {
            break;
        }
        search.cover_groups(|_| {});
    }
    if search.cover.by_worth().is_empty() {
        search.keep_rows(settings.min_support.is_none());
    }
    let trimmed = search.trim(settings);
    steps.push(search.cover.step(Stage::Revising));
    Truncated { clauses: search.clauses(), trimmed, steps }
}

struct Search<'a> {
    cover: Cover<'a>,
    miner: Miner<'a>,
    rejected: &'a Matrix,
    control: &'a Control,
}

impl Search<'_> {
    fn should_rest(&self) -> bool {
        self.miner.is_spent() || self.control.should_stop()
    }

    /// Truncates the best group of open rows, for as long as that pays, and shows `watch` each result.
    fn cover_groups(&mut self, mut watch: impl FnMut(&Cover<'_>)) {
        let total = self.rejected.lengths.len();
        loop {
            let open = self.cover.open(0, None);
            self.control.report("rows", total - size(&open) as usize, total);
            if self.control.should_stop() || !self.cover_some(open) {
                break;
            }
            watch(&self.cover);
        }
    }

    /// Calls `visit` with the columns of each distinct row that is still open when its turn comes.
    fn for_open_rows(&mut self, mut visit: impl FnMut(&mut Self, Vec<usize>)) {
        let mut previous = None;
        for row in 0..self.rejected.lengths.len() {
            if self.cover.is_open(row) && !self.should_rest() {
                let columns = self.rejected.columns_of(row);
                if previous.as_ref() != Some(&columns) {
                    previous = Some(columns.clone());
                    visit(self, columns);
                }
            }
        }
    }

    /// Gives each row that the beam passed over a search of its own, together with its repeats.
    fn cover_stragglers(&mut self) {
        self.for_open_rows(|search, columns| {
            search.cover_some(
                search.rejected.narrow(search.cover.open(0, None).into_iter(), &columns),
            );
        });
    }

    /// With no frequent itemset to go on, keeps the starting clause of each row where that does no harm,
    /// and perhaps truncates it alone.
    fn keep_rows(&mut self, truncate: bool) {
        self.for_open_rows(|search, columns| search.cover.add_if_harmless(columns));
        for id in self.cover.by_worth().into_iter().filter(|_| truncate) {
            self.shorten(id);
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
            if self.cover.columns(id).is_none() || self.should_rest() {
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
