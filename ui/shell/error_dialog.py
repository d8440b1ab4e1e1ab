"""Tells of an unexpected error, and leads to the log."""

from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from core.error_log import ErrorLog, versions
from core.localising import tr
from ui.widgets.builders import STRETCH, button, column, label, named, row, shrinking, tell


class ErrorDialog(QDialog):
    """It is not modal and does not ask for the keyboard, so that typing goes on in the target."""

    entered = Signal()

    def __init__(self, parent: QWidget, message: str, account: str, log: Path, is_logged: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Unexpected Error"))
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.message = shrinking(label(message or tr("Redraft has met an unexpected error."), wrap=True))
        self.undone = label(
            tr("Your last change may not have been made. Please check the target."), "error", wrap=True
        )
        self.undone.hide()
        advice = (
            tr("You can go on. If you report this, attach the log. It holds none of your text or file names.")
            if is_logged
            else tr("You can go on. The log could not be written, so copy these details for a report.")
        )
        self.details = named(QPlainTextEdit(f"{account}\n{versions()}", readOnly=True), tr("Details"))
        self.details.setTabChangesFocus(True)
        self.details.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.details.setMinimumHeight(110)
        self.path = shrinking(label(str(log), "muted", wrap=True))
        self.path.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        folder = button(tr("Show the &Log"), lambda: _open_folder(log))
        copy = button(tr("&Copy Details"), self._copy)
        buttons = row(folder, copy, STRETCH, button(tr("Close"), self.reject))
        lines = self.message, self.undone, label(advice, wrap=True), self.details, self.path, buttons
        self.setLayout(column(*lines, margin=18, spacing=12))
        for one in self.path, folder:
            one.setVisible(is_logged)
        self.resize(560, 320)
        # No button has the focus, or a space meant for the target would press it.
        self.setFocus()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.isVisible():
            self.entered.emit()
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Some desktops give a new window the keyboard though it has not asked. Typing is handed back."""
        parent = self.parentWidget()
        meant_for = parent.window().focusWidget() if parent else None
        if meant_for and event.text() and event.key() != Qt.Key.Key_Escape and self.focusWidget() is self:
            QGuiApplication.sendEvent(meant_for, event)
            meant_for.activateWindow()
        else:
            super().keyPressEvent(event)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.details.toPlainText())


def show_error_log(parent: QWidget, home: Path) -> None:
    """A dialog that is open takes the keyboard, which it would not by itself."""
    if dialog := parent.findChild(ErrorDialog):
        dialog.activateWindow()
    elif (log := ErrorLog(home).path).exists():
        _open_folder(log)
    else:
        tell(parent, tr("Error Log"), tr("No unexpected error has been logged."))


def _open_folder(log: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(log.parent)))
