"""pandas, Polars and NumPy data, column by column, in the form that the native module reads.

Neither pandas nor Polars is imported here: data of theirs can only exist if the caller has done so.
"""

import sys
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import issparse
from sklearn.utils.validation import check_array

# Below this many rows, handing strings over through Arrow costs more than it saves.
_FEW_ROWS = 500


class Column(NamedTuple):
    """Values or, with `codes`, the distinct values and each row's index; -1 is a blank."""

    name: str
    values: NDArray[Any] | list[Any] | object  # The last is a capsule of Arrow's strings.
    codes: NDArray[np.int64] | None = None
    categorical: bool = False


class Frame(NamedTuple):
    """A table of any kind. A column is converted only when it is asked for."""

    rows: int
    width: int
    # None if the columns are only numbered, in order.
    names: list[str] | None
    column: Callable[[int, str], Column]


def as_frame(data: Any) -> Frame:
    """A frame, an array, rows as lists or dictionaries, or a dictionary of values or columns."""
    if _is(data, "pandas", "DataFrame"):
        return _pandas_frame(data)
    if _is(data, "polars", "LazyFrame"):
        data = data.collect()
    if _is(data, "polars", "DataFrame"):
        return Frame(
            data.height,
            data.width,
            data.columns,
            lambda at, name: as_column(data.to_series(at), name),
        )
    if isinstance(data, Mapping) and not issparse(data):
        return _of_mapping(data)
    if isinstance(data, list | tuple):
        if data and isinstance(data[0], Mapping):
            keys = dict.fromkeys(key for row in data for key in row)
            return _of_mapping({key: [row.get(key) for row in data] for key in keys})
        data = np.array(data, dtype=object)
    elif _is(data, "pyarrow", "Table"):
        return _pandas_frame(data.to_pandas())
    if np.ma.isMaskedArray(data):
        data = np.where(np.ma.getmaskarray(data), np.array(None), data.astype(object))
    if not (type(data) is np.ndarray and data.ndim == 2 and data.size):
        data = check_array(data, dtype=None, ensure_all_finite=False, input_name="X")
    rows, width = data.shape
    return Frame(rows, width, None, lambda at, name: _of_array(data[:, at], name))


def as_column(values: Any, name: str) -> Column:
    """A series, an array or a list."""
    if isinstance(values, list):
        return Column(name, values)
    if _is(values, "pandas", "Series"):
        return _of_pandas(values, name)
    if _is(values, "polars", "Series"):
        return _of_polars(values, name)
    return _of_array(np.asarray(values), name)


def is_series(values: Any) -> bool:
    """Whether `values` is a series of pandas or of Polars."""
    return _is(values, "pandas", "Series") or _is(values, "polars", "Series")


def _is(value: Any, module: str, kind: str) -> bool:
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], kind))


def _names(labels: list[Any]) -> list[str] | None:
    if labels == list(range(len(labels))):
        return None
    return [f"x{label}" if isinstance(label, int | np.integer) else str(label) for label in labels]


def _of_mapping(data: Mapping[Any, Any]) -> Frame:
    values = list(data.values())
    if not values or isinstance(values[0], str | bytes) or not hasattr(values[0], "__len__"):
        return Frame(
            1, len(values), _names(list(data)), lambda at, name: Column(name, [values[at]])
        )
    first: Collection[Any] = values[0]
    return Frame(
        len(first), len(values), _names(list(data)), lambda at, name: as_column(values[at], name)
    )


def _pandas_frame(data: Any) -> Frame:
    rows, labels = len(data), data.columns.tolist()

    def column(at: int, name: str) -> Column:
        if rows == 1:  # Making a series would take longer than deciding the row.
            return Column(name, [data.iat[0, at]])
        return _of_pandas(data.iloc[:, at], name)

    return Frame(rows, len(labels), _names(labels), column)


def _of_pandas(series: Any, name: str) -> Column:
    dtype = series.dtype
    if isinstance(dtype, np.dtype):
        return _of_array(series.to_numpy(), name)
    if dtype.name == "category":
        codes = series.array.codes.astype(np.int64)
        distinct = dtype.categories
        # Dates and fractions have too many spellings to be known again by name.
        ordered = distinct.dtype.kind in "Mm" or (
            distinct.dtype.kind == "f" and (distinct % 1).any()
        )
        return Column(name, list(distinct.array), codes, categorical=not ordered)
    if dtype.kind == "f":
        exact = np.float32 if getattr(dtype, "itemsize", 8) == 4 else np.float64
        return Column(name, series.to_numpy(exact, na_value=np.nan))
    if dtype.kind == "M":
        return Column(name, series.to_numpy("datetime64[s]", na_value=np.datetime64("NaT", "s")))
    if getattr(dtype, "storage", None) == "python":
        return Column(name, np.asarray(series.array))
    if dtype.type is str and len(series) >= _FEW_ROWS:
        arrow = sys.modules["pyarrow"]
        strings = arrow.array(series.array).cast(arrow.large_string())
        return Column(name, arrow.table([strings], [""]).__arrow_c_stream__())
    codes, distinct = series.array.factorize()
    return Column(name, distinct.tolist(), codes.astype(np.int64, copy=False))


def _of_polars(series: Any, name: str) -> Column:
    polars, dtype = sys.modules["polars"], series.dtype
    categorical = isinstance(dtype, polars.Categorical | polars.Enum)
    if not categorical and dtype != polars.String:
        # NumPy has no blank whole number, and a float would lose a long one's digits.
        exact = not (dtype.is_integer() and series.has_nulls() and _has_long_numbers(series))
        return _of_array(series.to_numpy(), name) if exact else Column(name, series.to_list())
    if len(series) < _FEW_ROWS:
        return Column(name, series.to_list(), categorical=categorical)
    strings = series.cast(polars.String).to_frame()
    return Column(name, strings.__arrow_c_stream__(), categorical=categorical)


def _has_long_numbers(series: Any) -> bool:
    return max(series.max() or 0, -(series.min() or 0)) > 2**53


def _of_array(values: NDArray[Any], name: str) -> Column:
    if values.ndim != 1:
        raise ValueError(f"`{name}` must have one value in each row, but has shape {values.shape}")
    match values.dtype.kind:
        case "f":
            exact = np.float32 if values.dtype.itemsize == 4 else np.float64
            return Column(name, values.astype(exact, copy=False))
        case "i" | "u" if values.dtype != np.uint64 or values.max(initial=0) < 2**63:
            return Column(name, values.astype(np.int64, copy=False))
        case "b":
            return Column(name, [False, True], values.astype(np.int64))
        case "M":
            return Column(name, values.astype("datetime64[s]", copy=False))
        case "m":
            return Column(name, values / np.timedelta64(1, "s"))
        case "O":
            return Column(name, values)
        case "c":
            raise ValueError(f"Complex data not supported, in `{name}`")
    return Column(name, values.tolist())
