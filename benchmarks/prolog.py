"""The Prolog reader and machine beside SWI-Prolog: a million facts, and rule-heavy programs."""

import argparse
import random
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.harness import INDUCTA, Run, execute, expect, print_table

PROGRAMS = Path(__file__).with_name("prolog.pl")
WORKLOADS = ["reverse", "quicksort", "library", "fibonacci", "takeuchi", "primes", "floats"]
WORKLOADS += ["queens", "derive", "paths"]
FACTS = 1_000_000

# One fact of each shape, from its number.
SHAPES: dict[str, Callable[[int, random.Random], str]] = {
    "edges": lambda n, rng: f"edge(n{rng.randrange(FACTS // 5)}, n{rng.randrange(FACTS // 5)}).",
    "atoms": lambda n, rng: (
        f"atm(d{n // 25}, d{n // 25}_{n % 25}, {rng.choice('chon')}, {rng.randrange(99)}, "
        f"{rng.uniform(-1, 1):.3f})."
    ),
    "unique": lambda n, rng: f"reading('Sensor {n}', {n + FACTS}).",
    "nested": lambda n, rng: (
        f"at(o{n // 10}, pos({rng.randrange(999)}, {rng.randrange(999)}), "
        f"[t{rng.randrange(50)}, t{rng.randrange(50)}])."
    ),
}


def ours(file: Path, goal: str) -> Run:
    """The whole process, solving `goal`."""
    return execute(INDUCTA, "query", file, goal)


def theirs(file: Path, goal: str, *flags: str, before: str = "true") -> Run:
    """The same in SWI-Prolog."""
    steps = f"{before}, consult('{file}'), G = ({goal}), forall(G, (writeq(G), nl))"
    return execute("swipl", "-q", "-f", "none", *flags, "-g", steps, "-t", "halt")


def time_loading(shapes: list[str]) -> None:
    """Load a million facts of each shape. Bytes are the peak of the whole process."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "facts.pl"
        for shape in shapes:
            rng = random.Random(1)
            with file.open("w") as out:
                out.writelines(SHAPES[shape](n, rng) + "\n" for n in range(FACTS))
            both = ours(file, "true"), theirs(file, "true")
            seconds = [done.cpu_seconds for done in both]
            sizes = [round(done.peak_megabytes * 2**20 / FACTS) for done in both]
            rows.append([shape, *seconds, seconds[1] / seconds[0], *sizes])
    print_table(["facts", "CPU s", "SWI", "times faster", "bytes a fact", "SWI"], rows)


def time_rules() -> None:
    """Run each workload, in SWI-Prolog also with its arithmetic compiled (`-O`)."""
    rows = []
    for name in WORKLOADS:
        goal = f"workload({name}, _)"
        runs = [ours(PROGRAMS, goal), theirs(PROGRAMS, goal), theirs(PROGRAMS, goal, "-O")]
        expect(len({done.stdout for done in runs}) == 1, f"{name}: the answers differ")
        own, *peer = [done.cpu_seconds for done in runs]
        rows.append([name, own, *peer, min(peer) / own])
    print_table(["workload", "CPU s", "SWI", "SWI -O", "times faster"], rows)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The suite's own options."""
    parser.add_argument("--only", choices=["facts", "rules"], help="run one half")


def run(corpus: Path, options: argparse.Namespace) -> None:
    """Print both tables. The inputs are generated, so the corpus is not read."""
    if options.only != "rules":
        time_loading(list(SHAPES))
    if options.only != "facts":
        time_rules()


def check(corpus: Path) -> None:
    """Real backgrounds give the solutions that they give in SWI-Prolog, in the same order."""
    declarations = ["modeh(_,_)", "modeb(_,_)", "determination(_,_)", "set(_,_)"]
    before = ", ".join(["op(500, fy, #)", *(f"assertz({fact})" for fact in declarations)])
    for name, goal in [
        ("aleph/mutagenesis/mutagenesis.b", "atm(D, A, n, _, C), gteq(C, 0.8), bond(D, A, _, _)"),
        ("aleph/alzheimers_amine/alzheimers_amine.b", "great_polar(_, _)"),
        ("popper/trains1/bk.pl", "has_car(_, C), has_load(C, L), \\+ circle(L)"),
        ("popper/zendo1/bk.pl", "contact(A, B), size(A, S), size(B, T), S < T"),
    ]:
        file = corpus / "data" / name
        found = ours(file, goal).stdout
        expect(found != "", f"{name}: {goal} has no solution")
        expect(found == theirs(file, goal, before=before).stdout, f"{name}: the solutions differ")
