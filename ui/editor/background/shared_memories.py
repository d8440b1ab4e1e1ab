"""Keeps the writable shared memories up to date, and says what is wrong with any memory."""

from contextlib import suppress

from core.errors import RedraftError
from core.progress import Progress
from core.project.open_project import OpenProject
from ui.editor.page import EditorPage
from ui.widgets.jobs import Worker


class SharedMemories:
    def __init__(self, project: OpenProject, page: EditorPage) -> None:
        self._project, self._page = project, page
        self.worker = Worker(page)

    def start(self) -> None:
        self._show_note([])
        self.catch_up()

    def catch_up(self) -> None:
        if self._project.memories.has_writable_file:
            self.worker.submit(self._publish, self._show_note)

    def finish(self) -> None:
        with suppress(RedraftError):  # the memory catches up when the project is next opened
            self._publish(Progress())

    def _publish(self, progress: Progress) -> list[str]:
        self._project.read(self._project.memories.publish, progress)
        return progress.warnings

    def _show_note(self, warnings: list[str]) -> None:
        notes = self._project.settings.note, *self._project.memories.problems, *warnings
        self._page.note.say(" ".join(filter(None, notes)))
