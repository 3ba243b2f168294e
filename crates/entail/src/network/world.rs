//! One example as the solver sees it: its terms numbered from 0, and a table for each shape of goal.
//!
//! Tables are built when a goal first asks, and serve every later hypothesis. A goal that needs
//! inputs (a call, or facts that no head variable narrows) gets rows only for the values that the
//! goals to its left have allowed, and its table grows as other clauses bring other values.
//!
//! What a world holds therefore depends on what it has been asked before, but nothing that the
//! solver does may. It sees a table only through domains whose rows are all there, and it picks
//! values by their terms, not by their numbers.

use inducta_prolog::{Ground, Terms};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::Trouble;
use super::set::Domain;
use crate::goal::{Goal, Node, Step};
use crate::pair::Pair;
use crate::plan::Plan;
use crate::source::Source;

/// Beyond so many calls for one goal, or rows from one call, resolution is the better tool.
const MOST_CALLS: u64 = 1 << 16;
const MOST_ROWS: usize = 1 << 16;

/// The rows of a goal, over its free variables.
pub struct Table<D> {
    /// Whether it has any row.
    pub holds: bool,
    /// The values in each column.
    pub columns: SmallVec<[D; 2]>,
    /// With two columns, the number of its matrix.
    pub matrix: u32,
    /// With more, the rows.
    rows: Vec<u32>,
    /// For values of all its inputs but the last, the values of the last whose rows are here.
    fetched: FxHashMap<SmallVec<[u32; 4]>, D>,
}

/// The tables of one example.
pub struct World<D: Domain> {
    pub terms: Vec<Ground>,
    numbers: FxHashMap<Ground, u32>,
    ranks: Vec<u32>,
    by_shape: FxHashMap<u32, u32>,
    pub tables: Vec<Table<D>>,
    pub matrices: Vec<D::Matrix>,
    rows: usize,
}

impl<D: Domain> Default for World<D> {
    fn default() -> Self {
        let (terms, ranks, tables, matrices) = Default::default();
        let (numbers, by_shape) = Default::default();
        Self { terms, numbers, ranks, by_shape, tables, matrices, rows: 0 }
    }
}

