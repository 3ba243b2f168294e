"""Exported SQL and Python give `predict`'s answers in real databases, however a table is loaded."""

import csv
import datetime
import decimal
import json
import math
import os
import random
import sqlite3
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import duckdb
import numpy
import pandas
import pytest

from benchmarks import engines

Loader = Callable[..., engines.Answers]

TABLE = 'my "rows"; -- */ таблица'
PRICE, PLACE = 'price "net" -- €', "it's\n<script>地方\\"
PLACES = ["a'); DROP TABLE t; --", "back\\", "two\nlines", "${x} */", "Москва", "<script>"]
HEADER = [PRICE, PLACE, "bit", "bool", "word", "day", "time", "prediction", "class\\"]
TYPES = {
    PRICE: "real",
    "bit": "smallint",
    "bool": "boolean",
    "word": "boolean",
    "day": "date",
    "time": "time",
}
LEARNERS = {
    "rules": [],
    "committee": ["--committee", "5"],
    "mistle": ["--method", "mistle"],
    "lossless": ["--method", "mistle", "--lossless"],
}


def inducta(*arguments: object) -> str:
    command = [sys.executable, "-m", "inducta", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.decode()


def write(path: Path, rows: Iterable[Sequence[object]]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
    return path


def postgresql(*arguments: object, **options: object) -> engines.Answers:
    if "INDUCTA_POSTGRES" not in os.environ:
        stop = pytest.fail if "CI" in os.environ else pytest.skip
        stop("INDUCTA_POSTGRES is not set: run the tests under .ci/with-postgres")
    run: Loader = engines.postgresql
    return run(*arguments, **options)


@dataclass
class Case:
    """A saved model, and rows to decide."""

    model: Path
    rows: Path

    def __post_init__(self) -> None:
        printed = json.loads(inducta("predict", self.model, self.rows, "--json"))
        self.wanted = [row["prediction"] for row in printed["predictions"]]
        assert len(set(self.wanted)) > 1

    def sql(self, dialect: str | None = None, table: str = "data") -> str:
        chosen = ["--dialect", dialect] if dialect else []
        return inducta("show", self.model, "--as", "sql", "--table", table, *chosen)

    def python(self) -> str:
        return inducta("show", self.model, "--as", "python")


def awkward_rows(count: int, seed: int, blanks: float) -> Iterable[list[str]]:
    """Rows whose class needs every column but `prediction`."""
    chance = random.Random(seed)
    yield HEADER
    for _ in range(count):
        price, place = chance.randrange(10) / 10, chance.choice(PLACES)
        bit, truth, word = (chance.random() < 0.5 for _ in range(3))
        day = datetime.date(2021, 1, 1) + datetime.timedelta(chance.randrange(20))
        time = datetime.time(chance.randrange(24), chance.choice([0, 30]))
        either = (day.day > 10 and word) if bit else (truth and time.hour > 11)
        late = either or (price > 0.3 and place in PLACES[:3])
        cells = [price, place, int(bit), truth, "yes" if word else "no", day, time]
        kept = ["" if chance.random() < blanks else str(cell) for cell in cells]
        yield [*kept, "stale", "it's -- late\\" if late else "${x}\n<script>да"]


@pytest.fixture(scope="module", params=LEARNERS)
def awkward(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Case:
    folder = tmp_path_factory.mktemp(request.param)
    count = 60 if request.param == "lossless" else 1500
    training = write(folder / "training.csv", awkward_rows(count, 0, 0.02))
    model = folder / "model.json"
    inducta("learn", training, "--ignore", "prediction", "-o", model, *LEARNERS[request.param])
    assert len(json.loads(model.read_bytes())["theory"]["table"]["columns"]) == 7
    return Case(model, write(folder / "rows.csv", awkward_rows(600, 1, 0.15)))


DATABASES: dict[str, list[Loader]] = {
    "sqlite": [engines.sqlite_text, engines.sqlite_pandas],
    "duckdb": [
        engines.duckdb_csv,
        partial(engines.duckdb_csv, number="FLOAT"),
        engines.duckdb_pandas,
    ],
    "postgresql": [postgresql, partial(postgresql, types=TYPES)],
}


@pytest.mark.parametrize("database", DATABASES)
def test_sql_keeps_awkward_text_and_takes_any_types(awkward: Case, database: str) -> None:
    for query in awkward.sql(None, TABLE), awkward.sql(database, TABLE):
        for load in DATABASES[database]:
            assert load(query, awkward.rows, TABLE) == awkward.wanted, load


def test_python_takes_text_and_typed_values(awkward: Case) -> None:
    source = awkward.python()
    assert engines.python_text(source, awkward.rows) == awkward.wanted
    assert engines.python_pandas(source, awkward.rows) == awkward.wanted

    header, *rows = engines.read_cells(awkward.rows)
    readers: list[dict[str, Callable[[str], object]]] = [
        {PRICE: numpy.float32, "day": pandas.Timestamp, "bit": float},
        {PRICE: decimal.Decimal, "day": datetime.date.fromisoformat, "word": "yes".__eq__},
        {"time": datetime.time.fromisoformat, "day": numpy.datetime64, "word": str.upper},
    ]
    for reader, blank in zip(readers, [pandas.NA, None, pandas.NaT], strict=True):
        typed = [
            {
                name: reader.get(name, str)(cell) if cell else blank
                for name, cell in zip(header, row, strict=True)
            }
            for row in rows
        ]
        assert engines.run_python(source, typed) == awkward.wanted
    sparse = [{k.upper(): v for k, v in zip(header, row, strict=True) if v} for row in rows]
    assert engines.run_python(source, sparse) == awkward.wanted


def test_the_sqlite_shell_runs_it_on_an_imported_file(awkward: Case, tmp_path: Path) -> None:
    (tmp_path / "model.sql").write_bytes(awkward.sql().encode())
    commands = [f".import --csv {awkward.rows} data", ".mode csv", ".read model.sql"]
    try:
        printed = subprocess.check_output(["sqlite3", ":memory:", *commands], cwd=tmp_path)
    except FileNotFoundError:
        pytest.skip("the sqlite3 command is not installed")
    (tmp_path / "printed.csv").write_bytes(printed)
    assert [row[0] for row in engines.read_cells(tmp_path / "printed.csv")] == awkward.wanted


def test_duckdb_keeps_the_order_of_many_rows(awkward: Case) -> None:
    frame = pandas.read_csv(awkward.rows, dtype=str)
    with duckdb.connect(config={"threads": 4}) as database:
        database.register("data", pandas.concat([frame] * 10))
        answers = [row[0] for row in database.execute(awkward.sql()).fetchall()]
    assert answers == awkward.wanted * 10


def test_a_result_can_be_decided_again(awkward: Case) -> None:
    """The second query must not read the columns that the first one added."""
    first, second = awkward.sql(), awkward.sql(table="scored")
    frame = pandas.read_csv(awkward.rows, dtype=str).drop(columns="prediction")
    lite, duck = sqlite3.connect(":memory:"), duckdb.connect()
    frame.to_sql("data", lite, index=False)
    duck.register("data", frame)
    blanked = ", ".join(f"{engines.quoted(name)} = NULL" for name in HEADER[:7])
    for database in lite, duck:
        database.execute(f"CREATE TABLE scored AS {first}")
        database.execute(f"UPDATE scored SET {blanked}")
        assert len(database.execute(f"SELECT DISTINCT prediction FROM ({second})").fetchall()) == 1
        database.close()


@pytest.fixture(scope="module")
def ladder(tmp_path_factory: pytest.TempPathFactory) -> Case:
    """The class changes at each of many thresholds, and a row lies on each side of every one."""
    folder, chance = tmp_path_factory.mktemp("ladder"), random.Random(0)
    model = folder / "model.json"
    training = write(folder / "two.csv", [["x", "class"], *[[2, "a"], [3, "b"]] * 30])
    inducta("learn", training, "-o", model)
    limits = [chance.uniform(-1, 1) * 10 ** chance.randrange(-12, 22) for _ in range(300)]
    limits = sorted({*limits, *(round(chance.uniform(-99, 99), 3) for _ in range(300))})
    saved = json.loads(model.read_bytes())
    rules = saved["theory"]["table"]["lists"][0]["rules"]
    rules[:] = [
        {
            "if": [{"column": "x", "test": {"at_most": limit}}],
            "then": {**rules[0]["then"], "class": index % 2},
        }
        for index, limit in enumerate(limits)
    ]
    model.write_text(json.dumps(saved))
    rows = [[x] for limit in limits for x in (limit, math.nextafter(limit, math.inf))]
    return Case(model, write(folder / "rows.csv", [["x"], *rows, [math.inf], [-math.inf]]))


@pytest.mark.parametrize(
    "load",
    [
        engines.sqlite_pandas,
        engines.duckdb_csv,
        engines.duckdb_pandas,
        postgresql,
        partial(postgresql, types={"x": "float8"}),
        partial(postgresql, types={"x": "numeric"}),
    ],
)
def test_a_threshold_is_exact_to_the_last_bit(ladder: Case, load: Loader) -> None:
    assert load(ladder.sql(), ladder.rows) == ladder.wanted


def test_python_thresholds_are_exact_and_a_word_is_an_error(ladder: Case) -> None:
    source = ladder.python()
    assert engines.python_text(source, ladder.rows) == ladder.wanted
    with pytest.raises(ValueError, match="'tall' in column 'x' is not a number"):
        engines.run_python(source, [{"x": "tall"}])


@pytest.mark.parametrize("form", ["sql", "python"])
def test_the_models_own_blank_words_hold(tmp_path: Path, form: str) -> None:
    kinds = [[-999, "US", "unknown"], [5, "NA", "american"], [5, "DE", "other"], [7, "", "other"]]
    rows = write(
        tmp_path / "rows.csv", [["x", "land", "class"], *kinds * 30, ["", "US", "unknown"]]
    )
    inducta("learn", rows, "--blanks=-999", "-o", tmp_path / "model.json")
    case = Case(tmp_path / "model.json", rows)
    frame = pandas.read_csv(rows, keep_default_na=False, na_values=[""])
    if form == "python":
        assert engines.python_text(case.python(), rows) == case.wanted
        assert engines.run_python(case.python(), frame.to_dict("records")) == case.wanted
    else:
        assert engines.sqlite_text(case.sql(), rows) == case.wanted
        with duckdb.connect() as database:
            database.register("data", frame)
            assert [row[0] for row in database.execute(case.sql()).fetchall()] == case.wanted


@pytest.mark.parametrize(
    ("amount", "day", "options"),
    [
        ("{} EUR", "%A, %B %d, %Y", []),
        ("R$ {}", "%Y-%m-%d %H:%M:%S UTC", []),
        ("{} kr.", "%y/%m/%d", ["--dates", "ymd"]),
        ("CHF {}", "%b %Y", []),
        ("{}€", "%b%Y", []),
    ],
)
def test_python_reads_the_spellings_that_training_had(tmp_path, amount, day, options):
    days = [datetime.date(2021, 1, 1) + datetime.timedelta(3 * at) for at in range(200)]
    cells = [
        [amount.format(at % 50), date.strftime(day), at % 50 > 20 and date.year > 2021]
        for at, date in enumerate(days)
    ]
    rows = write(tmp_path / "rows.csv", [["amount", "day", "class"], *cells])
    inducta("learn", rows, *options, "-o", tmp_path / "model.json")
    source = inducta("show", tmp_path / "model.json", "--as", "python")
    assert engines.python_text(source, rows) == [str(row[2]) for row in cells]


@pytest.mark.parametrize(
    ("trained", "same", "other"),
    [
        ("{}%", "0.4", "40"),
        ("{}", "$40", "40%"),
        ("${}", "40 USD", "€40"),
        ("09:{}", "1:00 PM", "2020-01-01 09:40"),
        ("20{}-01-01", "2040-01-01 09:00", "23:59:59"),
    ],
)
def test_python_refuses_another_unit_than_training_had(tmp_path, trained, same, other):
    cells = [[trained.format(number), number >= 30] for number in range(10, 50)]
    rows = write(tmp_path / "rows.csv", [["x", "class"], *cells * 3])
    inducta("learn", rows, "-o", tmp_path / "model.json")
    source = inducta("show", tmp_path / "model.json", "--as", "python")
    assert engines.run_python(source, [{"x": same}]) == ["True"]
    with pytest.raises(ValueError, match=f"'{other}' in column 'x'"):
        engines.run_python(source, [{"x": other}])
