"""What the functions of the interface share: plain values in, and rows and Python's warnings out."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import RedraftError
from ..progress import Progress
from ..store.safety import notices

if TYPE_CHECKING:
    from ..tables.table import Table

File = str | os.PathLike[str]
Files = File | Iterable[File]
Names = str | Iterable[str]
ColumnNames = Mapping[str, Names]  # by role
Rows = list[dict[str, Any]]

_LARGEST_SEED = 2**31


class RedraftWarning(UserWarning):
    """What the command line prints as a warning, such as the columns that were left out."""


def path_of(file: File) -> Path:
    return Path(file).expanduser()


def paths(files: Files | None) -> list[Path]:
    if files is None:
        return []
    return list(map(path_of, [files] if isinstance(files, str | os.PathLike) else files))


def some_paths(files: Files) -> list[Path]:
    if not (found := paths(files)):
        raise RedraftError("Give at least one file to read.")
    return found


def names(given: Names | None) -> list[str]:
    if given is None:
        return []
    return [given] if isinstance(given, str) else list(given)


def roles(columns: ColumnNames | None) -> list[str]:
    """As on the command line."""
    return [f"{role}={name}" for role, given in (columns or {}).items() for name in names(given) or [""]]


def milliseconds(pauses: int | Iterable[int]) -> list[int]:
    given = list(pauses) if isinstance(pauses, Iterable) else [pauses]
    if not all(isinstance(pause, Integral) for pause in given):
        raise RedraftError("Give the pauses in whole milliseconds, such as 500.")
    return list(map(int, given))


def rows_of(table: "Table") -> Rows:
    """With the values that JSON would give, not Redraft's or numpy's own kinds of text and number."""
    return [dict(zip(table.columns, map(_plain, cells), strict=True)) for cells in table.cells()]


def _plain(cell: object) -> object:
    return str(cell) if isinstance(cell, str) else float(cell) if isinstance(cell, float) else cell


@contextmanager
def reporting() -> Iterator[Progress]:
    """Its warnings point at the line that called the interface."""
    notices.take()
    yield (progress := Progress())
    for message in *progress.warnings, *notices.take():
        warnings.warn(message, RedraftWarning, stacklevel=4)


def checked_seed(seed: int) -> int:
    if not (isinstance(seed, Integral) and 0 <= seed <= _LARGEST_SEED):
        raise RedraftError("The seed must be a whole number from 0 to {largest:,}.", largest=_LARGEST_SEED)
    return int(seed)
