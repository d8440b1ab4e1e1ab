"""Reading and writing the units of a memory, in a project or in a file of its own."""

import json
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from sqlalchemy import Connection, Table, bindparam, delete, insert, select

from core.errors import RedraftError
from core.formats.document import Unit
from core.localising import tr
from core.memory.driver import fetch
from core.store.connections import driver_of
from core.store.schema import memories, units
from core.store.segments import Segment, context_of, neighbour, read_codes
from core.text.tokens import nfc

OWN, IMPORTED, SHARED = "own", "imported", "shared"
FILE = "file"  # one that is opened by itself
OWN_NAME = "This project"

_UNITS_AT_ONCE = 200  # many more would outlast the processor's cache, and wake the garbage collector
_VALUES_A_UNIT = 6
_CACHE_KIB = 32_000  # holds the index of a million hashes, which is written all over


def source_hash(source: str) -> int:
    return zlib.crc32(nfc(source).encode())


def add_units(connection: Connection, new: Iterable[Unit], memory_id: int | None = None) -> int:
    """Adds those that the memory does not hold yet. Without ``memory_id``, it is a memory file."""
    same_memory = "" if memory_id is None else f" AND memory_id = {memory_id:d}"
    remaining, added = iter(new), 0
    [(cache_size,)] = fetch(connection, "PRAGMA cache_size")
    fetch(connection, f"PRAGMA cache_size = -{_CACHE_KIB}")
    try:
        while chunk := list(islice(remaining, _UNITS_AT_ONCE)):
            if values := _values_of_new(connection, chunk, same_memory):
                added += (rows := len(values) // _VALUES_A_UNIT)
                driver_of(connection).execute(_insert_of(rows, memory_id), values)
    finally:
        fetch(connection, f"PRAGMA cache_size = {cache_size:d}")
    return added


@lru_cache(_UNITS_AT_ONCE)
def _insert_of(rows: int, memory_id: int | None) -> str:
    """Takes 0 in place of None, which Python is far slower to bind.

    Without OR FAIL, or with a function such as nullif, SQLite would first copy every page that it changes.
    """
    column, owner = ("", "") if memory_id is None else (", memory_id", f", {memory_id:d}")
    optional = ", ".join(f"CASE WHEN column{n} IS NOT 0 THEN column{n} END" for n in (4, 5, 6))
    values = ", ".join(["(?, ?, ?, ?, ?, ?)"] * rows)
    return f"""INSERT OR FAIL INTO units (source_hash, source, target, codes, previous, "key"{column})
        SELECT column1, column2, column3, {optional}{owner} FROM (VALUES {values})"""


def _values_of_new(connection: Connection, chunk: list[Unit], same_memory: str) -> list[object]:
    """For ``_insert_of``. One without a context is held already if its texts are."""
    hashes = [source_hash(unit.source) for unit in chunk]
    query = """SELECT source, target, previous, "key" FROM units
        WHERE source_hash IN (SELECT value FROM json_each(?))"""
    held = set(fetch(connection, query + same_memory, json.dumps(hashes)))
    held |= {(source, target, None, None) for source, target, _, _ in held}
    values: list[object] = []
    for hashed, (source, target, codes, previous, key, *_) in zip(hashes, chunk, strict=True):
        if (identity := (source, target, previous, key)) not in held:
            held.add(identity)
            if previous is not None or key is not None:
                held.add((source, target, None, None))
            values += hashed, source, target, json.dumps(codes) if codes else 0
            values += 0 if previous is None else previous, 0 if key is None else key
    return values


def read_units(connection: Connection, table: Table) -> Iterator[Unit]:
    rows = connection.execute(select(*(table.c[name] for name in Unit._fields[:5])).order_by(table.c.id))
    return (Unit(source, target, codes or {}, previous, key) for source, target, codes, previous, key in rows)


def change_unit(connection: Connection, table: Table, unit_id: int, texts: tuple[str, str] | None) -> None:
    """Deletes it for None. A changed one gets a new id, by which search indexes notice it."""
    old = connection.execute(select(table).filter_by(id=unit_id)).first()
    if old is None:
        raise RedraftError(tr("The memory has no entry {unit_id}.", unit_id=unit_id))
    if texts and not all(map(str.strip, texts)):
        raise RedraftError(tr("An entry needs both a source and a target."))
    connection.execute(delete(table).filter_by(id=unit_id))
    if texts:
        new = {"id": None, "source": texts[0], "target": texts[1], "source_hash": source_hash(texts[0])}
        connection.execute(insert(table), old._asdict() | new)


_FORGET = delete(units).where(units.c.assignment_id == bindparam("assignment_id"))
_OWN = select(memories.c.id).where(memories.c.kind == OWN)
_REMEMBER = insert(units).values(memory_id=_OWN.scalar_subquery())


def remember(connection: Connection, segment: Segment) -> None:
    """Puts a confirmed segment in the project's own memory, if it has one, in place of its earlier text."""
    forget(connection, segment.assignment_id)
    if segment.source.strip() and segment.target.strip() and connection.scalar(_OWN):
        previous = context_of(segment, neighbour(connection, segment, -1))
        unit = Unit(segment.source, segment.target, read_codes(connection, segment.id), previous, segment.key)
        connection.execute(_REMEMBER, unit_row(unit) | {"assignment_id": segment.assignment_id})


def forget(connection: Connection, assignment_id: int) -> None:
    connection.execute(_FORGET, {"assignment_id": assignment_id})


def unit_row(unit: Unit) -> dict[str, object]:
    stored = dict(zip(Unit._fields[:5], unit, strict=False))
    return stored | {"codes": unit.codes or None, "source_hash": source_hash(unit.source)}
