"""Relational learning: accuracy and speed beside Aleph, the phase transition, and scale."""

import argparse
import random
import re
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.harness import baseline, execute, expect, inducta, print_table

SEVEN = [
    "alzheimers_acetyl",
    "alzheimers_amine",
    "alzheimers_mem",
    "alzheimers_toxic",
    "carcinogenesis",
    "metabolism",
    "mutagenesis",
]
PHASE = ["pt02", "pt15", "pt31"]
RUNS = {
    "topdown": ["--method", "topdown"],
    "progolem": ["--method", "progolem"],
    "auto": [],
    "auto, free": ["--ignore-settings"],
}

Result = dict[str, Any]


def task_file(corpus: Path, name: str) -> Path:
    """The `.b` file of an Aleph task."""
    return corpus / "data" / "aleph" / name / f"{name}.b"


def recorded(corpus: Path, name: str) -> list[dict[str, str]]:
    """Aleph's recorded folds of a task, at the file's own settings."""
    rows = baseline(corpus, "aleph-by-fold")
    return [row for row in rows if row["task"] == name and not row["overrides"]]


def recorded_accuracy(row: dict[str, str]) -> float:
    """The accuracy of one of Aleph's recorded folds."""
    tp, positives, fp, negatives = (int(row[key]) for key in ("tp", "positives", "fp", "negatives"))
    return (tp + negatives - fp) / (positives + negatives)


def time_aleph(corpus: Path, aleph: Path, name: str, fold: int) -> float:
    """The CPU seconds of Aleph's `induce` on the training examples of one fold."""
    folder = task_file(corpus, name).parent
    with tempfile.TemporaryDirectory() as scratch:
        train = Path(scratch) / "train"
        for suffix in (".f", ".n"):
            parts = (folder / "folds" / f"{name}{k}{suffix}" for k in range(1, 11) if k != fold)
            train.with_suffix(suffix).write_text("\n".join(part.read_text() for part in parts))
        driver = (corpus / "peers" / "aleph_fold.pl").resolve()
        goal = f"consult('{aleph.resolve()}'),consult('{driver}'),fold({name},{fold},'{train}',[])"
        output = execute("swipl", "-q", "-g", goal, "-t", "halt", folder=folder).stdout
    return float(re.findall(r"^RESULT .* (\S+)$", output, re.MULTILINE)[0])


def speed(corpus: Path, options: argparse.Namespace) -> None:
    """Top-down search beside Aleph, at each file's settings."""
    rows = []
    for name in options.tasks:
        if options.aleph:
            folds = range(1, options.aleph_folds + 1)
            theirs = statistics.mean(time_aleph(corpus, options.aleph, name, k) for k in folds)
        else:
            folds_run = recorded(corpus, name)
            theirs = statistics.mean(float(row["induce_cpu_seconds"]) for row in folds_run)
        command = ("cv", task_file(corpus, name), *RUNS["topdown"])
        ours = inducta(*command)["fit_cpu_seconds"]
        alone = inducta(*command, "--only-fold", 1)["fit_cpu_seconds"]
        rows.append([name, theirs, ours, theirs / ours, alone, theirs / alone])
    ratio, alone_ratio = (statistics.geometric_mean(row[k] for row in rows) for k in (3, 5))
    rows.append(["geometric mean", None, None, ratio, None, alone_ratio])
    source = "timed now" if options.aleph else "recorded"
    print_table(["task", f"Aleph s ({source})", "s a fold", "ratio", "fold 1 alone", "ratio"], rows)


def accuracy(corpus: Path, options: argparse.Namespace) -> None:
    """Every method on the tasks' own folds: accuracy, conditions and CPU seconds a fold."""
    aleph = {row["task"]: row for row in baseline(corpus, "aleph") if row["learner"] == "aleph"}
    figures: dict[str, list[list[float]]] = {}
    for name in options.tasks:
        row = {key: float(value) for key, value in list(aleph[name].items())[2:]}
        figures[name] = [
            [row["accuracy"], row["literals"] - row["clauses"], row["cpu_seconds_per_fold"]]
        ]
        for flags in RUNS.values():
            result = inducta("cv", task_file(corpus, name), *flags)
            figures[name].append([result[k] for k in ("accuracy", "conditions", "fit_cpu_seconds")])
    figures["mean"] = [
        [statistics.mean(values) for values in zip(*run, strict=True)]
        for run in zip(*figures.values(), strict=True)
    ]
    rows = [
        [name, *(f"{right:.3f} / {size:.0f} / {seconds:.2g}" for right, size, seconds in runs)]
        for name, runs in figures.items()
    ]
    print_table(["accuracy / conditions / CPU s", "Aleph", *RUNS], rows)


def large(corpus: Path, _: argparse.Namespace) -> None:
    """The folds of pyrimidines and proteins that Aleph has run."""
    rows = []
    for name in ("pyrimidines", "proteins"):
        for row in recorded(corpus, name):
            task = task_file(corpus, name)
            ours = inducta("cv", task, "--ignore-settings", "--only-fold", row["fold"])
            figures = [ours[key] for key in ("accuracy", "conditions", "fit_cpu_seconds")]
            theirs = [recorded_accuracy(row), float(row["induce_cpu_seconds"])]
            rows.append([f"{name}, fold {row['fold']}", *figures, *theirs])
    print_table(["task", "accuracy", "conditions", "CPU s", "Aleph", "Aleph CPU s"], rows)


