"""A database that the caller has open keeps its locks, and nothing beside any database changes."""

import shutil
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import inducta
from inducta import RelationalClassifier, _databases

WRITE = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"


@pytest.fixture(scope="module")
def churn(examples):
    return RelationalClassifier(target="churned", ignore="email").fit(examples / "shop.sqlite")


@pytest.fixture(params=["a shop?#%.sqlite", "shop.data"])
def shop(request, examples, tmp_path):
    return shutil.copyfile(examples / "shop.sqlite", tmp_path / request.param)


def connect(path, script):
    connection = sqlite3.connect(path, isolation_level=None)
    connection.executescript(script)
    return closing(connection)


def is_locked(path):
    """Whether another process is kept from writing."""
    return (
        b"is locked"
        in subprocess.run([sys.executable, "-c", WRITE, path], capture_output=True).stderr
    )


def files(path):
    return {file: file.read_bytes() for file in path.parent.iterdir()}


@pytest.mark.parametrize("mode", ["WAL", "DELETE"])
def test_an_open_transaction_keeps_its_lock(shop, churn, model, mode):
    script = f"PRAGMA journal_mode = {mode}; DELETE FROM customers WHERE id > 300"
    with connect(shop, f"{script}; BEGIN; DELETE FROM customers WHERE id > 100") as own:
        assert len(RelationalClassifier(target="churned").fit(shop).predict(shop)) == 300
        assert len(churn.predict_proba(shop)) == len(churn.explain(str(shop))) == 300
        assert churn.score(shop) > 0.9
        for mistake in [model.predict, inducta.load, RelationalClassifier.load, inducta.compress]:
            with pytest.raises(ValueError, match="this is a database"):
                mistake(shop)
        assert is_locked(shop)
        own.execute("COMMIT")
        assert not is_locked(shop)
        assert len(churn.predict(shop)) == 100
        assert own.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_an_exclusive_lock_is_reported_and_kept(tmp_path, churn):
    script = "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; CREATE TABLE t (a)"
    with connect(path := tmp_path / "own.db", script):
        with pytest.raises(ValueError, match=r"own\.db: another connection has"):
            churn.predict(path)
        assert is_locked(path)


def test_a_thread_that_connects_meanwhile_can_write(shop):
    with connect(shop, "PRAGMA journal_mode = WAL; DELETE FROM tickets"):
        crashed = files(shop)
    for file, content in crashed.items():
        file.write_bytes(content)
    with ThreadPoolExecutor(1) as pool:
        how = pool.submit(_databases._way_in, shop).result()
    with _databases._connect(shop, how) as reader:
        reader.execute("PRAGMA schema_version")
        with connect(shop, "DELETE FROM orders") as writer:
            assert writer.total_changes > 0


def test_nothing_is_changed_or_left_behind(shop, churn, tmp_path_factory, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(temporary := tmp_path_factory.mktemp("copies")))
    monkeypatch.setattr("threading.active_count", lambda: 1)

    def rows():
        before, count = files(shop), len(churn.predict(shop))
        assert files(shop) == before and not list(temporary.iterdir())
        return count

    assert rows() == 400
    with connect(shop, "PRAGMA journal_mode = WAL"):
        pass
    assert rows() == 400
    # As a crash leaves it: the last change is only in the log.
    with connect(shop, "DELETE FROM customers WHERE id > 250"):
        crashed = files(shop)
    for file, content in crashed.items():
        file.write_bytes(content)
    assert (len(crashed), rows()) == (3, 250)
    shop.with_name(f"{shop.name}-shm").unlink()
    assert rows() == 250


def test_errors_name_the_database_and_not_its_copy(examples, tmp_path):
    whole, path = (examples / "shop.sqlite").read_bytes(), tmp_path / "mine.db"
    causes = {whole: "no column", whole[:9000]: "damaged", b"": "empty", b"a,b\n": "not a SQLite"}
    for content, cause in causes.items():
        path.write_bytes(content)
        with pytest.raises(ValueError, match=rf"mine\.db: .*{cause}"):
            RelationalClassifier(target="customers.absent").fit(path)
    with pytest.raises(FileNotFoundError):
        RelationalClassifier(target="a").fit(tmp_path / "absent.db")
