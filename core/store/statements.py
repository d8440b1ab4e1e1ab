"""The statements by which one transaction changed a file, kept so that they can be run again."""

import re
import sqlite3
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Self

_MOST_VALUES = 1_000_000  # an import of more would take too much memory
_CHANGE = re.compile(r'\s*(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM)\s+"?(\w+)')
_CACHES = ("summaries", "summary_state", "search_index")


class Statements:
    __slots__ = ("_kept", "_values", "rows")

    def __init__(self) -> None:
        self._kept: list[tuple[str, list[Any]]] = []
        self.rows = self._values = 0

    @property
    def is_whole(self) -> bool:
        return self._values <= _MOST_VALUES

    def note(self, sql: str, rows: list[Any]) -> None:
        if rows and _changes_work(sql):
            self._values += len(rows) * len(rows[0])
            self.rows += len(rows)
            self._kept.append((sql, rows))
            if not self.is_whole:
                self._kept.clear()

    def run_in(self, connection: sqlite3.Connection) -> None:
        for sql, rows in self._kept:
            for values in rows:
                connection.execute(sql, values).fetchall()


class NotingCursor(sqlite3.Cursor):
    statements: Statements

    def execute(self, sql: str, values: Any = (), /) -> Self:
        super().execute(sql, values)
        self.statements.note(sql, [values])
        return self

    def executemany(self, sql: str, rows: Iterable[Any], /) -> Self:
        super().executemany(sql, rows := list(rows))
        self.statements.note(sql, rows)
        return self


@lru_cache(maxsize=256)
def _changes_work(sql: str) -> bool:
    found = _CHANGE.match(sql)
    return found is not None and found[1] not in _CACHES
