"""The jobs that need no model: entailment, queries and compression."""

from os import PathLike
from typing import Any, Literal, NamedTuple

from . import _native

Path = str | PathLike[str]
Engine = Literal["auto", "left-to-right", "spd", "svd", "subsumer"]


def subsumes(
    hypothesis: str, example: str, *, engine: Engine = "auto", budget: int | None = None
) -> bool:
    """Whether the clause `hypothesis` θ-subsumes the ground clause `example`. Both are Prolog text.

    Raises `UndecidedError` if that takes more than `budget` steps.

    >>> subsumes("p(X) :- q(X, Y)", "p(a) :- q(a, b), r(b)")
    True
    """
    return substitution(hypothesis, example, engine=engine, budget=budget) is not None


def substitution(
    hypothesis: str, example: str, *, engine: Engine = "auto", budget: int | None = None
) -> dict[str, str] | None:
    """As `subsumes`, but gives each variable's value as Prolog text, or `None`.

    >>> substitution("p(X) :- q(X, Y)", "p(a) :- q(a, b), r(b)")
    {'X': 'a', 'Y': 'b'}
    """
    values = _native.substitution(hypothesis, example, {"engine": engine, "budget": budget})
    return None if values is None else dict(values)


def subsume(
    hypotheses: Path,
    examples: Path,
    *,
    engine: Engine = "auto",
    budget: int | None = None,
    time_limit: float | None = None,
    n_jobs: int | None = None,
) -> list[str]:
    """For each clause of one file, a line with `1`, `0` or `?` for each example of another."""
    parameters = {"engine": engine, "budget": budget, "time_limit": time_limit, "n_jobs": n_jobs}
    return _native.subsume(_prolog(hypotheses), _prolog(examples), parameters)


def cover(
    task: Path, clauses: Path, *, engine: Engine = "auto", budget: int | None = None
) -> list[str]:
    """For each clause of a file, a line with `1`, `0` or `?` for each of a task's examples."""
    return _native.cover(_prolog(task), _prolog(clauses), {"engine": engine, "budget": budget})


def query(
    file: Path, goal: str, *, limit: int | None = None, budget: int | None = None
) -> list[str]:
    """The first `limit` solutions of a goal, or all of them, each as the goal in Prolog syntax.

    Raises `UndecidedError` if that takes more than `budget` steps.
    """
    return _native.query(_prolog(file), goal, {"limit": limit, "budget": budget})


class Compressed(NamedTuple):
    """A shorter text with the same meaning, and the figures that `compress --json` gives."""

    text: str
    figures: dict[str, Any]


def compress(file: Path, *, time_limit: float | None = None) -> Compressed:
    """Shorten a DIMACS formula, item lists or a Prolog program, with no loss."""
    return Compressed(*_native.compress(_prolog(file), {"time_limit": time_limit}))


def _prolog(path: Path) -> Path:
    from ._databases import no_database  # Here, so that the command starts sooner.

    return no_database(path, "Prolog")
