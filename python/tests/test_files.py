"""Workbooks and Parquet files, as other programs write them, give what the CSV file gives."""

import datetime as dt
import json
import random
import uuid
from decimal import Decimal

import duckdb
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest


@pytest.fixture
def table(examples):
    return pd.read_csv(examples / "loans.csv", parse_dates=["applied"])


def untidy_workbook(table, path):
    """A hidden sheet, a title, a margin, empty rows, words for blanks and numbers as text."""
    book = openpyxl.Workbook()
    book.active.append(["scratch"])
    sheet = book.create_sheet("Loans")
    book.active.sheet_state = "hidden"
    book.active = 1
    sheet.append(["Loans, by month"])
    sheet.append([])
    sheet.append([None, *(f" {name}" for name in table.columns)])
    for at, row in enumerate(table.fillna({"job": "n/a"}).to_dict("records")):
        row["income"] = "-" if pd.isna(row["income"]) else row["income"]
        row["amount"] = f"{row['amount']:,}" if at % 7 == 0 else row["amount"]
        sheet.append([None, *row.values()])
        if at % 500 == 0:
            sheet.append([])
    sheet["XFD1048576"].number_format = "0.0"
    book.save(path)


WRITERS = {
    "pandas.xlsx": lambda table, path: table.to_excel(path, index=False),
    "untidy.XLSX": untidy_workbook,
    "pandas.parquet": lambda table, path: table.to_parquet(path, index=True, row_group_size=100),
    "indexed.parquet": lambda table, path: table.set_index("loan").to_parquet(path),
    "gzip.parquet": lambda table, path: table.astype({"job": "category"}).to_parquet(
        path, compression="gzip"
    ),
    "brotli.parquet": lambda table, path: table.to_parquet(
        path, compression="brotli", data_page_version="2.0"
    ),
    "spark.parquet": lambda table, path: table.to_parquet(path, flavor="spark", compression="lz4"),
    "polars.parquet": lambda table, path: pl.from_pandas(table).write_parquet(path),
    "duckdb.parquet": lambda table, path: duckdb.from_df(table).write_parquet(str(path)),
}


@pytest.mark.parametrize("name", WRITERS)
def test_the_same_theory_columns_and_answers(
    command, examples, loans_theory, table, tmp_path, name
):
    path, model = tmp_path / name, tmp_path / "model.json"
    WRITERS[name](table, path)
    command("learn", path, "-o", model)
    assert command("show", model).stdout == loans_theory
    assert command("check", path).stdout == command("check", examples / "loans.csv").stdout
    assert (
        command("predict", model, path).stdout
        == command("predict", model, examples / "loans.csv").stdout
    )


def described(command, path, *options):
    """Each column's type, blanks and values, as `check` gives them."""
    found = json.loads(command("check", path, "--json", *options).stdout)
    lines = found["description"].split("\n\n")[-1].splitlines()[1:]
    return {line.split()[0]: " ".join(line.split()[1:]) for line in lines}, found["warnings"]


def test_parquet_types(command, tmp_path):
    moments = [dt.datetime(1969, 12, 31, 23, 59, 59, 500_000), dt.datetime(2020, 3, 4), None]
    prices = [Decimal("-0.10"), Decimal("12.34"), None]
    columns = {
        "unsigned": pa.array([1, 2**32 - 1, None], pa.uint32()),
        "single": pa.array([0.1, 0.7, None], pa.float32()),
        "half": pa.array([0.5, 2.0, None], pa.float16()),
        "price": pa.array(prices, pa.decimal128(20, 2)),
        "day": pa.array([dt.date(1960, 1, 2), dt.date(2020, 3, 4), None]),
        "millis": pa.array(moments, pa.timestamp("ms", "UTC")),
        "nanos": pa.array(moments, pa.timestamp("ns")),
        "time": pa.array([dt.time(9, 5), dt.time(17), None]),
        "wait": pa.array([dt.timedelta(seconds=1.5), dt.timedelta(days=1), None]),
        "delay": pa.array([1500, 2000, None], pa.duration("ms")),
        "truth": pa.array([True, False, None]),
        "token": pa.array([uuid.UUID(int=255).bytes, None, None], pa.binary(16)),
        "address": pa.array([{"city": "NA"}, {"city": None}, None]),
        "tags": pa.array([["a"], [], None]),
        "class": pa.array(["a", "b", "a"]),
    }
    pq.write_table(pa.table(columns), tmp_path / "types.parquet")
    found, warnings = described(command, tmp_path / "types.parquet")
    assert found == {
        "unsigned": "number 1 1 to 4294967295",
        "single": "number 1 0.1 to 0.7",
        "half": "number 1 0.5 to 2",
        "price": "number 1 -0.1 to 12.34",
        "day": "date 1 1960-01-02 to 2020-03-04",
        "millis": "date 1 1969-12-31 23:59:59 to 2020-03-04",
        "nanos": "date 1 1969-12-31 23:59:59 to 2020-03-04",
        "time": "date 1 09:05 to 17:00",
        "wait": "number 1 1.5 to 86400",
        "delay": "number 1 1.5 to 2",
        "truth": "category 1 `false`, `true`",
        "token": f"category 2 `0x{255:032x}`",
        "address.city": "category 2 `NA`",
    }
    assert "left out `tags`, since it holds lists" in warnings


