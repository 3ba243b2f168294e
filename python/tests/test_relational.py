"""RelationalClassifier, on task files, a database and data frames."""

import pickle
import random
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score

import inducta
from inducta import RelationalClassifier, RuleClassifier

EXAMPLES = Path(__file__).parents[2] / "examples"
MODES = ["grandparent(+person, +person)", "parent(+person, -person)"]


def family(seed: int, name: str = "p{}") -> tuple[pd.DataFrame, pd.DataFrame, np.ndarray]:
    """Parents, pairs of people, and whether the first is a grandparent of the second."""
    rng = random.Random(seed)
    parents = [(rng.randrange(max(0, child - 10), child), child) for child in range(1, 80)]
    true = {(a, c) for a, b in parents for other, c in parents if other == b}
    pairs = sorted(true | set(parents[:20]) | {(rng.randrange(80), c) for c in range(80)})
    rng.shuffle(pairs)
    frames = (pd.DataFrame(rows, columns=["a", "b"]).map(name.format) for rows in [parents, pairs])
    return next(frames), next(frames), np.array([pair in true for pair in pairs])


@pytest.mark.parametrize("kind", [lambda it: it, pl.from_pandas, lambda it: it.to_numpy().tolist()])
def test_learns_from_frames_and_applies_to_other_facts(kind):
    parents, pairs, y = family(1)
    model = RelationalClassifier(MODES, background={"parent": kind(parents)}).fit(kind(pairs), y)
    assert (model.report_["rules"], model.report_["conditions"]) == (1, 2)
    parents, pairs, y = family(2, "q{}")
    other = {"parent": kind(parents)}
    assert model.predict(kind(pairs), background=other).tolist() == y.tolist()
    assert (model.predict_proba(kind(pairs), background=other)[:, 1] > 0.5).tolist() == y.tolist()


def test_other_facts_are_matched_by_name():
    parents, pairs, y = family(1)
    model = RelationalClassifier(MODES, background={"parent": parents}).fit(pairs, y)
    parents, pairs, y = family(2)
    with pytest.raises(ValueError, match=r"`parents` is not in .*\['parent'\]"):
        model.predict(pairs, background={"parents": parents})
    turned, renamed = ["b", "a"], parents.set_axis(["c", "d"], axis=1)
    for X, facts in [(pairs, parents[turned]), (pairs[turned], parents), (pairs, renamed)]:
        assert model.predict(X, background={"parent": facts}).tolist() == y.tolist()
    with pytest.raises(ValueError, match="in training"):
        model.predict(pairs, background={"parent": parents.set_axis(["b", "c"], axis=1)})


@pytest.mark.filterwarnings("error")
def test_plain_modes_get_no_warning():
    parents, pairs, y = family(1)
    model = RelationalClassifier(MODES, background={"parent": parents}).fit(pairs, y)
    assert model.report_["warnings"] == []


def test_an_empty_list_is_no_facts(tmp_path):
    parents, pairs, y = family(1)
    modes, facts = [*MODES, "twin(+person, -person)"], {"parent": parents, "twin": []}
    model = RelationalClassifier(modes, background=facts).fit(pairs, y)
    assert model.predict(pairs).tolist() == y.tolist()
    assert not model.predict(pairs, background={"parent": []}).any()
    model.save(tmp_path / "m")
    assert set(inducta.load(tmp_path / "m").predict(pairs, background={"parent": []})) == {"neg"}


def test_values_are_never_read_as_prolog():
    parents, pairs, y = family(1, "X{}'). :- halt. %<script>é\n")
    model = RelationalClassifier(MODES, background={"parent": parents}).fit(pairs, y)
    assert model.predict(pairs).tolist() == y.tolist()
    assert "halt" in model.explain(pairs[y])[0]["reason"]


def test_works_with_scikit_learn():
    parents, pairs, y = family(3)
    labels = np.where(y, "is", "is not")
    model = RelationalClassifier(MODES, background={"parent": parents}, pos_label="is")
    with pytest.raises(NotFittedError):
        model.predict(pairs)
    assert cross_val_score(clone(model), pairs, labels, cv=3).tolist() == [1, 1, 1]
    search = GridSearchCV(model, {"max_conditions": [1, 2]}, cv=2).fit(pairs, labels)
    assert search.best_params_ == {"max_conditions": 2}
    copy = pickle.loads(pickle.dumps(search.best_estimator_))
    assert copy.classes_.tolist() == ["is", "is not"]
    assert copy.predict(pairs).tolist() == labels.tolist()
    assert "grandparent" in copy._repr_html_()


