"""Sittings: an editor's visits, in the order of the log, cut at each long break."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import groupby, pairwise
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from ...editing.clock import LONG_BREAK
from ...store.schema import assignments, editors, events, visits


class PastVisit(NamedTuple):
    id: int
    assignment_id: int
    editor: str
    start: datetime | None  # another tool's log may not say
    length: timedelta


class Sitting(NamedTuple):
    number: int  # among its editor's
    visits: list[PastVisit]

    @property
    def editor(self) -> str:
        return self.visits[0].editor

    @property
    def length(self) -> timedelta:
        return sum((visit.length for visit in self.visits), timedelta())


def beside(assignment_id: int) -> ColumnElement[bool]:
    """The assignments of the same participant, or in an ordinary project all of them."""
    own = assignments.alias()
    owner = select(own.c.editor_id).where(own.c.id == assignment_id).scalar_subquery()
    return assignments.c.editor_id.is_not_distinct_from(owner)


def read_visits(connection: Connection, which: ColumnElement[bool]) -> list[PastVisit]:
    """``which`` chooses among the assignments."""
    chosen = events.c.assignment_id.in_(select(assignments.c.id).where(which))
    ends = select(events.c.visit_id, func.max(events.c.ms).label("ms")).where(chosen)
    lengths = ends.group_by(events.c.visit_id).subquery()
    query = (
        select(visits.c.id, visits.c.assignment_id, editors.c.name, visits.c.started_at, lengths.c.ms)
        .join_from(visits, editors)
        .join(lengths, lengths.c.visit_id == visits.c.id)
        .order_by(visits.c.id)
    )
    return [
        PastVisit(visit_id, assignment_id, editor, _moment(started_at), timedelta(milliseconds=ms or 0))
        for visit_id, assignment_id, editor, started_at, ms in connection.execute(query)
    ]


def read_sittings(connection: Connection, assignment_id: int) -> list[Sitting]:
    """Of everyone who worked on that assignment or on one beside it."""
    found = sorted(read_visits(connection, beside(assignment_id)), key=lambda visit: visit.editor)
    broken = {visit.id for visit in found if _holds_a_break(connection, visit)}
    return [
        Sitting(number, run)
        for _, own in groupby(found, lambda visit: visit.editor)
        for number, run in enumerate(_runs(own, broken), 1)
    ]


def _runs(own: Iterable[PastVisit], broken: set[int]) -> Iterator[list[PastVisit]]:
    """A visit cannot be cut, so one with a long break inside stands alone."""
    run: list[PastVisit] = []
    dated: PastVisit | None = None  # the last of the run that has a start
    for visit in own:
        if run and (visit.id in broken or run[-1].id in broken or _is_far_from(visit, dated)):
            yield run
            run, dated = [], None
        run.append(visit)
        dated = visit if visit.start else dated
    if run:
        yield run


def _is_far_from(visit: PastVisit, dated: PastVisit | None) -> bool:
    """Backwards too, since a clock can be set back, and a log imported after a later one."""
    if visit.start is None:
        return False
    if dated is None or dated.start is None:
        return True
    return abs(visit.start - dated.start - dated.length) >= LONG_BREAK


def _holds_a_break(connection: Connection, visit: PastVisit) -> bool:
    if visit.length < LONG_BREAK:
        return False
    query = select(events.c.ms).filter_by(assignment_id=visit.assignment_id, visit_id=visit.id)
    times = connection.scalars(query.order_by(events.c.seq))
    return any(timedelta(milliseconds=second - first) >= LONG_BREAK for first, second in pairwise(times))


def _moment(written: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(written)
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
