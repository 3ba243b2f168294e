"""Whether a compressed formula says what its input does, shown without solving either.

Comparing models proves nothing about unsatisfiable formulas. So the invented variables are resolved
away, and what is left must be the input up to subsumption and strengthening.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.harness import expect

Clause = frozenset[int]


@dataclass(frozen=True)
class Formula:
    """The clauses of a DIMACS file, over the variables that its header declares."""

    variables: int
    clauses: list[Clause]

    @property
    def literals(self) -> int:
        """Its size."""
        return sum(map(len, self.clauses))


class Index:
    """A set of clauses, with the clauses of each literal."""

    def __init__(self, clauses: Iterable[Clause]) -> None:
        """Hold `clauses`."""
        self.clauses: set[Clause] = set()
        self.holding: defaultdict[int, set[Clause]] = defaultdict(set)
        for clause in clauses:
            self.add(clause)

    def add(self, clause: Clause) -> None:
        """Add a clause, unless it is always true."""
        if not any(-literal in clause for literal in clause):
            self.clauses.add(clause)
            for literal in clause:
                self.holding[literal].add(clause)

    def resolve_away(self, variable: int) -> None:
        """Replace the clauses of `variable` by their resolvents on it."""
        positive, negative = list(self.holding[variable]), list(self.holding[-variable])
        for clause in positive + negative:
            self.clauses.remove(clause)
            for literal in clause:
                self.holding[literal].remove(clause)
        for one in positive:
            for other in negative:
                self.add((one | other) - {variable, -variable})

    def subsets(self, clause: Clause) -> Iterator[Clause]:
        """The clauses that subsume `clause`."""
        near = {frozenset[int]()} & self.clauses
        return (c for c in near.union(*(self.holding[x] for x in clause)) if c <= clause)

    def supersets(self, clause: Clause) -> Iterator[Clause]:
        """The clauses that `clause` subsumes."""
        near = min((self.holding[literal] for literal in clause), key=len, default=self.clauses)
        return (other for other in near if clause <= other)

    def strengthens(self, clause: Clause, literal: int) -> bool:
        """Whether resolving with one of these clauses takes just `literal` out of `clause`."""
        flipped = clause ^ {literal, -literal}
        return any(other <= flipped for other in self.holding[-literal])


def read(path: Path) -> Formula:
    """A well-formed DIMACS file with a clause on each line."""
    lines = [line.split() for line in path.read_text().splitlines() if line[:1] not in "c"]
    header, *clauses = lines
    return Formula(int(header[2]), [frozenset(map(int, words[:-1])) for words in clauses])


def difference(before: Formula, after: Formula) -> str | None:
    """A clause that `after` has lost or has no right to, if there is one."""
    given, result = Index(before.clauses), Index(after.clauses)
    for variable in range(after.variables, before.variables, -1):
        result.resolve_away(variable)
    for clause in given.clauses - result.clauses:
        if next(result.subsets(clause), None) is None:
            return f"nothing subsumes {sorted(clause)}"

    # Strengthen each given clause towards each new one that it holds, until nothing moves.
    new = result.clauses - given.clauses
    pending = {(clause, goal) for goal in new for clause in given.supersets(goal)}
    while True:
        moved = set()
        for start, goal in pending:
            clause = start
            for literal in start - goal:
                if given.strengthens(clause, literal):
                    clause -= {literal}
            given.add(clause)
            moved.add((clause, goal))
        if moved == pending:
            break
        pending = moved
    unproved = next(iter(new - given.clauses), None)
    return None if unproved is None else f"strengthening does not give {sorted(unproved)}"


def check(_corpus: Path) -> None:
    """Hold that a sound compression is accepted, and each kind of unsound one refused."""

    def formula(variables: int, text: str) -> Formula:
        return Formula(variables, [frozenset(map(int, c.split())) for c in text.split(",")])

    before = formula(6, "1 2 3, 1 2 4, 5 6, 5 -6, 3 4 5")
    expect(difference(before, formula(7, "7 1 2, -7 3, -7 4, 5")) is None, "sound, but refused")
    for text in ["7 1 2, -7 3, 5", "7 1, -7 3, -7 4, 5", "7 1 2, -7 3, -7 4, -7 6, 5"]:
        expect(difference(before, formula(7, text)) is not None, f"`{text}` was accepted")
