"""What a target holds before anyone has worked on it."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection

from core.editing import log
from core.editing.events import Cause, Event, Kind
from core.memory.search import Memories
from core.progress import Progress
from core.store.segments import Segment, Status, read_segments
from core.store.settings import ProjectSettings, read_settings
from core.store.suggestions import Suggestion, machine_translations, read_suggestions, suggestion_id


def choose(
    matches: Sequence[Suggestion], mt: Sequence[Suggestion], settings: ProjectSettings
) -> Suggestion | None:
    if matches and settings.prefill_match is not None and (matches[0].match or 0) >= settings.prefill_match:
        return matches[0]
    return mt[0] if mt and settings.prefill_mt else None


def prefill_events(connection: Connection, segment: Segment, chosen: Suggestion | None) -> list[Event]:
    """The change to ``chosen``, or nothing if the target already holds it."""
    origin, provider, text, match, _ = chosen or (None, None, "", None, None)
    if (origin, provider, text, match) == (segment.origin, segment.provider, segment.target, segment.match):
        return []
    start_id = suggestion_id(connection, segment, chosen) if chosen else None
    change = Event(segment.assignment_id, Kind.CHANGE, Cause.PREFILL, start_id=start_id)
    return [change._replace(removed=segment.target, inserted=text)]


def prefill_project(connection: Connection, path: Path, progress: Progress) -> None:
    """Brings every untouched target up to date with the memories, the MT and the settings."""
    settings = read_settings(connection)
    untouched = [segment for segment in read_segments(connection) if segment.status == Status.NEW]
    events: list[Event] = []
    with closing(Memories(connection, path)) as memories:
        progress.warnings += memories.problems
        for segment in progress.track("Pre-filling", untouched):
            matches = []
            if settings.prefill_match is not None:
                asking = segment.assignment_id
                matches = memories.search(
                    connection, segment.source, asking, settings.prefill_match, 1, progress
                )
            mt = machine_translations(read_suggestions(connection, segment.id))
            events += prefill_events(connection, segment, choose(matches, mt, settings))
    log.append(connection, events)
