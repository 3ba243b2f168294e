"""Every kind of table gives what its CSV file gives."""

import datetime as dt
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from inducta import InductaWarning, RuleClassifier

FORMS = {
    "pandas": lambda X: X,
    "objects": lambda X: X.astype(object),
    "python strings": lambda X: X.astype({"job": pd.StringDtype("python")}),
    "nullable": lambda X: X.convert_dtypes(),
    "arrow types": lambda X: X.convert_dtypes(dtype_backend="pyarrow"),
    "categories": lambda X: X.astype({"job": "category", "guarantor": "category"}),
    "dates": lambda X: X.astype({"applied": "datetime64[ns]"}),
    "singles": lambda X: X.astype({"income": "float32", "amount": "uint16"}),
    "polars": pl.from_pandas,
    "polars categories": lambda X: pl.from_pandas(X).cast(
        {"job": pl.Categorical, "income": pl.Int32}
    ),
    "arrow": pa.Table.from_pandas,
    "columns": lambda X: X.to_dict("list"),
    "records": lambda X: X.to_dict("records"),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_the_same_theory_and_answers(loans, loans_theory, model, form):
    X, y = loans
    assert RuleClassifier().fit(form(X), y).theory_ == loans_theory
    answers = model.predict(X)
    # Many rows, a few and one each take a path of their own.
    thrice = pd.concat([X] * 3, ignore_index=True)
    np.testing.assert_array_equal(model.predict(form(thrice)), np.tile(answers, 3))
    for row in [*range(40), *np.flatnonzero(X["job"].isna())]:
        assert model.predict(form(X.iloc[[row]].reset_index(drop=True))) == answers[row]


def test_an_array_takes_names_or_numbers_its_columns(loans, loans_theory):
    X, y = loans
    named = RuleClassifier().fit(X.to_numpy(), y, feature_names=X.columns)
    assert named.theory_ == loans_theory
    assert named.feature_names_in_.tolist() == X.columns.tolist()
    numbered = named.fit(X.to_numpy().tolist(), y)
    assert "x2 is missing" in numbered.theory_
    assert not hasattr(numbered, "feature_names_in_")
    assert numbered.score(X, y) == numbered.score(X.to_numpy(), y) > 0.99


def test_columns_are_found_by_name(loans, model):
    X, _ = loans
    needed = X[["job", "income", "guarantor", "amount"]]
    np.testing.assert_array_equal(model.predict(needed), model.predict(X))
    np.testing.assert_array_equal(model.predict(needed.rename(columns=str.upper)), model.predict(X))
    with pytest.raises(ValueError, match=r"no column `income`.*did you mean `incme`"):
        model.predict(X.rename(columns={"income": "incme"}))
    with pytest.raises(ValueError, match="two columns are called `job`"):
        model.predict(X.rename(columns={"purpose": "job"}))


def learned(values, positive):
    """The theory for a column that repeats `values`, with True at the places in `positive`."""
    frame = pd.DataFrame({"x": pd.concat([pd.Series(values)] * 40, ignore_index=True)})
    labels = np.tile([at in positive for at in range(len(values))], 40)
    model = RuleClassifier().fit(frame, labels)
    assert model.score(frame, labels) == 1
    assert [model.predict(frame.iloc[[at]])[0] for at in range(len(values))] == list(
        labels[: len(values)]
    )
    return model.theory_


@pytest.mark.parametrize(
    ("values", "test"),
    [
        (["NA", "EU", "APAC", None], "x = NA"),
        (["?", "yes", "no", None], "x = ?"),
        (["aa", "AA", "Aa"], "x = aa"),
        (["02134", "90210", "01000"], "x = 02134"),
        (pd.Categorical([20, 10, 30]), "x = 20"),
        (["1,200", "3,400.5", "?", "5,000"], "x <= "),
        ([2**60 + 1, 2**60, 2**60 + 2], f"x = {2**60 + 1}"),
        (pd.array([2**60 + 1, 2**60, None], dtype="Int64"), f"x = {2**60 + 1}"),
        ([True, False, None], "x = true"),
        (np.array([0.1, 0.2, 0.3], dtype=np.float32), "x <= 0.15"),
        ([Decimal("0.1"), Decimal("0.2"), None], "x <= 0.1"),
        (pd.Categorical([1e-5, 2e-5, 3e-5]), "x <= 0.00001"),
        ([np.inf, 1.0, 2.0], "x > "),
        ([dt.date(2020, 1, 1), dt.date(2020, 1, 2), None], "x <= 2020-01-01"),
        ([dt.time(9), dt.time(9, 1), None], "x <= 09:00"),
        (
            pd.to_datetime(
                ["2020-01-01T02:00+02:00", "2020-01-01T02:00:01+02:00", None], format="ISO8601"
            ),
            "x <= 2020-01-01",
        ),
        (pd.to_timedelta(["60s", "61s", None]), "x <= 60"),
        (pd.cut([1, 5, 9], [0, 3, 6, 10]), "(0, 3]"),
    ],
)
def test_values_are_taken_as_they_are(values, test):
    assert test in learned(values, positive={0})


@pytest.mark.parametrize(
    "labels",
    [
        np.array([True, False]),
        np.array([2.0, -1.0]),
        np.array(["NA", "?"]),
        np.array(["a", "A"], dtype=object),
        pd.Series(["yes", "no"], dtype="category"),
        pd.Series([7, 8], dtype="Int64"),
        pl.Series(["yes", "no"]),
    ],
    ids=repr,
)
def test_labels_come_back_as_they_went_in(labels):
    picks = [0, 1] * 30
    y = labels.iloc[picks] if isinstance(labels, pd.Series) else labels[picks]
    X = np.array(picks)[:, None] + 0.5
    predicted = RuleClassifier().fit(X, y).predict(X)
    assert [(type(p), p) for p in predicted.tolist()] == [
        (type(p), p) for p in np.asarray(y).tolist()
    ]


def test_notes_are_warnings_in_pythons_words(examples):
    frame = pd.read_csv(examples / "loans.csv")
    with pytest.warns(InductaWarning, match="left out `loan`.*; keep='loan' uses it") as caught:
        model = RuleClassifier().fit(frame.drop(columns="decision"), frame["decision"])
    assert caught[0].filename == __file__
    with pytest.warns(InductaWarning, match="never saw: `pilot`"):
        model.predict({"job": "pilot", "income": 1, "amount": 1, "guarantor": "no"})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda X, y: (X, y.where(y != "refer")), "y has no class"),
        (lambda X, y: (X, X["amount"] / 7), "continuous"),
        (lambda X, y: (X, [np.nan, *y[1:]]), "y has no class"),
        (lambda X, y: (X, [1, 1, *y[2:]]), "mix strings with other types"),
        (lambda X, y: (X, y[1:]), "X has 1200 rows, but y has 1199"),
        (lambda X, y: (X, y, -np.ones(len(y))), "row 1: the weight"),
        (lambda X, y: (X.assign(applied="03/04/2020"), y), "dates='dmy' or dates='mdy'"),
        (
            lambda X, y: (X.assign(amount=["lots", *X["amount"][1:]]), y),
            "row 1: `lots`.*categorical='amount'",
        ),
        (lambda X, y: (X[:0], y[:0]), "no rows"),
    ],
)
def test_bad_data_is_named(loans, change, message):
    with pytest.raises(ValueError, match=message):
        RuleClassifier().fit(*change(*loans))


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"method": "tree"}, "`method` must be one of 'auto'"),
        ({"max_rules": -1}, "`max_rules` must be a whole number"),
        ({"time_limit": 0}, "above zero"),
        ({"lossless": True}, "`lossless` is only for tables, with method='mistle'"),
        ({"class_weight": {"refused": 2}}, "names .'refused'."),
        ({"ignore": "jobs"}, "did you mean `job`"),
    ],
)
def test_bad_parameters_are_named(loans, parameters, message):
    with pytest.raises(ValueError, match=message):
        RuleClassifier(**parameters).fit(*loans)


