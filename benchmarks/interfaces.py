"""Every command beside its Rust and Python twins, at three sizes; start-up, reading and frames.

It needs `cargo build --release --example timed_call`, and a release build of the Python package.
"""

import argparse
import contextlib
import random
import sqlite3
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks import generated
from benchmarks.harness import INDUCTA, execute, expect, inducta, print_table
from examples import make_shop

PARTS = ["start", "reading", "frames", "commands"]
TIMED_CALL = INDUCTA.parent / "examples" / "timed_call"
# Rows of a table, and examples of a task or a database.
SIZES = {"small": (500, 100), "usual": (50_000, 2_000), "ten times": (500_000, 20_000)}
PATIENCE = 1.0
MOST_RUNS = 7


def least(measure: Callable[[], float]) -> float:
    """The least of some measurements: several of a short job, and one of a long one."""
    seconds = [measure()]
    while sum(seconds) < PATIENCE and len(seconds) < MOST_RUNS:
        seconds.append(measure())
    return min(seconds)


def cost(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    """The seconds that a call takes: by default the CPU time of all threads."""
    start = clock()
    work()
    return clock() - start


def command_cost(*arguments: object) -> float:
    """The CPU seconds of the whole process."""
    return least(lambda: execute(INDUCTA, *arguments).cpu_seconds)


def wall_cost(*arguments: object) -> float:
    """The seconds that the process takes by the clock."""
    return least(lambda: cost(lambda: execute(INDUCTA, *arguments), time.perf_counter))


def start_up() -> None:
    """The least that a command costs."""
    with tempfile.TemporaryDirectory() as name:
        table, model = Path(name) / "t.csv", Path(name) / "m.json"
        generated.parcels(500).to_csv(table, index=False)
        inducta("learn", table, "-o", model)
        generated.parcels(1).to_csv(table, index=False)
        jobs: dict[str, list[object]] = {
            "--version": ["--version"],
            "show": ["show", model],
            "predict, one row": ["predict", model, table],
        }
        rows = [
            [job, 1000 * command_cost(*words), 1000 * wall_cost(*words)]
            for job, words in jobs.items()
        ]
    print_table(["start-up", "CPU ms", "wall ms"], rows)


def reading() -> None:
    """`check`, which reads and types every column."""
    chance, parcels = np.random.default_rng(0), generated.parcels(500_000)
    classes = {"state": parcels["state"]}
    digits = pd.DataFrame(chance.integers(0, 100, (500_000, 40))).add_prefix("n").assign(**classes)
    floats = pd.DataFrame(chance.random((500_000, 10))).add_prefix("n").assign(**classes)
    writers: dict[str, Callable[[Path], object]] = {
        "mixed.csv": partial(parcels.to_csv, index=False),
        "quoted.csv": partial(parcels.to_csv, index=False, quoting=1, lineterminator="\r\n"),
        "decimal-commas.csv": partial(parcels.to_csv, index=False, sep=";", decimal=","),
        "two-digits.csv": partial(digits.to_csv, index=False),
        "all-different.csv": partial(floats.to_csv, index=False),
        "mixed.arff": partial(generated.write_arff, parcels),
        "mixed.parquet": parcels.to_parquet,
        "mixed-50000-rows.xlsx": partial(parcels[:50_000].to_excel, index=False),
    }
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name, write in writers.items():
            write(path := Path(folder) / name)
            size = path.stat().st_size / 1e6
            cpu, wall = command_cost("check", path), wall_cost("check", path)
            rows.append([name, size, cpu, size / cpu, size / wall])
    print_table(["file", "MB", "CPU s", "MB a CPU second", "MB a second"], rows)


def frames() -> None:
    """Fitting and predicting 500,000 rows in Python, against the command's `fit_cpu_seconds`."""
    import polars as pl

    from inducta import RuleClassifier

    mixed = generated.parcels(500_000)
    numbers = mixed.select_dtypes("number").assign(state=mixed["state"])
    forms: dict[str, tuple[pd.DataFrame, Callable[[pd.DataFrame], Any]]] = {
        "pandas": (mixed, lambda X: X),
        "pandas, strings as objects": (
            mixed,
            lambda X: X.astype(dict.fromkeys(X.select_dtypes("str"), object)),
        ),
        "pandas, categories": (
            mixed,
            lambda X: X.astype(dict.fromkeys(X.select_dtypes("str"), "category")),
        ),
        "Polars": (mixed, pl.from_pandas),
        "NumPy, numbers only": (numbers, lambda X: np.ascontiguousarray(X.to_numpy())),
    }
    rows = []
    for name, (frame, convert) in forms.items():
        with tempfile.TemporaryDirectory() as folder:
            frame.to_csv(path := Path(folder) / "t.csv", index=False)
            command = min(inducta("learn", path)["fit_cpu_seconds"] for _ in range(3))
        X, y = convert(frame.drop(columns="state")), frame["state"]
        model, one = RuleClassifier(), X[7:8]
        fit = min(cost(partial(model.fit, X, y)) for _ in range(3))
        many = least(partial(cost, partial(model.predict, X)))
        single = float(
            np.median([cost(partial(model.predict, one), time.perf_counter) for _ in range(2000)])
        )
        rows.append([name, command, fit, fit / command, len(y) / many / 1e6, single * 1e6])
    print_table(
        [
            "500,000 rows as",
            "command's fit, s",
            "fit, s",
            "ratio",
            "million rows a second",
            "one row, µs",
        ],
        rows,
    )


Job = tuple[list[object], Callable[[], object] | None]


def table_jobs(rows: int, folder: Path) -> dict[str, Job]:
    """Each job's arguments, and its twin in Python, which starts from a data frame."""
    from sklearn.model_selection import cross_val_score

    from inducta import RuleClassifier

    frame, table, saved = generated.parcels(rows), folder / "parcels.csv", folder / "parcels.json"
    frame.to_csv(table, index=False)
    X, y = frame.drop(columns="state"), frame["state"]
    model = RuleClassifier().fit(X, y)
    model.save(saved)
    return {
        "check table": (["check", table], None),
        "learn table": (["learn", table], lambda: RuleClassifier().fit(X, y)),
        "learn table, Mistle": (
            ["learn", table, "--method", "mistle"],
            lambda: RuleClassifier("mistle").fit(X, y),
        ),
        "cv table": (["cv", table], lambda: cross_val_score(RuleClassifier(), X, y, cv=10)),
        "tradeoff": (["tradeoff", table], None),
        "predict table": (["predict", saved, table], lambda: model.predict(X)),
        "predict table, explain": (
            ["predict", saved, table, "--explain"],
            lambda: model.explain(X),
        ),
        "eval table": (["eval", saved, table], lambda: model.score(X, y)),
        "show as sql": (["show", saved, "--as", "sql"], model.to_sql),
        "show as html": (["show", saved, "--as", "html"], model.to_html),
    }


def relational_jobs(count: int, folder: Path) -> dict[str, Job]:
    """The same for tasks, a database and a formula. Their twins start from the files."""
    import inducta as package

    generated.write_tasks(count, folder)
    generated.write_formula(count // 4, formula := folder / "groups.cnf")
    with contextlib.closing(sqlite3.connect(shop := folder / "shop.sqlite")) as database:
        make_shop.fill(database, count, random.Random(count))
        make_shop.label(database, make_shop.CHURN, 0.02, random.Random(count))
    task, clauses, ground = folder / "recipes.b", folder / "clauses.pl", folder / "ground.pl"
    goal, target = "step(R, A), does(A, r), then(A, B), long(B)", "customers.churned"
    estimator = package.RelationalClassifier
    on_task, on_shop = estimator().fit(task), estimator(target=target).fit(shop)
    on_task.save(saved := folder / "recipes.json")
    on_shop.save(saved_shop := folder / "shop.json")
    return {
        "check task": (["check", task], None),
        "learn task": (["learn", task], lambda: estimator().fit(task)),
        "cv task": (["cv", task], None),
        "predict task": (["predict", saved, task], lambda: on_task.predict(task)),
        "eval task": (["eval", saved, task], lambda: on_task.score(task)),
        "learn Popper task": (
            ["learn", folder / "popper"],
            lambda: estimator().fit(folder / "popper"),
        ),
        "learn database": (
            ["learn", shop, "--target", target],
            lambda: estimator(target=target).fit(shop),
        ),
        "predict database": (["predict", saved_shop, shop], lambda: on_shop.predict(shop)),
        "cover": (["cover", task, clauses], lambda: package.cover(task, clauses)),
        "subsume": (["subsume", clauses, ground], lambda: package.subsume(clauses, ground)),
        "query": (["query", task, goal], lambda: package.query(task, goal)),
        "compress formula": (["compress", formula], lambda: package.compress(formula)),
    }


def costs(arguments: list[object], twin: Callable[[], object] | None) -> list[float | None]:
    """The CPU milliseconds of the command, of the library, and of Python."""
    rust = least(lambda: float(execute(TIMED_CALL, *arguments).stdout))
    python = 1000 * least(partial(cost, twin)) if twin else None
    return [1000 * command_cost(*arguments), 1000 * rust, python]


def commands() -> None:
    """Every job at every size."""
    found: dict[str, list[str]] = {}
    for rows, count in SIZES.values():
        with tempfile.TemporaryDirectory() as name:
            for job, twins in (
                table_jobs(rows, Path(name)) | relational_jobs(count, Path(name))
            ).items():
                cells = (
                    "-" if ms is None else f"{ms:.0f}" if ms >= 10 else f"{ms:.2g}"
                    for ms in costs(*twins)
                )
                found.setdefault(job, []).append(" / ".join(cells))
    print_table(
        ["CPU ms: command / Rust / Python", *SIZES], [[job, *row] for job, row in found.items()]
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Choose the parts."""
    parser.add_argument("--part", action="append", choices=PARTS)


def run(_corpus: Path, options: argparse.Namespace) -> None:
    """Print the figures."""
    warnings.simplefilter("ignore", UserWarning)
    for part, measure in zip(PARTS, [start_up, reading, frames, commands], strict=True):
        if part in (options.part or PARTS):
            measure()


def check(corpus: Path) -> None:
    """On every raw table, a data frame gives the theory that the file gives."""
    from inducta import RuleClassifier

    for path in sorted((corpus / "data" / "tables" / "raw").glob("*.csv")):
        frame = pd.read_csv(path, dtype={"class": str}, na_values="?").drop(columns="fold")
        model = RuleClassifier().fit(frame.drop(columns="class"), frame["class"])
        learned = inducta("learn", path, "--target", "class", "--ignore", "fold")
        for key in ("rules", "conditions", "train_accuracy", "bits"):
            expect(
                model.report_[key] == learned[key], f"{path.name}: a data frame gives other {key}"
            )
