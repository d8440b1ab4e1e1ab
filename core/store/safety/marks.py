"""Two settings that a file carries about itself: that it is in use, and what its backups are known by."""

import json
import sqlite3
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from ...files.disk import fingerprint, peek, this_machine

IDENTITY = "file_id"
_IN_USE = "in_use"


class Use(Enum):
    CLOSED = auto()
    HERE = auto()  # now, or until its program was killed
    COPIED = auto()
    ELSEWHERE = auto()  # on another computer, or copied from there


def use_of(path: Path) -> Use:
    """The mark is in the file itself, which is all that a copy or a sync program is sure to carry along."""
    machine, _, place = _read(path, _IN_USE).partition(" ")
    if not machine:
        return Use.CLOSED
    return Use.ELSEWHERE if machine != this_machine() else Use.HERE if place == _place(path) else Use.COPIED


def mark_in_use(connection: sqlite3.Connection, path: Path) -> None:
    _write(connection, _IN_USE, f"{this_machine()} {_place(path)}")


def mark_closed(connection: sqlite3.Connection) -> None:
    connection.execute("DELETE FROM settings WHERE name = ?", [_IN_USE])


def identity_of(path: Path) -> str:
    """It follows a file that is moved or copied. Empty if it cannot be read."""
    return _read(path, IDENTITY)


def mark_identity(connection: sqlite3.Connection, identity: str) -> None:
    _write(connection, IDENTITY, identity)


def _place(path: Path) -> str:
    return fingerprint(path.resolve(), path.stat().st_ino)


def _read(path: Path, name: str) -> str:
    with suppress(ValueError):
        return str(json.loads(str(peek(path, f"SELECT value FROM settings WHERE name = '{name}'"))))
    return ""


def _write(connection: sqlite3.Connection, name: str, value: str) -> None:
    connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [name, json.dumps(value)])
