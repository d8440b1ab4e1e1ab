"""New Project, and Add Files for a project that is open."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from core.errors import RedraftError
from core.files.names import PROJECT_SUFFIX
from core.formats.bilingual.files import DOCUMENT
from core.formats.document import ReadOptions
from core.formats.po import PO
from core.formats.registry import may_be_text, recognise
from core.formats.tables import TABLE
from core.localising import tr
from core.project.importing.creating import add_to_project, create_project
from core.project.importing.inputs import Inputs
from core.project.importing.preview import Preview, preview_inputs
from core.project.open_project import OpenProject
from ui.preferences import Preferences
from ui.project.import_fields import FileList
from ui.widgets.builders import STRETCH, choice, label, row, shrinking, tell
from ui.widgets.column_chooser import ColumnChooser
from ui.widgets.dialog import Dialog, form
from ui.widgets.fields import LanguageField, PathField, dropped_files
from ui.widgets.jobs import Worker, run_job
from ui.widgets.value_table import ValueTable

_ENCODINGS = (
    "UTF-8",
    "UTF-16",
    *(f"Windows-{page}" for page in range(1250, 1259)),  # English
    "GB18030",
    "Big5",
    "Shift_JIS",
    "EUC-KR",
)
_TYPING_BREAK_MS = 200


class ImportDialog(Dialog):
    def __init__(
        self, parent: QWidget, preferences: Preferences, project: OpenProject | None, files: list[Path]
    ) -> None:
        super().__init__(parent, tr("Add Files") if project else tr("New Project"))
        self.setAcceptDrops(True)
        self._preferences, self._project = preferences, project
        self.files, self.columns = FileList(), ColumnChooser(DOCUMENT, 6)
        source, target = preferences.source_language, preferences.target_language
        if project:
            source, target = project.languages.source.code, project.languages.target.code
        self.source = LanguageField(tr("Source language"), source)
        self.target = LanguageField(tr("Target language"), target)
        self.encoding = choice(
            tr("Encoding"), {tr("Detect encoding"): None} | {name: name for name in _ENCODINGS}
        )
        self.lines = QCheckBox(tr("Each &line is a segment"))
        self._document = choice(
            tr("Document"), {name: name for name in (project.documents if project else ())}
        )
        self.location = PathField(tr("Project file"))
        self.preview = ValueTable(tr("Preview"))
        self.preview.empty_text = tr("The first segments show here, as they will be read.")
        self.description = shrinking(label(role="muted", wrap=True))

        languages = row(self.source, label("→"), self.target, STRETCH, self.lines, self.encoding)
        self._last_row = form(
            (tr("The MT is for"), self._document) if project else (tr("&Save as"), self.location)
        )
        self.source.setEnabled(not project)
        self.target.setEnabled(not project)
        self.lay_out(
            self.files,
            form((tr("Lan&guages"), languages)),
            self.columns,
            self.preview,
            self.description,
            self._last_row,
            action=tr("Add") if project else tr("Create"),
            width=820,
        )
        self.resize(900, 640)

        self._stated: object = None
        self._worker = Worker(self)
        self._timer = QTimer(self, singleShot=True, interval=_TYPING_BREAK_MS)
        self._timer.timeout.connect(lambda: self.attempt(self._start_preview))
        changes = (
            self.files.changed,
            self.columns.changed,
            self.lines.toggled,
            self.encoding.activated,
            self._document.activated,
        )
        for signal in *changes, self.source.editTextChanged, self.target.editTextChanged:
            signal.connect(lambda: self._timer.start())
        self.files.changed.connect(self._follow_files)
        self.files.chosen.connect(self._focus_next_step)
        self.files.add(files)
        if files:
            self._focus_next_step()
        else:
            self.files.setFocus()

    @property
    def project_path(self) -> Path:
        return self.location.path(PROJECT_SUFFIX)

    def submit(self) -> None:
        # The files may state their languages.
        if not self._project and (self._timer.isActive() or self._worker.busy):
            self._show_preview(run_job(self, tr("Reading"), partial(preview_inputs, self._inputs(), None))[0])
        inputs = self._inputs()
        source, target = inputs.options.source_language, inputs.options.target_language
        if self._project:
            job = partial(add_to_project, self._project.database, inputs)
        elif not inputs.sources:
            raise RedraftError("Add a document to translate.")
        elif not source or not target:
            raise RedraftError("Choose the source and the target language.")
        else:
            job = partial(create_project, self.project_path, inputs)
            self._preferences.source_language, self._preferences.target_language = source.code, target.code
        self._timer.stop()
        self._worker.drop()
        added, warnings = run_job(self, tr("Importing"), job)
        if warnings or self._project:
            tell(self, self.windowTitle(), "\n".join([tr("Added {added}", added=added), *warnings]))

    def done(self, result: int) -> None:
        self._timer.stop()
        self._worker.stop()
        super().done(result)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.add(dropped_files(event))

    def _inputs(self) -> Inputs:
        having = self.files.having
        if len(having("pe")) > 1:
            raise RedraftError("Only one file can hold the finished post-edits.")
        languages = self.source.language(), self.target.language()
        options = ReadOptions(
            *languages, self.encoding.currentData(), self.columns.chosen(), self.lines.isChecked()
        )
        pe = next(iter(having("pe")), None)
        return Inputs(
            having("source"),
            having("mt"),
            pe,
            having("ref"),
            having("tm"),
            options,
            self._document.currentData(),
            having("terms"),
        )

    def _follow_files(self) -> None:
        sources = self.files.having("source")
        aligned = any(map(self.files.having, ("mt", "pe", "ref")))
        self.lines.setVisible(not aligned and any(map(may_be_text, sources)))
        self.encoding.setVisible(aligned or any(map(_may_need_encoding, self.files.roles)))
        if self._project:
            self._last_row.setRowVisible(0, aligned and not sources and len(self._project.documents) > 1)
        elif sources and not self.location.edit.isModified():
            self.location.edit.setText(str(sources[0].absolute().with_suffix(PROJECT_SUFFIX)))

    def _focus_next_step(self) -> None:
        lacking = (field for field in (self.source, self.target) if not field.currentText())
        next(lacking, self.action_button).setFocus()

    def _start_preview(self) -> None:
        database = self._project.database if self._project else None
        self._worker.submit(partial(preview_inputs, self._inputs(), database), self._show_preview)
        self.description.setText(tr("Reading…") if self.files.roles else "")

    def _show_preview(self, preview: Preview) -> None:
        self.columns.offer(preview.table_columns)
        self.preview.show_rows(preview.rows, preview.columns, tr, preview.columns[1:])
        self.description.setText(preview.description)
        self.show_problem(preview.problem)
        # A file's own languages take the place of last time's, once, so that the user can overrule them.
        stated = preview.stated_languages if preview.stated_languages != self._stated else None
        self._stated = preview.stated_languages or self._stated
        for field, language in zip(
            (self.source, self.target), stated or preview.proposed_languages or (), strict=False
        ):
            if language:
                field.set_code(language.code)


def _may_need_encoding(path: Path) -> bool:
    """Word files, workbooks and XML state their own."""
    return may_be_text(path) or (bool(recognise(path, (PO, TABLE))) and path.suffix.lower() != ".xlsx")
