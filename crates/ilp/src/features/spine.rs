//! The spine: literals that have at most one answer for each instance.
//!
//! Their outputs are as good as arguments of the head (Quinlan's determinate literals, 1991), so
//! each becomes a column. Features share them freely, and comparing two is a single step. That
//! crosses the plateau on which `size(A, X), size(B, Y), gt(X, Y)` defeats a greedy search.

use inducta_task::Role;
use smallvec::SmallVec;

use super::Variable;
use super::propose::{Proposal, Proposer};
use crate::background::Background;
use crate::instances::Column;
use crate::language::{Lit, Shape};
use crate::shared::Shared;
use crate::table::{LOCAL, Table};

/// The most columns in use. Every pair of them may be compared.
const MAX_COLUMNS: usize = 160;

/// A literal joins the spine only if it holds for one instance in this many.
const RARITY: usize = 50;

/// Places in the spine, in rising order.
pub type Support = SmallVec<[u16; 8]>;

pub(super) struct Spine {
    /// Its literals, whose variables are numbers of columns.
    pub lits: Vec<Lit>,
    /// The bits of each literal.
    pub bits: Vec<f64>,
    /// The head's slots, then the outputs. One that only repeats another is left empty.
    pub columns: Vec<Column>,
    /// The columns in use.
    pub variables: Vec<Variable>,
    /// The determinate literals that were left out, since they only repeat columns.
    repeats: Vec<Lit>,
    /// The literals that each column needs.
    supports: Vec<Support>,
}

impl Spine {
    pub fn new(shared: &Shared, background: &mut Background, head: usize) -> Self {
        let slots = &shared.language.shapes[head].slots;
        let variables = (0..).zip(slots).filter(|(_, slot)| slot.0 != Role::Constant);
        let variables = variables.map(|(id, &(role, kind))| Variable {
            id,
            kind,
            depth: 0,
            known: role == Role::Input,
        });
        let mut spine = Self {
            lits: Vec::new(),
            bits: Vec::new(),
            repeats: Vec::new(),
            columns: shared.instances.frames[head].columns.clone(),
            variables: variables.collect(),
            supports: vec![Support::new(); slots.len()],
        };
        let mut old = 0;
        while old < spine.variables.len() {
            let count = spine.variables.len();
            spine.extend(shared, background, head, old);
            old = count;
        }
        spine
    }

    /// Adds the determinate literals that take an input from the variables after the `old` ones.
    fn extend(
        &mut self,
        shared: &Shared,
        background: &mut Background,
        head: usize,
        old: usize,
    ) -> Option<()> {
        let (language, matched) = (&shared.language, &shared.instances.frames[head].matched);
        let table = Table::new(language, background, &self.columns, &[], matched.ones())?;
        let least = (table.len() / RARITY).max(1);
        let proposer = Proposer::new(shared, head, &table, self.variables.clone(), old, least);
        for Proposal { lit, layer, .. } in proposer.determinate(background) {
            let outputs = language.vars(&lit, Role::Output).count();
            if self.variables.len() + outputs > MAX_COLUMNS {
                continue;
            }
            let table = Table::new(
                language,
                background,
                &self.columns,
                std::slice::from_ref(&lit),
                matched.ones(),
            )?;
            let mut columns = vec![vec![None; shared.instances.len()]; outputs];
            for (var, column) in (LOCAL..).zip(&mut columns) {
                (0..table.len())
                    .for_each(|row| column[table.instances[row] as usize] = table.value(row, var));
            }
            self.add(&language.shapes[lit.mode], &lit, layer, columns);
        }
        Some(())
    }

    /// Adds a literal, unless its outputs say nothing that other columns do not.
    fn add(&mut self, shape: &Shape, lit: &Lit, depth: usize, columns: Vec<Column>) {
        let (first, usable) = (self.columns.len(), self.variables.len());
        for (mut column, slot) in columns.into_iter().zip(shape.places(Role::Output)) {
            let (id, kind) = (self.columns.len() as u32, shape.slots[slot].1);
            let repeats = |other: &Variable| {
                let mut pairs = column.iter().zip(&self.columns[other.id as usize]);
                other.known
                    && other.kind == kind
                    && pairs.all(|(new, old)| new.is_none() || new == old)
            };
            if self.variables.iter().any(repeats) {
                column = Column::new();
            } else {
                self.variables.push(Variable { id, kind, depth, known: true });
            }
            self.columns.push(column);
        }
        if self.variables.len() == usable {
            self.repeats.push(lit.clone());
            return self.columns.truncate(first);
        }
        let mut support = self.support(&Support::new(), lit);
        support.push(self.lits.len() as u16);
        self.supports.resize(self.columns.len(), support);
        self.lits
            .push(lit.renamed(|var| var.checked_sub(LOCAL).map_or(var, |own| first as u32 + own)));
        self.bits.push(shape.bits());
    }

    /// `support` and what the columns of `lit` need.
    pub fn support(&self, support: &Support, lit: &Lit) -> Support {
        let needed =
            lit.vars().filter(|&var| var < LOCAL).flat_map(|var| &self.supports[var as usize]);
        let mut all: Support = support.iter().chain(needed).copied().collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// The place of the literal that makes the same call as `lit`.
    pub fn find(&self, shape: &Shape, lit: &Lit) -> Option<usize> {
        self.lits.iter().position(|other| same_call(shape, lit, other))
    }

    /// Whether the outputs of `lit` only repeat columns.
    pub fn repeats(&self, shape: &Shape, lit: &Lit) -> bool {
        self.repeats.iter().any(|other| same_call(shape, lit, other))
    }
}

fn same_call(shape: &Shape, lit: &Lit, other: &Lit) -> bool {
    let mut slots = shape.slots.iter().zip(lit.args.iter().zip(&other.args));
    other.mode == lit.mode && slots.all(|(slot, (a, b))| slot.0 == Role::Output || a == b)
}
