"""Signals that were computed before: numbers under hashes, and no text. Any failure only costs time."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

MOST_BYTES = 200_000_000

_PATIENCE_SECONDS = 2
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class SignalCache:
    """Any thread or process may use it. When it is full, the oldest go."""

    def __init__(self, home: Path) -> None:
        self.path = home / "cache" / "signals.sqlite"

    def read(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        with self._forgiving(), self._opened() as connection:
            connection.execute("BEGIN")
            for key in keys:
                found.update(connection.execute("SELECT key, numbers FROM signals WHERE key = ?", (key,)))
        return found

    def write(self, numbers: Mapping[bytes, bytes]) -> None:
        with self._forgiving(), self._opened() as connection:
            connection.executemany("INSERT OR REPLACE INTO signals VALUES (?, ?)", numbers.items())
            while _bytes_used(connection) > MOST_BYTES and _drop_oldest(connection):
                pass

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=_PATIENCE_SECONDS)) as connection, connection:
            connection.execute("CREATE TABLE IF NOT EXISTS signals (key BLOB PRIMARY KEY, numbers BLOB)")
            yield connection

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        with suppress(OSError):
            try:
                yield
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode in _DAMAGE:
                    self.path.unlink()


def _bytes_used(connection: sqlite3.Connection) -> int:
    size, pages, free = (
        connection.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_size", "page_count", "freelist_count")
    )
    return int(size * (pages - free))


def _drop_oldest(connection: sqlite3.Connection) -> int:
    """A tenth of them. Returns how many that was."""
    oldest = "SELECT rowid FROM signals ORDER BY rowid LIMIT (SELECT count(*) / 10 + 1 FROM signals)"
    return connection.execute(f"DELETE FROM signals WHERE rowid IN ({oldest})").rowcount
