"""Reading and writing the units of a memory, in a project or in a file of its own."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import islice

from sqlalchemy import Connection, Table, bindparam, delete, insert, select

from core.formats.document import Unit
from core.store.schema import memories, segments, shared_units, units
from core.store.segments import Segment
from core.text.tokens import nfc

OWN, IMPORTED, SHARED = "own", "imported", "shared"

_ROWS_PER_INSERT = 5000


def source_hash(source: str) -> int:
    return zlib.crc32(nfc(source).encode())


def add_units(connection: Connection, new: Iterable[Unit], memory_id: int | None = None) -> int:
    """Adds those that the memory does not hold yet. Without ``memory_id``, it is a memory file."""
    table = shared_units if memory_id is None else units
    owner = {} if memory_id is None else {"memory_id": memory_id}
    same_memory = [table.c[name] == value for name, value in owner.items()]
    remaining, added = iter(new), 0
    while chunk := {(unit.source, unit.target): unit for unit in islice(remaining, _ROWS_PER_INSERT)}:
        hashes = {source_hash(source) for source, _ in chunk}
        held = select(table.c.source, table.c.target).where(table.c.source_hash.in_(hashes), *same_memory)
        for source, target in connection.execute(held):
            chunk.pop((source, target), None)
        if chunk:
            connection.execute(insert(table), [_row(unit) | owner for unit in chunk.values()])
        added += len(chunk)
    return added


def read_units(connection: Connection, table: Table) -> Iterator[Unit]:
    rows = connection.execute(select(table.c.source, table.c.target, table.c.codes).order_by(table.c.id))
    return (Unit(source, target, codes or {}) for source, target, codes in rows)


_FORGET = delete(units).where(units.c.assignment_id == bindparam("assignment_id"))
_REMEMBER = insert(units).values(
    memory_id=select(memories.c.id).where(memories.c.kind == OWN).scalar_subquery(),
    codes=select(segments.c.codes).where(segments.c.id == bindparam("segment_id")).scalar_subquery(),
)


def remember(connection: Connection, segment: Segment) -> None:
    """Puts a confirmed segment in the project's own memory, in place of its earlier translation."""
    key = {"assignment_id": segment.assignment_id}
    connection.execute(_FORGET, key)
    if segment.source.strip() and segment.target.strip():
        texts = {
            "source": segment.source,
            "target": segment.target,
            "source_hash": source_hash(segment.source),
        }
        connection.execute(_REMEMBER, key | texts | {"segment_id": segment.id})


def _row(unit: Unit) -> dict[str, object]:
    return unit._asdict() | {"codes": unit.codes or None, "source_hash": source_hash(unit.source)}
