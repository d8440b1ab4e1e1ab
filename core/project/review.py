"""Taking targets back from a segment report or a bilingual table that was edited outside Redraft."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import accumulate
from pathlib import Path

from sqlalchemy import Connection

from ..editing import log
from ..editing.events import Cause, Event, Kind
from ..editing.replay import Target, advance
from ..effort.attribution import attribute, batches_without_work
from ..errors import RedraftError
from ..formats.document import ReadOptions
from ..localising import tr, tr_n
from ..progress import Progress, first_of, segments_named
from ..store.database import Database
from ..store.editors import editor_id
from ..store.families import read_family
from ..store.segments import Segment, Writer
from ..store.settings import read_languages
from ..tables.roles import parse_roles
from .review_rows import REVIEW, ReviewedRow, read_rows, with_segments

DEFAULT_REVIEWER = "reviewer"


class ChangedSince(RedraftError):
    """Some rows of the table are older than the project."""


@dataclass
class Applied:
    changed: int = 0
    unchanged: int = 0
    left_unconfirmed: int = 0  # unchanged rows that nobody has worked on
    skipped: list[int] = field(default_factory=list)

    def __str__(self) -> str:
        sentence = tr_n(
            "Changed {count:,} target; {unchanged:,} stayed the same",
            "Changed {count:,} targets; {unchanged:,} stayed the same",
            self.changed,
            unchanged=self.unchanged,
        )
        if self.left_unconfirmed:
            sentence += tr(", of which {number:,} are still unconfirmed", number=self.left_unconfirmed)
        return f"{sentence}."


def apply_review(
    database: Database,
    path: Path,
    reviewer: str,
    progress: Progress,
    *,
    skip_changed: bool = False,
    confirm_unchanged: bool = False,
    encoding: str | None = None,
    columns: Sequence[str] = (),
) -> Applied:
    """Changed targets come back confirmed, unless they are empty or their editor has yet to confirm them."""
    with database.write(durable=True) as connection:
        options = ReadOptions(encoding=encoding, columns=parse_roles(columns, REVIEW.roles))
        rows = list(read_rows(path, options.for_pair(read_languages(connection)), progress))
        actor_id, applied, events = editor_id(connection, reviewer), Applied(), []
        locked: list[int] = []
        arrived = datetime.now().astimezone().isoformat(timespec="seconds")
        for row, segment in with_segments(connection, rows, progress):
            event = Event(segment.assignment_id, Kind.CONFIRM, Cause.REVIEW, actor_id, detail=arrived)
            if row.revision is None and not row.target and segment.unread:
                applied.unchanged += 1  # an exported translation leaves such a segment's cell empty
            elif row.target == segment.target:
                applied.unchanged += 1
                if segment.untouched and segment.target and not segment.locked:
                    if confirm_unchanged:
                        events.append(event)
                    applied.left_unconfirmed += not confirm_unchanged
            elif segment.locked:
                locked.append(segment.id)
            elif _is_outdated(connection, row, segment):
                applied.skipped.append(segment.id)
            else:
                applied.changed += 1
                start_id = log.read_target(connection, segment.assignment_id).start_id
                events.append(
                    event._replace(
                        kind=Kind.CHANGE, removed=segment.target, inserted=row.target, start_id=start_id
                    )
                )
                if row.target.strip() and not _is_unfinished_work(connection, segment):
                    events.append(event)
        if applied.skipped:
            message = tr_n(
                "{path}: the project has changed since this revision in {count:,} segment: {ids}.",
                "{path}: the project has changed since this revision in {count:,} segments: {ids}.",
                len(applied.skipped),
                path=path,
                ids=first_of(applied.skipped),
            )
            if not skip_changed:
                raise ChangedSince("{message} Nothing was applied.", message=message)
            progress.warn("{message} Those rows were skipped.", message=message)
        if locked:
            kept = segments_named(locked)
            progress.warn("{path}: what is locked stays as it was: {segments}.", path=path, segments=kept)
        log.append(connection, events)
    return applied


def _is_outdated(connection: Connection, row: ReviewedRow, segment: Segment) -> bool:
    """Whether the target has changed since the table was made. Changes that were undone do not count."""
    if row.revision == segment.revision:
        return False
    events = log.events_of(connection, segment.assignment_id)
    states = list(accumulate(events, advance, initial=Target()))
    if row.revision is not None:
        erased = max((n for n, one in enumerate(events, 1) if one.cause == Cause.CHECKPOINT), default=0)
        return (row.revision, segment.target) not in ((one.revision, one.target) for one in states[erased:])
    if row.id == str(segment.id) and row.id != segment.external_id:
        return False
    # An exported translation has no revisions, but it may hold a text that the segment has left behind.
    undone = batches_without_work(events)
    return not row.target or any(
        state.target == row.target and state.writer not in (Writer.PREFILL, Writer.BATCH)
        for event, state in zip(events, states[1:], strict=True)
        if event.batch not in undone and (event.kind in (Kind.CONFIRM, Kind.LEAVE) or event.visit_id is None)
    )


def _is_unfinished_work(connection: Connection, segment: Segment) -> bool:
    """Confirming an editor's draft would put half of their work in the summary as if it were all."""
    family = read_family(connection, segment)
    work = attribute((root.assignment_id for root in family.roots), log.family_events(connection, family), {})
    return work.editor_id is not None and work.own is not None and not (work.settled or segment.confirmed)
