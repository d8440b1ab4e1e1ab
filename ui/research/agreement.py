"""Agreement between the raters of any table."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.errors import Cancelled, RedraftError
from core.localising import tr
from core.research.data.rater_table import table_columns
from core.research.judgements.agreement.raters import rater_agreement
from core.statistics.agreement import LEVELS
from core.tables.table import FILE_PATTERNS
from ui.results.dialogs import show_result
from ui.widgets.builders import button, choice, label, row, shrinking
from ui.widgets.dialog import Dialog, form
from ui.widgets.fields import choose_files, number_box
from ui.widgets.jobs import run_job
from ui.widgets.tick_list import TickList

_AUTOMATIC = tr("From the ratings")
_LEVELS = {"nominal": tr("Nominal"), "ordinal": tr("Ordinal"), "interval": tr("Interval")}
_HINT = tr("Choose a table with a row for each item and a column for each rater, then tick the raters.")


class AgreementDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Agreement in a Table"))
        self._path: Path | None = None
        self._name = shrinking(label(tr("CSV, TSV, XLSX or JSON"), "muted"))
        choose = button(tr("Choose &Table…"), partial(self.attempt, self._choose))
        self.raters = TickList(tr("&Raters’ columns"))
        self.points = number_box(tr("Points of the scale"), 1, 1, 1001, "")
        self.points.setSpecialValueText(_AUTOMATIC)
        levels = {_AUTOMATIC: None} | {_LEVELS[level]: level for level in LEVELS}
        self.level = choice(tr("Level of measurement"), levels)
        self.lay_out(
            label(_HINT, wrap=True),
            row(choose, self._name),
            self.raters.captioned(),
            form((tr("&Points"), self.points), (tr("&Level"), self.level)),
            action=tr("Measure"),
            width=480,
        )
        choose.setFocus()

    def open_table(self, path: Path) -> None:
        names, _ = run_job(self, tr("Reading the table"), lambda _progress: table_columns(path))
        self._path = path
        self._name.setText(path.name)
        self.raters.offer({name: name for name in names}, ())
        self.raters.setFocus()

    def submit(self) -> None:
        if self._path is None:
            raise RedraftError("Choose a table first.")
        raters = self.raters.ticked()
        points = self.points.value() if self.points.value() > self.points.minimum() else None
        job = partial(rater_agreement, self._path, raters, points=points, level=self.level.currentData())
        result, warnings = run_job(self, tr("Measuring agreement"), job)
        show_result(self, result.title, result, warnings, self._path.parent)
        raise Cancelled  # the choices stay open, to be changed

    def _choose(self) -> None:
        folder = self._path.parent if self._path else None
        if paths := choose_files(self, tr("Table of Ratings"), f"{tr('Tables')} ({FILE_PATTERNS})", folder):
            self.open_table(paths[0])
