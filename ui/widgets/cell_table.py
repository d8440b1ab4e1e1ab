"""A table to type in."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem

from ui.widgets.boxes import SMALL_BOX


class CellTable(QTableWidget):
    def __init__(self, name: str, headings: Sequence[str]) -> None:
        super().__init__(0, len(headings))
        self.setAccessibleName(name)
        self.setHorizontalHeaderLabels(headings)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setEditTriggers(
            QAbstractItemView.EditTrigger.DoubleClicked
            | QAbstractItemView.EditTrigger.SelectedClicked
            | QAbstractItemView.EditTrigger.EditKeyPressed
            | QAbstractItemView.EditTrigger.AnyKeyPressed
        )
        self.setStyleSheet("QLineEdit { border-radius: 0; padding: 0 4px; }")
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setDefaultSectionSize(140)

    def text(self, row: int, column: int) -> str:
        item = self.item(row, column)
        return item.text().strip() if item else ""

    def put(self, row: int, column: int, text: str, *, editable: bool = True) -> QTableWidgetItem:
        self.setRowCount(max(self.rowCount(), row + 1))
        item = QTableWidgetItem(text)
        if not editable:
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
        self.setItem(row, column, item)
        return item

    def finish_typing(self) -> None:
        """A shortcut can act while a cell is still open."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)

    def sizeHint(self) -> QSize:
        return SMALL_BOX

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The selection is all that shows where the keyboard is."""
        super().focusInEvent(event)
        if not self.selectedIndexes():
            self.setCurrentCell(max(0, self.currentRow()), max(0, self.currentColumn()))
