"""Keeping a writable shared memory up to date with what a project has confirmed."""

from typing import Any

import numpy as np
from sqlalchemy import Connection

from core.memory.driver import fetch
from core.memory.index_part import Integers
from core.memory.shared_file import SharedFile
from core.store.settings import read_value, write_value

_COLUMNS = 'source_hash, source, target, previous, "key", codes'
_CONFIRMED = "FROM units WHERE assignment_id IS NOT NULL"
# The plus keeps SQLite to the range of ids, away from the index of all that is confirmed.
_NEW = f"SELECT {_COLUMNS}, assignment_id FROM units WHERE id > ? AND +assignment_id IS NOT NULL ORDER BY id"
_WRITTEN = "SELECT group_concat(substr(written_by, ?)) FROM units WHERE written_by BETWEEN ? AND ?"
_ADD_IF_NEW = f"""INSERT INTO units ({_COLUMNS}, written_by) SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7
    WHERE NOT EXISTS (SELECT 1 FROM units
        WHERE source_hash = ?1 AND (source, target, previous, "key") IS (?2, ?3, ?4, ?5))"""


class Publisher:
    """After the first time, it reads only the new units, unless a count shows that some were withdrawn."""

    def __init__(self, file: SharedFile, project_id: str) -> None:
        self._file, self._mark_name, self._prefix = file, f"written_by:{project_id}", f"{project_id}:"
        self._mark: int | None = None  # the file's, as it was left: the last unit that it was given
        self._seen = 0
        self._standing: Integers = np.zeros(0, np.int64)  # the assignments that have a unit, in order

    def publish(self, connection: Connection) -> None:
        [(last,)] = fetch(
            connection, "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'units'"
        )
        with self._file.read() as shared:
            mark = read_value(shared, self._mark_name) or 0
            is_known = mark == self._mark and self._seen <= last
            # A project that was restored from a backup is behind its mark, and uses those ids again.
            rows = fetch(connection, _NEW, self._seen if is_known else mark if mark <= last else 0)
            standing = _with(self._standing, [row[-1] for row in rows])
            withdrawn = []
            if not is_known or fetch(connection, f"SELECT count(*) {_CONFIRMED}") != [(len(standing),)]:
                standing = _numbers(fetch(connection, f"SELECT group_concat(assignment_id) {_CONFIRMED}"))
                written = fetch(shared, _WRITTEN, len(self._prefix) + 1, self._prefix, f"{self._prefix}~")
                withdrawn = np.setdiff1d(_numbers(written), standing, assume_unique=True).tolist()
        if rows or withdrawn or mark > last:
            self._write(rows, withdrawn, mark := last)
        self._mark, self._seen, self._standing = mark, last, standing

    def _write(self, rows: list[Any], withdrawn: list[int], mark: int) -> None:
        writers = [(f"{self._prefix}{one}",) for one in (*withdrawn, *(row[-1] for row in rows))]
        with self._file.write() as shared:
            if writers:
                shared.exec_driver_sql("DELETE FROM units WHERE written_by = ?", writers)
            if rows:
                shared.exec_driver_sql(_ADD_IF_NEW, [(*row[:-1], f"{self._prefix}{row[-1]}") for row in rows])
            write_value(shared, self._mark_name, mark)


def _numbers(joined: list[Any]) -> Integers:
    return np.sort(np.fromstring(joined[0][0] or "", np.int64, sep=","))


def _with(ordered: Integers, more: list[int]) -> Integers:
    new = np.sort(np.array(more, np.int64))
    places = ordered.searchsorted(new)
    is_missing = places == ordered.searchsorted(new, "right")
    return np.insert(ordered, places[is_missing], new[is_missing])
