"""Telling whether a write-ahead log belongs to the file beside it.

SQLite applies any log that it finds there, which ruins a file that was restored, synced or replaced. So a
file in use carries a stamp, its ``user_version``, which starts at random and rises by one after each
checkpoint. The log's copies of the first page carry it too. SQLite's wal.c describes the layout.
"""

import secrets
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ...files.disk import explained, peek

_HEADER, _FRAME = struct.Struct(">4I8s2I"), struct.Struct(">2I8s2I")
_BYTE_ORDERS = {0x377F0682: "<", 0x377F0683: ">"}
_STAMP = slice(60, 64)
_LARGEST_PAGE = 65536
_SET_ASIDE = "-wal-unused-"


def log_of(path: Path) -> Path:
    return _beside(path, "-wal")


def index_of(path: Path) -> Path:
    return _beside(path, "-shm")


def is_unfinished(path: Path) -> bool:
    """Whether the file alone may not be all there is."""
    return log_of(path).exists() or _beside(path, "-journal").exists()


def first_stamp() -> int:
    return 2 + secrets.randbelow(2**30)


def stamp_of(path: Path) -> int | None:
    stamp = peek(path, "PRAGMA user_version")
    return stamp if isinstance(stamp, int) else None


def log_fits(path: Path) -> bool:
    with suppress(OSError), log_of(path).open("rb") as log:
        stamp, fits = stamp_of(path), True
        for one in _stamps(log):
            if stamp == one or (fits and stamp == one - 1):
                return True
            fits = False
        return fits or stamp_of(path) != stamp  # then its writer is at work
    return True


def set_log_aside(path: Path) -> Path:
    aside = _beside(path, f"{_SET_ASIDE}{secrets.token_hex(2)}")
    with explained(log_of(path), "moved"):
        log_of(path).rename(aside)
        index_of(path).unlink(missing_ok=True)
    return aside


def logs_set_aside(path: Path) -> list[Path]:
    start = _beside(path, _SET_ASIDE)
    return [one for one in start.parent.iterdir() if one.name.startswith(start.name)]


def _beside(path: Path, ending: str) -> Path:
    return Path(f"{path.resolve()}{ending}")


def _stamps(log: BinaryIO) -> Iterator[int]:
    with suppress(struct.error):  # the end of the log
        magic, _, page_size, _, salt, *sums = _HEADER.unpack(log.read(_HEADER.size))
        while magic in _BYTE_ORDERS and page_size <= _LARGEST_PAGE:
            number, _, own_salt, *own_sums = _FRAME.unpack(frame := log.read(_FRAME.size))
            page = log.read(page_size)
            if own_salt != salt:
                return
            if number == 1:
                if _checksum(_BYTE_ORDERS[magic], frame[:8] + page, *sums) != own_sums:
                    return  # half written
                yield int.from_bytes(page[_STAMP])
            sums = own_sums


def _checksum(byte_order: str, content: bytes, first: int, second: int) -> list[int]:
    for one, other in struct.iter_unpack(f"{byte_order}2I", content):
        first = (first + one + second) % 2**32
        second = (second + other + first) % 2**32
    return [first, second]
