"""One editor at work on one segment at a time."""

from collections.abc import Sequence

from core.editing import log, prefill
from core.editing.events import Cause, Event, Kind
from core.editing.history import History, continues_step
from core.editing.recorder import Recorder
from core.store.database import Database
from core.store.segments import Segment, Status, read_segment
from core.store.settings import ProjectSettings
from core.store.suggestions import Suggestion, machine_translations, read_suggestions, suggestion_id
from core.text.tagged import from_units, to_units


class Session:
    """Each method has committed by the time it returns. If it raises, the target is as it was."""

    segment: Segment
    mt: list[Suggestion]
    history: History

    def __init__(self, database: Database, recorder: Recorder, assignment_id: int) -> None:
        self._database = database
        self.recorder = recorder
        self.go_to(assignment_id)

    def go_to(self, assignment_id: int) -> None:
        self.recorder.end_visit()
        with self._database.read() as connection:
            segment = read_segment(connection, assignment_id)
            mt = machine_translations(read_suggestions(connection, segment.id))
            history = History(log.events_of(connection, assignment_id))
        self.segment, self.mt, self.history = segment, mt, history
        self._last_change: Event | None = None

    def ensure_visit(self) -> None:
        if self.recorder.visit is None:
            self.recorder.begin_visit(self.segment.assignment_id)

    def prefill(self, matches: Sequence[Suggestion], settings: ProjectSettings) -> bool:
        """Pre-fills an untouched target anew, since the memory grows as the editor works."""
        if self.segment.status != Status.NEW:
            return False
        with self._database.write() as connection:
            events = prefill.prefill_events(
                connection, self.segment, prefill.choose(matches, self.mt, settings)
            )
        if events:
            self._commit(events)
        return bool(events)

    def note_offer(self, offered: Sequence[Suggestion]) -> None:
        if self.recorder.visit and offered:
            with self._database.write() as connection:
                ids = [suggestion_id(connection, self.segment, suggestion) for suggestion in offered]
            self.recorder.note(Kind.OFFER, " ".join(map(str, ids)))

    def edit(self, position: int, length: int, inserted: str, cause: Cause) -> None:
        """Replaces ``length`` units at ``position`` with markup."""
        removed = from_units(to_units(self.segment.target)[position : position + length])
        change = self._change(cause, position, removed, inserted, self.history.state.start_id)
        if self._last_change and continues_step(self._last_change, change):
            change = change._replace(batch=self._last_change.batch)
        self._act([change])

    def apply(self, suggestion: Suggestion) -> None:
        with self._database.write() as connection:
            start_id = suggestion_id(connection, self.segment, suggestion)
        if (start_id, suggestion.text) != (self.history.state.start_id, self.segment.target):
            self._act([self._change(Cause.SUGGESTION, 0, self.segment.target, suggestion.text, start_id)])

    def copy_source(self) -> None:
        """The source is no suggestion, so HTER still counts from the text that it replaces."""
        source, target = self.segment.source, self.segment.target
        if source != target:
            self._act([self._change(Cause.COPY_SOURCE, 0, target, source, self.history.state.start_id)])

    def undo(self) -> int | None:
        """Returns where the caret belongs, or None if there was nothing to undo."""
        return self._revert(self.history.undoing())

    def redo(self) -> int | None:
        return self._revert(self.history.redoing())

    def confirm(self) -> None:
        self._act([Event(self.segment.assignment_id, Kind.CONFIRM, Cause.EDITOR)])

    def _revert(self, changes: list[Event]) -> int | None:
        if not changes:
            return None
        self._act(changes)
        return changes[-1].position + len(to_units(changes[-1].inserted))

    def _change(
        self, cause: Cause, position: int, removed: str, inserted: str, start_id: int | None
    ) -> Event:
        change = Event(self.segment.assignment_id, Kind.CHANGE, cause, start_id=start_id)
        return change._replace(position=position, removed=removed, inserted=inserted)

    def _act(self, events: list[Event]) -> None:
        self.ensure_visit()
        self._commit(events)

    def _commit(self, events: list[Event]) -> None:
        start_before = self.history.state.start_id
        for event in self.recorder.record(events):
            self.history.follow(event)
            self._last_change = event if event.kind == Kind.CHANGE else None
        target, status, revision, start_id = self.history.state
        self.segment = self.segment._replace(target=target, status=status, revision=revision)
        if start_id != start_before:
            with self._database.read() as connection:
                self.segment = read_segment(connection, self.segment.assignment_id)
