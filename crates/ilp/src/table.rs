//! Every way in which a conjunction holds: a row for each instance and binding of its variables.
//!
//! With the table of a clause at hand, testing one more literal is a look-up for each row. Variables
//! below [`LOCAL`] have one value for each instance, and are read from columns outside the table.

use inducta_base::BitSet;
use inducta_prolog::Ground;

use crate::background::{Background, Bound};
use crate::instances::Column;
use crate::language::{Arg, Language, Lit};

/// The number of a table's first own variable. The others follow as they first occur.
pub const LOCAL: u32 = 1 << 16;

pub const MAX_ROWS: usize = 4 << 20;

pub struct Table<'c> {
    columns: &'c [Column],
    /// The instance of each row, in rising order.
    pub instances: Vec<u32>,
    width: usize,
    cells: Vec<Ground>,
}

impl<'c> Table<'c> {
    /// The table of `lits` on the instances `among`, unless it is too large.
    pub fn new(
        language: &Language,
        background: &mut Background,
        columns: &'c [Column],
        lits: &[Lit],
        among: impl Iterator<Item = usize>,
    ) -> Option<Self> {
        let instances = among.map(|instance| instance as u32).collect();
        let table = Self { columns, instances, width: 0, cells: Vec::new() };
        lits.iter().try_fold(table, |table, lit| table.join(language, background, lit))
    }

    pub fn len(&self) -> usize {
        self.instances.len()
    }

    /// The value of a variable, unless it is new or its column has none.
    #[inline(always)]
    pub fn value(&self, row: usize, var: u32) -> Option<Ground> {
        match var.checked_sub(LOCAL) {
            Some(own) => {
                ((own as usize) < self.width).then(|| self.cells[row * self.width + own as usize])
            }
            None => self.columns[var as usize][self.instances[row] as usize],
        }
    }

    /// Fills `bound` with the call that `lit` makes in a row. False if a column has no value there.
    #[inline]
    pub fn bind(&self, row: usize, lit: &Lit, bound: &mut [Option<Ground>]) -> bool {
        lit.args.iter().zip(bound).all(|(&arg, slot)| {
            *slot = match arg {
                Arg::Const(value) => Some(value),
                Arg::Var(var) => self.value(row, var),
            };
            slot.is_some() || arg.var() >= Some(LOCAL)
        })
    }

    /// Visits each row in which `lit` holds, skipping to the next instance when `visit` says no.
    #[inline]
    pub fn select(
        &self,
        language: &Language,
        background: &mut Background,
        lit: &Lit,
        mut visit: impl FnMut(usize) -> bool,
    ) {
        let mut bound = Bound::from_elem(None, lit.args.len());
        let (mut last_call, mut held) = (Bound::new(), false);
        let mut skipped = None;
        for row in 0..self.len() {
            if skipped == Some(self.instances[row]) || !self.bind(row, lit, &mut bound) {
                continue;
            }
            // Neighbouring rows often differ only in variables that the literal does not mention.
            if bound != last_call || bound.is_empty() {
                held = background.holds(language, lit.mode, &bound);
                last_call.clear();
                last_call.extend_from_slice(&bound);
            }
            if held && !visit(row) {
                skipped = Some(self.instances[row]);
            }
        }
    }

    /// The instances, of `count` in all, that have a row in which `lit` holds.
    pub fn cover(
        &self,
        language: &Language,
        background: &mut Background,
        lit: &Lit,
        count: usize,
    ) -> BitSet {
        let mut cover = BitSet::with_capacity(count);
        self.select(language, background, lit, |row| {
            cover.insert(self.instances[row] as usize);
            false
        });
        cover
    }

    fn join(&self, language: &Language, background: &mut Background, lit: &Lit) -> Option<Self> {
        let slot_of = |var| lit.args.iter().position(|&arg| arg == Arg::Var(var));
        let fresh: Vec<usize> = (LOCAL + self.width as u32..).map_while(slot_of).collect();
        let repeats = lit
            .args
            .iter()
            .enumerate()
            .filter_map(|(slot, arg)| Some((slot, slot_of(arg.var()?)?)));
        let repeats: Vec<(usize, usize)> = repeats.filter(|(slot, first)| slot != first).collect();
        let width = self.width + fresh.len();
        let mut joined =
            Self { columns: self.columns, instances: Vec::new(), width, cells: Vec::new() };
        let mut bound = Bound::from_elem(None, lit.args.len());
        for row in 0..self.len() {
            if self.bind(row, lit, &mut bound) {
                background.answers(language, lit.mode, &bound, |answer| {
                    if repeats.iter().all(|&(slot, first)| answer[slot] == answer[first]) {
                        joined.instances.push(self.instances[row]);
                        joined.cells.extend(&self.cells[row * self.width..][..self.width]);
                        joined.cells.extend(fresh.iter().map(|&slot| answer[slot]));
                    }
                    !fresh.is_empty()
                });
            }
            if joined.len() > MAX_ROWS {
                return None;
            }
        }
        Some(joined)
    }
}
