"""Taking targets back from a segment report that was edited outside Redraft."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from core.editing import log
from core.editing.events import Cause, Event, Kind
from core.effort.attribution import attribute
from core.errors import RedraftError
from core.files import read_bytes
from core.formats.document import MAX_SEGMENT_CHARACTERS
from core.formats.sheets import Row, header_key, is_blank
from core.formats.tables import read_table
from core.localising import tr, tr_n
from core.progress import Progress, first_of
from core.store.database import Database
from core.store.editors import editor_id
from core.store.families import read_family
from core.store.segments import Segment, read_segments
from core.text.tokens import nfc

DEFAULT_REVIEWER = "reviewer"
_IDS_NAMED = 20


class ChangedSince(RedraftError):
    """Some rows of the table are older than the project."""


@dataclass
class Applied:
    changed: int = 0
    unchanged: int = 0
    left_unconfirmed: int = 0  # unchanged rows that nobody has worked on
    skipped: list[int] = field(default_factory=list)

    def __str__(self) -> str:
        left = (
            tr(
                ", of which {left_unconfirmed:,} are still unconfirmed",
                left_unconfirmed=self.left_unconfirmed,
            )
            if self.left_unconfirmed
            else ""
        )
        return tr_n(
            "Changed {count:,} target; {unchanged:,} stayed the same{left}.",
            "Changed {count:,} targets; {unchanged:,} stayed the same{left}.",
            self.changed,
            unchanged=self.unchanged,
            left=left,
        )


class _ReviewedRow(NamedTuple):
    where: str
    id: int
    target: str
    revision: int | None
    source: str | None


def apply_review(
    database: Database,
    path: Path,
    reviewer: str,
    progress: Progress,
    *,
    skip_changed: bool = False,
    confirm_unchanged: bool = False,
    encoding: str | None = None,
) -> Applied:
    """Changed targets come back confirmed, unless they are empty or their editor has yet to confirm them."""
    rows = list(_read_rows(path, encoding, progress))
    with database.write(durable=True) as connection:
        actor_id, applied, events = editor_id(connection, reviewer), Applied(), []
        locked: list[int] = []
        arrived = datetime.now().astimezone().isoformat(timespec="seconds")
        for row, segment in _with_segments(connection, rows):
            event = Event(segment.assignment_id, Kind.CONFIRM, Cause.REVIEW, actor_id, detail=arrived)
            if row.target == segment.target:
                applied.unchanged += 1
                if segment.untouched and segment.target and not segment.locked:
                    events += [event] * confirm_unchanged
                    applied.left_unconfirmed += not confirm_unchanged
            elif segment.locked:
                locked.append(row.id)
            elif row.revision not in (None, segment.revision):
                applied.skipped.append(row.id)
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
            ids = ", ".join(map(str, applied.skipped[:_IDS_NAMED])) + " …" * (
                len(applied.skipped) > _IDS_NAMED
            )
            stale = tr_n("{count:,} segment", "{count:,} segments", len(applied.skipped))
            message = tr(
                "{path}: the project has changed since this revision in {stale}: {ids}.",
                path=path,
                stale=stale,
                ids=ids,
            )
            if not skip_changed:
                raise ChangedSince(tr("{message} Nothing was applied.", message=message))
            progress.warn(tr("{message} Those rows were skipped.", message=message))
        if locked:
            progress.warn(
                tr_n(
                    "{path}: what is locked stays as it was: segment {numbers}.",
                    "{path}: what is locked stays as it was: segments {numbers}.",
                    len(locked),
                    numbers=first_of(locked),
                    path=path,
                )
            )
        log.append(connection, events)
    return applied


def _with_segments(
    connection: Connection, rows: list[_ReviewedRow]
) -> Iterator[tuple[_ReviewedRow, Segment]]:
    remaining = {segment.id: segment for segment in read_segments(connection)}
    known = set(remaining)
    for row in rows:
        if row.id not in remaining:
            cause = (
                tr("stands in the table twice")
                if row.id in known
                else tr("is not in this project, or has been split or joined")
            )
            raise RedraftError(tr("{where}: segment {id} {cause}.", where=row.where, id=row.id, cause=cause))
        segment = remaining.pop(row.id)
        _refuse_other_source(row, segment)
        yield row, segment


def _is_unfinished_work(connection: Connection, segment: Segment) -> bool:
    """Confirming an editor's draft would put half of their work in the summary as if it were all."""
    family = read_family(connection, segment)
    work = attribute((root.assignment_id for root in family.roots), log.family_events(connection, family), {})
    return work.editor_id is not None and work.own is not None and not (work.settled or segment.confirmed)


def _read_rows(path: Path, encoding: str | None, progress: Progress) -> Iterator[_ReviewedRow]:
    def score(row: Row) -> int:
        return {"id", "target"} <= set(map(header_key, row))

    table = read_table(
        read_bytes(path), path, encoding, score, tr("header with the columns “id” and “target”"), progress
    )
    for sheet in table.sheets:
        keys = list(map(header_key, sheet.header))
        if doubled := [name for name in ("id", "target", "revision") if keys.count(name) > 1]:
            raise RedraftError(
                tr("{path}: has two columns named “{doubled}”.", path=path, doubled=doubled[0])
            )
        for index, row in sheet.body():
            if is_blank(row):
                continue
            cells, where = dict(zip(keys, row, strict=False)), f"{path}, row {index + 1}"
            if not sheet.name and len(sheet.rows[index]) <= keys.index("target"):  # XLSX omits empty cells
                raise RedraftError(tr("{where}: ends before the target column.", where=where))
            if len(cells["target"]) > MAX_SEGMENT_CHARACTERS:
                raise RedraftError(
                    tr(
                        "{where}: the target is over the limit of {max_segment_characters:,} characters.",
                        where=where,
                        max_segment_characters=MAX_SEGMENT_CHARACTERS,
                    )
                )
            revision = _number(cells, "revision", where) if "revision" in cells else None
            target = cells["target"].replace("\r\n", "\n")
            yield _ReviewedRow(where, _number(cells, "id", where), target, revision, cells.get("source"))


def _number(cells: dict[str, str], column: str, where: str) -> int:
    found = re.fullmatch(r"([0-9]{1,18})([.,]0{1,2})?", cells[column].strip())
    if not found:
        raise RedraftError(
            tr(
                "{where}: the {column} “{cells}” is not a whole number.",
                where=where,
                column=column,
                cells=cells[column][:30],
            )
        )
    return int(found[1])


def _refuse_other_source(row: _ReviewedRow, segment: Segment) -> None:
    """Ids start at 1 in every project, so only the source shows that a table belongs to another."""
    if row.source and nfc(row.source).split() != nfc(segment.source).split():
        raise RedraftError(
            tr(
                "{where}: its source is not that of segment {id}. Is this another project's report?",
                where=row.where,
                id=row.id,
            )
        )
