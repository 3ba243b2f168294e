"""How closely `--time-limit` is kept, on generated inputs that would take far longer."""

import argparse
import random
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.harness import INDUCTA, expect, print_table

Lines = Iterator[str]


def table(rows: int, columns: int, classes: int) -> Lines:
    """Numbers whose class follows a curve, with noise, so that rules never run out."""
    rng = random.Random(1)
    yield ",".join([*(f"x{column}" for column in range(columns)), "class"])
    for _ in range(rows):
        cells = rng.choices(range(1000), k=columns)
        level = (cells[0] * cells[1] // 500 + cells[2] + cells[3] + rng.randrange(60)) // 400
        yield ",".join([*map(str, cells), f"c{level % classes}"])


def item_lists(rows: int) -> Lines:
    """Thirty attributes with four values each, and a class that many of them bear on."""
    rng = random.Random(2)
    for _ in range(rows):
        values = rng.choices(range(4), weights=[8, 4, 2, 1], k=30)
        items = [4 * place + value + 1 for place, value in enumerate(values)]
        yield " ".join(map(str, [*items, 200 + (sum(values[:9]) > 6)]))


def formula(clauses: int) -> Lines:
    """Random clauses over few variables, so that many share literals."""
    rng = random.Random(3)
    yield f"p cnf 400 {clauses}"
    for _ in range(clauses):
        chosen = rng.sample(range(1, 401), 6)
        yield " ".join(str(rng.choice([-1, 1]) * variable) for variable in chosen) + " 0"


def clauses(count: int, goals: int, nodes: int, head: str, node: str) -> Lines:
    """Clauses whose bodies are random graphs. With a capital for `node` they have variables."""
    rng = random.Random(count)
    for number in range(count):
        pairs = (rng.sample(range(nodes), 2) for _ in range(goals))
        body = ", ".join(f"e{rng.randrange(3)}({node}{a}, {node}{b})" for a, b in pairs)
        yield f"{head.format(number)}({node}0) :- {body}."


def graph(nodes: int) -> Lines:
    """Three kinds of edge and some colours."""
    rng = random.Random(4)
    for kind in range(3):
        yield from (f"e{kind}(n{n // 2}, n{rng.randrange(nodes)})." for n in range(2 * nodes))
    for colour in ("red", "blue"):
        yield from (f"{colour}(n{n})." for n in range(nodes) if rng.random() < 0.3)


def aleph(nodes: int, work: int, data: str) -> Lines:
    """Modes for `graph`, and one for a rule that takes `work` steps."""
    yield ":- modeh(1, p(+n)). :- modeb(1, red(+n)). :- modeb(1, blue(+n))."
    yield from (f":- modeb(*, e{kind}(+n, -n))." for kind in range(3))
    if work:
        yield ":- modeb(1, slow(+n))."
        yield f"slow(N) :- between(1, {work}, K), K = {work}, e0(N, M), e1(M, L), red(L)."
    yield f":- [{data}]."


def examples(nodes: int, positive: bool, form: str = "{}.") -> Lines:
    """The nodes of one class, which are those that `slow/1` holds of, with some noise."""
    facts = [line[:-2].replace("(", ", ").split(", ") for line in graph(nodes)]
    chosen = {fact[1] for fact in facts if fact[0] == "red"}
    for kind in ("e1", "e0"):
        chosen = {fact[1] for fact in facts if fact[0] == kind and fact[2] in chosen}
    rng = random.Random(5)
    labels = ((f"n{n}" in chosen) != (rng.random() < 0.1) for n in range(nodes))
    yield from (form.format(f"p(n{n})") for n, label in enumerate(labels) if label == positive)


def task_files(name: str, nodes: int, work: int) -> dict[str, Callable[[], Iterable[str]]]:
    """One task in Aleph's layout and in Popper's."""
    predicates = ["e0,2", "e1,2", "e2,2", "red,1", "blue,1", *(["slow,1"] if work else [])]
    bias = ["head_pred(p,1).", "enable_recursion.", *(f"body_pred({it})." for it in predicates)]
    return {
        f"{name}.b": lambda: aleph(nodes, work, f"{name}_facts"),
        f"{name}_facts.pl": lambda: graph(nodes),
        f"{name}.f": lambda: examples(nodes, True),
        f"{name}.n": lambda: examples(nodes, False),
        f"{name}_popper/bias.pl": lambda: bias,
        f"{name}_popper/bk.pl": lambda: (
            line for line in aleph(nodes, work, f"'../{name}_facts'") if ":- mode" not in line
        ),
        f"{name}_popper/exs.pl": lambda: [
            *examples(nodes, True, "pos({})."),
            *examples(nodes, False, "neg({})."),
        ],
    }


def write_database(path: Path, customers: int) -> None:
    """Customers with ten orders each. Two large orders of one kind make a customer likely to go."""
    rng = random.Random(6)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE customers(id INTEGER PRIMARY KEY, age INT, gone TEXT)")
        database.execute("CREATE TABLE orders(customer INT REFERENCES customers, kind, size INT)")
        for number in range(customers):
            orders = [(number, rng.choice("abcdef"), rng.randrange(999)) for _ in range(10)]
            large = sum(kind == "a" and size > 400 for _, kind, size in orders)
            gone = "yes" if (large > 1) != (rng.random() < 0.1) else "no"
            database.execute("INSERT INTO customers VALUES (?, ?, ?)", (number, number % 70, gone))
            database.executemany("INSERT INTO orders VALUES (?, ?, ?)", orders)


FILES: dict[str, Callable[[], Iterable[str]]] = {
    "long.csv": lambda: table(1_500_000, 12, 3),
    "two.csv": lambda: table(400_000, 12, 2),
    "wide.csv": lambda: table(5000, 3000, 5),
    "items.dat": lambda: item_lists(200_000),
    "random.cnf": lambda: formula(1_000_000),
    "program.pl": lambda: [*graph(10), *clauses(40_000, 8, 5, "p{}", "X")],
    "hypotheses.pl": lambda: clauses(2000, 40, 20, "p", "X"),
    "examples.pl": lambda: clauses(2000, 900, 40, "p", "n"),
    "slow_clauses.pl": lambda: ["p(X) :- e0(X, Y), slow(Y), blue(X)."] * 50,
    **task_files("large", 200_000, 0),
    **task_files("slow", 10_000, 20_000),
}

COMMANDS = [
    "learn long.csv",
    "learn wide.csv",
    "learn long.csv --committee 9",
    "cv long.csv",
    "tradeoff two.csv",
    "learn two.csv --method mistle",
    "learn items.dat --method mistle",
    "learn items.dat --method mistle --lossless",
    "cv items.dat --method mistle",
    "learn large.b",
    "learn large.b --method topdown",
    "learn large.b --method progolem",
    "cv large.b",
    "learn slow.b",
    "learn slow.b --method topdown",
    "cv slow.b",
    "learn large_popper",
    "learn slow_popper",
    "cv slow_popper",
    "learn shop.sqlite --target customers.gone",
    "cv shop.sqlite --target customers.gone",
    "compress random.cnf",
    "compress items.dat",
    "compress program.pl",
    "subsume hypotheses.pl examples.pl",
    "cover slow.b slow_clauses.pl",
]


def write_files(folder: Path) -> None:
    """Make each input that the folder lacks."""
    if not (folder / "shop.sqlite").exists():
        folder.mkdir(parents=True, exist_ok=True)
        write_database(folder / "shop.sqlite", 200_000)
    for name, lines in FILES.items():
        path = folder / name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("w") as out:
                out.writelines(line + "\n" for line in lines())


def timed(command: str, limit: float, folder: Path) -> list[object]:
    """The seconds by the clock that the whole process takes, and how it ends."""
    words = [str(INDUCTA), *command.split(), "--time-limit", str(limit)]
    start = time.perf_counter()
    try:
        done = subprocess.run(words, cwd=folder, capture_output=True, timeout=3 * limit)
        outcome = "a result" if done.returncode == 0 else done.stderr.decode().splitlines()[-1]
    except subprocess.TimeoutExpired:
        outcome = "killed"
    seconds = time.perf_counter() - start
    return [f"`{command}`", round(seconds, 2), f"{seconds / limit - 1:+.0%}", outcome]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The suite's own options."""
    parser.add_argument("--limit", type=float, default=3.0, help="the time limit, in seconds")
    parser.add_argument("--only", default="", help="run the commands that contain this text")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the inputs between runs")


def run(corpus: Path, options: argparse.Namespace) -> None:
    """Print each command's time. The inputs are generated, so the corpus is not read."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        write_files(folder)
        chosen = [command for command in COMMANDS if options.only in command]
        rows = [timed(command, options.limit, folder) for command in chosen]
    print_table(["command", "seconds", "over the limit", "ends with"], rows)


def check(corpus: Path) -> None:
    """Real tasks give the same theory in 2 GB of address space, with a thread for 64 cores."""
    for name in ["aleph/mutagenesis/mutagenesis.b", "popper/trains1"]:
        line = f"exec '{INDUCTA}' learn '{corpus / 'data' / name}'"
        free, capped = (
            subprocess.run(["sh", "-c", words], capture_output=True, check=False)
            for words in [line, f"ulimit -v 2000000; {line} --threads 64"]
        )
        expect(capped.returncode == 0, f"{name} fails under the cap: {capped.stderr.decode()}")
        expect(capped.stdout == free.stdout, f"{name}: the theory differs under the cap")
