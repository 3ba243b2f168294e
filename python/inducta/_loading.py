"""Opening a saved model of any kind."""

from ._databases import no_database
from ._estimator import TheoryClassifier
from ._logic import Path
from ._native import Model
from .relational import RelationalClassifier
from .tables import RuleClassifier


def load(path: Path) -> TheoryClassifier:
    """Open a model that `save` or `inducta learn -o` wrote, as the estimator of its kind."""
    model = Model.open(no_database(path, "a model"))
    return (RuleClassifier if model.is_for_tables() else RelationalClassifier)._holding(model)
