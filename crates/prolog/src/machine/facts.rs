//! Calling a predicate of ground facts. Its bound arguments are ids, so they go straight to an
//! index, and binding a variable to a fact's argument copies one id.

use inducta_base::Exhausted;

use super::State;
use super::state::{Alternative, Rows};
use crate::code::Address;
use crate::memory::{Cell, Stored};
use crate::{Facts, Ground, atom};

/// A call looks facts up by at most this many arguments, which bounds the number of indexes.
const MAX_KEY_WIDTH: usize = 4;

/// If its first bound argument leaves no more rows than this, a call needs no wider index.
const FEW_ROWS: usize = 8;

impl<'p> State<'p> {
    pub(super) fn call_facts(&mut self, facts: &'p Facts) -> Result<Address, Exhausted> {
        let (mut columns, mut key, mut width) = ([0; MAX_KEY_WIDTH], [atom::NIL; MAX_KEY_WIDTH], 0);
        for (column, &arg) in self.slots[self.base..][..facts.arity().min(64)].iter().enumerate() {
            match self.heap.stored_id(self.heap.deref(arg)) {
                Stored::As(id) if width < MAX_KEY_WIDTH => {
                    (columns[width], key[width]) = (column, id);
                    width += 1;
                }
                Stored::Never => return Ok(Address::FAIL),
                _ => {}
            }
        }
        let rows = match width {
            0 => Rows::From(0),
            _ => Rows::Listed(candidates(facts, &columns[..width], &key[..width])),
        };
        self.try_rows(facts, rows)
    }

    /// Unifies the arguments with the first of `rows`, and leaves a choice point for the rest.
    #[inline]
    pub(super) fn try_rows(
        &mut self,
        facts: &'p Facts,
        rows: Rows<'p>,
    ) -> Result<Address, Exhausted> {
        let (row, rest) = match rows {
            Rows::Listed([row]) => (*row, None),
            Rows::Listed([row, rest @ ..]) => (*row, Some(Rows::Listed(rest))),
            Rows::From(row) if (row as usize) < facts.len() => {
                (row, (row as usize + 1 < facts.len()).then_some(Rows::From(row + 1)))
            }
            _ => return Ok(Address::FAIL),
        };
        if let Some(rest) = rest {
            self.push_choice(Alternative::Rows(facts, rest));
        }
        for (&arg, &id) in self.slots[self.base..].iter().zip(facts.row(row)) {
            if !self.heap.unify(arg, Cell::ground(id))? {
                return Ok(Address::FAIL);
            }
        }
        Ok(self.proceed())
    }
}

/// Every row that has `key` in `columns`, and perhaps a few others between them.
#[inline]
fn candidates<'p>(facts: &'p Facts, columns: &[usize], key: &[Ground]) -> &'p [u32] {
    let rows = facts.lookup(columns[0], key[0]);
    if key.len() == 1 {
        return rows;
    }
    if rows.len() > FEW_ROWS {
        return facts.index(columns.iter().map(|column| 1 << column).sum()).rows(key);
    }
    let fits = |&row: &u32| columns.iter().zip(key).all(|(&at, &id)| facts.row(row)[at] == id);
    let rows = &rows[rows.iter().position(fits).unwrap_or(rows.len())..];
    &rows[..rows.iter().rposition(fits).map_or(0, |last| last + 1)]
}
