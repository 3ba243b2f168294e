//! Random programs, full of cuts and branches, must give the same solutions in the same order.
//!
//! A predicate calls only those before it, so every program ends. Variables inside compound terms
//! only ever hold constants, so no term is cyclic.

use inducta_base::{Rng, seeded};
use rand::RngExt;

use crate::oracle::assert_same_answers;
use crate::pick;

const PREDICATES: usize = 5;

/// Variables that hold only constants, and variables that hold flat terms over those.
const SIMPLE: &str = "A B C D A B _ a b 1 2";
const NESTED: &str = "S T S T _ [] a f(A) f(B) f(a) [A|_] [C,D] [a,1] g(A,B,C) g(D,D,1) h(f(A))";

fn call(rng: &mut Rng, program: usize, predicate: usize) -> String {
    let simple: Vec<&str> = (0..=predicate % 3).map(|_| pick(rng, SIMPLE)).collect();
    format!("p{program}_{predicate}({}, {})", pick(rng, NESTED), simple.join(", "))
}

fn goal(rng: &mut Rng, program: usize, caller: usize, depth: u32) -> String {
    let kind = rng.random_range(if depth == 0 { 0..10 } else { 0..24 });
    let (a, b) = (pick(rng, SIMPLE), pick(rng, SIMPLE));
    let mut inner = || goal(rng, program, caller, depth - 1);
    match kind {
        0..=2 if caller > 0 => {
            let callee = rng.random_range(0..caller);
            call(rng, program, callee)
        }
        0..=3 => format!("member({a}, [a, 1, {b}])"),
        4 => pick(rng, "! ! true fail churn").into(),
        5 => format!("{a} = {b}"),
        6 => format!("{} = {}", pick(rng, NESTED), pick(rng, NESTED)),
        7 => format!("{a} {} {b}", pick(rng, r"== \== \= \==")),
        8 => format!("( integer({a}) -> {b} is {a} + 1 ; true )").replace("is a", "is 0"),
        9 => format!("( {a} == 2 -> throw(two) ; churn )"),
        10..=12 => format!("( {}, {} )", inner(), inner()),
        13 | 14 => format!("( {} ; {} )", inner(), inner()),
        15 | 16 => format!("( {} -> {} ; {} )", inner(), inner(), inner()),
        17 => format!("( {} *-> {} ; {} )", inner(), inner(), inner()),
        18 => format!("\\+ {}", inner()),
        19 => format!("call({})", inner()),
        20 => format!("catch({}, two, {})", inner(), inner()),
        21 | 22 => format!("call(( {}, !, {} ))", inner(), inner()),
        _ => format!("( findall({a}, {}, [{b}|_]) -> true )", inner()),
    }
}

fn programs(seed: u64, count: usize, churn: &str) -> String {
    let mut text = format!(
        "answer(Goal, All) :- catch(findall(Goal, Goal, All), two, All = thrown).
         :- style_check(-var_branches), set_prolog_flag(optimise_unify, false).
         :- discontiguous case/1.\n{churn}\n"
    );
    for program in 0..count {
        let rng = &mut seeded(seed, program as u64);
        for predicate in 0..PREDICATES {
            for _ in 0..rng.random_range(1..4) {
                let body = (0..rng.random_range(0..3)).map(|_| goal(rng, program, predicate, 2));
                let body: Vec<String> = body.collect();
                let neck = if body.is_empty() { "" } else { " :- " };
                text += &format!("{}{neck}{}.\n", call(rng, program, predicate), body.join(", "));
            }
            let open = format!("p{program}_{predicate}(_{})", ", _".repeat(1 + predicate % 3));
            text += &format!("case({open}).\ncase({}).\n", call(rng, program, predicate));
        }
    }
    text
}

#[test]
fn control_gives_the_same_solutions() {
    assert_same_answers(&programs(1, 600, "churn."));
}

#[test]
fn collecting_garbage_changes_no_solution() {
    let churn = "churn :- length(List, 25000), List = [_|_], spin(1100).
                 spin(N) :- ( N =:= 0 -> true ; M is N - 1, spin(M) ).";
    assert_same_answers(&programs(2, 60, churn));
}
