"""The thread that folds the write-ahead log into the file, so that no key waits for the disk."""

import sqlite3
import threading
import time
from contextlib import AbstractContextManager, nullcontext, suppress

from core.store.connections import Driver

_TICK_S = 0.2
_PAUSE_S, _PAUSE_AFTER_CONFIRMING_S = 1.0, 0.05
_MANY_COMMITS = 500
_LONG_LOG_PAGES = 8000


class Keeper:
    def __init__(self, connection: Driver, writing: threading.Lock) -> None:
        self._connection, self._writing = connection, writing
        self._commits = self._folded = self._confirmed = 0
        self._last_commit = 0.0
        self._stamp = 0
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="keeper", daemon=True)
        self._thread.start()

    def committed(self, durable: bool) -> None:
        self._commits += 1
        self._last_commit = time.monotonic()
        if durable:
            self._confirmed = self._commits

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        self._connection.close()

    def _run(self) -> None:
        while not self._stopping.wait(_TICK_S):
            pause = _PAUSE_AFTER_CONFIRMING_S if self._confirmed > self._folded else _PAUSE_S
            waiting = self._commits - self._folded
            if waiting >= _MANY_COMMITS or (waiting and time.monotonic() - self._last_commit >= pause):
                with suppress(sqlite3.Error):
                    if self._fold(nullcontext(), self._writing) > _LONG_LOG_PAGES:
                        self._fold(self._writing, nullcontext())

    def _fold(self, whole: AbstractContextManager[object], end: AbstractContextManager[object]) -> int:
        with whole:
            commits = self._commits
            busy, pages, folded = self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            if not busy and pages == folded:
                # The first write after a checkpoint starts the log anew and syncs it. That must be no key.
                with end:
                    self._stamp += 1
                    self._connection.begin_writing(durable=False)
                    self._connection.execute(f"PRAGMA user_version = {self._stamp}")
                    self._connection.commit()
                self._folded = commits
        return int(pages)
