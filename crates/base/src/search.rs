//! Finding places in short lists. Ties go to the first, so that results repeat.

use std::ops::Deref;

/// The index of the first of the largest `values`, or 0 if there are none.
pub fn first_largest<T: PartialOrd>(values: impl Iterator<Item = T>) -> usize {
    let best = values.enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.map_or(0, |(index, _)| index)
}

/// The position of `item` in `items`, to which it is added if it is new.
#[inline]
pub fn position_or_push<T: PartialEq>(
    items: &mut (impl Deref<Target = [T]> + Extend<T>),
    item: T,
) -> usize {
    items.iter().position(|known| *known == item).unwrap_or_else(|| {
        items.extend([item]);
        items.len() - 1
    })
}
