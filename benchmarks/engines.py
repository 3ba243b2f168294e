"""Running an exported theory on a CSV file, loaded in each of the ways that people load one.

The tests in python/tests/test_exports.py use these too. A library is imported where it is used, so
that the other suites run without it.
"""

import contextlib
import csv
import os
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from pandas import DataFrame

Answers = list[str | None]


def quoted(name: str) -> str:
    """A name in SQL."""
    return '"' + name.replace('"', '""') + '"'


def read_cells(path: Path) -> list[list[str]]:
    """The header and the rows, as text."""
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


class _Cursor(Protocol):
    @property
    def description(self) -> Sequence[Sequence[object]] | None: ...

    def fetchall(self) -> Sequence[Sequence[Any]]: ...


def _answers(cursor: _Cursor) -> Answers:
    assert cursor.description and cursor.description[0][0] == "prediction"
    return [row[0] for row in cursor.fetchall()]


def _frame(path: Path) -> "DataFrame":
    import pandas

    # By default pandas takes `None` for a blank.
    blanks = ["", "NA", "N/A", "null", "NaN"]
    return pandas.read_csv(path, keep_default_na=False, na_values=blanks)


def sqlite_text(query: str, path: Path, table: str = "data") -> Answers:
    """As `.import` loads it: nothing but text, with the blank words left in."""
    header, *rows = read_cells(path)
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        columns = ", ".join(f"{quoted(name)} TEXT" for name in header)
        database.execute(f"CREATE TABLE {quoted(table)} ({columns})")
        slots = ", ".join("?" * len(header))
        database.executemany(f"INSERT INTO {quoted(table)} VALUES ({slots})", rows)
        return _answers(database.execute(query))


def sqlite_pandas(query: str, path: Path, table: str = "data") -> Answers:
    """Through `to_sql`: whole numbers beside blanks become reals, and True becomes 1."""
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        _frame(path).to_sql(table, database, index=False)
        return _answers(database.execute(query))


def duckdb_csv(query: str, path: Path, table: str = "data", number: str = "DOUBLE") -> Answers:
    """Through `read_csv`, which finds booleans, dates and times. Fractions become `number`."""
    import duckdb

    kinds = ["BOOLEAN", "BIGINT", number, "TIME", "DATE", "TIMESTAMP", "VARCHAR"]
    options = "header = true, delim = ',', quote = '\"', escape = '\"', sample_size = -1"
    with duckdb.connect() as database:
        source = f"read_csv(?, {options}, auto_type_candidates = {kinds})"
        database.execute(f"CREATE TABLE {quoted(table)} AS FROM {source}", [str(path)])
        return _answers(database.execute(query))


def duckdb_pandas(query: str, path: Path, table: str = "data") -> Answers:
    """On a data frame, in place."""
    import duckdb

    with duckdb.connect() as database:
        database.register(table, _frame(path))
        return _answers(database.execute(query))


def postgresql(
    query: str, path: Path, table: str = "data", types: Mapping[str, str] | None = None
) -> Answers:
    """In the server that INDUCTA_POSTGRES names. A column not in `types` is text."""
    import psycopg

    header, *rows = read_cells(path)
    columns = ", ".join(f"{quoted(name)} {(types or {}).get(name, 'text')}" for name in header)
    with psycopg.connect(os.environ["INDUCTA_POSTGRES"]) as database:
        database.execute(f"CREATE TEMPORARY TABLE {quoted(table)} ({columns})")
        with database.cursor().copy(f"COPY {quoted(table)} FROM STDIN") as copy:
            for row in rows:
                copy.write_row([cell or None for cell in row])
        return _answers(database.execute(query))


def run_python(source: str, rows: Iterable[Mapping[Any, Any]]) -> Answers:
    """What the exported function says of each row."""
    module: dict[str, Any] = {}
    exec(source, module)
    return [module["predict"](row) for row in rows]


def python_text(source: str, path: Path) -> Answers:
    """On the rows of `csv.DictReader`."""
    with path.open(newline="", encoding="utf-8") as file:
        return run_python(source, csv.DictReader(file))


def python_pandas(source: str, path: Path) -> Answers:
    """On the typed records of a data frame."""
    return run_python(source, _frame(path).to_dict("records"))


# Each way to run an export, after the format that it takes.
LOADERS: list[tuple[str, Callable[[str, Path], Answers]]] = [
    ("sql", sqlite_text),
    ("sql", sqlite_pandas),
    ("sql", duckdb_csv),
    ("sql", duckdb_pandas),
    ("python", python_text),
    ("python", python_pandas),
]
