"""The place that a replay has reached, and moving it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

from core.effort.playback.steps import Playback

SPEEDS = (0.5, 1, 2, 4, 8, 16, 32)
_FRAME_MS = 30


class Player(QObject):
    """Several events can share a millisecond, so the place is a step as well as a time."""

    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.playback: Playback | None = None
        self.index, self.ms = 0, 0.0
        self.speed, self.shorten = 1.0, False
        self._watch = QElapsedTimer()
        self._timer = QTimer(self, interval=_FRAME_MS)
        self._timer.timeout.connect(lambda: self.play_on(self._watch.restart()))

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def load(self, playback: Playback | None) -> None:
        self.playback = playback
        self._timer.stop()
        self.seek(0)

    def toggle(self) -> None:
        if self.playing:
            self._timer.stop()
            self.moved.emit()
        elif self.playback and self.playback.length_ms:
            self._watch.start()
            self._timer.start()
            self.seek(self.ms if self.ms < self.playback.length_ms else 0)

    def play_on(self, real_ms: float) -> None:
        if self.playback:
            ms = self.playback.later(self.ms, real_ms * self.speed, shorten=self.shorten)
            if ms >= self.playback.length_ms:
                self._timer.stop()
            self.seek(ms)

    def seek(self, ms: float) -> None:
        if self.playback:
            self.ms = min(max(ms, 0), self.playback.length_ms)
            self.index = self.playback.index_at(self.ms)
        self.moved.emit()

    def step(self, by: int) -> None:
        self._timer.stop()
        self._go_to(self.index + by)

    def jump(self, indexes: Sequence[int], by: int) -> None:
        """To the next of those steps, or to the one before."""
        found = bisect_right(indexes, self.index) if by > 0 else bisect_left(indexes, self.index) - 1
        if 0 <= found < len(indexes):
            self._go_to(indexes[found])

    def _go_to(self, index: int) -> None:
        if self.playback and self.playback.steps:
            self.index = min(max(index, 0), len(self.playback.steps) - 1)
            self.ms = self.playback.steps[self.index].ms
        self.moved.emit()
