"""Learn small logical theories, which a person can read and check, from tables and relations.

>>> model = RuleClassifier().fit(frame, labels)
>>> print(model.theory_)
"""

from importlib import import_module

from ._logic import Compressed, compress, cover, query, substitution, subsume, subsumes
from ._native import VERSION as __version__
from ._native import InductaWarning, UndecidedError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._loading import load
    from .relational import RelationalClassifier
    from .tables import RuleClassifier

__all__ = [
    "Compressed",
    "InductaWarning",
    "RelationalClassifier",
    "RuleClassifier",
    "UndecidedError",
    "__version__",
    "compress",
    "cover",
    "load",
    "query",
    "substitution",
    "subsume",
    "subsumes",
]

# These need scikit-learn, which takes a second to import: too long for the command.
_IMPORTED_ON_USE = {
    "RelationalClassifier": "relational",
    "RuleClassifier": "tables",
    "load": "_loading",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _IMPORTED_ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_IMPORTED_ON_USE[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