impl<D: Domain> World<D> {
    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        let tables = 2 * size_of::<Table<D>>() * self.tables.capacity();
        tables + size_of::<D::Matrix>() * self.matrices.capacity() + 16 * self.rows
    }

    /// The number of the table of `goal`, with all the rows whose inputs are within `domains`.
    #[inline]
    pub fn table<'a, S: Source<'a>>(
        &mut self,
        plan: &Plan,
        goal: &Goal,
        pair: &mut Pair<S>,
        domains: &[D],
    ) -> Result<u32, Trouble> {
        let table = match self.by_shape.get(&goal.shape) {
            Some(&table) => table,
            None => self.add_table(plan, goal, pair)?,
        };
        if goal.demanded > 0 {
            self.demand(table as usize, plan, goal, pair, domains)?;
        }
        Ok(table)
    }

    #[inline(never)]
    fn add_table<'a, S: Source<'a>>(
        &mut self,
        plan: &Plan,
        goal: &Goal,
        pair: &mut Pair<S>,
    ) -> Result<u32, Trouble> {
        let table = self.tables.len();
        let (columns, rows, fetched) =
            (smallvec![D::default(); goal.scope.len()], Vec::new(), FxHashMap::default());
        self.tables.push(Table { holds: false, columns, matrix: 0, rows, fetched });
        if goal.demanded == 0 {
            let step = goal.step_given(|slot| !plan.is_free(slot));
            self.fetch(table, goal, &step, pair).inspect_err(|_| _ = self.tables.pop())?;
        }
        self.by_shape.insert(goal.shape, table as u32);
        Ok(table as u32)
    }

    /// Fetches the rows for each combination of inputs that has not been fetched yet.
    fn demand<'a, S: Source<'a>>(
        &mut self,
        table: usize,
        plan: &Plan,
        goal: &Goal,
        pair: &mut Pair<S>,
        domains: &[D],
    ) -> Result<(), Trouble> {
        let inputs = &goal.scope[..goal.demanded];
        let domain = |input: usize| &domains[goal.nodes[input] as usize];
        let sizes = (0..inputs.len()).map(|input| u64::from(domain(input).len()));
        if sizes.fold(1, u64::saturating_mul) > MOST_CALLS {
            return Err(Trouble::Unsuited);
        }
        let last = inputs.len() - 1;
        let mut step = None;
        let mut leading: SmallVec<[u32; 4]> =
            (0..last).map(|input| domain(input).first().unwrap_or(0) as u32).collect();
        loop {
            let fetched = self.tables[table].fetched.get(&leading[..]);
            let missing = domain(last).and_not(fetched.unwrap_or(&D::default()));
            for value in missing.members() {
                for (&slot, &value) in inputs.iter().zip(leading.iter().chain([&(value as u32)])) {
                    pair.bindings[slot as usize] = self.terms[value as usize];
                }
                let is_bound = |slot| !plan.is_free(slot) || inputs.contains(&slot);
                self.fetch(
                    table,
                    goal,
                    step.get_or_insert_with(|| goal.step_given(is_bound)),
                    pair,
                )?;
                self.tables[table].fetched.entry(leading.clone()).or_default().insert(value);
            }
            if !next_combination(&mut leading, domain) {
                return Ok(());
            }
        }
    }

    /// Adds the rows that fit the pair's bindings. It is not charged, since it may be done already.
    fn fetch<'a, S: Source<'a>>(
        &mut self,
        table: usize,
        goal: &Goal,
        step: &Step,
        pair: &mut Pair<S>,
    ) -> Result<(), Trouble> {
        pair.allow(u64::MAX);
        let mut rows = pair.open(goal, step).map_err(|_| Trouble::Unsuited)?;
        if !pair.is_certain() || (!S::CLOSED && rows.len() > MOST_ROWS) {
            return Err(Trouble::Unsuited);
        }
        let table = &mut self.tables[table];
        while pair.advance(step, &mut rows) == Ok(true) {
            let mut ends = [0; 2];
            for (place, (&slot, column)) in goal.scope.iter().zip(&mut table.columns).enumerate() {
                let term = pair.bindings[slot as usize];
                let value = self.numbers.get(&term).copied().unwrap_or_else(|| {
                    self.numbers.insert(term, self.terms.len() as u32);
                    self.terms.push(term);
                    self.terms.len() as u32 - 1
                });
                if value as usize >= D::CAPACITY {
                    return Err(Trouble::TooNarrow);
                }
                column.insert(value as usize);
                ends[place % 2] = value as usize;
                if goal.scope.len() > 2 {
                    table.rows.push(value);
                }
            }
            if goal.scope.len() == 2 {
                if !table.holds {
                    table.matrix = self.matrices.len() as u32;
                    self.matrices.push(D::matrix());
                }
                D::link(&mut self.matrices[table.matrix as usize], ends);
            }
            table.holds = true;
            self.rows += 1;
        }
        Ok(())
    }

    /// Narrows the domains of `nodes` to the rows of `table` that lie within them all, and tells
    /// `changed` of each that shrinks. Returns the work done; or `None`, with nothing changed, if no
    /// row does.
    #[inline]
    pub fn revise(
        &self,
        table: u32,
        nodes: &[Node],
        domains: &mut [D],
        mut changed: impl FnMut(usize),
    ) -> Option<u64> {
        let table = Some(&self.tables[table as usize]).filter(|table| table.holds)?;
        let domain = |place: usize| &domains[nodes[place] as usize];
        let mut work = 1;
        let allowed: SmallVec<[D; 4]> = match nodes.len() {
            0 => return Some(work),
            1 => smallvec![domain(0).and(&table.columns[0])],
            2 => {
                let matrix = &self.matrices[table.matrix as usize];
                let second = domain(0).image(matrix, false).and(domain(1));
                [second.image(matrix, true).and(domain(0)), second].into_iter().collect()
            }
            width => {
                // The size of a table that grows on demand must not decide when a budget ends.
                work += if table.fetched.is_empty() { table.rows.len() as u64 / 64 } else { 0 };
                let mut allowed: SmallVec<[D; 4]> = smallvec![D::default(); width];
                for row in table.rows.chunks_exact(width) {
                    let values = || row.iter().map(|&value| value as usize).enumerate();
                    if values().all(|(place, value)| domain(place).contains(value)) {
                        values().for_each(|(place, value)| allowed[place].insert(value));
                        work += 1;
                    }
                }
                allowed
            }
        };
        if allowed[0].is_empty() {
            return None;
        }
        for (&node, allowed) in nodes.iter().zip(allowed) {
            if domains[node as usize] != allowed {
                domains[node as usize] = allowed;
                changed(node as usize);
            }
        }
        Some(work)
    }

    /// Makes [`World::pick`] ready for the terms that have come since the last call.
    #[inline]
    pub fn rank<'a, S: Source<'a>>(&mut self, terms: &Terms) {
        if self.ranks.len() == self.terms.len() {
            return;
        }
        self.ranks = self.terms.iter().map(|term| term.index() as u32).collect();
        if !S::CLOSED {
            // The ids of terms that the background computes depend on the threads' timing.
            let mut order: Vec<usize> = (0..self.terms.len()).collect();
            order.sort_by(|&a, &b| terms.compare_ground(self.terms[a], self.terms[b]));
            order.into_iter().zip(0..).for_each(|(value, rank)| self.ranks[value] = rank);
        }
    }

    /// The value of a non-empty `domain` that is tried first.
    #[inline(always)]
    pub fn pick(&self, domain: &D) -> usize {
        let keys = domain.members().map(|value| u64::from(self.ranks[value]) << 32 | value as u64);
        keys.fold(u64::MAX, u64::min) as u32 as usize
    }
}

/// Steps `values` on to the next combination from their domains, like an odometer.
fn next_combination<'d, D: Domain + 'd>(
    values: &mut [u32],
    domain: impl Fn(usize) -> &'d D,
) -> bool {
    for (input, value) in values.iter_mut().enumerate() {
        let next = domain(input).members().find(|&next| next > *value as usize);
        *value = next.or_else(|| domain(input).first()).unwrap_or(0) as u32;
        if next.is_some() {
            return true;
        }
    }
    false
}
