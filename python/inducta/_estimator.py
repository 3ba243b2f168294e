"""What the estimators share: a learned model, and the ways to show and save it."""

from numbers import Integral
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils.validation import check_is_fitted, check_random_state

from ._databases import no_database
from ._logic import Path
from ._native import Data, Model

Format = Literal["text", "prolog", "dimacs", "sql", "python", "html"]
Dialect = Literal["sqlite", "duckdb", "postgresql", "spark"]
RandomState = int | np.random.RandomState | None


class TheoryClassifier(ClassifierMixin, BaseEstimator):
    """A classifier whose model is a theory."""

    random_state: RandomState
    classes_: NDArray[Any]
    report_: dict[str, Any]

    @property
    def theory_(self) -> str:
        """The theory as the command prints it, with the evidence for each rule."""
        return self.show()

    def show(self, format: Format = "text") -> str:
        """The theory in any form that `inducta show --as` takes."""
        return self._fitted().show({"format": format})

    def to_sql(self, table: str | None = None, dialect: Dialect | None = None) -> str:
        """One SELECT over `table`, with a `prediction` column."""
        return self._fitted().show({"format": "sql", "table": table, "dialect": dialect})

    def to_python(self) -> str:
        """The source of a function `predict(row)`, which needs no package."""
        return self.show("python")

    def to_prolog(self) -> str:
        """A program that SWI-Prolog loads."""
        return self.show("prolog")

    def to_html(self) -> str:
        """One page with the rules and their evidence, which needs no other file."""
        return self.show("html")

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of the rows of `X` that are given their class in `y`."""
        predicted, labels = self.predict(X), np.asarray(y)
        # scikit-learn checks the labels by sorting them, which takes far longer than predicting.
        is_plain = sample_weight is None and labels.shape == predicted.shape and len(labels) > 0
        if is_plain and set(labels.tolist()) <= set(self.classes_.tolist()):
            return float(np.mean(predicted == labels))
        return float(accuracy_score(y, predicted, sample_weight=sample_weight))

    def rename(self, old: str, new: str) -> Self:
        """Give an invented predicate another name."""
        self._model = self._fitted().renamed(old, new)
        return self

    def save(self, path: Path) -> None:
        """Write the model's file, which the command opens too, all at once or not at all."""
        self._fitted().save(path)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Open a model that `save` or `inducta learn -o` wrote.

        The file names its classes in text. They come back as whole numbers or as truth values if
        all of them are such.
        """
        return cls._holding(Model.open(no_database(path, "a model")))

    @classmethod
    def _holding(cls, model: Model) -> Self:
        estimator = cls()
        estimator._adopt(model, estimator._labels_named(model.classes()), model.figures())
        return estimator

    def _labels_named(self, names: list[str]) -> NDArray[Any]:
        if sorted(name.lower() for name in names) == ["false", "true"]:
            return np.array([name.lower() == "true" for name in names])
        if all(name.removeprefix("-").isdecimal() and str(int(name)) == name for name in names):
            return np.array([int(name) for name in names])
        return np.array(names, dtype=object)

    def _learn(self, data: Data, labels: NDArray[Any], **parameters: Any) -> None:
        """Learn from `data`, whose classes the caller knows as `labels`."""
        seed = self.random_state
        if not isinstance(seed, Integral | None):
            seed = check_random_state(seed).randint(2**31)
        model, report = data.learn({**vars(self), "seed": seed, **parameters})
        self._adopt(model, labels, report)

    def _adopt(self, model: Model, labels: NDArray[Any], report: dict[str, Any]) -> None:
        try:
            order = np.argsort(labels)
        except TypeError:
            raise ValueError(
                "Unknown label type: the classes mix strings with other types"
            ) from None
        self._model, self._labels, self._order = model, labels, order
        self.classes_, self.report_ = labels[order], report

    def _fitted(self) -> Model:
        if not hasattr(self, "_model"):
            check_is_fitted(self)
        return self._model

    def _predict(self, source: Any) -> NDArray[Any]:
        return self._labels[self._model.predict(source, vars(self))]

    def _predict_proba(self, source: Any) -> NDArray[np.float64]:
        return self._model.estimate(source, vars(self)).take(self._order, axis=1)

    def _explain(self, source: Any) -> list[dict[str, Any]]:
        labels = dict(zip(self._model.classes(), self._labels.tolist(), strict=True))
        rows = self._model.explain(source, vars(self))
        for row in rows:
            row["prediction"] = labels.get(row["prediction"], row["prediction"])
        return rows

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def _repr_html_(self) -> str:
        if hasattr(self, "_model"):
            return self._model.html_fragment()
        from sklearn.utils import estimator_html_repr

        return str(estimator_html_repr(self))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": repr(self), "text/html": self._repr_html_()}
