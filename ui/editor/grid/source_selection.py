from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QTextCursor, QTextDocument

from core.text.tagged import from_units, readable
from ui.widgets.text import tagged_document


class SourceSelection:
    """Text marked in the current source, which stays marked while the caret is in the target."""

    def __init__(self, document: QTextDocument, cursor: QTextCursor) -> None:
        self.document, self.cursor = document, cursor

    @classmethod
    def at(cls, document: QTextDocument, point: QPoint, *, whole_word: bool) -> "SourceSelection":
        made = cls(document, QTextCursor(document))
        made.cursor.setPosition(made._position(point))
        if whole_word:
            made.cursor.select(QTextCursor.SelectionType.WordUnderCursor)
        return made

    @property
    def text(self) -> str:
        return readable(from_units(self._units()))

    def extend_to(self, point: QPoint) -> None:
        self.cursor.setPosition(self._position(point), QTextCursor.MoveMode.KeepAnchor)

    def mime_data(self) -> QMimeData:
        return tagged_document.to_mime_data(self._units())

    def _units(self) -> list[str]:
        start, end = tagged_document.selected_range(self.cursor)
        return tagged_document.read_units(self.document)[start:end]

    def _position(self, point: QPoint) -> int:
        return max(0, self.document.documentLayout().hitTest(QPointF(point), Qt.HitTestAccuracy.FuzzyHit))
