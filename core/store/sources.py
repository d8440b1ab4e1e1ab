"""The source as engines get it. The imported one is what the editor sees and the delivered file holds."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, select

from .schema import sources

PRE_EDITED = "pre-edited"

_ALL = select(sources).where(sources.c.version == PRE_EDITED).order_by(sources.c.id)
_SOME = _ALL.where(sources.c.segment_id.in_(bindparam("ids", expanding=True)))


class PreEdit(NamedTuple):
    id: int
    text: str
    fired: str | None  # as core.rules.firings stores it; None for one made by hand


def pre_edits(connection: Connection, segment_ids: Collection[int] | None = None) -> dict[int, PreEdit]:
    """The latest of each segment that has any."""
    rows = (
        connection.execute(_ALL)
        if segment_ids is None
        else connection.execute(_SOME, {"ids": [*segment_ids]})
    )
    return {row.segment_id: PreEdit(row.id, row.text, row.fired) for row in rows}


def add_pre_edits(connection: Connection, new: Iterable[tuple[int, str, str | None]]) -> None:
    """Each is a segment's id, the text, and what fired."""
    if rows := [dict(zip(("segment_id", "text", "fired"), one, strict=True)) for one in new]:
        connection.execute(insert(sources).values(version=PRE_EDITED), rows)
