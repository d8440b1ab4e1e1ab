from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QTextCursor, QTextDocument

from ui.editor import tagged_document


class SourceSelection:
    """Text marked with the mouse in the current source, for copying while the caret stays in the target."""

    def __init__(self, document: QTextDocument, point: QPoint, *, whole_word: bool) -> None:
        self.document = document
        self.cursor = QTextCursor(document)
        self.cursor.setPosition(self._position(point))
        if whole_word:
            self.cursor.select(QTextCursor.SelectionType.WordUnderCursor)

    def extend_to(self, point: QPoint) -> None:
        self.cursor.setPosition(self._position(point), QTextCursor.MoveMode.KeepAnchor)

    def mime_data(self) -> QMimeData:
        start, end = tagged_document.selected_range(self.cursor)
        return tagged_document.to_mime_data(tagged_document.read_units(self.document)[start:end])

    def _position(self, point: QPoint) -> int:
        return max(0, self.document.documentLayout().hitTest(QPointF(point), Qt.HitTestAccuracy.FuzzyHit))
