//! A set of clauses whose description length is kept up to date as it changes.
//!
//! Each row knows how many clauses reject it and, if just one does, which. So each clause knows what it
//! alone is worth, and a change costs time in the rows that it touches, however large the theory is.
//! Here a clause rejects the rows that hold all its conditions; reasoning by cases comes later.

use inducta_base::Bits;

use crate::length::{Code, NOISE};
use crate::matrix::{BLOCK, Matrix, Part};
use crate::{Stage, Step};

/// A clause, as the columns of the literals that it forbids together.
struct Clause {
    columns: Vec<usize>,
    rows: [Vec<Part>; 2],
    /// The bits that would be added by removing it.
    worth: f64,
    live: bool,
}

#[derive(Clone, Copy)]
struct Row {
    /// The bits saved by rejecting it: negative in the class that should be spared.
    value: f64,
    /// How many clauses reject it.
    hits: u32,
    /// The exclusive or of their numbers.
    owners: u32,
}

/// Clauses meant to reject the first of two classes.
pub(super) struct Cover<'a> {
    classes: [&'a Matrix; 2],
    code: &'a Code,
    weight: f64,
    clauses: Vec<Clause>,
    rows: [Vec<Row>; 2],
    /// The rows that no clause rejects.
    open: [Vec<Part>; 2],
    /// The bits saved, against the theory with no clauses.
    saved: f64,
    /// Clauses whose worth has fallen to nothing.
    spent: Vec<usize>,
}

