"""Exported SQL and Python against `predict`, on every raw table."""

import argparse
import csv
import os
import random
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks import engines
from benchmarks.harness import INDUCTA, CheckError, execute, expect, inducta, print_table

LEARNERS = {"rules": [], "committee": ["--committee", "5"], "mistle": ["--method", "mistle"]}
# Each table is followed by this many of its rows again, with this share of their cells blanked.
BLANKED_ROWS = 300
BLANKED_SHARE = 0.25
# The table that also goes to PostgreSQL, and the types that its columns get there.
IN_POSTGRESQL = "credit-a"
TYPES = {"A2": "real", "A3": "numeric", "A8": "float8", "A9": "boolean", "A15": "integer"}

Loader = tuple[str, Callable[[str, Path], engines.Answers]]


def raw_tables(corpus: Path) -> list[Path]:
    """The tables, of which there must be some."""
    tables = sorted((corpus / "data" / "tables" / "raw").glob("*.csv"))
    expect(bool(tables), f"{corpus} has no raw tables")
    return tables


def with_blanks(table: Path, folder: Path) -> Path:
    """A copy of the table, and below it some of its rows with more blanks."""
    header, *rows = engines.read_cells(table)
    chance = random.Random(0)
    blanked = [
        ["" if chance.random() < BLANKED_SHARE else cell for cell in row[:-2]] + row[-2:]
        for row in chance.choices(rows, k=BLANKED_ROWS)
    ]
    with (folder / table.name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows, *blanked])
    return folder / table.name


def loaders(table: Path, usual: Sequence[Loader]) -> Iterator[Loader]:
    """The `usual` ways to run an export, and PostgreSQL on its table if there is a server."""
    yield from usual
    if table.stem == IN_POSTGRESQL:
        if "INDUCTA_POSTGRES" in os.environ:
            yield "sql", partial(engines.postgresql, types=TYPES)
        else:
            expect("CI" not in os.environ, "no PostgreSQL: run this under .ci/with-postgres")
            print("skipped PostgreSQL: run this under .ci/with-postgres")


def compare(table: Path, learner: str, usual: Sequence[Loader]) -> tuple[int, int | None]:
    """Fail unless every export agrees with `predict`.

    Returns the answers compared and the lines of SQL, or None if SQL was refused.
    """
    with tempfile.TemporaryDirectory() as name:
        model, rows = Path(name) / "model.json", with_blanks(table, Path(name))
        options = ["--target", "class", "--ignore", "fold", *LEARNERS[learner]]
        inducta("learn", table, *options, "-o", model)
        printed = inducta("predict", model, rows)["predictions"]
        wanted = [row["prediction"] for row in printed]
        texts = {"python": execute(INDUCTA, "show", model, "--as", "python").stdout}
        try:
            texts["sql"] = execute(INDUCTA, "show", model, "--as", "sql").stdout
        except CheckError as refusal:
            if learner != "mistle" or "use --as python" not in str(refusal):
                raise
        compared = 0
        for form, loader in loaders(table, usual):
            if form in texts:
                answers = loader(texts[form], rows)
                wrong = sum(a != b for a, b in zip(answers, wanted, strict=True))
                expect(not wrong, f"{table.stem}, {learner}: {wrong} rows differ in {loader}")
                compared += len(answers)
        return compared, texts["sql"].count("\n") if "sql" in texts else None


def check(corpus: Path) -> None:
    """The default learner's theories, in SQLite, DuckDB and Python."""
    usual: list[Loader] = [
        ("sql", engines.sqlite_text),
        ("sql", engines.duckdb_csv),
        ("python", engines.python_text),
    ]
    for table in raw_tables(corpus):
        compare(table, "rules", usual)


def run(corpus: Path, _: argparse.Namespace) -> None:
    """Every learner, and every way to load a table."""
    lines, total = [], 0
    for table in raw_tables(corpus):
        classes = inducta("check", table, "--target", "class", "--ignore", "fold")["classes"]
        line: list[object] = [table.stem]
        for learner in LEARNERS:
            if learner == "mistle" and len(classes) != 2:
                line.append(None)
                continue
            compared, length = compare(table, learner, engines.LOADERS)
            total += compared
            line.append(length or "refused")
        lines.append(line)
    print_table(["lines of SQL", *LEARNERS], lines)
    print(f"{total} answers, all equal to predict's")
