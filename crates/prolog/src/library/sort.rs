//! `compare/3`, and the `sort/4` that the other sorts are written with.

use std::cmp::Ordering;

use inducta_base::Exhausted;

use super::{Arguments, Outcome};
use crate::machine::{State, Stop};
use crate::memory::{Cell, Heap, View};
use crate::{Value, atom};

/// A key, and the item that has it.
type Keyed = (Cell, Cell);

pub(super) fn compare(state: &mut State<'_>, &[order, a, b, _]: &Arguments) -> Outcome {
    let name = match state.heap.compare(a, b)? {
        Ordering::Less => atom::LESS,
        Ordering::Equal => atom::EQUALS,
        Ordering::Greater => atom::GREATER,
    };
    Ok(state.heap.unify(order, Cell::ground(name))?)
}

pub(super) fn sort(state: &mut State<'_>, &[key, order, list, sorted]: &Arguments) -> Outcome {
    let heap = &mut state.heap;
    let (misplaced, keeps_repeats) = match heap.view(order) {
        View::Atomic(Value::Atom("@<" | "<")) => (Ordering::Greater, false),
        View::Atomic(Value::Atom("@=<" | "=<")) => (Ordering::Greater, true),
        View::Atomic(Value::Atom("@>" | ">")) => (Ordering::Less, false),
        View::Atomic(Value::Atom("@>=" | ">=")) => (Ordering::Less, true),
        View::Atomic(Value::Atom(_)) => {
            return Err(heap.error("domain_error", Some("order"), Some(order)));
        }
        _ => return Err(heap.type_error("atom", order)),
    };
    let position = heap.integer(key)?;
    let keyed = heap.items(list)?.into_iter().map(|item| Ok((key_of(heap, item, position)?, item)));
    let keyed = keyed.collect::<Result<Vec<Keyed>, Stop>>()?;
    let (mut items, mut last) = (Vec::new(), None);
    for (key, item) in merge_sort(heap, keyed, misplaced)? {
        match last.replace(key) {
            Some(last) if !keeps_repeats && heap.compare(last, key)?.is_eq() => {}
            _ => items.push(item),
        }
    }
    heap.unify_list(sorted, &items)
}

fn key_of(heap: &mut Heap<'_>, item: Cell, position: i64) -> Result<Cell, Stop> {
    match heap.view(item) {
        _ if position == 0 => Ok(item),
        View::Compound(functor) if (1..=functor.arity.into()).contains(&position) => {
            Ok(heap.arg(item, position as usize - 1))
        }
        _ => Err(heap.type_error("compound", item)),
    }
}

/// A stable sort. The standard library's cannot stop when a comparison runs out of budget.
fn merge_sort(
    heap: &mut Heap<'_>,
    mut items: Vec<Keyed>,
    misplaced: Ordering,
) -> Result<Vec<Keyed>, Exhausted> {
    let (mut merged, mut width) = (Vec::with_capacity(items.len()), 1);
    while width < items.len() {
        for pair in items.chunks(2 * width) {
            let (mut left, mut right) = pair.split_at(width.min(pair.len()));
            while let (Some(a), Some(b)) = (left.first(), right.first()) {
                let side =
                    if heap.compare(a.0, b.0)? == misplaced { &mut right } else { &mut left };
                merged.push(side[0]);
                *side = &side[1..];
            }
            merged.extend(left.iter().chain(right));
        }
        std::mem::swap(&mut items, &mut merged);
        merged.clear();
        width *= 2;
    }
    Ok(items)
}
