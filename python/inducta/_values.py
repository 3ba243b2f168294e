"""One value of any Python type, as one of the few that the native module reads."""

import sys
from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from numbers import Integral, Real

import numpy as np

# A pair is seconds, and whether they count from 1970 or from midnight.
Plain = str | float | int | bool | tuple[float, bool] | None

_SECOND = np.timedelta64(1, "s")


def plain(value: object, column: str) -> Plain:
    """`value` as a blank, a number, a truth value, a moment or, failing those, text."""
    pandas = sys.modules.get("pandas")
    if pandas and (value is pandas.NA or value is pandas.NaT):
        return None
    match value:
        case str():
            return str.__str__(value)
        case np.bool_():
            return bool(value)
        case np.timedelta64() | timedelta():
            return value.total_seconds() if isinstance(value, timedelta) else float(value / _SECOND)
        case Integral():
            return int(value)
        case np.floating() if value.itemsize == 4:
            return float(np.format_float_scientific(value))
        case Real() | Decimal():
            return float(value)
        case np.datetime64():
            return float((value - np.datetime64(0, "s")) / _SECOND), True
        case datetime():
            return (value if value.tzinfo else value.replace(tzinfo=UTC)).timestamp(), True
        case date():
            return datetime.combine(value, time(), UTC).timestamp(), True
        case time():
            return value.hour * 3600 + value.minute * 60 + value.second, False
        case bytes():
            return value.decode()
        case Collection() | complex():
            kind = type(value).__name__
            raise TypeError(
                f"in `{column}`, each argument must be a string, a number or a date, not a {kind}"
            )
    return str(value)
