"""What it takes to rebuild an open file after another program has written over it.

That is a private copy of one moment, and the statements that were committed since. The copy is one of
SQLite's temporary databases, which has no name and ends with the process.
"""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from ..connections import Driver
from ..statements import Statements

_MANY_ROWS = 20_000  # written since the copy, which is then made anew
_PAGES_A_STEP = 1000


class Standby:
    """``writing`` is the lock that this process's writers take."""

    def __init__(self, writing: threading.Lock) -> None:
        self._writing = writing
        self._using = threading.Lock()
        self._copy: sqlite3.Connection | None = None
        self._since: list[Statements] = []
        self._rows = 0

    @property
    def is_whole(self) -> bool:
        return self._copy is not None and all(one.is_whole for one in self._since)

    @property
    def is_due(self) -> bool:
        return not self.is_whole or self._rows > _MANY_ROWS

    def follow(self, committed: Statements) -> None:
        """Call with the writers' lock held."""
        if committed.rows:
            self._since.append(committed)
            self._rows += committed.rows

    def renew(self, source: Driver, on_step: Callable[[], None], is_sound: Callable[[], bool]) -> None:
        """``on_step`` may raise to stop it."""
        with self._using, ExitStack() as unused:
            copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
            unused.callback(copy.close)
            with self._writing:
                source.execute("BEGIN")
                source.execute("PRAGMA schema_version").fetchall()
                covered, rows = len(self._since), self._rows
            source.backup(copy, pages=_PAGES_A_STEP, progress=lambda *_: on_step())
            source.rollback()
            if is_sound():
                unused.pop_all()
                self.close()
                with self._writing:
                    self._copy, self._since, self._rows = copy, self._since[covered:], self._rows - rows

    @contextmanager
    def rebuilt(self) -> Iterator[sqlite3.Connection]:
        """For a file that takes no more writes, and only if ``is_whole``."""
        with self._using:
            copy = self._copy
            assert copy
            while self._since:
                try:
                    with copy:
                        copy.execute("BEGIN")
                        self._since[0].run_in(copy)
                    del self._since[0]
                except sqlite3.IntegrityError:  # it was made from what the other program had written
                    self._since.clear()
            copy.executescript("DELETE FROM summaries; DELETE FROM summary_state")
            yield copy

    def close(self) -> None:
        if self._copy:
            self._copy.close()
