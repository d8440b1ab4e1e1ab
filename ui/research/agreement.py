"""Agreement between the raters of any table."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.errors import RedraftError
from core.localising import tr
from core.research.data.rater_table import table_columns
from core.research.judgements.agreement.coefficients import shown_cell, title_of
from core.research.judgements.agreement.raters import RaterAgreement, rater_agreement
from core.statistics.agreement import LEVELS
from ui.widgets.builders import button, choice, column, frame, label, row, shrinking
from ui.widgets.dialog import Dialog, form
from ui.widgets.fields import choose_files, number_box, save_table
from ui.widgets.jobs import run_job
from ui.widgets.tick_list import TickList
from ui.widgets.value_table import ValueTable

_AUTOMATIC = tr("From the ratings")
_LEVELS = {"nominal": tr("Nominal"), "ordinal": tr("Ordinal"), "interval": tr("Interval")}
_HINT = tr("Choose a table with a row for each item and a column for each rater, then tick the raters.")


class AgreementDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Agreement in a Table"))
        self._path: Path | None = None
        self._found: RaterAgreement | None = None
        self._name = shrinking(label(tr("CSV, TSV or XLSX"), "muted"))
        choose = button(tr("Choose &Table…"), partial(self.attempt, self._choose))
        self.raters = TickList(tr("&Raters’ columns"))
        self.points = number_box(tr("Points of the scale"), 1, 1, 1001, "")
        self.points.setSpecialValueText(_AUTOMATIC)
        levels = {_AUTOMATIC: None} | {_LEVELS[level]: level for level in LEVELS}
        self.level = choice(tr("Level of measurement"), levels)
        measure = button(tr("&Measure"), partial(self.attempt, self.measure), "primary")
        measure.setDefault(True)
        self.export_button = button(tr("&Export…"), partial(self.attempt, self._export))
        scale = form((tr("&Points"), self.points), (tr("&Level"), self.level))
        choices = frame(column(self.raters.captioned(), scale), "clear")
        choices.setFixedWidth(240)

        self.coefficients = ValueTable(tr("Agreement of all raters"))
        self.pairs = ValueTable(tr("Agreement of each two raters"))
        self.coefficients.values.shown = self.pairs.values.shown = shown_cell
        self.statements = shrinking(label(wrap=True))
        results = column(
            label(tr("All raters")),
            self.coefficients,
            label(tr("Each two raters")),
            self.pairs,
            self.statements,
        )
        self.lay_out(
            row(choose, self._name),
            row(choices, results, spacing=18),
            action=None,
            width=980,
            buttons=[self.export_button, measure],
        )
        self.resize(1060, 660)
        choose.setFocus()
        for changed in self.raters.itemChanged, self.points.valueChanged, self.level.currentIndexChanged:
            changed.connect(self._forget)
        self._forget()

    def open_table(self, path: Path) -> None:
        names, _ = run_job(self, tr("Reading the table"), lambda _progress: table_columns(path))
        self._path = path
        self._name.setText(path.name)
        self.raters.offer({name: name for name in names}, ())
        self.raters.setFocus()
        self._forget()

    def measure(self) -> None:
        if self._path is None:
            raise RedraftError("Choose a table first.")
        raters = self.raters.ticked()
        points = self.points.value() if self.points.value() > self.points.minimum() else None
        job = partial(rater_agreement, self._path, raters, points=points, level=self.level.currentData())
        found, warnings = run_job(self, tr("Measuring agreement"), job)
        self._found = found
        self.coefficients.show_rows(found.coefficients, found.coefficient_columns, title_of)
        self.pairs.show_rows(found.pairs, found.pair_columns, title_of)
        self.statements.setText("\n".join([*found.statements, *warnings]))
        self.export_button.setEnabled(True)

    def _forget(self) -> None:
        """Figures must not stand beside choices that did not give them."""
        self._found = None
        for table in self.coefficients, self.pairs:
            table.show_rows([], [])
        self.coefficients.empty_text = (
            tr("Tick the raters’ columns and press Measure.") if self._path else _HINT
        )
        self.statements.clear()
        self.export_button.setEnabled(False)

    def _choose(self) -> None:
        folder = self._path.parent if self._path else None
        if paths := choose_files(
            self, tr("Table of Ratings"), f"{tr('Tables')} (*.csv *.tsv *.tab *.xlsx)", folder
        ):
            self.open_table(paths[0])

    def _export(self) -> None:
        if self._path and self._found:
            save_table(self, self._path, self._found.table())
