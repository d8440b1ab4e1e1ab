"""Appending to the log, which is the only way that a target changes, and reading it back."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from sqlalchemy import Connection, bindparam, select

from core.editing.events import Cause, Event, Kind
from core.editing.replay import Target, advance
from core.errors import RedraftError
from core.localising import tr
from core.memory.units import forget, remember
from core.store.connections import driver_of
from core.store.families import Family
from core.store.schema import events
from core.store.segments import Status, Writer, read_segment

# A study holds many logs, each numbered on from a multiple of this.
NUMBERS_A_LOG = 10**9

# These run for each key, where SQLAlchemy would take longer than SQLite.
_LAST_SEQ = "SELECT coalesce(max(seq), 0) FROM events"
_INSERT = f"INSERT INTO events ({', '.join(Event._fields)}) VALUES ({', '.join('?' * len(Event._fields))})"
_READ_TARGET = f"SELECT {', '.join(Target._fields)} FROM assignments WHERE id = ?"
_WRITE_TARGET = f"UPDATE assignments SET {', '.join(f'{name} = ?' for name in Target._fields)} WHERE id = ?"

_ALL_EVENTS = select(*(events.c[name] for name in Event._fields)).order_by(events.c.seq)
_EVENTS_OF = _ALL_EVENTS.where(events.c.assignment_id == bindparam("assignment_id"))


def append(connection: Connection, new: Iterable[Event]) -> list[Event]:
    """Numbers the events and applies them in the caller's transaction. Those without a batch form one."""
    driver = driver_of(connection)
    first = driver.execute(_LAST_SEQ).fetchone()[0] + 1
    numbered = [event._replace(seq=seq, batch=event.batch or first) for seq, event in enumerate(new, first)]
    targets: dict[int, Target] = {}
    for event in numbered:
        if event.kind in (Kind.CHANGE, Kind.CONFIRM, Kind.LOCK, Kind.UNLOCK):
            key = event.assignment_id
            before = targets.get(key) or read_target(connection, key)
            if before.locked and event.kind in (Kind.CHANGE, Kind.CONFIRM):
                raise RedraftError(tr("Segment {id} is locked.", id=read_segment(connection, key).id))
            targets[key] = advance(before, event)
    driver.executemany(_INSERT, numbered)
    if targets:
        driver.executemany(_WRITE_TARGET, [(*target, key) for key, target in targets.items()])
    for event in (event for event in numbered if event.kind in (Kind.CHANGE, Kind.CONFIRM)):
        state = targets[event.assignment_id]
        if state.status == Status.CONFIRMED and (event.kind == Kind.CONFIRM or event.detail):
            remember(connection, read_segment(connection, event.assignment_id))
        elif event.cause == Cause.UNDO and state.writer != Writer.EDITOR:
            forget(connection, event.assignment_id)  # pre-translation may have confirmed it
    return numbered


def copy_in(connection: Connection, verified: Sequence[Event]) -> None:
    """Adds another file's log as it is. The caller copies the targets that it leads to."""
    driver_of(connection).executemany(_INSERT, verified)


def events_between(connection: Connection, first: int, last: int) -> list[Event]:
    return list(map(Event._make, connection.execute(_ALL_EVENTS.where(events.c.seq.between(first, last)))))


def read_target(connection: Connection, assignment_id: int) -> Target:
    *state, locked = driver_of(connection).execute(_READ_TARGET, [assignment_id]).fetchone()
    return Target._make([*state, bool(locked)])


def events_of(connection: Connection, assignment_id: int) -> list[Event]:
    return list(map(Event._make, connection.execute(_EVENTS_OF, {"assignment_id": assignment_id}).all()))


def family_events(connection: Connection, family: Family) -> list[Event]:
    logs = [events_of(connection, member.assignment_id) for member in family.members]
    return logs[0] if len(logs) == 1 else sorted(chain(*logs), key=lambda event: event.seq)


def all_events(connection: Connection) -> Iterator[Event]:
    return map(Event._make, connection.execute(_ALL_EVENTS))
