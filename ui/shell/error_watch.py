"""Unexpected errors in the window: each is logged and shown once, and editing goes on."""

import sys
import threading
import time
import traceback
from collections import Counter
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from core.error_log import ErrorLog, account_of
from core.errors import Cancelled, RedraftError
from core.localising import tr
from ui.editor.controller import EditorController
from ui.editor.recovering import show_what_is_stored
from ui.shell.error_dialog import ErrorDialog

LULL_S = 1.0  # without a key, before the dialog shows
_FORGOTTEN_AFTER_S = 60  # an error that has stayed away so long is shown again
MOST_IN_A_MINUTE = 3  # dialogs; one fault can cause many errors
_TICK_MS = 100
_TYPE = QEvent.Type
_INPUT = {_TYPE.KeyPress, _TYPE.ShortcutOverride, _TYPE.InputMethod, _TYPE.MouseButtonPress, _TYPE.Drop}


class ErrorWatch(QObject):
    """An error may come in a paint or on any thread, so it is noted there and dealt with from the loop."""

    _caught = Signal(str, str)  # its account, and its message if it is a refusal

    def __init__(self, window: QWidget, home: Path) -> None:
        super().__init__(window)
        self._window, self._log = window, ErrorLog(home)
        self._times: Counter[str] = Counter()
        self._last_seen: dict[str, float] = {}
        self._shown_at: list[float] = []
        self._dialog: ErrorDialog | None = None
        self._unread: tuple[str, str] | None = None  # an account and a message
        self._is_logged = True
        self._must_check = self._must_reload = self._took_back = False
        self._last_input = float("-inf")
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)
        self._caught.connect(self._note)

    def install(self) -> None:
        sys.excepthook = lambda _kind, error, _traceback: self._catch(error)
        threading.excepthook = lambda raised: self._catch(raised.exc_value)
        sys.unraisablehook = lambda raised: self._log_only(raised.exc_value)
        if crash := self._log.trace_crashes():
            self._unread = crash, tr("Redraft closed unexpectedly the last time. Your work was saved.")
            self._watch()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A key must not change a text that differs from the stored one."""
        if event.type() in _INPUT:
            self._last_input = time.monotonic()
            self._recover()
        return False

    def _catch(self, error: BaseException | None) -> None:
        if error is None or isinstance(error, Cancelled | SystemExit):
            return
        if sys.flags.dev_mode:
            traceback.print_exception(error)
        account = account_of(error)
        # Python keeps the last traceback, and Qt crashes if a painter in it is still active.
        earlier, seen = error, set()
        while earlier and id(earlier) not in seen:
            seen.add(id(earlier))
            traceback.clear_frames(earlier.__traceback__)
            earlier = earlier.__cause__ or earlier.__context__  # type: ignore[assignment]
        self._caught.emit(account, str(error) if isinstance(error, RedraftError) else "")

    def _log_only(self, error: BaseException | None) -> None:
        if error:
            self._count(account_of(error))

    def _count(self, account: str) -> None:
        """Logs the first time, the tenth, the hundredth and so on."""
        self._times[account] += 1
        if str(times := self._times[account]).rstrip("0") == "1":
            repeats = f"\n({times} times so far)" if times > 1 else ""  # English
            self._is_logged = self._log.write(account + repeats)
            if sys.stderr:
                print(f"Traceback of an unexpected error: {account}", file=sys.stderr)  # English

    def _note(self, account: str, message: str) -> None:
        self._count(account)
        now = time.monotonic()
        is_new = now - self._last_seen.get(account, float("-inf")) >= _FORGOTTEN_AFTER_S
        self._last_seen[account], self._latest = now, (account, message)
        self._shown_at = [one for one in self._shown_at if now - one < 60]
        if is_new and len(self._shown_at) < MOST_IN_A_MINUTE:
            self._unread = self._unread or self._latest
        self._must_check, self._must_reload = True, self._must_reload or is_new
        self._watch()

    def _watch(self) -> None:
        if not self._timer.isActive() and (application := QApplication.instance()):
            self._last_input = time.monotonic() - LULL_S / 2  # keys were not watched until now
            application.installEventFilter(self)
            self._timer.start()

    def _tick(self) -> None:
        self._recover()
        is_lull = time.monotonic() - self._last_input >= LULL_S
        if self._unread and not self._dialog and (is_lull or self._took_back):
            self._show(*self._unread)
        if not (self._must_check or self._unread) and (application := QApplication.instance()):
            application.removeEventFilter(self)
            self._timer.stop()

    def _recover(self) -> None:
        """Not under a dialog, whose job may be writing; no key reaches the target meanwhile."""
        if not self._must_check or QApplication.activeModalWidget():
            return
        wholly, self._must_check, self._must_reload = self._must_reload, False, False
        for controller in self._controllers():
            try:
                if show_what_is_stored(controller, wholly=wholly):
                    self._took_back, self._unread = True, self._unread or self._latest
            except Exception as error:
                self._count(account_of(error))
                controller.stop_editing(tr("An unexpected error has happened."))
            if not self._unread:
                controller.hint(tr("An unexpected error has happened again. It is in the error log."))
        if self._dialog and self._took_back:
            self._dialog.undone.show()

    def _show(self, account: str, message: str) -> None:
        self._shown_at.append(time.monotonic())
        # Only a child of a modal dialog can be used while that is open.
        parent = QApplication.activeModalWidget() or self._window
        self._dialog = dialog = ErrorDialog(parent, message, account, self._log.path, self._is_logged)
        dialog.undone.setVisible(self._took_back)
        dialog.entered.connect(self._end_visit)
        dialog.finished.connect(self._dismissed)
        dialog.destroyed.connect(self._gone)  # with its parent, it is still unread
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._end_visit()
        dialog.show()

    def _end_visit(self) -> None:
        """Reading is not editing. The next key or click in the target begins a new visit."""
        for controller in self._controllers():
            if controller.recorder.visit:
                try:
                    controller.recorder.end_visit()
                except RedraftError as failure:
                    controller.stop_editing(str(failure))
                controller.show_state()

    def _dismissed(self) -> None:
        self._unread, self._took_back = None, False
        for controller in self._controllers():
            if controller.can_edit and not controller.session.segment.finished:
                controller.resume(begin_visit=True)

    def _gone(self) -> None:
        self._dialog = None

    def _controllers(self) -> list[EditorController]:
        return [one for one in self._window.findChildren(EditorController) if not one.closed]
