"""First-order invention: the fall in literals, and the recovery of planted concepts."""

import argparse
import json
import random
import re
import tempfile
from pathlib import Path

from benchmarks.harness import INDUCTA, execute, expect, inducta, print_table
from benchmarks.relations import task_file
from benchmarks.rescore import METHODS

TASKS = [f"alzheimers_{name}" for name in ("acetyl", "amine", "mem", "toxic")] + ["pyrimidines"]
WIDEST = 4
# Prints the literals of a theory with every definition unfolded, and the widest definition.
MEASURE = """
:- dynamic given/1, invented/1.
flat([], _, 0).
flat([G|Gs], Defs, N) :-
    (   \\+ \\+ member((G :- _), Defs)
    ->  member(Def, Defs), copy_term(Def, (G :- B)), comma_list(B, Bs), flat(Bs, Defs, Own)
    ;   Own = 1 ),
    flat(Gs, Defs, Rest), N is Own + Rest.
size((_ :- B), Defs, N) :- !, comma_list(B, Gs), flat(Gs, Defs, Goals), N is Goals + 1.
size(_, _, 1).
measure :- findall(R, given(R), Rules), findall(D, invented(D), Defs),
    aggregate_all(sum(N), (member(Rule, Rules), size(Rule, Defs, N)), Literals),
    aggregate_all(max(A), (A = 0 ; member((H :- _), Defs), functor(H, _, A)), Widest),
    format("~d ~d", [Literals, Widest]).
"""


def fall(task: Path, *options: object) -> tuple[int, int, int, int]:
    """A learned theory's literals unfolded and as saved, its inventions, and their top arity."""
    with tempfile.TemporaryDirectory() as folder:
        model, script = Path(folder, "model.json"), Path(folder, "measure.pl")
        report = inducta("learn", task, "-o", model, *options)
        theory = json.loads(model.read_text())["theory"]["relation"]
        rules = "".join(f"given(({saved['clause']})).\n" for saved in theory["clauses"])
        invented = "".join(f"invented(({clause})).\n" for clause in theory.get("invented", []))
        script.write_text(MEASURE + rules + invented)
        output = execute("swipl", "-q", "-f", "none", "-g", "measure", "-t", "halt", script).stdout
    flat, widest = map(int, output.split())
    expect(widest <= WIDEST, f"{task}: an invented predicate has {widest} arguments")
    expect(report["literals"] <= flat, f"{task}: invention made the theory longer")
    return flat, report["literals"], report["invented"], widest


def recovers(seed: int) -> bool:
    """Whether `compress` defines a chain of three goals that 5 of 12 random rules hold."""
    rng = random.Random(seed)
    names = [f"e{number}" for number in range(12)]
    concept = rng.sample(names, 3)
    lines = [f"{name}(a, b)." for name in names]
    for rule in range(12):
        goals = [f"{name}(C{n}, C{n + 1})" for n, name in enumerate(concept) if rule < 5]
        for other in range(3):
            goals.insert(rng.randint(0, len(goals)), f"{rng.choice(names)}(C0, D{other})")
        lines.append(f"t{rule}(C0, D0, D1, D2) :- {', '.join(goals)}.")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "planted.pl")
        program.write_text("\n".join(lines))
        text = execute(INDUCTA, "compress", program).stdout
    bodies = re.findall(r"% invented\n[^\n]*:-([^.]*)\.", text)
    return any(re.findall(r"(\w+)\(", body) == concept for body in bodies)


def check(corpus: Path) -> None:
    """Planted concepts are found, and learned theories get shorter with narrow predicates."""
    recovered = sum(map(recovers, range(50)))
    expect(recovered >= 45, f"only {recovered} of 50 planted concepts were recovered")
    flat, literals, _, _ = fall(task_file(corpus, "pyrimidines"), "--method", "topdown")
    expect(literals < flat, "nothing was invented for pyrimidines")


def run(corpus: Path, _options: argparse.Namespace) -> None:
    """Print the fall in literals for each task and search, and the planted concepts recovered."""
    rows: list[list[object]] = []
    for method in METHODS:
        for name in TASKS:
            flat, literals, invented, widest = fall(task_file(corpus, name), "--method", method)
            rows.append(
                [name, method, flat, literals, f"{1 - literals / flat:.1%}", invented, widest]
            )
    print_table(["task", "method", "unfolded", "literals", "fall", "invented", "widest"], rows)
    print(f"planted concepts recovered: {sum(map(recovers, range(100)))} of 100")
