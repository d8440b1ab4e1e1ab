"""Choosing the data: the open project or study, another one, or a table."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.errors import RedraftError
from core.localising import tr
from core.metrics.samples import Samples
from core.progress import Progress
from core.research.data.samples.choices import TableChoices
from core.research.data.samples.from_table import known_languages, preview_table, table_to_preview
from core.research.data.samples.loading import read_samples
from core.store.database import kind_of
from core.tables.cells import Cells
from core.tables.reader import TablePreview
from core.tables.roles import Roles, role_of
from core.tables.table import FILE_PATTERNS
from ui.results.columns import ColumnsDialog, with_recognition
from ui.widgets.boxes import hint
from ui.widgets.builders import STRETCH, button, column, frame, label, row, shrinking, tell_if_refused
from ui.widgets.dialog import form
from ui.widgets.fields import LanguageField, choose_files
from ui.widgets.jobs import run_job

_TITLE = tr("Choose the Data")
_KINDS = tr("Projects, studies and tables") + f" (*.redraft *.redraft-study {FILE_PATTERNS})"


def _in_words(roles: Roles) -> str:
    taken = (f"{tr(role_of(role).title)}: {', '.join(names)}" for role, names in roles.items() if names)
    return "; ".join(taken) or tr("No column was recognised.")


class _SampleColumnsDialog(ColumnsDialog):
    def submit(self) -> None:
        if not self.columns.chosen()["mt"]:
            raise RedraftError("Choose the column that holds the MT.")


class DataField(QWidget):
    changed = Signal()  # another file, other columns or another language

    def __init__(self, opened: Path | None, *, with_languages: bool = True) -> None:
        super().__init__()
        self.path, self._with_languages = opened, with_languages
        self._table: Cells | None = None
        self._preview: TablePreview | None = None
        self._chosen: Roles = {}
        self._name = shrinking(label(opened.name if opened else tr("A project, a study or a table")))
        self.choose_button = button(tr("Choose &Data…"), partial(tell_if_refused, self, self._choose))
        self.columns_button = button(tr("C&olumns…"), self._choose_columns)
        self.source, self.target = LanguageField(tr("Source language")), LanguageField(tr("Target language"))
        for field in self.source, self.target:
            field.chosen.connect(self._describe)
        self._columns = hint()
        languages = row(form((tr("&From"), self.source)), form((tr("&To"), self.target)), spacing=14)
        pair = frame(languages, "clear")
        choices = row(pair, self.columns_button, STRETCH, spacing=14)
        self._of_table = frame(column(choices, self._columns), "clear")
        pair.setVisible(with_languages)
        self.setLayout(column(row(self.choose_button, self._name), self._of_table))
        self.setFocusProxy(self.choose_button)
        self._of_table.hide()

    @property
    def folder(self) -> Path:
        """Where to propose exports."""
        return self.path.parent if self.path else Path()

    def chosen(self, *, needs_pair: bool = False) -> tuple[Path, TableChoices]:
        if self.path is None:
            raise RedraftError("Choose the data first.")
        if self._preview is None or not self._with_languages:
            return self.path, TableChoices(columns=self._chosen)
        source, target = self.source.language(), self.target.language()
        if needs_pair and (source is None or target is None):
            raise RedraftError("Choose the table’s languages, under “From” and “To”.")
        if needs_pair and source == target:
            raise RedraftError("The source and target languages are both {source}.", source=source)
        if target is None and not (self._preview.roles | self._chosen).get("language"):
            raise RedraftError("Choose the language of the translations, under “To”.")
        return self.path, TableChoices(source, target, None, self._chosen)

    def loader(self) -> Callable[[Progress], Samples]:
        """What is chosen now, as a job for another thread."""
        return partial(read_samples, *self.chosen())

    def open(self, path: Path) -> None:
        table = run_job(self, _TITLE, partial(table_to_preview, path))[0] if kind_of(path) is None else None
        self.path, self._table, self._chosen = path, table, {}
        if table is not None:
            for field, language in zip((self.source, self.target), known_languages(table), strict=True):
                field.set_code(language.code if language else "")
        self._name.setText(path.name)
        self._describe()

    def _choose(self) -> None:
        for path in choose_files(self, _TITLE, _KINDS, self.path.parent if self.path else None):
            self.open(path)
            if self._preview and not self._preview.roles.get("mt"):
                self._choose_columns()

    def _choose_columns(self) -> None:
        if self.path and self._preview:
            preview = self._preview._replace(roles=self._preview.roles | self._chosen)
            if (dialog := _SampleColumnsDialog(self, self.path, preview, tr("OK"))).run():
                self._chosen = dialog.columns.chosen()
                self._describe()

    def _describe(self) -> None:
        options = TableChoices()
        with suppress(RedraftError):  # one is half typed
            options = TableChoices(self.source.language(), self.target.language())
        self._preview = preview = None if self._table is None else preview_table(self._table, options)
        if preview:
            self._columns.setText(with_recognition(preview, _in_words(preview.roles | self._chosen)))
        self._of_table.setVisible(preview is not None)
        self.changed.emit()
