from PySide6.QtWidgets import QCheckBox

from core.checks.checker import CHECKS, Found, set_dismissed
from core.progress import Progress, counted
from core.project.checking import make_checker
from ui.drawer.base import Tab
from ui.editor.controller import EditorController
from ui.list_table import ListColumn, ListTable
from ui.rich_text import markup_html, message_html, muted_html
from ui.widgets import button, choice


class FindingsTab(Tab):
    title = "Checks"

    def __init__(self, controller: EditorController) -> None:
        super().__init__(controller)
        self._found: list[Found] = []
        self._warnings: list[str] = []
        language = self.project.languages.target
        self.kind = choice("Check", {"All checks": None} | {name: name for name in CHECKS})
        self.dismissed = QCheckBox("Dismissed")
        self._toggle = button("Dismiss", lambda: self._dismiss(self.table.current))
        columns: list[ListColumn[Found]] = [
            ListColumn("#", lambda one: muted_html(str(one.segment.id)), "00000"),
            ListColumn("Check", lambda one: muted_html(one.finding.check), "repeated-word"),
            ListColumn("Finding", lambda one: message_html(one.finding.message)),
            ListColumn(
                "Target",
                lambda one: markup_html(one.segment.target, language, filter(None, [one.finding.span])),
            ),
        ]
        self.table = ListTable("Findings", columns)
        self.lay_out(self.kind, self.dismissed, self.status, self._toggle)
        self.kind.activated.connect(self._show)
        self.dismissed.toggled.connect(self._show)
        self.table.chosen.connect(lambda one: controller.go_to_id(one.segment.id, one.finding.span))
        self.table.removal_wanted.connect(self._dismiss)
        self._last_toggled: Found | None = None
        self.table.undo_wanted.connect(
            lambda: self._dismiss(self._last_toggled if self._last_toggled in self._found else None)
        )
        controller.aids.checked.connect(self._take_segment)

    def refresh(self) -> None:
        project, dictionaries = self.project, self.controller.aids.dictionaries

        def check(progress: Progress) -> tuple[list[Found], list[str]]:
            checker = project.read(make_checker, dictionaries, progress)
            found = project.read(lambda connection: list(checker.check_project(connection, progress)))
            return found, progress.warnings

        def take(result: tuple[list[Found], list[str]]) -> None:
            self._found, self._warnings = result
            page = self.controller.page
            page.model.faulty = {
                one.segment.id for one in self._found if not one.dismissed and one.finding.check != "empty"
            }
            page.grid.viewport().update()
            self._show()

        self.load(check, take)

    def _take_segment(self, segment_id: int, found: list[Found]) -> None:
        """Keeps the list current as the editor mends a segment."""
        if self.isVisible() and not self.worker.busy:
            own = {one.finding[:2]: one for one in reversed(found)}
            others = [one for one in self._found if one.segment.id != segment_id]
            self._found = sorted([*others, *reversed(own.values())], key=lambda one: one.segment.position)
            self._show()

    def _show(self) -> None:
        wanted = self.dismissed.isChecked()
        rows = [
            one
            for one in self._found
            if one.dismissed == wanted and self.kind.currentData() in (None, one.finding.check)
        ]
        self.table.show_rows(rows, keep_place=True)
        advice = f"Enter goes there, Delete {'restores' if wanted else 'dismisses'}." if rows else ""
        self.status.setText(" ".join([f"{counted(len(rows), 'finding')}.", *(self._warnings or [advice])]))
        self.status.setToolTip(message_html(self.status.text()))
        self._toggle.setText("Restore" if wanted else "Dismiss")
        self._toggle.setEnabled(bool(rows))

    def _dismiss(self, found: Found | None) -> None:
        def toggle(one: Found) -> None:
            self.project.write(set_dismissed, [one], not one.dismissed)
            self._found[self._found.index(one)] = self._last_toggled = one._replace(
                dismissed=not one.dismissed
            )
            self._show()

        if found:
            self.controller.attempt(lambda: toggle(found))
