"""Building the parts of a search index, and keeping them in the file that holds their units.

There they share every copy, backup and rollback with the units. Ids are never used again and a unit never
changes, so a part stays right: it can only name units that have since been deleted. The table is made when
first needed and is no part of the schema, so that a Redraft which does not know it can share the file.
"""

import sqlite3
import zlib
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from ..localising import tr
from ..progress import Progress
from ..store.connections import driver_of, fetch
from ..store.database import Database
from .index_part import FORMAT, IndexPart, PartBuilder

MOST_UNINDEXED = 2000  # so many are scanned in a fraction of a millisecond
_GROWTH = 10  # each part is at least this many times the next, which keeps them few
_UNITS_A_READ = 5000
_MANY_UNITS = 100_000
_TABLE = """CREATE TABLE IF NOT EXISTS search_index (
    id INTEGER PRIMARY KEY, format INTEGER, after_id INTEGER, last_id INTEGER, checksum INTEGER, data BLOB)"""

_Reading = Callable[[], AbstractContextManager[Connection]]


class Stored(NamedTuple):
    row: int
    after: int
    last: int
    checksum: int


_loaded: WeakValueDictionary[Stored, IndexPart] = WeakValueDictionary()  # an analysis shares the window's


def last_id(connection: Connection) -> int:
    return int(fetch(connection, "SELECT max(id) FROM units")[0][0] or 0)


def count_after(connection: Connection, after: int, most: int) -> int:
    query = "SELECT count(*) FROM (SELECT 1 FROM units WHERE id > ? LIMIT ?)"
    return int(fetch(connection, query, after, most)[0][0])


def digest_of(connection: Connection, after: int, last: int) -> int:
    """Changes with any source among these units. The digests of two ranges add up to that of both."""
    # The plus makes SQLite read the narrow index of hashes in place of the table.
    unit = "+id" if last - after > _MANY_UNITS else "id"
    total = "sum((id % 65521 + 1) * source_hash % 2147483647 + 1)"
    query = f"SELECT {total} FROM units WHERE {unit} > ? AND {unit} <= ?"
    return int(fetch(connection, query, after, last)[0][0] or 0)


def checksum_of(data: bytes) -> int:
    return zlib.crc32(data, FORMAT)


def list_parts(connection: Connection) -> list[Stored]:
    query = "SELECT id, after_id, last_id, checksum FROM search_index WHERE format = ?"
    try:
        return list(map(Stored._make, fetch(connection, query, FORMAT)))
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT):  # no table, or damaged
            return []
        raise


def load_part(connection: Connection, listed: Sequence[Stored], after: int) -> IndexPart | None:
    """The one that goes on from ``after``, unless it is damaged."""
    for stored in (one for one in listed if one.after == after):
        part = _loaded.get(stored)
        if part is None:
            with (
                suppress(sqlite3.DatabaseError),
                driver_of(connection).blobopen("search_index", "data", stored.row, readonly=True) as blob,
            ):
                if (data := blob.read()) and checksum_of(data) == stored.checksum:
                    part = _loaded[stored] = IndexPart(data)
        if part and part.after == after:
            return part
    return None


def store_part(connection: Connection, part: IndexPart) -> None:
    """In place of those that it takes in."""
    fetch(connection, _TABLE)
    fetch(connection, "DELETE FROM search_index WHERE after_id >= ? OR format IS NOT ?", part.after, FORMAT)
    values = FORMAT, part.after, part.last, checksum_of(part.data), len(part.data)
    query = "INSERT INTO search_index VALUES (NULL, ?, ?, ?, ?, zeroblob(?))"
    row = driver_of(connection).execute(query, values).lastrowid
    assert row is not None
    with driver_of(connection).blobopen("search_index", "data", row) as blob:
        blob.write(part.data)


def drop_index(connection: Connection) -> None:
    fetch(connection, "DROP TABLE IF EXISTS search_index")


def update_index(connection: Connection, progress: Progress) -> None:
    """For the end of a transaction that may have added many units."""
    listed, parts, covered = list_parts(connection), [], 0
    while part := load_part(connection, listed, covered):
        parts.append(part)
        covered = part.last
    if count_after(connection, covered, MOST_UNINDEXED + 1) > MOST_UNINDEXED:
        last = last_id(connection)
        store_part(connection, build_here(connection, start_of_next(parts, last), last, progress))


def start_of_next(parts: Sequence[IndexPart], last: int) -> int:
    """A new part takes in those before it that are not much larger."""
    after = parts[-1].last if parts else 0
    for part in reversed(parts):
        if part.size >= _GROWTH * (last - after):
            break
        after = part.after
    return after


def build_here(connection: Connection, after: int, last: int, progress: Progress) -> IndexPart:
    return IndexPart(_build(lambda: nullcontext(connection), after, last, progress))


def build_from_file(file: Path, after: int, last: int, digest: int | None, progress: Progress) -> bytes:
    """For a child process. Empty if a ``digest`` is given and the file's units are others."""
    with Database(file, writable=False) as database:
        with database.read() as connection:
            if digest is not None and digest != digest_of(connection, after, last):
                return b""
        return _build(database.read, after, last, progress)


def file_of(connection: Connection) -> Path:
    """That of an older or unfinished project is not where its name says."""
    return Path(fetch(connection, "PRAGMA database_list")[0][2])


def _build(reading: _Reading, after: int, last: int, progress: Progress) -> bytes:
    """Reads a little at a time, so that nobody who writes has to wait."""
    query = "SELECT id, source FROM units WHERE id > ? AND id <= ? ORDER BY id LIMIT ?"
    builder, done, digest = PartBuilder(), after, 0
    while done < last:
        progress.on_step(tr("Indexing the memory: {done:.0%}", done=(done - after) / (last - after)))
        with reading() as connection:
            rows = fetch(connection, query, done, last, _UNITS_A_READ)
            end = rows[-1][0] if rows else last
            digest += digest_of(connection, done, end)
        builder.add(rows)
        done = end
    return builder.finish(after, last, digest)
