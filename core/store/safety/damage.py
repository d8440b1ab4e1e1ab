"""Noticing that a file is damaged."""

import sqlite3
from pathlib import Path

from ...errors import DamagedFile
from ...localising import tr
from ..connections import UNREADABLE, plainly
from .wal import is_unfinished

SMALL_BYTES = 4_000_000  # checking this much takes less time than a launch can feel


def is_small(path: Path) -> bool:
    return path.stat().st_size <= SMALL_BYTES


def refuse_cut_off(connection: sqlite3.Connection, path: Path, shown_as: Path) -> None:
    """SQLite itself misses only the loss of less than a page, which it reads as zeros."""
    (page_size,) = connection.execute("PRAGMA page_size").fetchone()
    if path.stat().st_size % page_size and not is_unfinished(path):
        raise DamagedFile(shown_as, tr("its end is missing"))


def refuse_damaged(connection: sqlite3.Connection, shown_as: Path, *, thorough: bool) -> None:
    """Reads every page, without the interpreter lock. A thorough check also compares indexes with tables."""
    with plainly(shown_as, "read"):
        found = connection.execute(f"PRAGMA {'integrity' if thorough else 'quick'}_check(1)").fetchall()
    if found != [("ok",)]:
        raise DamagedFile(shown_as, tr(UNREADABLE))
