//! Small recursive tasks, and what an Aleph or GILPS task may ask of a recursive program.

use super::*;

#[test]
fn base_clauses_that_raise_errors_do_not_rule_out_a_recursive_clause() {
    let folder = Folder::with(&[
        ("bk.pl", "head([H|_], H). tail([_|T], T). empty([]). zero(0). add(X, Y, Z) :- Z is X + Y."),
        ("bias.pl", "enable_recursion. head_pred(final, 2). body_pred(head, 2). body_pred(tail, 2).
            body_pred(empty, 1). body_pred(zero, 1). body_pred(add, 3)."),
        ("exs.pl", "pos(final([3], 3)). pos(final([4, 5], 5)). pos(final([1, 7, 2], 2)). pos(final([9, 9, 2, 4], 4)).
            pos(final([5, 1, 1, 8, 6], 6)). neg(final([4, 5], 4)). neg(final([1, 7, 2], 1)). neg(final([9, 9, 2, 4], 9))."),
    ]);
    let learned = learn(&folder.path(""), Method::Auto);
    assert_has(prolog(&learned.model), "    tail(X1, X3),\n    final(X3, X2).");
    assert_eq!(learned.report.size.conditions, 5);
}

/// A chain of nodes, each of which reaches the later ones, but for one wrong label of this weight.
fn reaches(wrong_weight: u32, more: &str) -> Learned {
    let edges: String = (0..7).map(|n| format!("edge(n{n}, n{}).\n", n + 1)).collect();
    let example = |(a, b): (u32, u32)| {
        let weight = if (a, b) == (0, 7) {
            -i64::from(wrong_weight)
        } else if a < b {
            1
        } else {
            -1
        };
        format!("example(reach(n{a}, n{b}), {weight}).\n")
    };
    let examples: String = (0..64).map(|n| example((n / 8, n % 8))).collect();
    let modes = ":- modeh(*, reach(+n, -n)). :- modeb(*, edge(+n, -n)). :- modeb(*, reach(+n, -n)). :- set(clause_length, 3).";
    let folder = Folder::with(&[("t.pl", &format!("{modes}\n{edges}{examples}{more}"))]);
    learn(&folder.path("t.pl"), Method::Auto)
}

#[test]
fn noise_weights_and_hooks_hold_for_a_recursive_program() {
    let covers_the_negative =
        |learned: Learned| prolog(&learned.model).contains("and 1 negative\n");
    assert!(covers_the_negative(reaches(1, "")));
    assert!(!covers_the_negative(reaches(1, ":- set(noise, 0).")));
    assert!(!covers_the_negative(reaches(1000, "")));
    let hooked = reaches(1, "prune((_ :- _, reach(_, _))). prune((_ :- reach(_, _), _)).");
    assert!(!prolog(&hooked.model).contains("    reach("));
}
