"""The library's notes, as warnings."""

import sys
import warnings
from types import FrameType

from ._native import InductaWarning


def warn(note: str) -> None:
    """Issue a warning against the first caller outside this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(note, InductaWarning, stacklevel=level)
