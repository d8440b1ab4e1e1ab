"""Suggestions, stored exactly as they were offered."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, insert, select

from core.store.schema import suggestions
from core.store.segments import Segment


class Origin(StrEnum):
    MT = "mt"
    TM = "tm"
    PROPAGATED = "propagated"
    IMPORTED = "imported"
    NONE = "none"


class Suggestion(NamedTuple):
    origin: str
    provider: str | None  # the engine or the memory
    text: str
    match: int | None = None
    matched_source: str | None = None
    adapted: str | None = None  # the numbers that were substituted
    engine_version: str | None = None  # only of an engine that ran here
    confidence: float | None = None
    warning: str | None = None


_OF_SEGMENT = (
    select(suggestions.c.id, *(suggestions.c[name] for name in Suggestion._fields))
    .where(suggestions.c.segment_id == bindparam("segment_id"))
    .order_by(suggestions.c.id)
)
FROM_FILE = "file"
_FROM_FILE = _OF_SEGMENT.where(suggestions.c.version == FROM_FILE)


def read_suggestions(connection: Connection, segment_id: int) -> dict[int, Suggestion]:
    return {
        row[0]: Suggestion._make(row[1:])
        for row in connection.execute(_OF_SEGMENT, {"segment_id": segment_id})
    }


def machine_translations(stored: dict[int, Suggestion]) -> list[Suggestion]:
    return [suggestion for suggestion in stored.values() if suggestion.origin == Origin.MT]


def offered_mt(connection: Connection, segment: Segment) -> list[Suggestion]:
    """A split may leave a part with an empty one, which is no offer."""
    return [one for one in machine_translations(read_suggestions(connection, segment.id)) if one.text]


def matches_in_file(connection: Connection, segment_id: int) -> list[Suggestion]:
    return [Suggestion._make(row[1:]) for row in connection.execute(_FROM_FILE, {"segment_id": segment_id})]


def joint_suggestion(parts: Sequence[Suggestion], text: str) -> Suggestion:
    """Of several put together. It is MT only if all are, so that a TM match cannot flatter an engine."""
    leading = next((part for part in parts if part.origin != Origin.MT), parts[0])
    provider = leading.provider if all(part.provider == leading.provider for part in parts) else None
    match = leading.match if all(part.match == leading.match for part in parts) else None
    versions = {part.engine_version for part in parts}
    version = leading.engine_version if provider and len(versions) == 1 else None
    return Suggestion(leading.origin, provider, text, match, engine_version=version)


def add_suggestions(
    connection: Connection, new: Iterable[tuple[Segment, Suggestion]], version: str = "raw"
) -> list[int]:
    first = (connection.scalar(select(func.max(suggestions.c.id))) or 0) + 1
    rows = [
        suggestion._asdict() | {"id": new_id, "segment_id": segment.id, "source_id": segment.source_id}
        for new_id, (segment, suggestion) in enumerate(new, first)
    ]
    if rows:
        connection.execute(insert(suggestions).values(version=version), rows)
    return list(range(first, first + len(rows)))


def suggestion_id(connection: Connection, segment: Segment, suggestion: Suggestion) -> int:
    """Stores the suggestion unless this segment has been offered it before."""
    known = [key for key, stored in read_suggestions(connection, segment.id).items() if stored == suggestion]
    return (known or add_suggestions(connection, [(segment, suggestion)]))[0]