def test_a_saved_model_needs_only_the_facts(tmp_path):
    parents, pairs, y = family(1)
    RelationalClassifier(MODES, background={"parent": parents}).fit(pairs, y).save(tmp_path / "m")
    model = inducta.load(tmp_path / "m")
    assert isinstance(model, RelationalClassifier)
    assert (model.predict(pairs, background={"parent": parents}) == "pos").tolist() == y.tolist()
    with pytest.raises(ValueError, match="does not define parent/2"):
        model.predict(pairs)
    with pytest.raises(ValueError, match="relational"):
        RuleClassifier.load(tmp_path / "m")


def test_numbers_get_thresholds_and_a_blank_passes_no_test():
    rng = np.random.default_rng(1)
    parts = pd.DataFrame({"box": rng.integers(200, size=500), "weight": rng.uniform(0, 10, 500)})
    parts.loc[:150, "weight"] = np.nan
    boxes = pd.Series(range(200))
    y = boxes.isin(parts.box[parts.weight > 7])
    parts.loc[len(parts)] = [np.nan, 9.5]  # This turns the boxes into floats.
    model = RelationalClassifier(
        [":- modeh(1, heavy(+box)).", "modeb(*, part(+box, -weight))", "over(+weight, #limit)"],
        background={"part": parts},
        rules="over(X, Y) :- number(Y), X > Y.",
    ).fit(boxes, y)
    assert model.report_["conditions"] == 2
    assert model.predict(boxes).tolist() == y.tolist()


def test_two_blanks_are_not_equal():
    homes = pd.DataFrame(
        {"who": range(40), "town": [None] * 10 + [f"t{n // 2}" for n in range(30)]}
    )
    pairs = pd.DataFrame([(a, b) for a in range(10, 40) for b in [a ^ 1, 10 + a * 7 % 30]])
    y = [homes.town[a] == homes.town[b] for a, b in pairs.to_numpy()]
    modes = ["near(+who, +who)", "home(+who, -town)"]
    model = RelationalClassifier(modes, background={"home": homes}).fit(pairs, y)
    assert model.predict([(10, 11), (0, 1)]).tolist() == [True, False]


@pytest.mark.parametrize("task", sorted(EXAMPLES.glob("*/*.b")))
def test_learns_from_a_task_file(task):
    model = RelationalClassifier(max_rules=2, settings={"noise": 3}).fit(task)
    assert model.classes_.tolist() == ["neg", "pos"]
    assert 1 <= model.report_["rules"] <= 2
    assert [row["prediction"] for row in model.explain(task)] == model.predict(task).tolist()


def test_learns_from_a_database(tmp_path):
    shop = EXAMPLES / "shop.sqlite"
    model = RelationalClassifier(target="customers.churned", ignore="tickets").fit(shop)
    assert "has a row in orders" in model.theory_ and "tickets" not in model.theory_
    assert "EXISTS" in model.to_sql()
    chances = model.predict_proba(shop)
    assert model.classes_[chances.argmax(axis=1)].tolist() == model.predict(shop).tolist()
    assert [row["id"] for row in model.explain(shop)] == [str(n) for n in range(1, 401)]
    assert model.score(shop) == model.report_["train_accuracy"]
    model.save(tmp_path / "m")
    assert inducta.load(tmp_path / "m").theory_ == model.theory_


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"modes": None}, "no `modeh`"),
        ({"modes": ["grandparent(+person)", MODES[1]]}, "each of its 1 arguments"),
        ({"modes": [MODES[0], "parnet(+person, -person)"]}, "did you mean"),
        ({"modes": [MODES[0], "parent(+person,"]}, "modes:2"),
        ({"rules": "a :- ."}, "rules:1"),
        ({"pos_label": "yes"}, "pos_label"),
        ({"target": "a.b"}, "`target` is only for"),
        ({"settings": {"noise": "much"}}, "noise"),
    ],
)
def test_mistakes_are_named(change, cause):
    parents, pairs, y = family(1)
    model = RelationalClassifier(MODES, background={"parent": parents}).set_params(**change)
    with pytest.raises(ValueError, match=cause):
        model.fit(pairs, y)


def test_labels_must_fit():
    parents, pairs, y = family(1)
    model = RelationalClassifier(MODES, background={"parent": parents})
    for labels, cause in [(y[1:], "labels"), (np.arange(len(y)) % 3, "3 classes")]:
        with pytest.raises(ValueError, match=cause):
            model.fit(pairs, labels)
    with pytest.raises(ValueError, match="only for data frames"):
        model.fit(EXAMPLES / "shop.sqlite")
