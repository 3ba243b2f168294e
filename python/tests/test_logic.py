"""Entailment, queries and compression."""

import itertools

import pytest

import inducta

TRIANGLE = "p(G) :- edge(G, A, B), edge(G, B, C), edge(G, C, A)"


def graph(edges):
    return "p(g) :- " + ", ".join(f"edge(g, {a}, {b})" for a, b in edges)


@pytest.mark.parametrize("engine", ["auto", "left-to-right", "spd", "svd", "subsumer"])
def test_subsumes(engine):
    assert inducta.subsumes(TRIANGLE, graph(["ab", "bc", "ca"]), engine=engine) is True
    assert inducta.subsumes(TRIANGLE, graph(["ab", "bc", "ac"]), engine=engine) is False


def test_substitution_names_the_values():
    found = inducta.substitution("p(X) :- q(X, Y), r(Y)", "p(a) :- q(a, b), q(a, 'C d'), r('C d')")
    assert found == {"X": "a", "Y": "'C d'"}


def test_out_of_budget_is_never_no():
    clique = "p(G) :- " + ", ".join(
        f"edge(G, N{a}, N{b})" for a, b in itertools.permutations(range(9), 2)
    )
    smaller = graph(itertools.permutations("abcdefgh", 2))
    with pytest.raises(inducta.UndecidedError):
        inducta.subsumes(clique, smaller, budget=50)
    assert not inducta.subsumes(clique, smaller)


def test_a_syntax_error_is_a_value_error():
    with pytest.raises(ValueError, match="in the hypothesis"):
        inducta.subsumes("p(X :- q", "p(a)")
    with pytest.raises(ValueError, match="has no head"):
        inducta.subsumes("q(X), r(X)", "q(a), r(a), s(b)")


def test_files_of_clauses(examples, tmp_path):
    (tmp_path / "h.pl").write_text(f"{TRIANGLE}.\np(G) :- edge(G, _, _).\n")
    (tmp_path / "e.pl").write_text(f"{graph(['aa'])}.\n{graph(['ab'])}.\n")
    assert inducta.subsume(tmp_path / "h.pl", tmp_path / "e.pl") == ["10", "11"]
    (tmp_path / "late.pl").write_text("late(S) :- leg(S, L), spare_hours(L, H), at_most(H, 2).\n")
    [line] = inducta.cover(examples / "delays" / "delays.b", tmp_path / "late.pl")
    assert (len(line), line.count("1")) == (120, 22)


def test_query(tmp_path):
    (tmp_path / "n.pl").write_text("n(0).\nn(s(X)) :- n(X).\n")
    assert inducta.query(tmp_path / "n.pl", "n(X)", limit=2) == ["n(0)", "n(s(0))"]
    with pytest.raises(inducta.UndecidedError):
        inducta.query(tmp_path / "n.pl", "n(X), fail", budget=1000)


def test_compress(tmp_path):
    (tmp_path / "f.cnf").write_text("p cnf 3 2\n1 2 3 0\n1 2 0\n")
    text, figures = inducta.compress(tmp_path / "f.cnf")
    assert text.splitlines()[-1] == "1 2 0"
    assert (figures["literals_before"], figures["literals_after"]) == (5, 2)
