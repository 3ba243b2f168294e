"""A database model's SQL decides as `predict` does, for random conditions on awkward data."""

import contextlib
import json
import os
import random
import sqlite3

import duckdb
import psycopg
import pytest

from benchmarks.engines import quoted
from inducta import RelationalClassifier

PEOPLE, VISITS, PLACES = "order", "vi'sits <b>", 'Места "x"'
WORDS = ["it's", "IT'S", "<script>", "a b ", "NA", "日本", "back\\slash", "", None]
DAYS = ["2024-03-01", "2024-03-01 00:00:01", "2024-03-02T10:30", "2024-03-02 10:30:00.25", None]
MIDNIGHT = 1709251200

# Each column: its values, and its type in SQLite and in the others.
COLUMNS = {
    "select": (WORDS, "TEXT COLLATE NOCASE", "TEXT"),
    "x": ([0.1, 0.3, 0.1 + 0.2, -2.0, 7.0, None], "REAL", "DOUBLE PRECISION"),
    "single": ([0.1, 0.3, 2.5, None], "REAL", "REAL"),
    "numeral": (["7", "10.5", "-2", "", None], "TEXT", "TEXT"),
    "flag": ([True, False, None], "INTEGER", "BOOLEAN"),
    "day": (DAYS, "TEXT", "TEXT"),
    "moment": (DAYS[:2] + DAYS[3:], "TEXT", "TIMESTAMP"),
    "k": ([*range(14), None], "INTEGER", "BIGINT"),
    "part": (["a", "b", None], "TEXT", "TEXT"),
    "code": (["7", "007", "7.0", "-2", "0", "00", "10", "0.1", "7a", "", None], "TEXT", "TEXT"),
    "boss": ([*map(str, range(14)), None], "TEXT", "TEXT"),
}
LIMITS = [0.1, 0.3, -2, 7]
FIELDS = [
    ("select", "category", "text", [word for word in WORDS if word]),
    ("flag", "category", "numbers", ["0", "1"]),
    ("x", "number", "numbers", LIMITS),
    ("single", "number", "numbers", LIMITS),
    ("numeral", "number", "text", LIMITS),
    ("day", "date", "text", [MIDNIGHT, MIDNIGHT + 124199, MIDNIGHT + 124200]),
    ("moment", "date", "text", [MIDNIGHT, MIDNIGHT + 124199, MIDNIGHT + 124200]),
]
KEYS = [
    {"on": [["k", "k"]]},
    {"on": [["k", "k"], ["part", "part"]]},
    {"on": [["boss", "k"]], "as_text": True, "keys": ["mixed"]},
    {"on": [["code", "k"], ["part", "part"]], "as_text": True, "keys": ["mixed", "text"]},
    {"on": [["x", "code"]], "as_text": True, "keys": ["mixed"]},
    {"on": [["code", "code"]], "keys": ["text"]},
]


def fill(execute, slot, kind):
    rng = random.Random(1)
    for table, rows in [(PEOPLE, 120), (VISITS, 50), (PLACES, 15)]:
        columns = ", ".join(f"{quoted(name)} {own[kind]}" for name, own in COLUMNS.items())
        execute(f"CREATE TABLE {quoted(table)} ({columns})")
        for _ in range(rows):
            row = [rng.choice(own[0]) for own in COLUMNS.values()]
            execute(f"INSERT INTO {quoted(table)} VALUES ({', '.join([slot] * len(row))})", row)


def condition(rng, depth):
    if rng.random() < 0.3 * depth:
        via = {"table": rng.choice([PEOPLE, VISITS, PLACES]), "single": False, **rng.choice(KEYS)}
        within = [condition(rng, depth - 1) for _ in range(rng.randint(0, 2))]
        related = {"via": via, "at_least": rng.choice([1, 1, 2, 3]), "where": within}
        return {rng.choice(["has", "lacks"]): related}
    name, kind, stored, values = rng.choice(FIELDS)
    if kind == "category":
        tests = [{test: rng.sample(values, rng.randint(1, 2))} for test in ["one_of", "none_of"]]
    else:
        low, high = sorted(rng.sample(values, 2))
        tests = [{"at_most": low}, {"above": low}, {"between": {"above": low, "at_most": high}}]
        tests += [{"equals": low}] * (kind == "number")
    column = {"name": name, "type": kind, "stored": stored}
    return {"value": {"column": column, "test": rng.choice([*tests * 2, "missing", "present"])}}


def random_model(template, rng):
    """The template, with three rules of one random condition each."""
    model = json.loads(template)
    theory = model["theory"]["database"]
    rules, names = theory["rules"], ["a", "b", "c"]
    item, [rule, *_] = rules["columns"][0], rules["lists"][0]["rules"]
    theory |= {"table": PEOPLE, "key": [], "conditions": {it: condition(rng, 3) for it in names}}
    rules["columns"] = [item | {"name": name} for name in names]
    rules["lists"][0]["rules"] = [
        {"if": [rule["if"][0] | {"column": name}], "then": rule["then"] | {"class": (at + 1) % 2}}
        for at, name in enumerate(names)
    ]
    return model


@pytest.fixture(scope="module")
def cases(tmp_path_factory, examples):
    """The database's file, and models with what they predict for it."""
    folder, rng, found = tmp_path_factory.mktemp("sql"), random.Random(2), []
    with contextlib.closing(sqlite3.connect(path := folder / "odd.db")) as database, database:
        fill(database.execute, "?", 1)
    saved = folder / "model.json"
    RelationalClassifier(target="customers.churned").fit(examples / "shop.sqlite").save(saved)
    template = saved.read_text("utf-8")
    for _ in range(80):
        saved.write_text(json.dumps(random_model(template, rng)), "utf-8")
        model = RelationalClassifier.load(saved)
        found.append((model, model.predict(path).tolist()))
    assert sum(len(set(answers)) == 2 for _, answers in found) > 50
    return path, found


@pytest.mark.parametrize("dialect", ["sqlite", "duckdb", "postgresql"])
def test_the_query_decides_as_predict_does(cases, dialect):
    path, models = cases
    if dialect == "postgresql" and "INDUCTA_POSTGRES" not in os.environ:
        stop = pytest.fail if "CI" in os.environ else pytest.skip
        stop("INDUCTA_POSTGRES is not set: run the tests under .ci/with-postgres")
    connect = {
        "sqlite": lambda: sqlite3.connect(path),
        "duckdb": duckdb.connect,
        "postgresql": lambda: psycopg.connect(os.environ["INDUCTA_POSTGRES"], options="-c jit=off"),
    }
    # Closing with no commit leaves nothing in the server.
    with contextlib.closing(connect[dialect]()) as database:
        if dialect != "sqlite":
            fill(database.execute, "?" if dialect == "duckdb" else "%s", 2)
        for model, expected in models:
            for query in [model.to_sql(), model.to_sql(dialect=dialect)]:
                assert [row[0] for row in database.execute(query).fetchall()] == expected, query
