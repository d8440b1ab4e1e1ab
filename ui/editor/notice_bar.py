"""A line above a page, which takes no room while it has nothing to say."""

from PySide6.QtWidgets import QFrame, QPushButton

from ui.widgets.builders import label, row, shrinking


class NoticeBar(QFrame):
    def __init__(self, role: str, *buttons: QPushButton, text_role: str = "") -> None:
        super().__init__()
        self.setProperty("role", role)
        self.message = shrinking(label(role=text_role, wrap=True))
        self.setLayout(row(self.message, *buttons, margin=8))
        self.hide()

    def say(self, text: str) -> None:
        self.message.setText(text)
        self.setVisible(bool(text))
