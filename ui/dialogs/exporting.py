"""Exporting the translation and the effort report."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from core.errors import Cancelled
from core.progress import Progress, counted
from core.project.exporting import export_translation, own_format
from core.project.opened import OpenProject
from core.project.reporting import export_report
from core.store.segments import Segment, Status
from ui.dialogs.base import Dialog, form
from ui.dialogs.fields import PathField
from ui.jobs import run_job
from ui.widgets import STRETCH, ask, choice, label, tell

_TABLE_FORMATS = {"Excel workbook (.xlsx)": ".xlsx", "CSV (.csv)": ".csv", "TSV (.tsv)": ".tsv"}


class _ExportDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, project: OpenProject, formats: dict[str, str], suffix: str
    ) -> None:
        super().__init__(parent, title)
        self.project = project
        self.format = choice("Format", formats, suffix)
        self.location = PathField("File")
        self._suffixes = list(formats.values())
        self.format.currentIndexChanged.connect(self._follow_format)
        self.location.edit.textEdited.connect(self._follow_name)

    @property
    def path(self) -> Path:
        return self.location.path(self.format.currentData())

    def propose(self, stem: str) -> None:
        if not self.location.edit.isModified():
            self.location.edit.setText(
                str(self.project.path.absolute().with_name(stem + self.format.currentData()))
            )

    def write(self, job: Callable[[Progress], object]) -> list[str]:
        question = f"{self.path} exists already."
        if self.path.exists() and ask(self, self.windowTitle(), question, "Replace", "Cancel") == "Cancel":
            raise Cancelled
        return run_job(self, "Exporting", job)[1]

    def _follow_format(self) -> None:
        edit = self.location.edit
        modified, suffix = edit.isModified(), Path(edit.text()).suffix
        if suffix.lower() in self._suffixes and suffix.lower() != self.format.currentData():
            edit.setText(edit.text().removesuffix(suffix) + self.format.currentData())
            edit.setModified(modified)

    def _follow_name(self, text: str) -> None:
        if (index := self.format.findData(Path(text).suffix.lower())) >= 0:
            self.format.setCurrentIndex(index)


class ReportExportDialog(_ExportDialog):
    def __init__(self, parent: QWidget, project: OpenProject) -> None:
        formats = {"Web page with charts (.html)": ".html", **_TABLE_FORMATS, "JSON (.json)": ".json"}
        super().__init__(parent, "Export Report", project, formats, ".html")
        tables = {
            "Segments": "segments",
            "Summary": "summary",
            "Visits": "visits",
            "Raw events, with erased text": "events",
        }
        self.table = choice("Table", tables)
        self.table.currentIndexChanged.connect(self._follow_table)
        self._follow_table()
        fields = form(("&Table", self.table), ("&Format", self.format), ("&Save as", self.location))
        self.lay_out(fields, STRETCH, action="Export", width=600)

    def submit(self) -> None:
        self.write(
            partial(
                export_report,
                self.project.database,
                self.path,
                self.table.currentData(),
                self.project.measures,
            )
        )

    def _follow_table(self) -> None:
        table = self.table.currentData()
        if table in ("visits", "events") and self.format.currentData() == ".html":
            self.format.setCurrentIndex(self.format.findData(".csv"))
        self.propose(f"{self.project.path.stem} {'effort' if table == 'segments' else table}")


class TranslationExportDialog(_ExportDialog):
    def __init__(self, parent: QWidget, project: OpenProject, segments: Sequence[Segment]) -> None:
        formats = {"Text (.txt)": ".txt", **_TABLE_FORMATS, "TMX of confirmed segments (.tmx)": ".tmx"}
        super().__init__(
            parent, "Export Translation", project, formats, f".{own_format(project.documents[0])}"
        )
        self._segments = segments
        self.document = choice(
            "Document", {"All documents": None} | {name: name for name in project.documents}
        )
        self._unfinished = label(role="muted", wrap=True)
        self.unread = QCheckBox("&Include pre-filled text that nobody has edited or confirmed")
        fields = form(("&Document", self.document), ("&Format", self.format), ("&Save as", self.location))
        self.lay_out(fields, self._unfinished, self.unread, STRETCH, action="Export", width=600)
        fields.setRowVisible(0, len(project.documents) > 1)
        for box in self.document, self.format:
            box.currentIndexChanged.connect(self._follow_choices)
        self._follow_choices()

    def submit(self) -> None:
        options = {"document": self.document.currentData(), "unread": self.unread.isChecked()}
        if warnings := self.write(partial(export_translation, self.project.database, self.path, **options)):
            tell(self, self.windowTitle(), "\n".join([f"Exported {self.path.name}.", *warnings]))

    def _follow_choices(self) -> None:
        document = self.document.currentData()
        statuses = [one.status for one in self._segments if document in (None, one.document)]
        drafts, untouched = statuses.count(Status.DRAFT), statuses.count(Status.NEW)
        unfinished = (
            f"Not confirmed yet: {counted(drafts, 'draft')} and {counted(untouched, 'untouched segment')}."
        )
        self._unfinished.setText(unfinished if drafts + untouched else "Every segment is confirmed.")
        self.unread.setVisible(untouched > 0 and self.format.currentData() != ".tmx")
        self.propose(
            f"{Path(document).stem if document else self.project.path.stem} {self.project.languages.target}"
        )
