"""An engine's translations entering a project."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from core.editing.events import Event
from core.editing.prefill import is_open_to_prefill, prefill_events
from core.engines.catalogue import Installed
from core.store.schema import segment_parents, suggestions
from core.store.segments import Segment, read_segment, read_segments
from core.store.settings import read_settings
from core.store.suggestions import Suggestion, add_suggestions, offered_mt

Translated = list[tuple[Segment, Suggestion]]


def lacking(
    connection: Connection, engine: Installed, among: Sequence[Segment] | None = None
) -> list[Segment]:
    """The segments that have nothing yet from this version of the engine."""
    done = select(suggestions.c.segment_id).filter_by(provider=engine.name, engine_version=engine.version)
    done = done.where(suggestions.c.text != "")  # as a split may leave it
    if among is not None:
        done = done.where(suggestions.c.segment_id.in_([segment.id for segment in among]))
    has_it = set(connection.scalars(done))
    segments = read_segments(connection) if among is None else among
    return [one for one in segments if one.id not in has_it and one.source.strip()]


def store_translations(connection: Connection, translated: Translated) -> list[Event]:
    """Returns the pre-fills that are due, which go only where there is no text and never was an edit."""
    parents = segment_parents.c.parent_id
    retired = set(connection.scalars(select(parents).where(parents.in_([one.id for one, _ in translated]))))
    live = [
        (read_segment(connection, one.assignment_id), mt) for one, mt in translated if one.id not in retired
    ]
    add_suggestions(connection, live)
    events: list[Event] = []
    for segment, _ in live if read_settings(connection).prefill_mt else ():
        if is_open_to_prefill(segment) and not segment.target:
            events += prefill_events(connection, segment, next(iter(offered_mt(connection, segment)), None))
    return events
