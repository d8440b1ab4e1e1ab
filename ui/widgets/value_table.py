"""A read-only table of report rows."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QFocusEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from core.effort.columns import shown
from core.localising import tr
from core.tables.sheets import Cell, Row
from core.text.languages import Language
from core.text.tagged import plain
from ui.widgets.builders import paint_placeholder, tooltip
from ui.widgets.indexes import ROOT, Index

_ROLE = Qt.ItemDataRole
_DIRECTION_MARKS = {False: "\u202a", True: "\u202b"}
_ROWS_SAMPLED = 100
_CHARACTERS_SHOWN = 300
_TEXT_COLUMN_WIDTH = 240
STATUSES = {"new": tr("new"), "draft": tr("draft"), "confirmed": tr("confirmed"), "locked": tr("locked")}


def _translated(column: str, value: Cell) -> str:
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    text = shown(column, value)
    return tr(text) if column == "origin" else STATUSES.get(text, text) if column == "status" else text


class ValueModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []
        self.columns: Sequence[str] = ()
        self.title: Callable[[str], str] = str
        self.shown: Callable[[str, Cell], str] = _translated
        self.text_columns: set[str] = set()
        self.languages: dict[str, Language] = {}  # of the columns that hold markup

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> object:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        if role == _ROLE.TextAlignmentRole:
            return self._alignment(self.columns[section])
        return self.title(self.columns[section]) if role == _ROLE.DisplayRole else None

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> object:
        if not index.isValid():
            return None
        row, column = self.rows[index.row()], self.columns[index.column()]
        value = row.get(column)
        if isinstance(value, str) and column in self.languages:
            value = _DIRECTION_MARKS[self.languages[column].right_to_left] + plain(value)
        flagged = column == "seconds_per_word" and bool(row.get("outlier")) and row.get("status") != "new"
        if role == _ROLE.ToolTipRole and flagged:
            return tr("Unusually fast or slow. It still counts.")
        if role == _ROLE.DisplayRole:
            text = self.shown(column, value)[:_CHARACTERS_SHOWN].replace("\n", " ")
            return f"⚠ {text}" if flagged else text
        if role == _ROLE.ToolTipRole and isinstance(value, str) and len(value) > 20:
            return tooltip(value)
        return self._alignment(column) if role == _ROLE.TextAlignmentRole else None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """By value, not by its text. What was not measured comes last either way."""
        if not 0 <= column < len(self.columns):
            return
        name = self.columns[column]

        def key(row: Row) -> tuple[float, str]:
            value = row[name]
            return (0, value.casefold()) if isinstance(value, str) else (value or 0, "")

        self.beginResetModel()
        measured = [row for row in self.rows if row.get(name) is not None]
        measured.sort(key=key, reverse=order == Qt.SortOrder.DescendingOrder)
        self.rows = measured + [row for row in self.rows if row.get(name) is None]
        self.endResetModel()

    def _alignment(self, column: str) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignLeft if column in self.text_columns else Qt.AlignmentFlag.AlignRight
        return side | Qt.AlignmentFlag.AlignVCenter


class ValueTable(QTableView):
    empty_text = ""

    def __init__(self, name: str, *, sortable: bool = False) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAccessibleName(name)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.values = ValueModel(self)
        self.setModel(self.values)
        self.verticalHeader().hide()
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(_ROWS_SAMPLED)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(sortable)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.values.rows:
            paint_placeholder(self, self.empty_text)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Shows the row that Enter would act on."""
        super().focusInEvent(event)
        by_tab = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        if by_tab and self.currentIndex().isValid():
            self.selectRow(self.currentIndex().row())

    def show_rows(
        self,
        rows: Sequence[Row],
        columns: Sequence[str],
        title: Callable[[str], str] = str,
        wide: Sequence[str] = (),
        *,
        fit: bool = True,
    ) -> None:
        """The ``wide`` columns share what room the others leave, if the table is to ``fit`` its width."""
        model, header = self.values, self.horizontalHeader()
        if list(columns) != list(model.columns):
            header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        model.beginResetModel()
        model.rows, model.columns, model.title = list(rows), columns, title
        model.text_columns = {
            *wide,
            *(name for row in rows[:_ROWS_SAMPLED] for name in columns if isinstance(row.get(name), str)),
        }
        model.endResetModel()
        model.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.resizeColumnsToContents()
        for index in (index for index, name in enumerate(columns) if name in wide):
            header.resizeSection(index, _TEXT_COLUMN_WIDTH)
            if fit:
                header.setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)
