"""A metric's weights in a table, to be set by hand."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QHeaderView, QWidget

from core.errors import RedraftError
from core.localising import tr
from core.metrics.task.variables import GROUPS, meaning_of
from core.metrics.task.weights import Weights
from core.results.display import NOT_MEASURED
from core.tables.numbers import as_number
from ui.widgets.boxes import line_box
from ui.widgets.builders import STRETCH, button, check_box, column, named, row, tooltip
from ui.widgets.cell_table import CellTable
from ui.widgets.dialog import form

_VARIABLE, _WEIGHT, _STANDARDISED, _MEANING = range(4)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class WeightsEditor(QWidget):
    changed = Signal()
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._opened = Weights(weights={})
        headings = tr("Variable"), tr("Weight"), tr("Standardised"), tr("Meaning")
        self.table = CellTable(tr("Weights"), headings)
        self.table.verticalHeader().hide()
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        for index in _WEIGHT, _STANDARDISED:
            self.table.model().setHeaderData(
                index, Qt.Orientation.Horizontal, _RIGHT, Qt.ItemDataRole.TextAlignmentRole
            )
        header = self.table.horizontalHeader()
        header.setStretchLastSection(True)
        header.setSectionResizeMode(_STANDARDISED, QHeaderView.ResizeMode.ResizeToContents)
        header.resizeSection(_VARIABLE, 200)

        self.variable = named(QComboBox(editable=True, maxVisibleItems=16), tr("Variable to add"))
        self.variable.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        meanings = (item for group in GROUPS.values() for item in group.variables.items())
        for index, (name, meaning) in enumerate(meanings):
            self.variable.addItem(name)
            self.variable.setItemData(index, tooltip(meaning), Qt.ItemDataRole.ToolTipRole)
        self.variable.setCurrentIndex(-1)
        if line := self.variable.lineEdit():
            line.returnPressed.connect(self.add)
        self.intercept = line_box(tr("Intercept"))
        self.intercept.setFixedWidth(100)
        self.exponential = check_box(tr("The sum is the score’s &logarithm"), False)
        controls = row(
            form((tr("&Variable"), self.variable)),
            button(tr("Add"), self.add),
            button(tr("&Remove"), self.remove),
            STRETCH,
            form((tr("&Intercept"), self.intercept)),
            self.exponential,
        )
        self.setLayout(column(self.table, controls))
        for signal in self.table.itemChanged, self.intercept.textEdited, self.exponential.toggled:
            signal.connect(self.changed)

    def show_weights(self, weights: Weights) -> None:
        self._opened = weights
        with QSignalBlocker(self):
            self.table.setRowCount(0)
            for name, weight in weights.weights.items():
                self._append(name, weight)
            self.intercept.setText(_written(weights.intercept))
            self.exponential.setChecked(weights.transform == "log")
        self.changed.emit()

    def weights(self) -> Weights:
        """As they stand in the table, whose standardised weights are brought up to date."""
        names = self._names()
        numbers = {
            name: _number(self.table.text(place, _WEIGHT), self._opened.weights.get(name), name)
            for place, name in enumerate(names)
        }
        intercept = _number(self.intercept.text(), self._opened.intercept, None)
        weights = self._opened.set_by_hand(
            numbers, intercept, "log" if self.exponential.isChecked() else "none"
        )
        with QSignalBlocker(self):
            for place, size in enumerate(map(weights.standardised, names)):
                self._put(place, _STANDARDISED, NOT_MEASURED if size is None else f"{size:.4f}")
        return weights

    def add(self) -> None:
        if not (name := self.variable.currentText().strip()):
            self.variable.setFocus()
            self.variable.showPopup()
            return
        try:
            meaning_of(name)
        except RedraftError as refusal:
            self.refused.emit(str(refusal))
            return
        if name not in self._names():
            with QSignalBlocker(self):
                self._append(name, 1)
        self.variable.setCurrentIndex(-1)
        self.variable.clearEditText()
        self.table.setCurrentCell(self._names().index(name), _WEIGHT)
        self.table.setFocus()
        self.changed.emit()

    def remove(self) -> None:
        self.table.removeRow(self.table.currentRow())
        self.changed.emit()

    def _append(self, name: str, weight: float) -> None:
        place = self.table.rowCount()
        for index, text in enumerate((name, _written(weight), "", meaning_of(name))):
            self._put(place, index, text)

    def _put(self, place: int, index: int, text: str) -> None:
        item = self.table.put(place, index, text, editable=index == _WEIGHT)
        if index in (_VARIABLE, _MEANING):
            item.setToolTip(tooltip(text))
        else:
            item.setTextAlignment(_RIGHT)

    def _names(self) -> list[str]:
        return [self.table.text(place, _VARIABLE) for place in range(self.table.rowCount())]


def _written(number: float) -> str:
    return f"{number:.4g}"


def _number(text: str, exact: float | None, variable: str | None) -> float:
    """One that was not retyped keeps the digits that are not shown. The intercept has no variable."""
    if exact is not None and text == _written(exact):
        return exact
    if (number := as_number(text.strip())) is not None:
        return float(number)
    if variable is None:
        raise RedraftError("The intercept must be a number, not “{text}”.", text=text)
    raise RedraftError("The weight of “{name}” must be a number, not “{text}”.", name=variable, text=text)
