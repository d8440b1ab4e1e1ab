"""Undo and redo of one target. Both are read off the log, so they outlive the window."""

from collections.abc import Iterable
from typing import NamedTuple

from core.editing.events import BEGINNINGS, BULK_CAUSES, Cause, Event, Kind
from core.editing.replay import Target, advance, standing
from core.text.tagged import to_units


class Step(NamedTuple):
    batch: int | None
    before: Target
    after: Target  # its first change, which is all that a bulk action makes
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
        if event.cause in BEGINNINGS:
            self.done.clear()
        elif self.done and self.done[-1].batch == event.batch:
            self.done[-1].changes.append(event)
        else:
            self.done.append(Step(event.batch, before, self.state, [event]))

    def undoing(self) -> list[Event]:
        if not self.done:
            return []
        step = self.done[-1]
        detail = self._standing(step, step.after, step.before)
        return [
            _again(change, Cause.UNDO, step.before.start_id, detail)._replace(
                removed=change.inserted, inserted=change.removed
            )
            for change in reversed(step.changes)
        ]

    def redoing(self) -> list[Event]:
        if not self.undone:
            return []
        step = self.undone[-1]
        detail = self._standing(step, step.before, step.after)
        return [_again(change, Cause.REDO, change.start_id, detail) for change in step.changes]

    def _standing(self, step: Step, expected: Target, wanted: Target) -> str | None:
        """Reverting a bulk action restores the status too, unless somebody has worked on the target since."""
        is_as_left = (self.state.status, self.state.writer) == (expected.status, expected.writer)
        is_bulk = step.changes[0].cause in BULK_CAUSES
        return standing(wanted.status, wanted.writer) if is_bulk and is_as_left else None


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


def _again(change: Event, cause: Cause, start_id: int | None, detail: str | None) -> Event:
    return change._replace(cause=cause, start_id=start_id, reverts=change.batch, batch=None, detail=detail)
