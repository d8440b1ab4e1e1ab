"""Work off the GUI thread. Jobs touch no widgets; their results come back on the GUI thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QDeadlineTimer, QEventLoop, QObject, Qt, QThread, QTimer, Signal
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar, QWidget

from core.errors import Cancelled, RedraftError
from core.localising import tr
from core.progress import Progress
from ui.widgets import STRETCH, button, column, label, row

T = TypeVar("T")

_SECONDS_BEFORE_PROGRESS = 0.25
_FOCUS_PATIENCE_MS = 300
_HELD_POLL_SECONDS = 0.02

_may_run = Event()
_may_run.set()


class Worker(QObject):
    """One background thread. A new job supersedes an earlier one that has the same key."""

    failed = Signal(str)
    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._executor = ThreadPoolExecutor(1)
        self._latest: dict[object, tuple[Future[Any], Callable[[Any], None]]] = {}
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._latest)

    def submit(self, job: Callable[[Progress], T], then: Callable[[T], None], key: object = None) -> None:
        if key in self._latest:
            self._latest[key][0].cancel()
        ready: Future[None] = Future()

        def stop_if_superseded(_message: str) -> None:
            if self._latest.get(key, (None,))[0] is not future:
                raise Cancelled

        def run() -> T:
            ready.result()
            while not _may_run.wait(_HELD_POLL_SECONDS):
                stop_if_superseded("")
            return job(Progress(stop_if_superseded))

        future = self._executor.submit(run)
        self._latest[key] = future, then
        future.add_done_callback(lambda done: self._finished.emit((key, done)))
        ready.set_result(None)

    def drop(self) -> None:
        self._latest = {}

    def stop(self) -> None:
        """Drops every job and waits for the running one to notice."""
        self.drop()
        self._executor.shutdown(cancel_futures=True)
        self._executor = ThreadPoolExecutor(1)

    def _deliver(self, finished: tuple[object, Future[Any]]) -> None:
        key, future = finished
        if self._latest.get(key, (None,))[0] is not future:
            return
        _, then = self._latest.pop(key)
        try:
            result = future.result()
        except RedraftError as error:
            self.failed.emit(str(error))
        else:
            then(result)


def hold_jobs(ms: int) -> None:
    """While the window starts, jobs would only compete with its first paint for the interpreter."""
    _may_run.clear()
    QTimer.singleShot(ms, _may_run.set)


def run_job(parent: QWidget, title: str, job: Callable[[Progress], T]) -> tuple[T, list[str]]:
    """The job's result and warnings. A long one shows progress, and raises ``Cancelled`` if it is stopped."""
    dialog = _ProgressDialog(parent, title)
    progress = Progress(dialog.step)
    with ThreadPoolExecutor(1) as executor:
        future = executor.submit(job, progress)
        if not wait([future], _SECONDS_BEFORE_PROGRESS).done:
            dialog.follow(future)
    dialog.deleteLater()
    return future.result(), progress.warnings


class _ProgressDialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(380)
        self._message, self._cancelled = title, False
        self._label = label(title)
        bar = QProgressBar(maximum=0, textVisible=False)
        self.setLayout(
            column(self._label, bar, row(STRETCH, button(tr("Cancel"), self.reject)), margin=16, spacing=12)
        )

    def step(self, message: str) -> None:
        """Called on the job's thread."""
        self._message = message
        if self._cancelled:
            raise Cancelled

    def follow(self, future: Future[Any]) -> None:
        def update() -> None:
            self._label.setText(tr("Stopping…") if self._cancelled else self._message)
            if future.done():
                timer.stop()
                self.accept()

        timer = QTimer(self, interval=50)
        timer.timeout.connect(update)
        timer.start()
        self.exec()
        # If the parent closed before it had the focus back, some window managers would focus nothing.
        parent, deadline = self.parentWidget(), QDeadlineTimer(_FOCUS_PATIENCE_MS)
        while parent and QApplication.activeWindow() is not parent.window() and not deadline.hasExpired():
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            QThread.msleep(5)

    def reject(self) -> None:
        self._cancelled = True
