"""Joins the editing page to the session: moving between segments, and the commands on a target."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Concatenate, ParamSpec

from PySide6.QtCore import QObject, QTimer, Signal

from core.editing.events import Cause, Kind
from core.editing.recorder import Recorder
from core.editing.session import Session
from core.errors import RedraftError
from core.project.opened import OpenProject
from core.store.segments import Segment, Status
from core.store.suggestions import Suggestion
from core.text.tagged import missing_tags, to_units
from ui.commands import SUGGESTION_KEYS, shortcut_text
from ui.editor.input_monitor import InputMonitor
from ui.editor.live_measures import LiveMeasures
from ui.editor.offers import Offers
from ui.editor.page import EditorPage
from ui.editor.segment_model import Filter
from ui.preferences import Preferences

P = ParamSpec("P")

_HINT_MS = 6000


def _writes(
    method: Callable[Concatenate["EditorController", P], None],
) -> Callable[Concatenate["EditorController", P], None]:
    """A failed write stops editing. Either way, the page then shows what is stored."""

    @wraps(method)
    def guarded(self: "EditorController", /, *args: P.args, **kwargs: P.kwargs) -> None:
        try:
            method(self, *args, **kwargs)
        except RedraftError as error:
            self.stop_editing(str(error))
        self.show_state()

    return guarded


class EditorController(QObject):
    state_changed = Signal()

    def __init__(self, page: EditorPage, project: OpenProject, preferences: Preferences) -> None:
        super().__init__(page)
        self._page, self._project, self._preferences = page, project, preferences
        self._model, self._editor = page.model, page.editor
        segments = project.segments()
        self.place = next((place for place, segment in enumerate(segments) if not segment.finished), 0)
        self.recorder = Recorder(project.database, preferences.editor)
        self.session = Session(project.database, self.recorder, segments[self.place].assignment_id)
        self.stopped = self.closed = False
        self._suspended = True
        self._warned_empty: int | None = None

        self.measures = LiveMeasures(project, self.session, page.effort)
        self.offers = Offers(project, self.session, page.suggestions)
        self._monitor = InputMonitor(self.session, page.grid, lambda: self.can_edit)
        self._hint_timer = QTimer(self, singleShot=True, interval=_HINT_MS)
        self._model.hter = self.measures.hter
        self._connect()
        self._load(segments)

    @property
    def can_edit(self) -> bool:
        return not (self.stopped or self._suspended or self.recorder.paused)

    def handlers(self) -> dict[str, Callable[[], object]]:
        return {
            "undo": partial(self._revert, self.session.undo),
            "redo": partial(self._revert, self.session.redo),
            "cut": self._editor.cut,
            "copy": self._page.grid.copy,
            "paste": self._editor.paste,
            "line_break": partial(self._editor.type_character, "\n"),
            "no_break_space": partial(self._editor.type_character, "\u00a0"),
            "find": self._page.filter_bar.start_search,
            "confirm": self.confirm,
            "next": partial(self._step, 1),
            "previous": partial(self._step, -1),
            "copy_source": self._copy_source,
            "insert_tag": self._insert_tag,
            "pause": lambda: self.set_paused(not self.recorder.paused),
            **{f"suggestion_{index + 1}": partial(self.apply, index) for index in range(SUGGESTION_KEYS)},
        }

    def close(self) -> None:
        self.suspend()
        self.closed = True
        self._monitor.stop()
        self._stop_workers()

    def reload(self) -> None:
        """After a job has changed the project. Editing must be suspended."""
        self._stop_workers()
        self._project.reload()
        self.session.go_to(self.session.segment.assignment_id)
        self._load(self._project.segments())

    @_writes
    def suspend(self) -> None:
        """Ends the visit, for a report, a dialog or closing."""
        self._editor.finish_composing()
        self._suspended = True
        self.recorder.end_visit()
        self.measures.refresh()

    @_writes
    def resume(self, *, begin_visit: bool) -> None:
        self._suspended = False
        self._page.show_paused(self.recorder.paused)
        if begin_visit and not self.stopped:
            self._begin()

    @_writes
    def apply_preferences(self) -> None:
        wanted, recorder = self._preferences, self.recorder
        self._page.show_live_measures(wanted.live_measures)
        recorder.set_view(["suggestions", *["live-measures"] * wanted.live_measures])
        if wanted.editor != recorder.editor:
            recorder.set_editor(wanted.editor)
        if wanted.recording != recorder.enabled:
            recorder.end_visit()
            recorder.enabled = wanted.recording
            if self.can_edit and not self.session.segment.finished:
                self.session.ensure_visit()
        self.offers.show()
        self._show_totals()
        self.measures.refresh()

    @_writes
    def set_paused(self, paused: bool) -> None:
        self._editor.finish_composing()
        self.recorder.set_paused(paused)
        self._page.show_paused(paused)

    @_writes
    def go_to(self, place: int) -> None:
        if self._model.row_of(place) is None:
            self._page.filter_bar.clear()
        self._editor.finish_composing()
        if place != self.place:
            left = self.session.segment.assignment_id
            self.session.go_to(self._model.segments[place].assignment_id)
            self.place = place
            self.measures.refresh(left)
            self._show_segment()
            self._page.status.message.clear()
            if not self._page.grid.under_pointer:
                self._model.release_held_row(place)
        self._editor.setFocus()
        if self.can_edit:
            self._begin()

    @_writes
    def confirm(self) -> None:
        self._editor.finish_composing()
        segment = self.session.segment
        if (
            not segment.target.strip()
            and not segment.finished
            and self._warned_empty != segment.assignment_id
        ):
            self._warned_empty = segment.assignment_id
            self.hint(f"The target is empty. Press {shortcut_text('confirm')} again to confirm it so.")
            return
        self.session.confirm()
        self._model.update_segment(self.place, self.session.segment)
        following = self._model.next_where(self.place, lambda other: not other.finished)
        if following is not None:
            self.go_to(following)
            return
        self.recorder.end_visit()
        self.measures.refresh()
        done = self._model.finished == len(self._model.segments)
        self.hint(
            f"All confirmed. {shortcut_text('report')} opens the report."
            if done
            else "All shown are confirmed."
        )

    @_writes
    def apply(self, index: int) -> None:
        if index < len(self.offers.listed) and self.can_edit:
            self._editor.finish_composing()
            self.session.apply(self.offers.listed[index])
            self._show_target()

    def stop_editing(self, cause: str) -> None:
        self.stopped = True
        self.recorder.drop_visit()
        self._editor.load(self.session.segment.target)
        self._page.show_alarm(
            f"Editing has stopped because saving failed. The text that you see is saved.\n{cause}"
        )
        self.show_state()

    def hint(self, text: str) -> None:
        self._page.status.message.setText(text)
        self._hint_timer.start()

    def show_state(self) -> None:
        if self._model.segments[self.place] != self.session.segment:
            self._model.update_segment(self.place, self.session.segment)
        if self._editor.isReadOnly() != self.stopped:
            self._editor.setReadOnly(self.stopped)
        self._page.status.show_progress(self._model.finished, len(self._model.segments))
        self._page.status.show_recording(self.recorder, self.stopped)
        self.state_changed.emit()

    def _connect(self) -> None:
        page = self._page
        self._editor.edited.connect(self._edited)
        self._editor.hint.connect(self.hint)
        self._hint_timer.timeout.connect(page.status.message.clear)
        self._monitor.failed.connect(self.stop_editing)
        self._monitor.visit_begun.connect(self.show_state)
        self.offers.arrived.connect(self._offers_arrived)
        self.measures.changed.connect(self._show_totals)
        page.grid.clicked_at.connect(self._clicked)
        page.suggestions.chosen.connect(self.apply)
        page.retry_wanted.connect(self._retry)
        page.filter_bar.changed.connect(self._filter)
        page.filter_bar.next_wanted.connect(self._go_to_next_found)
        self._editor.escaped.connect(page.filter_bar.end_search)
        page.filter_bar.left.connect(self._editor.setFocus)
        for worker in self.offers.worker, *self.measures.workers:
            worker.failed.connect(page.show_note)

    def _load(self, segments: list[Segment]) -> None:
        self._model.load(segments, self.place)
        self._page.filter_bar.set_documents(self._project.documents)
        self._page.filter_bar.clear()
        self._page.show_note(
            " ".join(filter(None, [self._project.settings.note, *self._project.memories.problems]))
        )
        self.measures.start()
        self._show_segment(keep_caret=True)
        self.apply_preferences()

    def _stop_workers(self) -> None:
        self.offers.worker.stop()
        self.measures.stop()

    def _show_segment(self, *, keep_caret: bool = False) -> None:
        if not (keep_caret and self._editor.markup == self.session.segment.target):
            self._editor.load(self.session.segment.target)
        self._editor.highlight(self._model.filter.text)
        self._page.grid.set_current(self.place)
        self._page.effort.clear()
        self.offers.find()
        self.measures.refresh()

    def _begin(self) -> None:
        """Starts the clock, with the best pre-fill that is known without waiting."""
        if self.recorder.visit is None:
            self.session.ensure_visit()
            if not self.offers.worker.busy:
                self.session.note_offer(self.offers.listed)
        if self.session.segment.status == Status.NEW and (
            identical := self._project.identical_match(self.session.segment)
        ):
            self._prefill(identical)

    def _prefill(self, matches: list[Suggestion]) -> None:
        if not self._editor.composing and self.session.prefill(matches, self._project.settings):
            self._editor.load(self.session.segment.target)
            self.measures.refresh()

    @_writes
    def _offers_arrived(self) -> None:
        if self.can_edit:
            self.session.note_offer(self.offers.listed)
            if not self.offers.problems:
                self._prefill(self.offers.matches)

    def _show_totals(self) -> None:
        unit = self._project.languages.source.word_unit
        self._page.status.show_totals(self.measures.summary, unit, self._preferences.live_measures)
        self._page.grid.viewport().update()

    def _show_target(self, caret: int | None = None) -> None:
        target = self.session.segment.target
        self._editor.load(target, len(to_units(target)) if caret is None else caret)
        self._editor.setFocus()
        self.measures.refresh()

    @_writes
    def _edited(self, position: int, length: int, inserted: str, cause: Cause) -> None:
        self.session.edit(position, length, inserted, cause)
        self.measures.text_changed()

    @_writes
    def _revert(self, revert: Callable[[], int | None]) -> None:
        self._editor.finish_composing()
        if (caret := revert()) is not None:
            self._show_target(caret)

    @_writes
    def _copy_source(self) -> None:
        self._editor.finish_composing()
        self.session.copy_source()
        self._show_target()

    def _insert_tag(self) -> None:
        if missing := missing_tags(self.session.segment.source, self.session.segment.target):
            self._editor.insert(missing[:1], Cause.TAG)
        else:
            self.hint("No tag of the source is missing.")

    def _step(self, step: int) -> None:
        if (place := self._model.neighbour(self.place, step)) is not None:
            self.go_to(place)

    @_writes
    def _clicked(self, place: int) -> None:
        if place >= 0 and self.can_edit:
            self.go_to(place)
        self.recorder.note(Kind.CLICK)

    def _filter(self, wanted: Filter) -> None:
        self._model.set_filter(wanted, self.place)
        self._editor.highlight(wanted.text)
        self._page.filter_bar.show_count(self._model.matching, wanted)

    def _go_to_next_found(self) -> None:
        if (place := self._model.next_where(self.place, self._model.filter.test())) is not None:
            self.go_to(place)

    @_writes
    def _retry(self) -> None:
        self.stopped = False
        self._page.show_alarm("")
        self.go_to(self.place)
