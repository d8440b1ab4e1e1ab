"""Reading a project from a child process."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from .database import Database

T = TypeVar("T")


def read_apart(path: Path, reading: Callable[..., T], *arguments: object) -> T:
    """``reading(connection, *arguments)``. The file is open only meanwhile, so the window can close it."""
    with Database(path, writable=False) as database, database.read() as connection:
        return reading(connection, *arguments)
