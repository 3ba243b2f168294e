"""The estimator for relations: task files, SQLite databases, and facts in data frames."""

import re
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import Tags
from sklearn.utils.validation import column_or_1d

from ._databases import shielded
from ._estimator import RandomState, TheoryClassifier
from ._frames import Column, as_column, as_frame, is_series
from ._logic import Engine
from ._native import Data, Model, Task

Names = str | Sequence[str] | None
Background = Mapping[str, Any] | None


class RelationalClassifier(TheoryClassifier):
    """A theory about things that are related to other things.

    It learns from a task of Aleph, GILPS or Popper, from a SQLite database, or from data frames.

    >>> RelationalClassifier().fit("mutagenesis.b")
    >>> RelationalClassifier(target="customers.churned").fit("shop.sqlite")
    >>> modes = ["grandparent(+person, +person)", "parent(+person, -person)"]
    >>> RelationalClassifier(modes, background={"parent": parents}).fit(pairs, labels)

    Parameters
    ----------
    modes : str or list of str, optional
        Frames: the predicate to learn, then those that its clauses may call. Aleph's `modeh`,
        `modeb` and `determination` are understood too.
    background : dict, optional
        Frames: for each predicate's name, a frame with a row for each fact and a column for each
        argument. A string is a constant, and is never read as Prolog.
    rules : str, optional
        Frames: further background, in Prolog.
    pos_label : optional
        Frames: the class for which the predicate holds; by default the last in `classes_`.
    target : str, optional
        Databases: the class column, as "table.column".
    ignore, keep, categorical, link : str or list of str, optional
        Databases: as the command's options of these names.
    method : {"auto", "progolem", "topdown"}
        The search. A database takes only "auto".
    settings : dict, optional
        Settings such as `{"noise": 5}`, which override a task's own.
    ignore_settings : bool
        Keep a task's modes, and none of its settings.
    engine : {"auto", "left-to-right", "spd", "svd", "subsumer"}
        What tests whether a clause covers an example. It does not change the result.
    max_rules, max_conditions : int, optional
        Limits on the final theory.
    time_limit : float, optional
        Stop learning after this many seconds, with the best theory so far.
    random_state : int or RandomState, optional
        The seed. `None` is 0, so fitting twice gives one theory.
    n_jobs : int, optional
        The number of threads, which never changes the result; by default one for each core.

    Attributes
    ----------
    theory_ : str
        The theory, with the evidence for each rule.
    report_ : dict
        The figures that `inducta learn --json` gives.
    classes_ : array
        The values of `y` or of the class column; "neg" and "pos" for a task.
    """

    def __init__(
        self,
        modes: Names = None,
        *,
        background: Background = None,
        rules: str | None = None,
        pos_label: Any = None,
        target: str | None = None,
        ignore: Names = None,
        keep: Names = None,
        categorical: Names = None,
        link: Names = None,
        method: Literal["auto", "progolem", "topdown"] = "auto",
        settings: Mapping[str, Any] | None = None,
        ignore_settings: bool = False,
        engine: Engine = "auto",
        max_rules: int | None = None,
        max_conditions: int | None = None,
        time_limit: float | None = None,
        random_state: RandomState = None,
        n_jobs: int | None = None,
    ) -> None:
        self.modes = modes
        self.background = background
        self.rules = rules
        self.pos_label = pos_label
        self.target = target
        self.ignore = ignore
        self.keep = keep
        self.categorical = categorical
        self.link = link
        self.method = method
        self.settings = settings
        self.ignore_settings = ignore_settings
        self.engine = engine
        self.max_rules = max_rules
        self.max_conditions = max_conditions
        self.time_limit = time_limit
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn from the path of a task or a database, or from examples and their two classes `y`.

        Examples have a column for each argument of the predicate to learn. With no `y`, they are
        all positive.
        """
        settings = [(name, _setting(value)) for name, value in (self.settings or {}).items()]
        parameters = {**vars(self), "set": settings}
        if _is_path(X):
            own = {"y": y} | {it: parameters[it] for it in _FOR_FRAMES}
            if unused := [name for name, value in own.items() if value is not None]:
                raise ValueError(f"`{unused[0]}` is only for data frames, and X is a path")
            with shielded(X) as source:
                data = Data(source, parameters)
            self._learn(data, self._labels_named([name for name, _ in data.classes()]))
        else:
            labels, truths = self._classes(y)
            self._learn(Data(self._task(X, None, truths, None), parameters), labels)
            self._arguments = _names(X)
        return self

    def predict(self, X: Any, *, background: Background = None) -> NDArray[Any]:
        """The class of each example, of each atom of a task, or of each row of a database's table.

        The frames in `background` take the place of the estimator's own with the same names.
        Columns that have the names they had in training may come in any order.
        """
        with shielded(self._source(X, background)) as source:
            return self._predict(source)

    def predict_proba(self, X: Any, *, background: Background = None) -> NDArray[np.float64]:
        """The chance of each class in `classes_`, for each example."""
        with shielded(self._source(X, background)) as source:
            return self._predict_proba(source)

    def explain(self, X: Any, *, background: Background = None) -> list[dict[str, Any]]:
        """For each example, its atom or key, its prediction, the rule that fired and why."""
        with shielded(self._source(X, background)) as source:
            return self._explain(source)

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """The accuracy. With no `y`, `X` is a task or a database that has its own labels."""
        if y is None and sample_weight is None and _is_path(X):
            with shielded(self._source(X, None)) as source:
                return float(self._model.evaluate(source, vars(self))["accuracy"])
        return float(super().score(X, y, sample_weight))

    def _adopt(self, model: Model, labels: NDArray[Any], report: dict[str, Any]) -> None:
        if model.is_for_tables():
            raise ValueError("this model is about one table; use RuleClassifier or inducta.load")
        super()._adopt(model, labels, report)

    def _classes(self, y: Any) -> tuple[NDArray[Any], list[bool] | None]:
        """The positive class and the negative one, and whether each example is positive."""
        if y is None:
            return np.array([True, False]), None
        y = column_or_1d(y, warn=True)
        values = y.tolist()
        if any(not isinstance(value, str | int | float) or value != value for value in values):
            raise ValueError("y must have a class, as a string or a number, in every row")
        classes = np.unique(y)
        if len(classes) != 2:
            raise ValueError(f"a relation holds or does not, but y has {len(classes)} classes")
        positive = classes[1] if self.pos_label is None else self.pos_label
        if positive not in classes.tolist():
            raise ValueError(f"pos_label is {positive!r}, but the classes are {classes.tolist()}")
        return classes[::-1] if positive == classes[1] else classes, (y == positive).tolist()

    def _source(self, X: Any, background: Background) -> Any:
        self._fitted()
        if not _is_path(X):
            return self._task(X, background, None, getattr(self, "_arguments", None))
        if background is not None:
            raise ValueError("`background` is only for data frames, and X is a path")
        return X

    def _task(
        self, X: Any, background: Background, truths: list[bool] | None, arguments: list[str] | None
    ) -> Task:
        modes = [self.modes] if isinstance(self.modes, str) else list(self.modes or [])
        own, facts = self.background or {}, []
        for name, frame in {**own, **(background or {})}.items():
            if own and name not in own:
                raise ValueError(f"`{name}` is not in the estimator's background: {list(own)}")
            if isinstance(frame, list | tuple) and not frame:
                theory = self.to_prolog() if background and hasattr(self, "_model") else ""
                arities = _arities(name, "\n".join([*modes, self.rules or "", theory]))
                facts += [(name, [Column(name, [])] * arity) for arity in arities]
            else:
                facts.append((name, _columns(frame, name, _names(own.get(name)))))
        return Task(modes, self.rules or "", facts, _columns(X, "X", arguments), truths)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.one_d_array = True
        tags.classifier_tags.multi_class = False
        return tags


_FOR_FRAMES = ["modes", "background", "rules", "pos_label"]


def _is_path(X: Any) -> bool:
    return isinstance(X, str | PathLike)


def _setting(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _arities(name: str, prolog: str) -> set[int]:
    """The numbers of arguments with which some Prolog text mentions a predicate."""
    found = set()
    for call in re.finditer(rf"(?<!\w){re.escape(name)}'?\(", prolog):
        depth = arity = 1
        for mark in re.findall(r"""'[^']*'|"[^"]*"|[][(){},]""", prolog[call.end() :]):
            depth += (mark in "([{") - (mark in ")]}")
            arity += mark == "," and depth == 1
            if depth == 0:
                break
        found.add(arity)
    return found


def _names(data: Any) -> list[str] | None:
    """The names of a frame's columns, if it has any."""
    is_named = isinstance(data, Mapping) or hasattr(data, "columns")
    return as_frame(data).names if is_named else None


def _columns(data: Any, name: str, expected: list[str] | None) -> list[Column]:
    """The columns of a frame or of rows; a series or a flat list is one column.

    Columns with the `expected` names are put in that order.
    """
    if isinstance(data, list | tuple):
        data = np.array(data, dtype=object)
    if is_series(data) or getattr(data, "ndim", 2) == 1:
        return [as_column(data, name)]
    frame = as_frame(data)
    order, names = list(range(frame.width)), frame.names
    if (
        names
        and expected
        and any(a != b and a in expected for a, b in zip(names, expected, strict=False))
    ):
        if sorted(names) != sorted(set(expected)):
            raise ValueError(f"`{name}` has the columns {names}, but had {expected} in training")
        order = [names.index(it) for it in expected]
    return [frame.column(at, name) for at in order]
