//! A column as its repeated values and a code for each row, found without reading most of the values.

use inducta::Column;

/// A power of two, and far more than most columns have values, so that few share a slot.
const SLOTS: usize = 1 << 12;

/// Codes rows by a key that is cheap to get. A value may be listed twice: that costs only time.
pub struct Dictionary<T> {
    /// The last key that fell in each slot, with its code.
    recent: Vec<(u128, u32)>,
    values: Vec<T>,
    codes: Vec<u32>,
}

const BLANK: u32 = u32::MAX;

impl<T> Dictionary<T> {
    pub fn new(rows: usize) -> Self {
        let slots = SLOTS.min(rows.next_power_of_two());
        Self {
            recent: vec![(0, BLANK); slots],
            values: Vec::new(),
            codes: Vec::with_capacity(rows),
        }
    }

    /// Adds a row. Rows with the same key must have the same value.
    #[inline(always)]
    pub fn push(&mut self, key: u128, value: impl FnOnce() -> T) {
        self.push_checking(key, |_| true, value);
    }

    /// Adds a row whose key other values may share, so that `is_same` must confirm a match.
    #[inline(always)]
    pub fn push_checking(
        &mut self,
        key: u128,
        is_same: impl FnOnce(&T) -> bool,
        value: impl FnOnce() -> T,
    ) {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash = (((key >> 64) as u64).wrapping_mul(ODD) ^ key as u64).wrapping_mul(ODD);
        let slot = (hash >> (u64::BITS - SLOTS.ilog2())) as usize & (self.recent.len() - 1);
        let recent = &mut self.recent[slot];
        if recent.0 != key || !self.values.get(recent.1 as usize).is_some_and(is_same) {
            *recent = (key, self.values.len() as u32);
            self.values.push(value());
        }
        self.codes.push(recent.1);
    }

    pub fn push_blank(&mut self) {
        self.codes.push(BLANK);
    }

    /// The whole column, given a way to make one of the values.
    pub fn column<E>(self, of: impl FnOnce(Vec<T>) -> Result<Column, E>) -> Result<Column, E> {
        Ok(of(self.values)?.coded(self.codes.into_iter().map(|code| code as usize)))
    }
}
