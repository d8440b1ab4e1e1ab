"""Whether the user is in another Redraft window. Each window is a process of its own."""

import platform
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

_MS_BETWEEN_LOOKS = 100


def is_in_front() -> bool:
    """Redraft's own dialogs and menus leave the application active."""
    return QGuiApplication.applicationState() == Qt.ApplicationState.ApplicationActive


class Foreground(QObject):
    """The window in front holds a lock, which ends with its process, and the others try it in turn."""

    changed = Signal()
    is_another_redraft = False

    def watch(self, application: QGuiApplication, home: Path) -> None:
        # Computers may share a home. The turn keeps one window's try from looking like a holder to another.
        self._front, self._turn = (
            FileLock(home / "windows" / f"{platform.node()}.{name}.lock", blocking=False)
            for name in ("front", "turn")
        )
        self._timer = QTimer(application, interval=_MS_BETWEEN_LOOKS)
        self._timer.timeout.connect(self._look)
        application.applicationStateChanged.connect(self._look)
        self._look()

    def _look(self) -> None:
        found = self.is_another_redraft and not is_in_front()
        with suppress(OSError):  # a lock is taken, or the home cannot be written
            if is_in_front():
                self._front.acquire()
            else:
                self._front.release(force=True)
                with self._turn:
                    found = self._is_held()
        self._timer.stop() if self._front.is_locked else self._timer.start()
        if found != self.is_another_redraft:
            self.is_another_redraft = found
            self.changed.emit()

    def _is_held(self) -> bool:
        try:
            with self._front:
                return False
        except Timeout:
            return True


foreground = Foreground()
