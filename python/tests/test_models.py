"""Saving, opening, showing and explaining a model, and running beside other Python code."""

import csv
import gc
import io
import json
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.metrics import accuracy_score

import inducta
from inducta import RuleClassifier


def test_the_command_opens_what_python_saved(command, examples, loans, model, tmp_path):
    model.save(tmp_path / "model.json")
    printed = command("predict", tmp_path / "model.json", examples / "loans.csv").stdout
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert [row["prediction"] for row in rows] == model.predict(loans[0]).tolist()
    chances = [float(row["probability"]) for row in rows]
    np.testing.assert_allclose(chances, model.predict_proba(loans[0]).max(axis=1), atol=1e-6)


def test_python_opens_what_the_command_saved(command, examples, loans, model, tmp_path):
    command("learn", examples / "loans.csv", "-o", tmp_path / "model.json")
    opened = inducta.load(tmp_path / "model.json")
    assert (opened.theory_, opened.report_["rules"]) == (model.theory_, 3)
    np.testing.assert_array_equal(opened.predict(loans[0]), model.predict(loans[0]))
    np.testing.assert_array_equal(opened.predict(examples / "loans.csv"), model.predict(loans[0]))


@pytest.mark.parametrize("kind", [int, bool])
def test_saved_labels_keep_their_type(tmp_path, kind):
    X = np.random.default_rng(0).random((80, 2))
    y = (X[:, 1] > 0.5).astype(kind)
    RuleClassifier().fit(X, y).save(tmp_path / "model.json")
    np.testing.assert_array_equal(
        RuleClassifier.load(tmp_path / "model.json").predict(X), y, strict=True
    )


def test_a_pickle_is_whole(loans, model):
    again = pickle.loads(pickle.dumps(model))
    assert again.to_html() == model.to_html()
    np.testing.assert_array_equal(again.predict_proba(loans[0]), model.predict_proba(loans[0]))


def test_faults_are_ordinary_exceptions(model, tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        inducta.load(tmp_path / "absent.json")
    (tmp_path / "other.json").write_text("{}")
    with pytest.raises(ValueError, match="not a model"):
        inducta.load(tmp_path / "other.json")
    with pytest.raises(ValueError, match="no invented predicate"):
        model.rename("this", "that")
    with pytest.raises(NotFittedError):
        RuleClassifier().to_sql()
    assert not hasattr(RuleClassifier(), "theory_")


def test_explain_gives_the_rule_and_the_blanks_that_matter(model):
    [row] = model.explain({"job": None, "income": 64000, "amount": 8000, "guarantor": "no"})
    assert (row["prediction"], row["rule"]) == ("approve", "otherwise")
    assert row["blanks_that_matter"] == ["job"]


def test_explain_gives_what_the_command_does(command, examples, model, tmp_path):
    model.save(tmp_path / "m.json")
    rows = examples / "loans.csv"
    printed = command("predict", tmp_path / "m.json", rows, "--explain", "--json").stdout
    assert model.explain(rows) == json.loads(printed)["predictions"]
    assert gc.isenabled()


def test_score_is_scikit_learns_accuracy(loans, model):
    X, y = loans
    for labels in (y, y.tolist(), y.replace("refer", "never seen")):
        assert model.score(X, labels) == accuracy_score(labels, model.predict(X))
    for wrong in (y[1:], np.ones(len(y)), []):
        with pytest.raises((ValueError, TypeError)):
            model.score(X, wrong)


def test_a_notebook_shows_the_rules_as_text(loans):
    X, y = loans
    model = RuleClassifier().fit(X.rename(columns={"income": "<script>"}), y)
    page = model._repr_mimebundle_()["text/html"]
    assert "<script>" not in page
    assert "is missing" in page
    assert "RuleClassifier" in RuleClassifier()._repr_html_()


LONG_FIT = """
import numpy as np, inducta
chance = np.random.default_rng(0)
X = chance.random((20000, 20))
model = inducta.RuleClassifier(committee=1000, detail=4, time_limit=30, n_jobs=1)
y = np.sin(9 * X[:, :6]).sum(axis=1) > 0
"""


def test_other_threads_run_during_a_fit():
    names = {}
    exec(LONG_FIT, names)
    model = names["model"].set_params(time_limit=0.5)
    fitting = threading.Thread(target=model.fit, args=(names["X"], names["y"]))
    fitting.start()
    looks = 0
    while fitting.is_alive():
        frame = sys._current_frames().get(fitting.ident)
        looks += frame is not None and frame.f_code.co_name == "_learn"
        fitting.join(0.005)
    # Were the GIL held, this thread could not look on while the other is inside the learner.
    assert looks > 3


def test_ctrl_c_raises_and_leaves_python_usable():
    script = f"""{LONG_FIT}
import signal, threading
threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
try:
    model.fit(X, y)
except KeyboardInterrupt:
    other = inducta.RuleClassifier().fit(X[:99], y[:99])
    print(hasattr(model, "theory_"), hasattr(other, "theory_"))
"""
    done = subprocess.run(
        [sys.executable, "-c", script],
        capture_output=True,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert done.stdout == "False True\n", done.stderr


def refit_and_score(model, X, y):
    return model.fit(X, y).score(X, y)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_can_learn_too(loans, model):
    score = model.score(*loans)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(refit_and_score, (model, *loans)).get(timeout=60) == score


def test_the_command_starts_without_scikit_learn():
    script = "import sys, inducta.__main__; print({'numpy', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
