//! The primitives under `call/1`, `catch/3` and `findall/3`; see `control.pl`.
//!
//! A program can call them with anything, so each does something harmless with a wrong argument.

use super::{Arguments, Outcome};
use crate::machine::{State, Stop};
use crate::memory::{Cell, Saved, Tag};

pub(super) fn throw(state: &mut State<'_>, &[ball, ..]: &Arguments) -> Outcome {
    Err(if ball.is(Tag::Ref) { state.heap.type_error("term", ball) } else { Stop::Throw(ball) })
}

/// Where a cut in the current clause goes back to.
pub(crate) fn barrier(state: &mut State<'_>, &[barrier, ..]: &Arguments) -> Outcome {
    Ok(state.heap.unify(barrier, Cell::small(state.barrier() as i64))?)
}

pub(super) fn cut(state: &mut State<'_>, &[barrier, ..]: &Arguments) -> Outcome {
    state.cut_to(barrier.as_int() as usize);
    Ok(true)
}

pub(super) fn end_catch(state: &mut State<'_>, _: &Arguments) -> Outcome {
    state.drop_own_choice();
    Ok(true)
}

/// The term being thrown. It fails if the machine is only backtracking.
pub(super) fn ball(state: &mut State<'_>, &[ball, ..]: &Arguments) -> Outcome {
    let Some(saved) = state.ball.take() else { return Ok(false) };
    let list = state.heap.restore(&saved)?;
    Ok(state.heap.unify(ball, state.heap.arg(list, 0))?)
}

pub(super) fn open_bag(state: &mut State<'_>, &[bag, ..]: &Arguments) -> Outcome {
    state.bags.push(Saved::new());
    Ok(state.heap.unify(bag, Cell::small(state.bags.len() as i64))?)
}

/// Saves a term and fails. Bags above this one were left open by an exception.
pub(super) fn add_to_bag(state: &mut State<'_>, &[bag, term, ..]: &Arguments) -> Outcome {
    state.bags.truncate(bag.as_int() as usize);
    if let Some(saved) = state.bags.last_mut() {
        state.heap.save(term, saved)?;
    }
    Ok(false)
}

pub(super) fn close_bag(state: &mut State<'_>, &[bag, list, ..]: &Arguments) -> Outcome {
    state.bags.truncate(bag.as_int() as usize);
    let Some(saved) = state.bags.pop() else { return Ok(false) };
    let answers = state.heap.restore(&saved)?;
    Ok(state.heap.unify(list, answers)?)
}
