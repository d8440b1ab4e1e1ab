"""The grid. Only rows on view are measured, so its cost does not grow with the project."""

from math import ceil

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from ui.commands import Commands
from ui.editor.cell_painter import INSET, CellPainter
from ui.editor.segment_model import Column, SegmentModel
from ui.editor.tagged_document import MARGIN
from ui.editor.target_editor import TargetEditor

_TEXT_SCALE = 1.12
_WIDEST_TEXTS = {Column.ORIGIN: "Imported", Column.HTER: "1000%", Column.STATUS: "xx"}
_CONTEXT_PIXELS = 110
_NARROWEST_TEXT = 140


class SegmentGrid(QTableView):
    """One editor stays alive and moves to the current row, so that no key can fall between two."""

    clicked_at = Signal(int)  # the place under the click, or -1

    def __init__(self, model: SegmentModel, commands: Commands) -> None:
        super().__init__(showGrid=False)
        self.setObjectName("grid")
        self.setAccessibleName("Segments")
        self.setTabKeyNavigation(False)
        self._model, self._current = model, 0
        self._fitted: set[int] = set()
        self._fitting = False
        font = QFont(self.font())
        font.setPointSizeF(max(font.pointSizeF(), 10) * _TEXT_SCALE)
        self._painter = CellPainter(self, model, font)
        self.editor = TargetEditor(self.viewport(), commands, model.languages.target, font)
        self.editor.setLineWrapMode(TargetEditor.LineWrapMode.FixedPixelWidth)
        self.setModel(model)
        self.setItemDelegate(self._painter)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(24)
        self.setMinimumWidth(540)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(2 * (QFontMetrics(font).height() + MARGIN + INSET))

        header = self.horizontalHeader()
        header.setSectionsClickable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for column, text in _WIDEST_TEXTS.items():
            self._set_width(column, text)

        model.modelReset.connect(self._after_reset)
        self.editor.document().documentLayout().documentSizeChanged.connect(self._fit_current)
        self.editor.cursorPositionChanged.connect(self._follow_caret)
        self.editor.edited.connect(self._follow_caret)

    def set_current(self, place: int) -> None:
        self._fitted.discard(self._painter.current_row or 0)
        self._current, self._painter.current_row = place, self._model.row_of(place)
        self.reveal_current()
        self.viewport().update()

    def show_hter(self, visible: bool) -> None:
        self.setColumnHidden(Column.HTER, not visible)
        self._refit()

    def reveal_current(self) -> None:
        """Scrolls no further than it takes to show the row with some of its neighbours."""
        if (row := self._painter.current_row) is None:
            return
        self._fit_current()
        for _ in range(2):  # rows that come into view change height once they are measured
            self.updateGeometries()
            height = self.rowHeight(row)
            context = max(0, min(_CONTEXT_PIXELS, (self.viewport().height() - height) // 2))
            top = self.rowViewportPosition(row)
            self._reveal(top - context, top + height + context)
            self._fit_visible()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self.rowAt(event.position().toPoint().y())
        point = event.position().toPoint() - QPoint(
            self.columnViewportPosition(Column.TARGET) + INSET, self.rowViewportPosition(row) + INSET
        )
        place = self._model.place_of(row) if row >= 0 else -1
        self.clicked_at.emit(place)
        if place == self._current and self.editor.rect().contains(point):
            self.editor.setTextCursor(self.editor.cursorForPosition(point))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A drag would move the table's own cursor, and scroll after it."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._fit_visible()

    def _after_reset(self) -> None:
        self._set_width(Column.NUMBER, "0" * max(2, len(str(len(self._model.segments)))))
        self._share_width()
        self.set_current(self._current)

    def _set_width(self, column: Column, text: str) -> None:
        self.setColumnWidth(column, self.fontMetrics().horizontalAdvance(text) + 24)

    def _share_width(self) -> None:
        """Not left to the header, which stretches columns some time after rows have been measured."""
        texts = Column.SOURCE, Column.TARGET
        room = self.viewport().width() - sum(self.columnWidth(one) for one in Column if one not in texts)
        self.setColumnWidth(Column.SOURCE, max(_NARROWEST_TEXT, room // 2))
        self.setColumnWidth(Column.TARGET, max(_NARROWEST_TEXT, room - room // 2))
        self._fitted.clear()

    def _refit(self) -> None:
        was_on_view = self.viewport().rect().intersects(self.editor.geometry())
        self._share_width()
        self._fit_visible()
        if was_on_view:
            self.reveal_current()

    def _fit_visible(self) -> None:
        if self._fitting:
            return
        self._fitting = True
        first = max(0, self.rowAt(0))
        # The first row that was already on view keeps its place while those above it change height.
        rows = range(first, min(first + 60, self._model.rowCount()))
        anchor = next((row for row in rows if row in self._fitted), None)
        before = self.rowViewportPosition(anchor or 0)
        row = first
        while row < self._model.rowCount() and self.rowViewportPosition(row) < self.viewport().height():
            if row not in self._fitted:
                self._fit(row)
            row += 1
        self._fitting = False
        if (
            anchor is not None
            and before < self.viewport().height()
            and (moved := self.rowViewportPosition(anchor) - before)
        ):
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + moved)
        self._place_editor()

    def _fit(self, row: int) -> None:
        segment = self._model.at(row)
        source = self._painter.document(segment, Column.SOURCE, self.columnWidth(Column.SOURCE))
        self._fitted.add(row)
        if row == self._painter.current_row:
            # Stated, because an editor that follows its own width lags behind while it is resized.
            width = self.columnWidth(Column.TARGET) - 2 * INSET
            if self.editor.lineWrapColumnOrWidth() != width:
                self.editor.setLineWrapColumnOrWidth(width)
            target = self.editor.document()
        else:
            target = self._painter.document(segment, Column.TARGET, self.columnWidth(Column.TARGET))
        self.setRowHeight(row, ceil(max(source.size().height(), target.size().height())) + 2 * INSET)

    def _fit_current(self) -> None:
        if self._painter.current_row is not None and self._painter.current_row < self._model.rowCount():
            self._fit(self._painter.current_row)
            self._fit_visible()

    def _place_editor(self) -> None:
        if (row := self._painter.current_row) is None:
            return
        height = self.rowHeight(row) - 2 * INSET
        # Far out of view it waits just past the edge, and keeps the focus.
        top = max(-height - 1, min(self.rowViewportPosition(row) + INSET, self.viewport().height() + 1))
        left, width = (
            self.columnViewportPosition(Column.TARGET) + INSET,
            self.columnWidth(Column.TARGET) - 2 * INSET,
        )
        self.editor.setGeometry(left, top, width, height)
        self.editor.verticalScrollBar().setValue(0)

    def _follow_caret(self) -> None:
        if (row := self._painter.current_row) is not None and not self.editor.loading:
            caret, top = self.editor.cursorRect(), self.rowViewportPosition(row)
            self.updateGeometries()  # a row that has just grown may not be in the scroll range yet
            self._reveal(top + caret.top() - MARGIN, top + caret.bottom() + 2 * MARGIN)

    def _reveal(self, top: int, bottom: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + min(top, max(0, bottom - self.viewport().height())))
