"""The thread that folds the write-ahead log into the file, so that no key waits for the disk."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from ...errors import DamagedFile, StorageError
from ..connections import Driver, plain
from .marks import mark_closed, mark_in_use
from .wal import first_stamp
from .watch import Watch

_TICK_S = 0.2
_PAUSE_S, _PAUSE_AFTER_CONFIRMING_S = 1.0, 0.05
_MANY_COMMITS = 500
_LONG_LOG_PAGES = 8000


class Checkpointer:
    """Puts the file in write-ahead mode. ``writing`` is the lock that this process's writers take."""

    def __init__(self, path: Path, connection: Driver, writing: threading.Lock, *, checked: bool) -> None:
        self._path, self._connection, self._writing = path, connection, writing
        self.checked = checked  # until then the file gets nothing, in case it is damaged
        self.empties_log = False
        self.damage: DamagedFile | None = None
        self.trouble: StorageError | None = None
        self._failure: StorageError | None = None
        self.commits = self._folded = self._confirmed = 0
        self._last_commit = 0.0
        self._readers: list[int] = []  # how many commits each has seen
        self._stamp = self._begin()
        self.watch = Watch(path, self._stamp)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="checkpointer", daemon=True)
        self._thread.start()

    @property
    def is_sound(self) -> bool:
        return not (self.damage or self.watch.is_overwritten)

    def committed(self, durable: bool) -> None:
        self.commits += 1
        self._last_commit = time.monotonic()
        if durable:
            self._confirmed = self.commits

    @contextmanager
    def reading(self) -> Iterator[None]:
        self._readers.append(seen := self.commits)
        try:
            yield
        finally:
            self._readers.remove(seen)

    def look(self) -> StorageError | None:
        """Why nothing more may be written, for as long as that holds."""
        cause = self.watch.look()
        found = (
            StorageError("{path}: cannot be written: {cause}.", path=self._path, cause=cause)
            if cause
            else None
        )
        self.trouble = found or self.damage or self._failure
        return self.trouble

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        self.watch.look_inside()

    def close(self) -> None:
        """After ``stop``. Even a file that was renamed gets all the work, through the open connection."""
        if self.is_sound:
            with suppress(sqlite3.Error):
                mark_closed(self._connection)
                self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
        self._connection.close()

    def _begin(self) -> int:
        connection = self._connection
        # A log that is in use already must find its stamps going on.
        is_fresh = connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal"
        stamp: int = first_stamp() if is_fresh else connection.execute("PRAGMA user_version").fetchone()[0]
        connection.begin_writing(durable=False)
        mark_in_use(connection, self._path)
        connection.execute(f"PRAGMA user_version = {stamp}")
        connection.commit()
        if connection.execute("PRAGMA journal_mode = WAL").fetchone()[0] != "wal":
            mark_closed(connection)
            raise StorageError(
                "{path}: cannot be edited on this kind of drive. Copy it to a local one.", path=self._path
            )
        connection.execute(f"PRAGMA user_version = {stamp + 1}")
        return stamp + 1

    def _run(self) -> None:
        while not self._stopping.wait(_TICK_S):
            self.watch.look_inside()
            if self.checked and self.is_sound and self._is_due():
                self._checkpoint()
            self.look()

    def _is_due(self) -> bool:
        waiting = self.commits - self._folded
        if waiting >= _MANY_COMMITS:
            return True
        # Behind a reader SQLite folds in only some pages, and a copy of the file alone would be unsound.
        if not waiting or min([*self._readers], default=self.commits) < self.commits:
            return False
        pause = _PAUSE_AFTER_CONFIRMING_S if self._confirmed > self._folded else _PAUSE_S
        return time.monotonic() - self._last_commit >= pause

    def _checkpoint(self) -> None:
        try:
            if self._fold(nullcontext(), self._writing) > _LONG_LOG_PAGES:
                self._fold(self._writing, nullcontext())  # typing has left no gap, so it must wait this once
            self._failure = None
        except sqlite3.Error as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                self._failure = StorageError(str(plain(error, self._path, "written")))

    def _fold(self, whole: AbstractContextManager[object], end: AbstractContextManager[object]) -> int:
        """Returns the length of the log in pages, or 0 if a reader holds it back."""
        with whole:
            commits = self.commits
            busy, pages, folded = self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            if busy or pages != folded:
                return 0
            # The first write after a checkpoint starts the log anew and syncs it: that should be no key.
            # And SQLite before 3.51.3 can lose pages if the log starts anew during the next checkpoint.
            if self.empties_log:
                self._connection.execute("PRAGMA journal_size_limit = 0")
            with end:
                self._connection.execute(f"PRAGMA user_version = {self._stamp + 1}")
            self._stamp += 1
            self.watch.stamps = range(self._stamp - 1, self._stamp + 1)
            self._folded = commits
            return int(pages) if self.commits != commits else 0
