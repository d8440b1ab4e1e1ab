"""The suggestions on offer for the current segment."""

from PySide6.QtCore import QObject, QTimer, Signal

from core.editing.session import Session
from core.localising import tr
from core.progress import Progress
from core.project.open_project import OpenProject
from core.store.suggestions import Suggestion
from ui.editor.panels.suggestions import Offer, SuggestionsPanel
from ui.widgets.jobs import Worker

_INDEX_POLL_MS = 500
_PATIENCE_S = 0.025


class Matches(QObject):
    """Matches come from a worker thread, and go above the MT, which does not wait for a slow search."""

    arrived = Signal()
    indexed = Signal()  # a memory that could not be searched in full now can

    def __init__(self, project: OpenProject, session: Session, panel: SuggestionsPanel) -> None:
        super().__init__(panel)
        self._project, self._session, self._panel = project, session, panel
        self._matches: list[Offer] = []
        self.problems: list[str] = []  # memories that could not be searched this time
        self.worker = Worker(self)
        self._awaiting_index = QTimer(self, singleShot=True, interval=_INDEX_POLL_MS)
        self._awaiting_index.timeout.connect(self._find_once_indexed)

    @property
    def matches(self) -> list[Suggestion]:
        return [offer.suggestion for offer in self._matches]

    @property
    def listed(self) -> list[Suggestion]:
        return [*self.matches, *self._session.mt, *self._session.matches_in_file]

    def find(self) -> None:
        self.begin_finding()
        self.show_found()

    def begin_finding(self) -> None:
        """The cards stay as they are until ``show_found``."""
        segment, project = self._session.segment, self._project

        def search(progress: Progress) -> tuple[list[Offer], list[str], bool]:
            was_indexing = project.memories.is_indexing
            offers = [Offer.of_match(match, segment.source) for match in project.matches(segment, progress)]
            return offers, progress.warnings, was_indexing or project.memories.is_indexing

        self._awaiting_index.stop()
        self._matches, self.problems = [], []
        self.worker.submit(search, self._take)

    def show_found(self) -> None:
        """Most searches are quicker than laying out the cards twice, and then nothing jumps."""
        if not self.worker.deliver_within(_PATIENCE_S):
            self.show()

    def stop(self) -> None:
        self._awaiting_index.stop()
        self.worker.stop()

    def show(self) -> None:
        status = "\n".join(self.problems) or (
            "" if self._matches or self._session.matches_in_file else tr("No match in the memory.")
        )
        source = self._session.segment.source
        offers = [*self._matches, *(Offer.of_mt(one, source) for one in self.listed[len(self._matches) :])]
        if not self._project.has_memory:
            status = "" if offers else tr("There are none in this part.")
        elif self.worker.busy:
            status = tr("Searching the memory…")
        self._panel.show_offers(offers, status)

    def _find_once_indexed(self) -> None:
        if self._project.memories.is_indexing:
            self._awaiting_index.start()
        else:
            self.find()
            self.indexed.emit()

    def _take(self, found: tuple[list[Offer], list[str], bool]) -> None:
        self._matches, self.problems, is_indexing = found
        if is_indexing and self.problems:
            self._awaiting_index.start()
        self.show()
        self.arrived.emit()
