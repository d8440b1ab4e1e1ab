"""Choosing plain files with one segment a line: engines' outputs and references."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.errors import RedraftError
from core.localising import tr
from core.metrics.samples import Samples
from core.progress import Progress
from core.research.data.samples.from_files import read_file_samples
from ui.widgets.builders import STRETCH, button, column, label, row, shrinking
from ui.widgets.dialog import form
from ui.widgets.fields import choose_files
from ui.widgets.language_watch import WatchedLanguage


class _Files(QWidget):
    def __init__(self, field: "TextFilesField", adding: str, clearing: str, title: str) -> None:
        super().__init__()
        self.paths: list[Path] = []
        self._field, self._title = field, title
        self._names = shrinking(label(tr("None yet"), "muted"))
        add = button(adding, self._add)
        add.setMinimumWidth(170)
        self._clear = button(tr("Clear"), partial(self.set_paths, []))
        self._clear.setAccessibleName(clearing)
        self._clear.setEnabled(False)
        self.setLayout(row(add, self._names, self._clear))

    def set_paths(self, paths: list[Path]) -> None:
        self.paths = list(dict.fromkeys(paths))
        self._names.setText(", ".join(path.name for path in self.paths) or tr("None yet"))
        self._clear.setEnabled(bool(paths))
        self._field.changed.emit()

    def _add(self) -> None:
        if paths := choose_files(self, self._title, "", self._field.folder, several=True):
            self.set_paths(self.paths + paths)


class TextFilesField(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.outputs = _Files(
            self,
            tr("Add Engines’ &Output…"),
            tr("Clear Engines’ Output"),
            tr("Engines’ Output, One Segment a Line"),
        )
        self.references = _Files(
            self, tr("Add Re&ferences…"), tr("Clear References"), tr("References, One Segment a Line")
        )
        self.language = WatchedLanguage(tr("Language of the translations"), self.changed.emit)
        self.setLayout(
            column(self.outputs, self.references, row(form((tr("&Language"), self.language)), STRETCH))
        )

    @property
    def folder(self) -> Path:
        return next((path.parent for path in (*self.outputs.paths, *self.references.paths)), Path())

    def loader(self) -> Callable[[Progress], Samples]:
        if len(self.outputs.paths) < 2 or not self.references.paths:
            raise RedraftError("Add a file for each of two engines or more, and one of references.")
        if (language := self.language.language()) is None:
            raise RedraftError("Choose the language of the translations.")
        return partial(read_file_samples, self.outputs.paths, self.references.paths, None, language, None)
