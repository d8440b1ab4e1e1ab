"""A line above every page, for what should be known about a file but stops nothing."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from core.localising import tr
from ui.widgets.builders import button, label, row, shrinking


class NoticeBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "note")
        self.message = shrinking(label(wrap=True))
        dismiss = button(tr("&OK"), self.clear)
        dismiss.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the caret stays in the target
        self.setLayout(row(self.message, dismiss, margin=8))
        self.hide()

    def say(self, text: str) -> None:
        self.message.setText(text)
        self.show()

    def clear(self) -> None:
        self.message.clear()
        self.hide()