def test_numbered_columns_are_never_taken_in_the_wrong_order():
    X = np.random.default_rng(0).random((100, 2))
    y = X[:, 0] > 0.5
    model = RuleClassifier().fit(X, y)
    assert model.predict({"x1": 0, "x0": 1})
    assert model.score(pd.DataFrame(X)[[1, 0]], y) == 1
    frame = pd.DataFrame(X, columns=[10, 20])
    assert RuleClassifier().fit(frame, y).score(frame[[20, 10]], y) == 1


def test_a_number_can_stand_for_a_blank():
    X, y = pd.DataFrame({"v": [1, 2, -999, 4] * 30}), list("aacb") * 30
    model = RuleClassifier(blanks="-999").fit(X, y)
    assert "missing" in model.theory_
    assert model.predict({"v": [None, -999, -998]}).tolist() == ["c", "c", "a"]


@pytest.mark.parametrize("method", ["rules", "mistle"])
@pytest.mark.parametrize("low", [0.1, 0.3, 0.7, 2.2])
def test_widening_singles_changes_no_answer(method, low):
    X = pd.DataFrame({"v": np.array([low - 0.1, low, low + 0.1] * 30, dtype=np.float32)})
    y = ["a", "a", "b"] * 30
    model = RuleClassifier(method).fit(X, y)
    assert model.score(X, y) == model.score(X.astype(np.float64), y) == 1


@pytest.mark.parametrize("form", ["pandas", "objects", "polars"])
def test_many_strings_read_as_they_do_in_a_list(form):
    """Alike strings of every length, with blanks, in chunks that start part of the way in."""
    chance = np.random.default_rng(0)
    words = ["a" * at + "b" + "a" * (size - at) for size in range(20) for at in range(size + 1)]
    values = [None if chance.random() < 0.05 else str(word) for word in chance.choice(words, 9000)]
    labels = [value in words[::3] for value in values]
    model = RuleClassifier(detail=20).fit({"v": values}, labels)
    assert model.report_["train_accuracy"] == 1
    whole = pd.DataFrame({"v": values})
    frame = FORMS[form](pd.concat([whole[3:4000], whole[4000:]]))
    assert model.predict(frame[2:]).tolist() == labels[5:]
    shared = np.array([word and sys.intern(word) for word in values], dtype=object)
    assert model.predict({"v": shared}).tolist() == labels
