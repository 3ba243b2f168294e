"""RuleClassifier as a citizen of scikit-learn, on one machine and on a cluster."""

import os

import joblib
import numpy as np
import pandas as pd
import pytest
from dask.distributed import Client, LocalCluster
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from inducta import RuleClassifier

GRID = {"max_rules": [1, 2, None], "class_weight": [None, "balanced"]}


def exceptions(_):
    return {
        "check_sample_weight_equivalence_on_dense_data": (
            "a weight says what an error costs, while a repeated row is more evidence"
        )
    }


@parametrize_with_checks(
    [RuleClassifier(), RuleClassifier(committee=3), RuleClassifier("mistle")],
    expected_failed_checks=exceptions,
)
def test_estimator_checks(estimator, check):
    check(estimator)


def test_a_pipeline_passes_its_names_on(loans):
    fill = (SimpleImputer(strategy="constant", fill_value=-1), ["income"])
    columns = make_column_transformer(
        fill, remainder="passthrough", verbose_feature_names_out=False
    )
    pipeline = make_pipeline(columns.set_output(transform="pandas"), RuleClassifier()).fit(*loans)
    assert "income <= " in pipeline[-1].theory_
    assert "is missing" not in pipeline[-1].theory_
    assert cross_val_score(pipeline, *loans, cv=3).mean() > 0.98


def test_a_grid_search_prefers_the_whole_theory(loans):
    search = GridSearchCV(RuleClassifier(), GRID, cv=3, scoring="neg_log_loss").fit(*loans)
    assert search.best_params_ == {"max_rules": None, "class_weight": None}
    assert search.best_estimator_.report_["rules"] == 3


def test_a_grid_search_on_a_dask_cluster_gives_the_same(loans):
    def search():
        scoring = {"accuracy": "accuracy", "process": lambda *_: os.getpid()}
        grid = GridSearchCV(
            RuleClassifier(), GRID, cv=3, scoring=scoring, refit="accuracy", n_jobs=-1
        )
        found = grid.fit(*loans)
        results = pd.DataFrame(found.cv_results_)
        processes = set(results.filter(regex=r"split\d_test_process").to_numpy().flat)
        return results.filter(like="test_accuracy"), found.best_estimator_.theory_, processes

    with joblib.parallel_config(backend="sequential"):
        scores, theory, processes = search()
    assert processes == {os.getpid()}
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client, joblib.parallel_config(backend="dask"):
        spread_scores, spread_theory, processes = search()
        assert processes <= set(client.run(os.getpid).values())
    pd.testing.assert_frame_equal(spread_scores, scores, check_exact=True)
    assert spread_theory == theory


@pytest.fixture
def rare():
    """Above 0.8, a third of the rows are fraud; below it, none is."""
    chance = np.random.default_rng(0)
    amounts = chance.random((3000, 1))
    return amounts, np.where((amounts[:, 0] > 0.8) & (chance.random(3000) < 0.3), "fraud", "ok")


@pytest.mark.parametrize("method", ["rules", "mistle"])
def test_weights_change_what_is_worth_catching(rare, method):
    X, y = rare

    def caught(sample_weight=None, **parameters):
        model = RuleClassifier(method, **parameters).fit(X, y, sample_weight)
        return (model.predict(X)[y == "fraud"] == "fraud").mean()

    assert caught() < 0.3
    assert caught(class_weight="balanced") > 0.9
    assert caught(class_weight={"fraud": 10}) > 0.9
    assert caught(np.where(y == "fraud", 10, 1)) > 0.9


def test_a_row_of_no_weight_has_no_say(loans):
    X, y = loans
    kept = np.arange(len(y)) % 3 > 0
    spoiled = RuleClassifier().fit(X, y.where(kept, "refuse"), sample_weight=kept)
    assert spoiled.score(X, y) > 0.985


def test_probabilities_follow_the_sorted_classes(loans):
    X, y = loans
    numbers = y.map({"approve": 10, "refer": 9, "refuse": -1})
    model = RuleClassifier(committee=3).fit(X, numbers)
    chances = model.predict_proba(X)
    assert model.classes_.tolist() == [-1, 9, 10]
    np.testing.assert_allclose(chances.sum(axis=1), 1)
    np.testing.assert_array_equal(model.classes_[chances.argmax(axis=1)], model.predict(X))
    assert model.score(X, numbers) > 0.99
