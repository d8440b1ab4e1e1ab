"""Checking a project file, and replaying its log against every target."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, select

from ..editing import log
from ..editing.events import Event, Kind
from ..editing.replay import LogMismatch, replay
from ..effort.cache.verify import cache_problems
from ..errors import DamagedFile
from ..localising import tr, tr_n
from ..progress import Progress
from ..store.database import PACKAGE, PROJECT, STUDY, Database, kind_of
from ..store.schema import assignments


@dataclass
class Verified:
    ok: bool
    segments: int
    events: int
    problems: list[str]

    def __str__(self) -> str:
        if not self.ok:
            count = tr_n("{count:,} problem.", "{count:,} problems.", len(self.problems))
            return "\n".join([count, *self.problems])
        return tr(
            "No problems. Replaying {events} gives the stored targets of {segments}.",
            events=tr_n("{count:,} event", "{count:,} events", self.events),
            segments=tr_n("{count:,} segment", "{count:,} segments", self.segments),
        )


def verify_file(path: Path, progress: Progress) -> Verified:
    """A project, a study or a participant's file."""
    kind = next((one for one in (STUDY, PACKAGE) if kind_of(path) == one), PROJECT)
    try:
        with Database.open(path, kind) as database:
            return verify_project(database, progress)
    except DamagedFile as damage:
        return Verified(
            False, 0, 0, [tr("The file is damaged: {cause}. Restore a backup.", cause=damage.cause)]
        )


def verify_project(database: Database, progress: Progress) -> Verified:
    with database.read() as connection:
        problems = list(_file_problems(connection))
        rows = connection.execute(select(assignments.c.id, assignments.c.segment_id)).all()
        count, lengths = 0, Counter[int]()
        for assignment_id, segment_id in progress.track(tr("Replaying"), rows):
            events = log.events_of(connection, assignment_id)
            count += len(events)
            for number, seq in (divmod(event.seq, log.NUMBERS_A_LOG) for event in events[-1:]):
                lengths[number] = max(lengths[number], seq)
            for problem in _log_problems(connection, assignment_id, events):
                problems.append(tr("Segment {id}: {problem}", id=segment_id, problem=problem))
        if count != (last := lengths.total()):
            problems.append(
                tr("The log holds {count:,} events but is numbered up to {last:,}.", count=count, last=last)
            )
        problems = problems or list(cache_problems(connection, progress))
    return Verified(not problems, len(rows), count, problems)


def _file_problems(connection: Connection) -> Iterator[str]:
    for (message,) in connection.exec_driver_sql("PRAGMA integrity_check").all():
        if message != "ok":
            yield tr("The file is damaged: {cause}", cause=message)
    for table, row_id, parent, _ in connection.exec_driver_sql("PRAGMA foreign_key_check").all():
        yield tr(
            "Row {id} of {table} points to a missing row of {parent}.", id=row_id, table=table, parent=parent
        )


def _log_problems(connection: Connection, assignment_id: int, events: list[Event]) -> Iterator[str]:
    try:
        replayed = replay(events)
    except LogMismatch as mismatch:
        yield str(mismatch)
    else:
        stored = log.read_target(connection, assignment_id)
        for name, one, other in zip(stored._fields, stored, replayed, strict=True):
            if one != other:
                yield tr("its {name} is not what the log gives.", name=name)
    clocks: dict[int, int] = {}
    for event in events:
        if event.visit_id is not None:
            opens = event.visit_id not in clocks
            goes_back = event.ms is None or event.ms < clocks.get(event.visit_id, 0)
            if opens != (event.kind == Kind.ENTER) or goes_back:
                yield tr("event {seq} is out of order in its visit.", seq=event.seq)
            clocks[event.visit_id] = event.ms or 0