def write_phase_task(examples: Path, task: Path) -> None:
    """Turn ground clauses `p(d0) :- br0(d0,a,b), ...` into a task. The even are positive."""
    text = examples.read_text()
    heads = re.findall(r"^p\(d\d+\)", text, re.MULTILINE)
    facts = re.findall(r"br\d+\([^)]*\)", text)
    names = dict.fromkeys(fact.partition("(")[0] for fact in facts)
    lines = [":- modeh(1, p(+id))."]
    for name in names:
        lines.append(f":- modeb(*, {name}(+id, {'-' if name == 'br0' else '+'}obj, -obj)).")
        lines.append(f":- determination(p/1, {name}/3).")
    task.write_text("\n".join([*lines, *(f"{fact}." for fact in facts), ""]))
    for suffix, first in ((".f", 0), (".n", 1)):
        task.with_suffix(suffix).write_text("".join(f"{head}.\n" for head in heads[first::2]))


def learn_phase(examples: Path, *flags: object) -> Result:
    """Five-fold cross-validation on one phase-transition problem."""
    with tempfile.TemporaryDirectory() as scratch:
        task = Path(scratch) / "phase.b"
        write_phase_task(examples, task)
        return inducta("cv", task, "--folds", 5, *flags)


def phase(corpus: Path, options: argparse.Namespace) -> None:
    """Hidden clauses in the phase transition."""
    rows = []
    for name in PHASE:
        result = learn_phase(
            (options.phase or corpus / "data" / "entailment") / name / "examples.pl"
        )
        rows.append([name, *(result[key] for key in ("accuracy", "conditions", "fit_cpu_seconds"))])
    print_table(["problem", "accuracy", "conditions", "CPU s a fold"], rows)


SHOP_MODES = """\
:- modeh(1, loyal(+customer)).
:- modeb(*, placed(+customer, -order)).
:- modeb(1, channel(+order, #channel)).
:- modeb(1, total(+order, -amount)).
:- modeb(*, holds(+order, -product)).
:- modeb(1, aisle(+product, #aisle)).
:- modeb(1, at_least(+amount, #amount)).
at_least(X, Y) :- ( var(Y) -> Y = X ; X >= Y ).
"""


def write_shop_task(customers: int, task: Path) -> None:
    """A task of 400 facts an example, with a hidden theory of two clauses and 5% wrong labels."""
    rng = random.Random(customers)
    aisles = [rng.randrange(40) for _ in range(2000)]
    with task.open("w") as file:
        file.write(SHOP_MODES)
        file.writelines(f"aisle(p{k}, a{aisle}).\n" for k, aisle in enumerate(aisles))
        for customer in range(customers):
            loyal = False
            for order in (f"o{customer}_{k}" for k in range(50)):
                channel, total = rng.randrange(12), rng.randrange(1000)
                products = rng.sample(range(len(aisles)), 5)
                file.write(f"placed(c{customer}, {order}). channel({order}, h{channel}). ")
                file.write(f"total({order}, {total}).\n")
                file.writelines(f"holds({order}, p{product}).\n" for product in products)
                visited = {aisles[product] for product in products}
                loyal |= (channel == 0 and 0 in visited) or (total >= 950 and 1 in visited)
            weight = 1 if loyal != (rng.random() < 0.05) else -1
            file.write(f"example(loyal(c{customer}), {weight}).\n")


def learn_shop(customers: int) -> Result:
    """Learn the shop task at one size."""
    with tempfile.TemporaryDirectory() as scratch:
        task = Path(scratch) / "shop.pl"
        write_shop_task(customers, task)
        return inducta("learn", task)


def scale(_corpus: Path, _options: argparse.Namespace) -> None:
    """One generated task at two sizes."""
    keys = ["train_accuracy", "conditions", "fit_cpu_seconds", "cpu_seconds", "peak_megabytes"]
    results = {size: learn_shop(size) for size in (500, 5000)}
    rows = [[size, 400 * size, *(result[key] for key in keys)] for size, result in results.items()]
    headings = ["examples", "facts", "accuracy", "conditions", "fit CPU s", "all CPU s", "peak MB"]
    print_table(headings, rows)


PARTS: dict[str, Callable[[Path, argparse.Namespace], None]] = {
    part.__name__: part for part in (speed, accuracy, large, phase, scale)
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of this suite."""
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--tasks", nargs="+", choices=SEVEN, default=SEVEN)
    parser.add_argument("--aleph", type=Path, help="aleph_orig.pl, to time it in this run")
    parser.add_argument("--aleph-folds", type=int, default=1, help="the folds on which to time it")
    parser.add_argument("--phase", type=Path, help="a folder of other phase-transition problems")


def run(corpus: Path, options: argparse.Namespace) -> None:
    """Print the figures of each part."""
    for part in options.parts:
        PARTS[part](corpus, options)


def check(corpus: Path) -> None:
    """Hold the accuracy of each search on the tasks that are quick to learn."""
    gilps = corpus / "data" / "gilps"
    runs = [inducta("cv", task_file(corpus, name), *RUNS["topdown"]) for name in SEVEN]
    pyrimidines = task_file(corpus, "pyrimidines")
    figures = [
        ("top-down search", statistics.mean(result["accuracy"] for result in runs), 0.661),
        ("mutagenesis", inducta("cv", task_file(corpus, "mutagenesis"))["accuracy"], 0.78),
        ("amine", inducta("cv", gilps / "alzheimers" / "amine.pl")["accuracy"], 0.72),
        (
            "pyrimidines",
            inducta("cv", pyrimidines, "--ignore-settings", "--only-fold", 1)["accuracy"],
            0.85,
        ),
        (
            "pt15",
            learn_phase(corpus / "data/entailment/pt15/examples.pl", "--only-fold", 1)["accuracy"],
            0.9,
        ),
    ]
    for name, figure, least in figures:
        expect(figure >= least, f"{name}: accuracy {figure:.3f} is below {least}")
