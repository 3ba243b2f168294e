"""SWI-Prolog re-scores the printed theory of every Aleph and GILPS task."""

import argparse
import re
import tempfile
from pathlib import Path

from benchmarks.harness import INDUCTA, execute, expect, inducta, print_table

SCORER = Path(__file__).with_suffix(".pl")
COUNTS = re.compile(r"^% (?:covers|not covered:) (\d+) \w+ and (\d+) \w+$", re.M)
METHODS = ("auto", "progolem", "topdown")


def find_tasks(corpus: Path) -> list[Path]:
    """Every `.b` file, and every GILPS file that declares a head mode."""
    aleph = sorted((corpus / "data" / "aleph").glob("*/*.b"))
    files = sorted((corpus / "data" / "gilps").rglob("*.pl"))
    gilps = [file for file in files if re.search(r"^\s*:-\s*modeh", file.read_text(), re.M)]
    expect(bool(aleph and gilps), f"{corpus} has no Aleph tasks, or no GILPS tasks")
    return aleph + gilps


def rescore(task: Path, *options: object) -> list[object]:
    """Learn, and fail unless SWI-Prolog gives every count in the theory's comments."""
    with tempfile.TemporaryDirectory() as folder:
        model, theory = Path(folder, "model.json"), Path(folder, "theory.pl")
        report = inducta("learn", task, "-o", model, *options)
        theory.write_text(execute(INDUCTA, "show", model, "--as", "prolog").stdout)
        scored = execute("swipl", "-q", "-f", "none", SCORER, "--", task, theory)
        ours = [tuple(map(int, pair)) for pair in COUNTS.findall(theory.read_text())]
    theirs = [tuple(map(int, line.split())) for line in scored.stdout.splitlines()]
    expect(ours == theirs, f"{task}: the theory says {ours}, and SWI-Prolog {theirs}")
    expect(theory.name not in scored.stderr, f"{task}: SWI-Prolog objects:\n{scored.stderr}")
    classes, (missed, rejected) = report["classes"], theirs[-1]
    accuracy = (classes["pos"] - missed + rejected) / (classes["pos"] + classes["neg"])
    expect(
        abs(accuracy - report["train_accuracy"]) < 1e-9,
        f"{task}: the training accuracy is {report['train_accuracy']}, and SWI-Prolog's {accuracy}",
    )
    return [classes["pos"], classes["neg"], report["rules"], report["train_accuracy"], accuracy]


def check(corpus: Path) -> None:
    """Whatever theory a second of learning gives, its counts are right."""
    for task in find_tasks(corpus):
        rescore(task, "--time-limit", 1)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The search can be chosen."""
    parser.add_argument("--method", choices=METHODS, default="auto")


def run(corpus: Path, options: argparse.Namespace) -> None:
    """Print both accuracies for each task, learned with no time limit."""
    rows = [
        [task.relative_to(corpus / "data"), *rescore(task, "--method", options.method)]
        for task in find_tasks(corpus)
    ]
    print_table(["task", "positives", "negatives", "clauses", "accuracy", "in SWI-Prolog"], rows)
