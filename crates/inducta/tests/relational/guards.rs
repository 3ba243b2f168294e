//! Theories that SWI-Prolog would refuse, or answer otherwise, if they were printed bare.

use super::swi_prolog::assert_agrees;
use super::*;

/// Things whose size is a number or `unknown`. The large ones are positive.
fn sizes(rules: &str) -> Folder {
    let size = |n: usize| if n.is_multiple_of(5) { "unknown".into() } else { n.to_string() };
    let facts: String = (0..40).map(|n| format!("size(t{n}, {}).\n", size(n))).collect();
    let examples = |form: &str, class: bool| -> String {
        let own = (0..40).filter(|n| (n % 5 != 0 && *n > 20) == class);
        own.map(|n| form.replace('N', &n.to_string())).collect()
    };
    let modes = ":- modeh(1, p(+t)). :- modeb(1, size(+t, -s)). :- modeb(1, large(+s)).";
    Folder::with(&[
        ("t.b", &format!("{modes}\n{facts}{rules}")),
        ("t.f", &examples("p(tN).\n", true)),
        ("t.n", &examples("p(tN).\n", false)),
        ("bk.pl", &format!("{facts}{rules}")),
        ("exs.pl", &(examples("pos(p(tN)).\n", true) + &examples("neg(p(tN)).\n", false))),
        (
            "bias.pl",
            "head_pred(p, 1). body_pred(size, 2). body_pred(large, 1). direction(p, (in,)). direction(size, (in, out)). direction(large, (in,)).",
        ),
    ])
}

/// The theory of each layout, as it prints once it has been saved and read again.
fn agreed(folder: &Folder) -> [String; 2] {
    ["t.b", ""].map(|name| {
        let learned = learn(&folder.path(name), Method::Auto);
        assert_eq!(learned.report.training.train_accuracy, 1.0);
        let model = Model::from_json(&learned.model.to_json()).unwrap();
        assert_agrees(&model, &folder.path(name));
        prolog(&model)
    })
}

#[test]
fn a_goal_that_raises_an_error_is_caught() {
    for theory in agreed(&sizes("large(S) :- S > 20.")) {
        assert_has(&theory, "    catch(large(");
        assert_eq!(theory.matches("catch").count(), 1);
    }
}

#[test]
fn a_predicate_with_no_clauses_is_declared() {
    for theory in agreed(&sizes("large(S) :- huge(S). large(S) :- integer(S), S > 20.")) {
        assert_has(&theory, ":- dynamic huge/1.");
        assert!(!theory.contains("catch"));
    }
}

#[test]
fn a_target_may_have_the_name_of_a_built_in() {
    let folder = Folder::with(&[
        ("bk.pl", "tail([_|T], T). empty([]). zero(0). next(N, M) :- M is N + 1."),
        ("bias.pl", "enable_recursion. head_pred(length, 2). direction(length, (in, out)).
            body_pred(tail, 2). body_pred(empty, 1). body_pred(zero, 1). body_pred(next, 2).
            direction(tail, (in, out)). direction(empty, (in,)). direction(zero, (out,)). direction(next, (in, out))."),
        ("exs.pl", "pos(length([], 0)). pos(length([a], 1)). pos(length([a, b, c], 3)). pos(length([a, b, c, d, e], 5)).
            neg(length([a], 0)). neg(length([a, b], 3)). neg(length([a, b], 1))."),
    ]);
    let model = learn(&folder.path(""), Method::Auto).model;
    assert_has(prolog(&model), ":- redefine_system_predicate(length(_, _)).");
    assert_agrees(&model, &folder.path(""));
}

#[test]
fn a_negative_that_the_background_states_counts_as_an_error() {
    let folder = sizes("large(S) :- integer(S), S > 20. :- multifile p/1. p(t1). p(other).");
    let learned = learn(&folder.path(""), Method::Auto);
    assert_eq!(learned.report.training.train_accuracy, 39.0 / 40.0);
    assert_agrees(&learned.model, &folder.path(""));
}

#[test]
fn a_last_goal_that_repeats_an_argument_is_not_left_last() {
    let model = model_of("p/2", &["p(a, Z) :- e(Z, Z)", "p(b, Y) :- p(a, _), e(Y, _)"]);
    assert_has(prolog(&model), "    e(Z, Z),\n    true.");
    let folder = Folder::with(&[("t.b", "e(a, b)."), ("t.f", "p(b, a)."), ("t.n", "p(a, a).")]);
    assert_agrees(&model, &folder.path("t.b"));
}
