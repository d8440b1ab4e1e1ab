"""Keeps the effort panel and the project's totals current, off the GUI thread."""

from PySide6.QtCore import QObject, QTimer, Signal

from core.editing.session import Session
from core.effort.segment import SegmentEffort
from core.effort.summary import Share, Summary, share_of
from core.metrics.differences import Piece
from core.progress import Progress
from core.project.opened import OpenProject
from ui.editor.effort_panel import EffortPanel
from ui.jobs import Worker

_TYPING_BREAK_MS = 350
_CLOCK_MS = 500


class LiveMeasures(QObject):
    """Every figure comes from the committed log, by the code that writes the reports."""

    changed = Signal()

    def __init__(self, project: OpenProject, session: Session, panel: EffortPanel) -> None:
        super().__init__(panel)
        self._project, self._session, self._panel = project, session, panel
        self.summary: Summary | None = None  # None until every segment is in, so that no partial total shows
        self._shares: dict[int, Share] = {}
        self._retired: set[int] = set()  # split or joined
        self.workers = self._one, self._all = Worker(self), Worker(self)
        self._settle = QTimer(self, singleShot=True, interval=_TYPING_BREAK_MS)
        self._settle.timeout.connect(self.refresh)
        self._clock = QTimer(self, interval=_CLOCK_MS)
        self._clock.timeout.connect(self._tick)

    def start(self) -> None:
        self.summary, self._shares = None, {}
        self._all.submit(self._project.shares, self._take_all)
        self._clock.start()

    def stop(self) -> None:
        self._clock.stop()
        self._settle.stop()
        for worker in self.workers:
            worker.stop()

    def hter(self, assignment_id: int) -> float | None:
        share = self._shares.get(assignment_id)
        return share.own_hter if share else None

    def text_changed(self) -> None:
        self._settle.start()

    def refresh(self, assignment_id: int | None = None) -> None:
        """Measures one segment again; by default the current one."""
        recorder, project = self._session.recorder, self._project
        key = assignment_id or self._session.segment.assignment_id
        open_visit = (recorder.visit.id, recorder.elapsed_ms()) if recorder.visit else None

        def measure(_: Progress) -> tuple[list[SegmentEffort], list[Piece]]:
            efforts = project.measure(key, open_visit)
            return efforts, efforts[0].changes(project.measures.profile)

        self._one.submit(measure, self._take_one, key)

    def _tick(self) -> None:
        if self._session.recorder.visit and self._panel.isVisible() and not self._one.busy:
            self.refresh()

    def _take_one(self, result: tuple[list[SegmentEffort], list[Piece]]) -> None:
        efforts, changes = result
        new = {effort.segment.assignment_id: share_of(effort) for effort in efforts}
        if self._session.segment.assignment_id in new:
            self._panel.show_time(efforts[0])
            if self._settle.isActive():  # half a word is no edit rate
                return
            self._panel.show_edits(efforts[0], changes, self._session.recorder.editor_id)
        members = [member.assignment_id for member in efforts[0].family.members]
        self._retired.update(key for key in members if key not in new)
        old = {key: self._shares.pop(key) for key in members if key in self._shares}
        self._shares |= new
        if old == new:
            return
        if self.summary:
            for share in old.values():
                self.summary.remove(share)
            for share in new.values():
                self.summary.add(share)
        self.changed.emit()

    def _take_all(self, shares: dict[int, Share]) -> None:
        # What was measured in the meantime is newer.
        self._shares = {
            key: share for key, share in shares.items() if key not in self._retired
        } | self._shares
        self.summary = Summary(self._project.measures, self._project.languages)
        for share in self._shares.values():
            self.summary.add(share)
        self.changed.emit()
