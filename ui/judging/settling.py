"""Keeps keys that were meant for the last screen away from the next."""

import time

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QWidget

QUIET_S = 0.4


class Settling(QObject):
    """Drops keys until the hands have rested, so that typing on past Ctrl+Enter answers nothing."""

    def __init__(self, screen: QWidget) -> None:
        super().__init__(screen)
        self._screen, self._last = screen, time.monotonic()
        application = QApplication.instance()
        assert application
        self._application = application
        application.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(watched, QWidget):
            return False
        if time.monotonic() - self._last < QUIET_S and self._screen.isVisible():
            self._last = time.monotonic()
            return True
        self._application.removeEventFilter(self)
        return False
