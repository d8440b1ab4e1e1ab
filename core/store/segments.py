"""Segments with their current targets."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from core.store.schema import assignments, documents, segment_parents, segments, sources, suggestions


class Status(StrEnum):
    NEW = "new"
    DRAFT = "draft"
    CONFIRMED = "confirmed"
    LOCKED = "locked"


class Segment(NamedTuple):
    """One assignment of a segment. ``origin``, ``provider`` and ``match`` are its starting text's."""

    id: int
    assignment_id: int
    document: str
    external_id: str | None
    source_id: int
    source: str
    target: str
    status: str
    revision: int
    origin: str | None
    provider: str | None
    match: int | None

    @property
    def finished(self) -> bool:
        return self.status in (Status.CONFIRMED, Status.LOCKED)


_SEGMENTS = (
    select(
        segments.c.id,
        assignments.c.id,
        documents.c.name,
        segments.c.external_id,
        sources.c.id,
        sources.c.text,
        assignments.c.target,
        assignments.c.status,
        assignments.c.revision,
        suggestions.c.origin,
        suggestions.c.provider,
        suggestions.c.match,
    )
    .select_from(segments)
    .join(documents)
    .join(sources, (sources.c.segment_id == segments.c.id) & (sources.c.version == "imported"))
    .join(assignments)
    .outerjoin(suggestions, suggestions.c.id == assignments.c.start_id)
    .where(segments.c.id.not_in(select(segment_parents.c.parent_id)))
    .order_by(segments.c.position, assignments.c.id)
)
_ONE_SEGMENT = _SEGMENTS.where(assignments.c.id == bindparam("assignment_id"))


def read_segments(connection: Connection) -> Iterator[Segment]:
    return map(Segment._make, connection.execute(_SEGMENTS))


def read_segment(connection: Connection, assignment_id: int) -> Segment:
    return Segment._make(connection.execute(_ONE_SEGMENT, {"assignment_id": assignment_id}).one())


def document_names(connection: Connection) -> list[str]:
    return list(connection.scalars(select(documents.c.name).order_by(documents.c.id)))
