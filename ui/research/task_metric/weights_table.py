"""A metric's weights in a table, to be set by hand."""

import math

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from core.errors import RedraftError
from core.localising import tr
from core.metrics.task.variables import GROUPS, meaning_of
from core.metrics.task.weights import Weights
from core.results.display import NOT_MEASURED
from ui.widgets.builders import STRETCH, button, check_box, column, named, row, tooltip
from ui.widgets.dialog import form

_VARIABLE, _WEIGHT, _STANDARDISED, _MEANING = range(4)


class WeightsEditor(QWidget):
    changed = Signal()
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._opened = Weights(weights={})
        self.table = named(QTableWidget(0, 4), tr("Weights"))
        self.table.setShowGrid(False)
        self.table.setWordWrap(False)
        for index, title in enumerate((tr("Variable"), tr("Weight"), tr("Standardised"), tr("Meaning"))):
            self.table.setHorizontalHeaderItem(index, _item(index, title))
        self.table.verticalHeader().hide()
        self.table.setTabKeyNavigation(False)
        self.table.setAlternatingRowColors(True)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        header = self.table.horizontalHeader()
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setSectionResizeMode(_STANDARDISED, QHeaderView.ResizeMode.ResizeToContents)
        header.resizeSection(_VARIABLE, 200)

        self.variable = named(QComboBox(editable=True, maxVisibleItems=16), tr("Variable to add"))
        self.variable.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        for name, meaning in (item for group in GROUPS.values() for item in group.variables.items()):
            self.variable.addItem(name)
            self.variable.setItemData(
                self.variable.count() - 1, tooltip(meaning), Qt.ItemDataRole.ToolTipRole
            )
        self.variable.setCurrentIndex(-1)
        if line := self.variable.lineEdit():
            line.returnPressed.connect(self.add)
        self.intercept = named(QLineEdit(), tr("Intercept"))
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
            name: _number(self._cell(place, _WEIGHT).text(), self._opened.weights.get(name), name)
            for place, name in enumerate(names)
        }
        intercept = _number(self.intercept.text(), self._opened.intercept, None)
        weights = self._opened.set_by_hand(
            numbers, intercept, "log" if self.exponential.isChecked() else "none"
        )
        with QSignalBlocker(self):
            for place, size in enumerate(map(weights.standardised, names)):
                self._cell(place, _STANDARDISED).setText(NOT_MEASURED if size is None else f"{size:.4f}")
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
        self.table.insertRow(place := self.table.rowCount())
        for index, text in enumerate((name, _written(weight), "", meaning_of(name))):
            item = _item(index, text)
            if index != _WEIGHT:
                item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
            if index in (_VARIABLE, _MEANING):
                item.setToolTip(tooltip(text))
            self.table.setItem(place, index, item)

    def _names(self) -> list[str]:
        return [self._cell(place, _VARIABLE).text() for place in range(self.table.rowCount())]

    def _cell(self, place: int, index: int) -> QTableWidgetItem:
        item = self.table.item(place, index)
        assert item
        return item


def _item(index: int, text: str) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    side = Qt.AlignmentFlag.AlignRight if index in (_WEIGHT, _STANDARDISED) else Qt.AlignmentFlag.AlignLeft
    item.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
    return item


def _written(number: float) -> str:
    return f"{number:.4g}"


def _number(text: str, exact: float | None, variable: str | None) -> float:
    """One that was not retyped keeps the digits that are not shown. The intercept has no variable."""
    if exact is not None and text == _written(exact):
        return exact
    try:
        number = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise RedraftError(
            tr("The weight of “{variable}” must be a number, not “{text}”.", variable=variable, text=text)
            if variable
            else tr("The intercept must be a number, not “{text}”.", text=text)
        )
    return number
