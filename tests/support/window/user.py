"""Drives the real window with synthetic events."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.projects import make_project, report


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    def open(self, *arguments, **options):
        self.window.close_project()
        self.window.open_project(make_project(*arguments, **options))
        self.settle()

    @property
    def path(self):
        return self.window.workspace.project.path

    @property
    def page(self):
        return self.window.workspace.page

    @property
    def controller(self):
        return self.window.workspace.controller

    @property
    def editor(self):
        return self.page.editor

    def settle(self):
        workers = (
            self.controller.offers.worker,
            self.controller.aids.worker,
            self.window.workspace.estimates,
            *(tab.worker for tab in self.window.workspace.drawer.tabs.values()),
            *self.controller.measures.workers,
            self.window.workspace.report.worker,
        )
        self.qtbot.waitUntil(lambda: not any(worker.busy for worker in workers), timeout=30_000)

    def press(self, *shortcuts):
        for shortcut in shortcuts:
            keys = QKeySequence(shortcut)[0]
            QTest.keyClick(QApplication.focusWidget() or self.window, keys.key(), keys.keyboardModifiers())

    def type(self, text):
        for character in text:
            event = QKeyEvent(
                QEvent.Type.KeyPress, Qt.Key.Key_unknown, Qt.KeyboardModifier.NoModifier, character
            )
            QApplication.sendEvent(QApplication.focusWidget(), event)

    def compose(self, preedit="", commit=""):
        event = QInputMethodEvent(preedit, [])
        event.setCommitString(commit)
        QApplication.sendEvent(self.editor, event)

    def command(self, name, *in_dialogs):
        self.in_dialogs(self.window.commands.actions[name].trigger, *in_dialogs)

    def in_dialogs(self, start, *in_dialogs):
        """Runs ``start``, and each function on the next modal dialog that opens."""
        failures, pending, seen = [], list(in_dialogs), []

        def poll():
            dialog = QApplication.activeModalWidget()
            if dialog and dialog not in seen and type(dialog).__name__ != "_ProgressDialog":
                seen.append(dialog)
                QTimer.singleShot(0, lambda: act(dialog))

        def act(dialog):
            try:
                pending.pop(0)(dialog)
            except Exception as failure:
                failures.append(failure)
            if dialog.isVisible():
                dialog.reject()

        timer = QTimer(interval=5)
        timer.timeout.connect(poll)
        timer.start()
        start()
        timer.stop()
        if failures:
            raise failures[0]
        assert not pending
        with self.qtbot.waitActive(self.window):
            self.window.activateWindow()

    def row(self, number=1):
        return report(self.path)[number - 1]

    def table(self, name):
        return report(self.path, name)
