"""Undo and redo of one target. Both are read off the log, so they outlive the window."""

from collections.abc import Iterable
from typing import NamedTuple

from core.editing.events import Cause, Event, Kind
from core.editing.replay import Target, advance
from core.text.tagged import to_units


class Step(NamedTuple):
    batch: int | None
    start_before: int | None
    changes: list[Event]


class History:
    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.state = Target()
        self.done: list[Step] = []
        self.undone: list[Step] = []
        for event in events:
            self.follow(event)

    def follow(self, event: Event) -> None:
        before, self.state = self.state, advance(self.state, event)
        if event.kind != Kind.CHANGE:
            return
        if event.cause in (Cause.UNDO, Cause.REDO):
            source, sink = (self.done, self.undone) if event.cause == Cause.UNDO else (self.undone, self.done)
            if source and source[-1].batch == event.reverts:
                sink.append(source.pop())
            return
        self.undone.clear()
        if event.cause in (Cause.PREFILL, Cause.IMPORT):
            self.done.clear()
        elif self.done and self.done[-1].batch == event.batch:
            self.done[-1].changes.append(event)
        else:
            self.done.append(Step(event.batch, before.start_id, [event]))

    def undoing(self) -> list[Event]:
        if not self.done:
            return []
        step = self.done[-1]
        return [
            _again(change, Cause.UNDO, step.start_before)._replace(
                removed=change.inserted, inserted=change.removed
            )
            for change in reversed(step.changes)
        ]

    def redoing(self) -> list[Event]:
        changes = self.undone[-1].changes if self.undone else []
        return [_again(change, Cause.REDO, change.start_id) for change in changes]


def continues_step(previous: Event, change: Event) -> bool:
    """A word typed or a run erased is one undo step, and so are the two halves of a drag."""
    if previous.cause != change.cause:
        return False
    if change.cause == Cause.DRAG:
        return bool(previous.removed and not previous.inserted and change.inserted)
    if change.cause != Cause.TYPING or (change.removed and change.inserted):
        return False
    if change.removed:
        adjacent = previous.position in (change.position, change.position + len(to_units(change.removed)))
        return adjacent and not previous.inserted
    starts_word = previous.inserted[-1:].isspace() and not change.inserted.isspace()
    adjacent = change.position == previous.position + len(to_units(previous.inserted))
    return adjacent and bool(previous.inserted) and not starts_word


def _again(change: Event, cause: Cause, start_id: int | None) -> Event:
    return change._replace(cause=cause, start_id=start_id, reverts=change.batch, batch=None)