def workbook(path, *rows, **more_sheets):
    book = openpyxl.Workbook()
    for name, own in {"Sheet": rows, **more_sheets}.items():
        sheet = book[name] if name in book else book.create_sheet(name)
        for row in own:
            sheet.append(row)
    book.save(path)
    return path


def test_workbook_types(command, tmp_path):
    path = workbook(
        tmp_path / "types.xlsx",
        ["exact", "typed", "mixed", "moment", "time", "truth", 2020, "class"],
        [1.234, "1,5", 1.234, dt.datetime(2020, 3, 4, 5, 6, 7), dt.time(9, 5), True, 5, "a"],
        [2.345, "2,5", "7", dt.date(2021, 1, 1), dt.time(17), False, "#N/A", "b"],
    )
    assert described(command, path)[0] == {
        "exact": "number 0 1.234 to 2.345",
        "typed": "number 0 1.5 to 2.5",
        "mixed": "number 0 1.234 to 7",
        "moment": "date 0 2020-03-04 05:06:07 to 2021-01-01",
        "time": "date 0 09:05 to 17:00",
        "truth": "category 0 `false`, `true`",
        "2020": "number 1 5 to 5",
    }


def test_merged_cells_count_for_each_row_and_an_error_is_no_category(command, tmp_path):
    rows = [
        ["region", "job", "y"],
        ["north", "clerk", "a"],
        [None, "#REF!", "a"],
        ["south", "cook", "b"],
        [None, "cook", "b"],
    ]
    book = openpyxl.load_workbook(path := workbook(tmp_path / "merged.xlsx", *rows))
    book.active.merge_cells("A2:A3")
    book.save(path)
    found, warnings = described(command, path)
    assert found == {"region": "category 1 `north`, `south`", "job": "category 1 `clerk`, `cook`"}
    assert "in `job`, read `#REF!` on line 3, and any other error, as a blank" in warnings


def test_a_number_typed_as_text_is_read_by_those_beside_it(command, tmp_path):
    path = tmp_path / "t.xlsx"
    pd.DataFrame({"n": [*range(2000, 2020), "1.151"], "c": [*"xyz"] * 7}).to_excel(
        path, index=False
    )
    assert "1151 to 2019" in command("check", path).stdout
    pd.DataFrame({"n": [*range(20), "1.151"], "c": [*"xyz"] * 7}).to_excel(path, index=False)
    assert "0 to 19" in command("check", path).stdout


def test_choosing_a_sheet(command, tmp_path):
    path = workbook(
        tmp_path / "two.xlsx",
        ["x", "y"],
        [2, "a"],
        [3, "b"],
        Later=[["z", "y"], [4, "a"], [5, "b"]],
    )
    found, warnings = described(command, path)
    assert (list(found), warnings[0]) == (["x"], "read the sheet `Sheet`; --sheet names another")
    assert list(described(command, path, "--sheet", "later")[0]) == ["z"]
    assert "did you mean `Later`" in command("check", path, "--sheet", "Late", status=2).stderr


def test_a_sheet_of_notes_is_passed_over_and_a_fault_names_its_sheet(command, tmp_path):
    rows = [["x", "y"], [2, "a"], [3, "b"]]
    path = workbook(tmp_path / "noted.xlsx", ["Exported in May"], ["by the depot"], Data=rows)
    assert list(described(command, path)[0]) == ["x"]
    assert (
        "noted.xlsx[Data]:1: there is no column `z`"
        in command("check", path, "--target", "z", status=2).stderr
    )
    assert "is an input" in command("learn", path, "-o", path, status=2).stderr


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("=1+1", "bad.xlsx:4: the formula in column 1 has no stored value"),
        ("#DIV/0!", "bad.xlsx:4: `#DIV/0!` in column `x`"),
    ],
)
def test_a_cell_with_no_value_is_named(command, tmp_path, cell, message):
    path = workbook(tmp_path / "bad.xlsx", ["x", "y"], [2, "a"], [3, "b"], [cell, "a"])
    assert message in command("check", path, status=2).stderr


@pytest.mark.parametrize("name", ["pandas.xlsx", "pandas.parquet", "polars.parquet"])
def test_a_damaged_file_is_read_or_refused(model, table, tmp_path, name):
    WRITERS[name](table[:60], tmp_path / name)
    whole, chance, refused = (tmp_path / name).read_bytes(), random.Random(0), 0
    for _ in range(300):
        damaged = bytearray(whole)
        for at in chance.sample(range(len(whole)), 3):
            damaged[at] = chance.randrange(256)
        (tmp_path / name).write_bytes(damaged)
        try:
            model.predict(tmp_path / name)
        except ValueError as error:
            refused += name in str(error)
    assert refused > 100
