"""The window's end of the process that estimates and learns rules. It imports none of their code."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..errors import RedraftError
from ..localising import tr
from ..processes.parent import Child, ProcessError
from ..progress import Progress

PATIENCE_SECONDS = 180  # a trained model may be waiting for an engine to start
MOST_STARTS, CALM_SECONDS = 3, 600
SECONDS_BEFORE_START = 0.2  # for the window to paint itself first
SECONDS_TO_FINISH = 2.0


class LearnersProcess:
    """Runs while it has users. Any thread may ``ask`` for a method of ``core.project.learners.Learners``."""

    def __init__(self, path: Path, home: Path | None) -> None:
        maker = f"{__package__}.learners:Learners"
        self._child = Child("Learning", maker, path.absolute(), home, patience=PATIENCE_SECONDS)
        self._users: set[object] = set()
        self._turn = threading.Lock()
        self._starts: deque[float] = deque(maxlen=MOST_STARTS)
        self._has_answered = False

    @property
    def pid(self) -> int | None:
        return self._child.pid

    def ask(self, method: str, *arguments: object, progress: Progress) -> Any:
        """A process that dies or hangs is replaced, but only a few times in ten minutes."""
        with self._turn:
            while True:
                progress.on_step(tr("Learning"))
                if self.pid is None:
                    self._prepare_start(progress)
                with suppress(ProcessError):
                    answer = self._child.ask(method, *arguments, patience=PATIENCE_SECONDS)
                    self._has_answered = True
                    return answer

    def join(self, user: object) -> None:
        self._users.add(user)

    def leave(self, user: object, stop_asking: Callable[[], None], farewell: str | None = None) -> None:
        """``stop_asking`` waits for the user's last request. A process that keeps it waiting is ended."""
        if user not in self._users:
            return
        self._users.remove(user)
        watchdog = threading.Timer(SECONDS_TO_FINISH if self._has_answered else 0.05, self._end)
        watchdog.start()
        try:
            stop_asking()
            if farewell and self._has_answered:
                with self._turn, suppress(RedraftError):
                    if self.pid:
                        self._child.ask(farewell, patience=SECONDS_TO_FINISH)
        finally:
            watchdog.cancel()
        if not self._users:
            self._end()

    def _end(self) -> None:
        self._has_answered = False
        self._starts.clear()
        self._child.kill()

    def _prepare_start(self, progress: Progress) -> None:
        self._has_answered = False
        if len(self._starts) == MOST_STARTS and time.monotonic() - self._starts[0] < CALM_SECONDS:
            raise ProcessError(
                "Estimates and suggested rules have stopped, because their process keeps failing. "
                "Your work is not affected. Redraft tries again in ten minutes."
            )
        time.sleep(SECONDS_BEFORE_START)
        progress.on_step(tr("Learning"))
        self._starts.append(time.monotonic())
