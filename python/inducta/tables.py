"""The estimator for tables."""

from collections.abc import Collection, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import Tags
from sklearn.utils.validation import column_or_1d

from ._databases import no_database
from ._estimator import RandomState, TheoryClassifier
from ._frames import Column, Frame, as_column, as_frame, is_series
from ._native import Data, Model, Table

Names = str | Sequence[str] | None


class RuleClassifier(TheoryClassifier):
    """A short list of rules, learned from a table with its blanks, strings, categories and dates.

    Parameters
    ----------
    method : {"auto", "rules", "mistle"}
        "auto" is "rules", an ordered list for any number of classes. "mistle" is a CNF for two.
    max_rules, max_conditions : int, optional
        Limits on the final theory.
    detail : float, optional
        Rules: above 1 gives a longer theory, and below 1 a shorter one.
    committee : int, optional
        Rules: this many lists vote, for accuracy at the price of size.
    class_weight : "balanced" or dict, optional
        How much a row of each class counts. Only the ratios matter.
    lossless, distinct : bool
        Mistle: use only lossless operators; count a repeated row once.
    min_support : int, optional
        Mistle: mine only parts that this many clauses share.
    categorical, keep, ignore : str or list of str, optional
        Columns to read as categories; to use although they look like identifiers; to leave out.
    blanks : str or list of str, optional
        Strings that mean "no value".
    decimal : {"point", "comma"}, optional
    dates : {"dmy", "mdy", "ymd"}, optional
    case : {"ignore", "match"}, optional
        What settles strings that allow two readings.
    time_limit : float, optional
        Stop learning after this many seconds, with the best theory so far.
    random_state : int or RandomState, optional
        The seed. `None` is 0, so fitting twice gives one theory.
    n_jobs : int, optional
        The number of threads, which never changes the result; by default one for each core.

    Attributes
    ----------
    theory_ : str
        The rules, with the evidence for each.
    report_ : dict
        The figures that `inducta learn --json` gives.
    classes_, n_features_in_, feature_names_in_
        As everywhere in scikit-learn.
    """

    def __init__(
        self,
        method: Literal["auto", "rules", "mistle"] = "auto",
        *,
        max_rules: int | None = None,
        max_conditions: int | None = None,
        detail: float | None = None,
        committee: int | None = None,
        class_weight: Literal["balanced"] | Mapping[Any, float] | None = None,
        lossless: bool = False,
        distinct: bool = False,
        min_support: int | None = None,
        categorical: Names = None,
        keep: Names = None,
        ignore: Names = None,
        blanks: Names = None,
        decimal: Literal["point", "comma"] | None = None,
        dates: Literal["dmy", "mdy", "ymd"] | None = None,
        case: Literal["ignore", "match"] | None = None,
        time_limit: float | None = None,
        random_state: RandomState = None,
        n_jobs: int | None = None,
    ) -> None:
        self.method = method
        self.max_rules = max_rules
        self.max_conditions = max_conditions
        self.detail = detail
        self.committee = committee
        self.class_weight = class_weight
        self.lossless = lossless
        self.distinct = distinct
        self.min_support = min_support
        self.categorical = categorical
        self.keep = keep
        self.ignore = ignore
        self.blanks = blanks
        self.decimal = decimal
        self.dates = dates
        self.case = case
        self.time_limit = time_limit
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: ArrayLike | None = None,
        *,
        feature_names: Sequence[str] | None = None,
    ) -> Self:
        """Learn rules that give each row of `X` its class in `y`.

        `X` is a pandas or Polars frame or an array, whose columns are `x0`, `x1` and so on unless
        `feature_names` names them. Only the ratios of `sample_weight` matter: a weight is not a
        number of repeats.
        """
        frame = as_frame(X)
        given = frame.names if feature_names is None else [str(name) for name in feature_names]
        names = given or _numbered(frame.width)
        if len(names) != frame.width:
            raise ValueError(f"there are {len(names)} feature_names for {frame.width} columns")
        y = _one_column(y)
        target = _unused(getattr(y, "name", None), "class", names)
        columns = [frame.column(at, name) for at, name in enumerate(names)]
        columns.append(_classes(y, target, frame))
        weights = None
        if sample_weight is not None:
            weights = _unused(None, "sample_weight", [*names, target])
            columns.append(as_column(np.asarray(sample_weight, dtype=np.float64), weights))
        data = Data(
            Table(frame.rows, columns),
            {**vars(self), "class_weight": None, "target": target, "weights": weights},
        )
        if len(data) < frame.rows:
            raise ValueError(
                f"y has no class (NaN, None or '') in {frame.rows - len(data)} of its rows"
            )

        classes, first_rows = zip(*data.classes(), strict=True)
        labels = np.asarray(y.iloc[list(first_rows)] if hasattr(y, "iloc") else y[list(first_rows)])
        self._learn(data, labels, class_weight=self._class_weights(classes, labels))
        self.n_features_in_, self._names = frame.width, names
        self.feature_names_in_ = np.array(names, dtype=object)
        if not given:
            del self.feature_names_in_
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """The class of each row.

        A frame's columns are found by name, and it needs only those that the theory tests. `X` may
        also be one row as a dictionary, a list of those, or the path of a table's file.
        """
        return self._predict(self._source(X))

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """The chance of each class in `classes_`, for each row."""
        return self._predict_proba(self._source(X))

    def explain(self, X: Any) -> list[dict[str, Any]]:
        """For each row, its prediction, the rule, the reason, and the blanks that matter."""
        return self._explain(self._source(X))

    def _adopt(self, model: Model, labels: NDArray[Any], report: dict[str, Any]) -> None:
        if not model.is_for_tables():
            raise ValueError("this model is relational; open it with inducta.load")
        super()._adopt(model, labels, report)
        self._tested = model.columns()

    def _class_weights(self, classes: Sequence[str], labels: NDArray[Any]) -> Any:
        if not isinstance(self.class_weight, Mapping):
            return self.class_weight
        names = dict(zip(labels.tolist(), classes, strict=True))
        strangers = [label for label in self.class_weight if label not in names]
        # A fold may lack a class, but then every class that it has is given a weight.
        if strangers and any(label not in self.class_weight for label in names):
            raise ValueError(f"class_weight names {strangers}, but the classes are {list(names)}")
        return [
            (names[label], weight) for label, weight in self.class_weight.items() if label in names
        ]

    def _source(self, X: Any) -> Any:
        self._fitted()
        if isinstance(X, str | PathLike):
            return no_database(X, "a table; `to_sql()` gives a query to run in it")
        frame = as_frame(X)
        names = frame.names
        named_in_fit = hasattr(self, "feature_names_in_") or not hasattr(self, "_names")
        if names is None or not (
            named_in_fit or isinstance(X, Mapping) or set(names) & set(self._names)
        ):
            names = getattr(self, "_names", None) or _numbered(frame.width)
            if not hasattr(self, "_names") and not set(self._tested) <= set(names):
                raise ValueError(
                    f"a model's file names only the columns that it tests, {self._tested}; "
                    "give X with names, as a frame or a dictionary"
                )
            if len(names) != frame.width:
                raise ValueError(
                    f"X has {frame.width} features, but {type(self).__name__} is expecting "
                    f"{len(names)} features as input"
                )
        if any(names.count(name) != 1 for name in self._tested):
            # The library finds a name in another letter case, or says what is wrong.
            return Table(frame.rows, [frame.column(at, name) for at, name in enumerate(names)])
        return Table(frame.rows, [frame.column(names.index(name), name) for name in self._tested])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.categorical = True
        tags.classifier_tags.multi_class = self.method != "mistle"
        return tags


def _numbered(width: int) -> list[str]:
    return [f"x{at}" for at in range(width)]


def _unused(wanted: object, usual: str, names: Collection[str]) -> str:
    name = wanted if isinstance(wanted, str) and wanted else usual
    while name in names:
        name += "_"
    return name


def _one_column(y: Any) -> Any:
    if y is None:
        raise ValueError("fitting requires y to be passed, but the target y is None")
    if isinstance(y, list | tuple) and len({isinstance(label, str) for label in y}) > 1:
        y = np.array(y, dtype=object)  # NumPy would turn NaN into the text 'nan'.
    return y if is_series(y) else column_or_1d(y, warn=True)


def _classes(y: Any, name: str, frame: Frame) -> Column:
    if len(y) != frame.rows:
        raise ValueError(f"X has {frame.rows} rows, but y has {len(y)}")
    column = as_column(y, name)
    values = column.values
    if isinstance(values, np.ndarray) and values.dtype.kind == "f" and _continuous(values):
        raise ValueError("Unknown label type: y is continuous, and inducta predicts classes")
    return column._replace(categorical=True)


def _continuous(values: NDArray[np.floating[Any]]) -> bool:
    return bool((np.isinf(values) | (np.modf(np.abs(values))[0] > 0)).any())
