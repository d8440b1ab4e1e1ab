"""The grid. Only rows on view are measured, so its cost does not grow with the project."""

from math import ceil

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QGuiApplication, QMouseEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from ui.commands import Commands
from ui.editor.cell_painter import INSET, CellPainter
from ui.editor.segment_model import Column, SegmentModel
from ui.editor.source_selection import SourceSelection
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
        self._pressed: int | None = None
        # While a click is handled nothing may scroll, or a double click would land in another row.
        self.under_pointer = False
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
        self.editor.cursorPositionChanged.connect(lambda: self._select_in_source(None))

    def set_current(self, place: int) -> None:
        self._fitted.discard(self._painter.current_row or 0)
        self._current, self._painter.current_row = place, self._model.row_of(place)
        self._select_in_source(None)
        self.reveal_current()
        self.viewport().update()

    def show_hter(self, visible: bool) -> None:
        self.setColumnHidden(Column.HTER, not visible)
        self._refit(self.viewport().size())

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

    def copy(self) -> None:
        selection = self._painter.source_selection
        if selection and selection.cursor.hasSelection():
            QGuiApplication.clipboard().setMimeData(selection.mime_data())
        else:
            self.editor.copy()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row, column = self.rowAt(int(event.position().y())), self.columnAt(int(event.position().x()))
        place = self._model.place_of(row) if row >= 0 else -1
        self.under_pointer = True
        self.clicked_at.emit(place)
        self._pressed = column if place == self._current else None
        self._select_in_source(None)
        if self._pressed == Column.TARGET:
            self.editor.setTextCursor(self.editor.cursorForPosition(self._point_in_text(event)))
        elif self._pressed == Column.SOURCE:
            document = self._painter.document(self._model.at(row), column, self.columnWidth(column))
            whole_word = event.type() == QEvent.Type.MouseButtonDblClick
            self._select_in_source(
                SourceSelection(document, self._point_in_text(event), whole_word=whole_word)
            )
        self.under_pointer = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons() & Qt.MouseButton.LeftButton:
            return
        if self._pressed == Column.TARGET:
            cursor, end = self.editor.textCursor(), self.editor.cursorForPosition(self._point_in_text(event))
            cursor.setPosition(end.position(), QTextCursor.MoveMode.KeepAnchor)
            self.editor.setTextCursor(cursor)
        elif self._pressed == Column.SOURCE and self._painter.source_selection:
            self._painter.source_selection.extend_to(self._point_in_text(event))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed = None

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refit(event.oldSize())

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        bar = self.verticalScrollBar()
        at_the_end = dy < 0 and bar.value() == bar.maximum()
        self._fit_visible()
        if at_the_end:  # measuring the last rows has moved the end
            self.updateGeometries()
            bar.setValue(bar.maximum())

    def _point_in_text(self, event: QMouseEvent) -> QPoint:
        left, top = (
            self.columnViewportPosition(self._pressed or 0),
            self.rowViewportPosition(self._painter.current_row or 0),
        )
        return event.position().toPoint() - QPoint(left + INSET, top + INSET)

    def _select_in_source(self, selection: SourceSelection | None) -> None:
        if selection is not self._painter.source_selection:
            self._painter.source_selection = selection
            self.viewport().update()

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

    def _refit(self, view_before: QSize) -> None:
        was_on_view = QRect(QPoint(), view_before).intersects(self.editor.geometry())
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
        if self.under_pointer:
            return
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + min(top, max(0, bottom - self.viewport().height())))