impl<'a> Cover<'a> {
    /// No clauses. A bit of theory counts as `weight` bits of errors.
    pub fn new(classes: [&'a Matrix; 2], code: &'a Code, weight: f64) -> Self {
        let rows = [(0, 1.0), (1, -1.0)].map(|(class, sign): (usize, f64)| {
            let row = |&length| Row { value: sign * code.clause(length), hits: 0, owners: 0 };
            classes[class].lengths.iter().map(row).collect()
        });
        let open = classes.map(|matrix| matrix.all().collect());
        Self {
            classes,
            code,
            weight,
            clauses: Vec::new(),
            rows,
            open,
            saved: 0.0,
            spent: Vec::new(),
        }
    }

    /// The clauses' numbers, the least valuable first.
    pub fn by_worth(&self) -> Vec<usize> {
        let mut live: Vec<usize> =
            (0..self.clauses.len()).filter(|&id| self.clauses[id].live).collect();
        live.sort_by(|&a, &b| self.clauses[a].worth.total_cmp(&self.clauses[b].worth));
        live
    }

    /// The clauses as they stand, with every bit at its face value.
    pub fn step(&self, stage: Stage) -> Step {
        let live = self.clauses.iter().filter(|clause| clause.live);
        let wrong = |class: usize| {
            let rows = self.rows[class].iter().zip(&self.classes[class].lengths);
            let wrong = rows.filter(|(row, _)| (row.hits == 0) == (class == 0));
            self.code.list(wrong.map(|(_, &length)| length))
        };
        let theory = self.code.list(live.clone().map(|clause| clause.columns.len()));
        let bits = Bits { data: 0.0, theory, errors: wrong(0) + wrong(1) };
        Step { stage, rules: live.count(), bits }
    }

    /// The columns of a clause, unless it has been removed.
    pub fn columns(&self, id: usize) -> Option<&[usize]> {
        self.clauses[id].live.then_some(&self.clauses[id].columns)
    }

    /// The rows of a class that a clause rejects.
    pub fn rows(&self, id: usize, class: usize) -> &[Part] {
        &self.clauses[id].rows[class]
    }

    /// Whether no clause rejects this row of the first class.
    pub fn is_open(&self, row: usize) -> bool {
        self.rows[0][row].hits == 0
    }

    /// The rows of a class that no clause rejects, or only `except`.
    pub fn open(&self, class: usize, except: Option<usize>) -> Vec<Part> {
        let mut open = self.open[class].clone();
        for part in except.map_or(Vec::new(), |id| self.owned(id, class)) {
            open[part.block].mask |= part.mask;
        }
        open.retain(|part| part.mask != 0);
        open
    }

    /// The rows of a class that this clause alone rejects.
    pub fn owned(&self, id: usize, class: usize) -> Vec<Part> {
        let alone = |&part: &Part| {
            let rows = part.rows().filter(|&row| self.rows[class][row].hits == 1);
            Part { mask: rows.fold(0, |mask, row| mask | 1 << (row % BLOCK)), ..part }
        };
        self.rows(id, class).iter().map(alone).filter(|part| part.mask != 0).collect()
    }

    /// Adds the clause of these `columns` and prunes those that it makes worthless, if that shortens the
    /// description; otherwise changes nothing. `replaced` goes in any case. Returns the new clause.
    pub fn try_clause(&mut self, columns: Vec<usize>, replaced: Option<usize>) -> Option<usize> {
        let before = self.saved;
        let id = self.push(columns);
        let mut removed = Vec::from_iter(replaced);
        removed.iter().for_each(|&old| self.remove(old));
        while let Some(old) = self.spent.pop() {
            if old != id && self.clauses[old].live && self.clauses[old].worth < NOISE {
                self.remove(old);
                removed.push(old);
            }
        }
        if self.saved > before + NOISE {
            removed.iter().for_each(|&old| self.clauses[old].rows = Default::default());
            return Some(id);
        }
        removed.iter().for_each(|&old| self.insert(old));
        self.remove(id);
        self.clauses.pop();
        self.saved = before;
        None
    }

    /// Adds the clause of these `columns` unless that lengthens the description.
    pub fn add_if_harmless(&mut self, columns: Vec<usize>) {
        let id = self.push(columns);
        if self.clauses[id].worth < -NOISE {
            self.remove(id);
            self.clauses.pop();
        }
    }

    fn push(&mut self, columns: Vec<usize>) -> usize {
        let rows = self.classes.map(|matrix| matrix.narrow(matrix.all(), &columns));
        self.clauses.push(Clause { columns, rows, worth: 0.0, live: false });
        self.spent.clear();
        self.insert(self.clauses.len() - 1);
        self.clauses.len() - 1
    }

    /// Removes the clause if it costs more than it saves.
    pub fn prune(&mut self, id: usize) -> bool {
        let worthless = self.clauses[id].live && self.clauses[id].worth < NOISE;
        if worthless {
            self.remove(id);
        }
        worthless
    }

    /// The bits that would be added by removing the clause.
    pub fn worth(&self, id: usize) -> f64 {
        self.clauses[id].worth
    }

    fn insert(&mut self, id: usize) {
        let rows = std::mem::take(&mut self.clauses[id].rows);
        let mut worth = -self.weight * self.code.clause(self.clauses[id].columns.len());
        for (class, parts) in rows.iter().enumerate() {
            for part in parts {
                self.open[class][part.block].mask &= !part.mask;
                for row in part.rows() {
                    let row = &mut self.rows[class][row];
                    if row.hits == 0 {
                        worth += row.value;
                    } else if row.hits == 1 {
                        let owner = &mut self.clauses[row.owners as usize];
                        owner.worth -= row.value;
                        self.spent.extend((owner.worth < NOISE).then_some(row.owners as usize));
                    }
                    row.hits += 1;
                    row.owners ^= id as u32;
                }
            }
        }
        self.saved += worth;
        let clause = &mut self.clauses[id];
        (clause.rows, clause.worth, clause.live) = (rows, worth, true);
    }

    pub fn remove(&mut self, id: usize) {
        let rows = std::mem::take(&mut self.clauses[id].rows);
        for (class, parts) in rows.iter().enumerate() {
            for part in parts {
                for at in part.rows() {
                    let row = &mut self.rows[class][at];
                    row.hits -= 1;
                    row.owners ^= id as u32;
                    if row.hits == 0 {
                        self.open[class][part.block].mask |= 1 << (at % BLOCK);
                    } else if row.hits == 1 {
                        self.clauses[row.owners as usize].worth += row.value;
                    }
                }
            }
        }
        let clause = &mut self.clauses[id];
        self.saved -= clause.worth;
        (clause.rows, clause.live) = (rows, false);
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::sample::Rows;
    use crate::{Lists, Lit};

    /// The bits that `clauses` save, counted row by row.
    fn recount(cover: &Cover<'_>, clauses: &[usize]) -> f64 {
        let columns = |&id: &usize| cover.columns(id).unwrap();
        let mut saved = -clauses.iter().map(|id| cover.code.clause(columns(id).len())).sum::<f64>();
        for (matrix, sign) in cover.classes.iter().zip([1.0, -1.0]) {
            for row in (0..matrix.lengths.len()).map(|row| matrix.columns_of(row)) {
                if clauses.iter().any(|id| columns(id).iter().all(|column| row.contains(column))) {
                    saved += sign * cover.code.clause(row.len());
                }
            }
        }
        saved
    }

    #[test]
    fn the_running_totals_equal_a_recount() {
        let mut rng = inducta_base::seeded(1, 0);
        let mut class = || -> Lists {
            let mut literal = |var| rng.random_bool(0.8).then(|| Lit::new(var, rng.random()));
            (0..100).map(|_| (0..7).filter_map(&mut literal).collect::<Vec<_>>()).collect()
        };
        let (rows, code) = (Rows::new(7, [&class(), &class()], false), Code::new(7));
        let mut cover = Cover::new(rows.classes.each_ref(), &code, 1.0);
        let mut accepted = 0;
        for step in 0..600 {
            let columns = (0..rng.random_range(1..5)).map(|_| rng.random_range(0..14)).collect();
            let replaced = cover.by_worth().first().copied().filter(|_| step % 3 == 0);
            accepted += usize::from(cover.try_clause(columns, replaced).is_some());
            let live = cover.by_worth();
            let saved = recount(&cover, &live);
            assert!((cover.saved - saved).abs() < 1e-6);
            if let Some((&least, others)) = live.split_first() {
                assert!((cover.worth(least) - (saved - recount(&cover, others))).abs() < 1e-6);
            }
        }
        assert!(accepted > 10);
    }
}
