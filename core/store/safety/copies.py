"""Copies of a file that may be in use. Each is one closed file, checked before it gets its name."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from ...files.disk import sqlite_uri
from ..connections import connect
from .damage import is_small, refuse_damaged
from .marks import mark_closed, mark_identity

_PAGES_A_STEP = 1000


def copy_pages(source: sqlite3.Connection, draft: Path, on_step: Callable[[], object] = lambda: None) -> None:
    """Of one moment, whatever is written meanwhile. ``on_step`` may raise to stop it."""

    def step(*_: int) -> None:
        os.fsync(file.fileno())  # little by little, or a confirmation's sync could queue behind all of it
        on_step()

    source.execute("SAVEPOINT copying")
    try:
        source.execute("PRAGMA schema_version").fetchall()
        with draft.open("rb+") as file, closing(sqlite3.connect(draft)) as target:
            target.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            source.backup(target, pages=_PAGES_A_STEP, progress=step)
    finally:
        source.rollback()


def copy_rows(source: sqlite3.Connection, draft: Path) -> None:
    """Slower, but leaves out free pages and whatever they still hold."""
    source.execute("PRAGMA query_only = OFF")  # it writes to the copy alone
    source.execute("VACUUM INTO ?", [str(draft)])


def give_mode(draft: Path, mode: int) -> None:
    """Before it is filled, so that nobody reads it who could not read the original. Its owner may write."""
    with suppress(OSError):  # some drives have no permissions
        draft.chmod(mode & 0o777 | 0o600)


def finish_copy(draft: Path, original: Path, identity: str = "") -> None:
    with closing(connect(sqlite_uri(draft, "mode=rw"), writable=True)) as copy:
        copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA user_version = 0")
        refuse_damaged(copy, original, thorough=is_small(draft))
        mark_closed(copy)
        if identity:
            mark_identity(copy, identity)
