//! The predicates that every program has. They behave as SWI-Prolog's do.
//!
//! Those with at most one solution that need speed, or a look inside a term, are Rust functions.
//! The rest are Prolog, in the files beside this one. None reads or writes anything outside the
//! machine or changes the program, so a task file can do no harm and an answer never depends on
//! what was asked before.

mod control;
mod evaluate;
mod functions;
mod number;
mod sort;
mod structure;
mod text;

use std::cmp::Ordering;

pub(crate) use control::barrier;
pub(crate) use functions::{Binary, Function, Unary};
pub(crate) use number::{Computed, Number};

use crate::machine::{State, Stop};
use crate::memory::{Cell, Tag, View};
use crate::program::{Predicate, Procedure};
use crate::{Functor, Terms, Value};

/// The most arguments that a Rust built-in has.
pub(crate) const MAX_ARITY: usize = 4;

/// The arguments of a built-in, dereferenced.
type Arguments = [Cell; MAX_ARITY];

/// Whether a built-in succeeded.
type Outcome = Result<bool, Stop>;

pub(crate) type Builtin = fn(&mut State<'_>, &Arguments) -> Outcome;

/// What the compiler may assume of a built-in.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Unify,
    Evaluate,
    /// An arithmetic comparison, and whether it holds for each [`outcome_of`].
    Compare([bool; 4]),
    /// It binds nothing.
    Test,
    Other,
}

/// 0, 1, 2 or 3, for less, equal, greater or unordered.
#[inline(always)]
pub(crate) fn outcome_of(order: Option<Ordering>) -> usize {
    order.map_or(3, |order| (order as i8 + 1) as usize)
}

pub(crate) const SOURCES: &[&str] = &[
    include_str!("control.pl"),
    include_str!("lists.pl"),
    include_str!("sets.pl"),
    include_str!("atomic.pl"),
];

macro_rules! comparison {
    ($name:literal, $accepts:expr) => {
        ($name, 2, Purpose::Compare($accepts), |s, a| {
            let (left, right) = (s.heap.evaluate(a[0])?, s.heap.evaluate(a[1])?);
            Ok($accepts[outcome_of(left.compare(&right))])
        })
    };
}

macro_rules! type_test {
    ($name:literal, $view:pat) => {
        ($name, 1, Purpose::Test, |s, a| Ok(matches!(s.heap.view(a[0]), $view)))
    };
}

macro_rules! order_test {
    ($name:literal, $holds:ident) => {
        ($name, 2, Purpose::Test, |s, a| Ok(s.heap.compare(a[0], a[1])?.$holds()))
    };
}

const BUILTINS: &[(&str, usize, Purpose, Builtin)] = &[
    ("=", 2, Purpose::Unify, |s, a| Ok(s.heap.unify(a[0], a[1])?)),
    ("is", 2, Purpose::Evaluate, evaluate::is),
    comparison!("<", [true, false, false, false]),
    comparison!("=<", [true, true, false, false]),
    comparison!("=:=", [false, true, false, false]),
    comparison!("=\\=", [true, false, true, true]),
    comparison!(">=", [false, true, true, false]),
    comparison!(">", [false, false, true, false]),
    ("var", 1, Purpose::Test, |_, a| Ok(a[0].is(Tag::Ref))),
    ("nonvar", 1, Purpose::Test, |_, a| Ok(!a[0].is(Tag::Ref))),
    type_test!("atom", View::Atomic(Value::Atom(_))),
    type_test!("string", View::Atomic(Value::Str(_))),
    type_test!("float", View::Atomic(Value::Float(_))),
    type_test!("integer", View::Atomic(Value::Int(_) | Value::BigInt(_))),
    type_test!("number", View::Atomic(Value::Int(_) | Value::BigInt(_) | Value::Float(_))),
    type_test!("atomic", View::Atomic(_)),
    type_test!("compound", View::Compound(_)),
    type_test!("callable", View::Compound(_) | View::Atomic(Value::Atom(_))),
    ("is_list", 1, Purpose::Test, structure::is_list),
    ("ground", 1, Purpose::Test, |s, a| Ok(s.heap.all_vars(a[0], |_| false)?)),
    order_test!("==", is_eq),
    order_test!("\\==", is_ne),
    order_test!("@<", is_lt),
    order_test!("@=<", is_le),
    order_test!("@>", is_gt),
    order_test!("@>=", is_ge),
    ("\\=", 2, Purpose::Test, |s, a| Ok(!s.heap.can_unify(a[0], a[1])?)),
    ("compare", 3, Purpose::Other, sort::compare),
    ("sort", 4, Purpose::Other, sort::sort),
    ("functor", 3, Purpose::Other, structure::functor),
    ("=..", 2, Purpose::Other, structure::univ),
    ("copy_term", 2, Purpose::Other, structure::copy_term),
    ("term_variables", 2, Purpose::Other, |s, a| structure::variables(s, a, |_| true)),
    ("term_singletons", 2, Purpose::Other, |s, a| structure::variables(s, a, |count| count == 1)),
    ("memberchk", 2, Purpose::Other, structure::memberchk),
    ("$arg", 3, Purpose::Other, structure::arg),
    ("$skip_list", 3, Purpose::Other, structure::skip_list),
    ("$text", 3, Purpose::Other, text::convert),
    ("$join", 4, Purpose::Other, text::join),
    ("$length", 2, Purpose::Other, text::length),
    ("$slice", 4, Purpose::Other, text::slice),
    ("$find", 3, Purpose::Other, text::find),
    ("throw", 1, Purpose::Other, control::throw),
    ("$barrier", 1, Purpose::Other, control::barrier),
    ("$cut", 1, Purpose::Other, control::cut),
    ("$end_catch", 0, Purpose::Other, control::end_catch),
    ("$ball", 1, Purpose::Other, control::ball),
    ("$open_bag", 1, Purpose::Other, control::open_bag),
    ("$add_to_bag", 2, Purpose::Other, control::add_to_bag),
    ("$close_bag", 2, Purpose::Other, control::close_bag),
];

