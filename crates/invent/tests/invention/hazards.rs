//! Edits that are right in logic, but would change what SWI-Prolog answers.

use super::*;

#[test]
fn no_definition_ends_with_an_argument_twice() {
    let text = "u(X) :- X = a, !. e(a, b).
        p(Y) :- u(U), e(Z, Z). q(Y) :- u(U), e(Z, Z). r(Y) :- u(U), e(Z, Z).
        s(Y) :- u(U), e(Z, Z), u(Y). t(Y) :- u(Y), e(Z, Z).
        v(Y) :- u(Y), e(Z, Z), u(Z). w(Y) :- u(Y), e(Z, Z), e(Z, Y).";
    assert_eq!(shortened(text, None).clauses[0], "p(A):-u(B),e(C,C).");
}

#[test]
fn no_alternative_ends_with_an_argument_twice() {
    let rule = |last| format!("p(X) :- a(X, Y), b(Y, W), c(W, V), d(V, Z), {last}(Z, Z).\n");
    let text = format!("a(1, 2). b(1, 2). c(1, 2). d(1, 2). {}{}", rule("a"), rule("b"));
    let found = shortened(&text, None).clauses;
    assert_eq!(found[1..], ["a_or_b(D):-d(D,E),a(E,E).", "a_or_b(D):-d(D,E),b(E,E)."]);
}

#[test]
fn dropping_a_goal_never_passes_a_lone_variable_to_a_repeat() {
    for rules in ["p(X) :- e(X, X), e(X, _).", "h(Z) :- e(Z, Z). p :- h(Z), h(Z)."] {
        assert_eq!(shortened(&format!("e(a, b). {rules}"), None).saved_literals, 0, "{rules}");
    }
}

#[test]
fn a_predicate_that_quotes_the_empty_list_is_left_alone() {
    let text = |nil| format!("m(a, b). p(X, {nil}) :- m(X, Y), m(X, Z). p(X, b) :- m(X, X).");
    assert_eq!(shortened(&text("[]"), None).clauses.len(), 2);
    assert!(shortened(&text("'[]'"), None).clauses.is_empty());
}

#[test]
fn clauses_keep_their_order_if_a_goal_can_be_built_from_text() {
    let saved = |caller: &str| {
        let text = "m(a, b). f(b, c).
            gp(X, Y) :- m(X, Z), m(Z, Y). gp(X, Y) :- f(X, Z), f(Z, Y).
            gp(X, Y) :- m(X, Z), f(Z, Y). gp(X, Y) :- f(X, Z), m(Z, Y).";
        shortened(&format!("{text} {caller}"), None).saved_literals
    };
    assert_eq!(saved("name(a, read). all(L) :- findall(X, name(X, _), L)."), 5);
    for build in [
        "atom_concat(g, p, N), G =.. [N, _, _]",
        "term_string(G, \"gp(_, _)\")",
        "format(atom(N), 'g~w', [p]), functor(G, N, 2)",
        "maplist(atom_chars, [N], [[g, p]]), functor(G, N, 2)",
    ] {
        assert_eq!(saved(&format!("all(L) :- {build}, findall(G, G, L).")), 0, "{build}");
    }
}
