"""Agreement between the raters of any table."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.errors import RedraftError
from core.localising import tr
from core.research.data.rater_table import table_columns
from core.research.judgements.agreement.raters import rater_agreement
from core.statistics.agreement import LEVELS
from core.tables.table import FILE_PATTERNS
from ui.results.dialogs import show_result
from ui.widgets.boxes import CheckList
from ui.widgets.builders import choice, column, label, row, shrinking
from ui.widgets.dialog import Dialog, form
from ui.widgets.fields import choose_files, number_box
from ui.widgets.jobs import run_job

_AUTOMATIC = tr("Found from the ratings")
_LEVELS = {
    "nominal": tr("Nominal: categories without an order"),
    "ordinal": tr("Ordinal: points in an order"),
    "interval": tr("Interval: numbers with equal steps"),
}
_HINT = tr("Choose a table with a row for each item and a column for each rater, then tick the raters.")


class AgreementDialog(Dialog):
    stays_open = True

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Agreement in a Table"))
        self._path: Path | None = None
        self._name = shrinking(label(tr("CSV, TSV, XLSX or JSON"), "muted"))
        choose = self.attempt_button(tr("Choose &Table…"), self._choose)
        self.raters = CheckList(tr("&Raters’ columns"))
        self.points = number_box(tr("Points of the scale"), 1, 1, 1001, "")
        self.points.setSpecialValueText(_AUTOMATIC)
        levels = {_AUTOMATIC: None} | {_LEVELS[level]: level for level in LEVELS}
        self.level = choice(tr("Level of measurement"), levels)
        scale = form((tr("&Points of the scale"), self.points), (tr("&Level of measurement"), self.level))
        table = column(label(_HINT, wrap=True), row(choose, self._name), spacing=12)
        self.lay_out(table, self.raters.captioned(), scale, action=tr("Measure"), width=480)
        self.resize(540, 440)
        choose.setFocus()

    def open_table(self, path: Path) -> None:
        names, _ = run_job(self, tr("Reading the table"), lambda _progress: table_columns(path))
        self._path = path
        self._name.setText(path.name)
        self.raters.offer_anew({name: name for name in names}, ())
        self.raters.setCurrentRow(0)
        self.raters.setFocus()

    def submit(self) -> None:
        if self._path is None:
            raise RedraftError("Choose a table first.")
        raters = self.raters.ticked_from_top()
        points = self.points.value() if self.points.value() > self.points.minimum() else None
        job = partial(rater_agreement, self._path, raters, points=points, level=self.level.currentData())
        result, warnings = run_job(self, tr("Measuring agreement"), job)
        show_result(self, result.title, result, warnings, self._path.parent)

    def _choose(self) -> None:
        folder = self._path.parent if self._path else None
        if paths := choose_files(self, tr("Table of Ratings"), f"{tr('Tables')} ({FILE_PATTERNS})", folder):
            self.open_table(paths[0])