/// These succeed and print nothing.
const SILENT: &str = "write/1 write/2 writeq/1 writeq/2 writeln/1 writeln/2 print/1 nl/0 nl/1 \
    write_canonical/1 write_term/2 write_term/3 display/1 tab/1 tab/2 put/1 put_char/1 format/1 \
    format/2 portray_clause/1 print_message/2 flush_output/0 flush_output/1 listing/1 \
    garbage_collect/0";

const REFUSED: &[(&str, &str)] = &[
    (
        "the program cannot change once it is loaded",
        "assert/1 asserta/1 assertz/1 retract/1 retractall/1 abolish/1 abolish/2 recorda/2 \
         recorda/3 recordz/2 recordz/3 recorded/2 recorded/3 erase/1 flag/3 nb_setval/2 \
         nb_getval/2 b_setval/2 b_getval/2 setarg/3 nb_setarg/3 op/3 dynamic/1 consult/1 \
         ensure_loaded/1 use_module/1 set_prolog_flag/2",
    ),
    (
        "background code cannot use files, commands or the terminal",
        "open/3 open/4 close/1 read/1 read/2 read_term/2 read_term/3 get_char/1 see/1 seen/0 \
         tell/1 told/0 append/1 shell/1 shell/2 system/1 process_create/3 delete_file/1 halt/0 \
         halt/1",
    ),
    (
        "its answer would differ from run to run",
        "random/1 random/3 random_between/3 random_member/2 random_permutation/2 set_random/1 \
         get_time/1 statistics/2 gensym/2 call_with_time_limit/2",
    ),
    (
        "clauses and flags cannot be inspected",
        "clause/2 clause/3 current_predicate/1 current_predicate/2 predicate_property/2 \
         current_op/3 current_prolog_flag/2",
    ),
    ("goals cannot be delayed", "freeze/2 when/2 ins/2 labeling/2 all_different/1"),
    (
        "the library lacks it, but the background may define it",
        "aggregate/3 limit/2 call_cleanup/2 setup_call_cleanup/3 call_with_depth_limit/3 \
         numbervars/3 char_type/2 code_type/2 split_string/4 atom_to_term/3 term_string/2 format/3 \
         with_output_to/2 empty_assoc/1 list_to_assoc/2 get_assoc/3 put_assoc/4",
    ),
];

/// The most arguments that `call/N` takes.
const MAX_CALL_ARITY: usize = 11;

/// Every predicate that is not written in Prolog.
pub(crate) fn natives(terms: &mut Terms) -> Vec<Predicate> {
    let mut all = Vec::new();
    let mut add = |(name, arity), procedure| {
        let functor = Functor::new(terms.intern_mut(Value::Atom(name)), arity);
        all.push(Predicate { functor, procedure });
    };
    for &(name, arity, purpose, run) in BUILTINS {
        add((name, arity), Procedure::Builtin(run, purpose));
    }
    (1..=MAX_CALL_ARITY).for_each(|arity| add(("call", arity), Procedure::Call));
    for name in indicators(SILENT) {
        add(name, Procedure::Builtin(|_, _| Ok(true), Purpose::Test));
    }
    for &(reason, names) in REFUSED {
        indicators(names).for_each(|name| add(name, Procedure::Refused(reason)));
    }
    all
}

fn indicators(names: &str) -> impl Iterator<Item = (&str, usize)> {
    let parts = names.split_whitespace().filter_map(|indicator| indicator.split_once('/'));
    parts.filter_map(|(name, arity)| Some((name, arity.parse().ok()?)))
}
