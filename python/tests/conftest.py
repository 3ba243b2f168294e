import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import inducta

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def examples():
    return EXAMPLES


@pytest.fixture(scope="session")
def command():
    """Runs the command that the package installs, and gives the finished process."""

    def run(*arguments, status=0):
        words = [sys.executable, "-m", "inducta", *map(str, arguments)]
        done = subprocess.run(words, capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def loans():
    """The example table as pandas reads it: the features, and the class."""
    frame = pd.read_csv(EXAMPLES / "loans.csv")
    return frame.drop(columns=["loan", "decision"]), frame["decision"]


@pytest.fixture
def model(loans):
    return inducta.RuleClassifier().fit(*loans)


@pytest.fixture(scope="session")
def loans_theory(command, tmp_path_factory):
    """What the command learns from the example table's CSV."""
    saved = tmp_path_factory.mktemp("loans") / "model.json"
    command("learn", EXAMPLES / "loans.csv", "-o", saved)
    return command("show", saved).stdout
