"""Telling a writable shared memory what a project has confirmed and withdrawn.

A copy or a restored backup is the same project on another branch of its history. So each change to the
project's own units names its branch, and the memory notes how far it has followed each. It is told every
change once: opening an older file alters nothing, and the latest confirmation of a segment stands.
"""

from contextlib import closing
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import Connection

from core.memory.driver import fetch
from core.memory.shared_file import SharedFile
from core.memory.units import today
from core.store.connections import driver_of
from core.store.marks import IDENTITY
from core.store.settings import read_languages, read_value, write_value

_NEWEST_FIRST = "SELECT id, branch, assignment_id, source_hash FROM unit_changes ORDER BY id DESC"
_COLUMNS = 'source_hash, source, target, previous, "key", codes'
_STANDING = f"""SELECT {_COLUMNS}, assignment_id FROM units
    WHERE assignment_id IN (SELECT assignment_id FROM unit_changes WHERE id >= ?) ORDER BY id"""
# Two branches may have given one id to different segments.
_WITHDRAW = "DELETE FROM units WHERE written_by = ? AND source_hash = ?"
# Each project has its own unit, even for the same texts, so that it can withdraw it alone.
_ADD = f"INSERT INTO units ({_COLUMNS}, written_by, changed_at, language) VALUES (?{', ?' * 8})"


class _Change(NamedTuple):
    id: int
    branch: str
    assignment_id: int
    source_hash: int


def project_identity(project: Connection) -> str:
    """It stays through renaming, copying and restoring. Projects from before 0.5 had one for memories."""
    return str(read_value(project, "project_id") or read_value(project, IDENTITY))


def knows(memory: Connection, identity: str) -> bool:
    """Whether that project has been allowed to write to it."""
    return bool(fetch(memory, "SELECT 1 FROM settings WHERE name GLOB ?", f"{_marks_name(identity)}*"))


def has_confirmed(project: Connection) -> bool:
    return bool(fetch(project, "SELECT 1 FROM unit_changes LIMIT 1"))


def publish(project: Connection, file: SharedFile) -> None:
    identity = project_identity(project)
    with file.read() as memory:
        marks = read_value(memory, _marks_name(identity))
    if marks is not None and not _untold(project, marks):
        return
    with file.write() as memory:
        marks = read_value(memory, _marks_name(identity)) or {}
        if changes := _untold(project, marks):
            replaced = {(f"{identity}:{one.assignment_id}", one.source_hash) for one in changes}
            memory.exec_driver_sql(_WITHDRAW, list(replaced))
            stamp = today(), read_languages(project).target.code
            standing = fetch(project, _STANDING, changes[0].id)
            if rows := [(*row, f"{identity}:{assignment_id}", *stamp) for *row, assignment_id in standing]:
                memory.exec_driver_sql(_ADD, rows)
        write_value(memory, _marks_name(identity), marks | {one.branch: one.id for one in changes})


def _marks_name(identity: str) -> str:
    return f"written_by:{identity}"


def _untold(project: Connection, marks: dict[str, int]) -> list[_Change]:
    """Oldest first. A memory that has had a change has had all before it."""
    with closing(driver_of(project).cursor().execute(_NEWEST_FIRST)) as rows:
        return list(takewhile(lambda one: one.id > marks.get(one.branch, 0), map(_Change._make, rows)))[::-1]
