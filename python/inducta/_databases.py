"""Keeping the native module away from a database that the caller may have open.

Closing a file drops every POSIX lock that the process has on it, and a second copy of SQLite may
reset the `-shm` file under the first. Python's `sqlite3` knows of the caller's connections, so it
alone opens the file, even to see what it is. The native module gets a private copy. That is a file,
since SQLite serializes no more than 2 GB.
"""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

_CAUSES = {
    sqlite3.SQLITE_BUSY: "another connection has the database locked; try again when it is done",
    sqlite3.SQLITE_CORRUPT: "the database is damaged or cut short",
    sqlite3.SQLITE_READONLY: (
        "a write to the database was interrupted; open it once with sqlite3 to recover it"
    ),
}


@contextmanager
def shielded(source: Any) -> Iterator[Any]:
    """`source` itself or, if it is the path of a database, that path and the path of a copy."""
    if not (isinstance(source, str | PathLike) and _is_database(Path(source))):
        yield source
        return
    with TemporaryDirectory(prefix="inducta-", ignore_cleanup_errors=True) as folder:
        copy = Path(folder, "copy.sqlite")
        try:
            _copy(Path(source).resolve(), copy)
        except sqlite3.Error as error:
            cause = _CAUSES.get(_code(error), f"cannot copy it to {folder}: {error}")
            raise ValueError(f"{os.fspath(source)}: {cause}") from None
        yield source, copy


def no_database(path: str | PathLike[str], wanted: str) -> str | PathLike[str]:
    """`path`, unless a database was given in the place of what is `wanted`."""
    if _is_database(Path(path)):
        raise ValueError(f"{os.fspath(path)}: this is a database, not {wanted}")
    return path


def _is_database(path: Path) -> bool:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    path = path.resolve()
    # SQLite takes a file of one byte for an empty one. A database is empty until its first commit.
    if path.stat().st_size <= 1:
        return _has(path, "-journal")
    return _probe(path, "immutable=1") != sqlite3.SQLITE_NOTADB


def _copy(path: Path, copy: Path) -> None:
    how = _way_in(path)
    with _connect(path, how) as source, closing(sqlite3.connect(copy)) as target:
        if how.startswith("vfs"):
            source.execute("PRAGMA locking_mode = EXCLUSIVE")
        # `backup` would wait for a lock for ever, so the lock is taken first.
        source.executescript("BEGIN; PRAGMA schema_version")
        target.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        source.backup(target)


def _way_in(path: Path) -> str:
    """The options with which reading makes no `-wal` or `-shm` file, as it would by default."""
    if not _has(path, "-wal"):
        # Only a database in WAL mode cannot be opened without locks.
        is_wal = _probe(path, "nolock=1") == sqlite3.SQLITE_CANTOPEN
        return "immutable=1" if is_wal else ""
    if _has(path, "-shm"):
        # A connection that another thread opened meanwhile would share our read-only mapping.
        return "readonly_shm=1" if threading.active_count() == 1 else ""
    # These keep the log's index in memory, but know of no locks, so there must be none.
    if _probe(path, "readonly_shm=1") == sqlite3.SQLITE_CANTOPEN:
        return "vfs=win32-none" if os.name == "nt" else "vfs=unix-none"
    return "readonly_shm=1"


def _has(path: Path, suffix: str) -> bool:
    return os.path.exists(f"{path}{suffix}")


def _connect(path: Path, how: str, timeout: float = 5) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.as_uri()}?mode=ro&{how}", timeout=timeout, uri=True))


def _probe(path: Path, how: str) -> int:
    """The result code of reading the header."""
    try:
        with _connect(path, how, timeout=0) as connection:
            connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return _code(error)
    return sqlite3.SQLITE_OK


def _code(error: sqlite3.Error) -> int:
    return error.sqlite_errorcode & 0xFF
