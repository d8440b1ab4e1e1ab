"""A menu at the caret, which never swallows typing."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QTextEdit

from ui.widgets.text.keys import typed_text

_TEXT_LENGTH, _NUMBERED = 70, 9


class CaretMenu(QMenu):
    def __init__(self, editor: QTextEdit) -> None:
        super().__init__(editor)
        self._editor = editor
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def add_numbered(self, choices: Iterable[tuple[str, Callable[[], object]]]) -> None:
        for number, (text, choose) in enumerate(choices, 1):
            self.addAction((f"&{number}  " if number <= _NUMBERED else "") + menu_text(text), choose)

    def pop_up(self) -> None:
        self._editor.setFocus()
        self.popup(self._editor.viewport().mapToGlobal(self._editor.cursorRect().bottomLeft()))
        self.setActiveAction(next(action for action in self.actions() if action.isEnabled()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Typing goes on in the target. Only the number of an entry chooses it."""
        text = typed_text(event)
        is_choice = any(action.text().startswith(f"&{text} ") for action in self.actions())
        if event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete) or (text and not is_choice):
            self.close()
            QApplication.sendEvent(self._editor, event.clone())
        else:
            super().keyPressEvent(event)


def menu_text(text: str) -> str:
    short = text if len(text) <= _TEXT_LENGTH else text[:_TEXT_LENGTH] + "…"
    return short.replace("&", "&&").replace("\t", " ")
