"""How Redraft connects to SQLite, and how SQLite's failures become plain messages."""

import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast
from weakref import WeakSet

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from ..errors import DamagedFile, RedraftError, StorageError
from ..localising import tr, translatable
from .statements import NotingCursor, Statements

BUSY = translatable("another program is busy with it")
UNREADABLE = translatable("part of it cannot be read")
FAILURES = (DBAPIError, sqlite3.Error, UnicodeEncodeError)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_CAUSES = {
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_FULL: translatable("the disk is full"),
    sqlite3.SQLITE_READONLY: translatable("the file or its folder is read-only"),
    sqlite3.SQLITE_IOERR: translatable("the disk failed, is full or was disconnected"),
    sqlite3.SQLITE_CANTOPEN: translatable("the file is gone, or its folder is read-only"),
}


class Driver(sqlite3.Connection):
    """A query that a cancelled job left half read would keep its old snapshot, and then refuse to write."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()
        self._durable: bool | None = None
        self.branch = secrets.token_hex(6)  # tells what is written through it from the work in any copy
        self.statements: Statements | None = None  # of the transaction, if they are to be kept

    def cursor(self, *arguments: Any) -> Any:
        if self.statements is None:
            cursor = super().cursor(*arguments)
        else:
            cursor = super().cursor(NotingCursor)
            cursor.statements = self.statements
        self._cursors.add(cursor)
        return cursor

    def execute(self, sql: str, values: Any = (), /) -> sqlite3.Cursor:
        cursor = super().execute(sql, values)
        if self.statements is not None:
            self.statements.note(sql, [values])
        return cursor

    def executemany(self, sql: str, rows: Iterable[Any], /) -> sqlite3.Cursor:
        cursor = super().executemany(sql, rows := list(rows))
        if self.statements is not None:
            self.statements.note(sql, rows)
        return cursor

    def begin_writing(self, *, durable: bool) -> None:
        if durable != self._durable:
            # Unlike FULL, EXTRA also syncs the removal of a journal, which is what commits without a log.
            self.execute(f"PRAGMA synchronous = {'EXTRA' if durable else 'NORMAL'}")
            self._durable = durable
        self.execute("BEGIN IMMEDIATE")

    def commit(self) -> None:
        self._close_cursors()
        super().commit()

    def rollback(self) -> None:
        self._close_cursors()
        super().rollback()

    def _close_cursors(self) -> None:
        if self._cursors:
            for cursor in list(self._cursors):
                cursor.close()


def connect(uri: str, *, writable: bool, busy_seconds: float = 0, view: str = "") -> Driver:
    connection = sqlite3.connect(
        uri, uri=True, timeout=busy_seconds, isolation_level=None, check_same_thread=False, factory=Driver
    )
    connection.executescript(
        f"""
        PRAGMA trusted_schema = OFF;
        PRAGMA foreign_keys = ON;
        {view}
        PRAGMA query_only = {not writable};
        PRAGMA wal_autocheckpoint = 0;  -- safety/checkpoints.py makes them, so that no key waits for one
        PRAGMA fullfsync = ON;  -- on macOS, fsync leaves the data in the drive's cache
        """
    )
    return connection


def driver_of(connection: Connection) -> Driver:
    return cast(Driver, connection.connection.driver_connection)


def leave_write_ahead_mode(connection: sqlite3.Connection) -> None:
    """Leaves one file that opens anywhere, and that no log fits. Fails while someone else is reading."""
    connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
    mode = connection.execute("PRAGMA journal_mode = DELETE").fetchone()[0]
    if mode == "delete" and connection.execute("PRAGMA user_version").fetchone()[0]:
        connection.execute("PRAGMA user_version = 0")


def plain(error: DBAPIError | sqlite3.Error | UnicodeEncodeError, path: Path, action: str) -> RedraftError:
    if isinstance(error, UnicodeEncodeError):
        return RedraftError("The name or text {object!a} is not valid Unicode.", object=error.object[:80])
    cause = getattr(error, "orig", error)
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    if code in _DAMAGE:
        return DamagedFile(path, tr(UNREADABLE))
    return StorageError(
        "{path}: cannot be {action}: {cause}.",
        path=path,
        action=tr(action),
        cause=tr(_CAUSES.get(code, str(cause))),
    )


@contextmanager
def plainly(path: Path, action: str) -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        raise plain(error, path, action) from error


def fetch(connection: Connection, query: str, *values: object) -> list[Any]:
    """Past SQLAlchemy, for where it would take longer than the query does."""
    return driver_of(connection).execute(query, values).fetchall()
