"""One monotonic clock for a sitting, onto which input events' own timestamps are mapped."""

import signal
import sys
import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

BEAT_MS = 100
LONG_BREAK = timedelta(minutes=30)  # parts two sittings

_STALL_MS = 3 * BEAT_MS
_SHORTEST_SLEEP_MS = 1000
_MAX_DRIFT = 0.0002  # between the window system's clock and ours
_MAX_LAG_MS = 600_000  # beyond this, the stamps' clock has wrapped or restarted


def _system_clocks() -> tuple[float, float]:
    """Milliseconds with the computer's sleep, and without it."""
    if sys.platform == "win32":
        import ctypes

        awake = ctypes.c_ulonglong()
        ctypes.windll.kernel32.QueryUnbiasedInterruptTime(ctypes.byref(awake))
        return time.perf_counter() * 1000, awake.value / 10_000
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC) * 1000, time.monotonic() * 1000
    return time.clock_gettime(time.CLOCK_BOOTTIME) * 1000, time.monotonic() * 1000


class Clock:
    """Tells when input happened, even if a blocked GUI thread handles it much later.

    A stamp's epoch is its own. An event cannot be handled before it happens, so the smallest
    difference seen between our clock and a stamp is the best estimate of the offset between them.
    """

    def __init__(self, read: Callable[[], tuple[float, float]] = _system_clocks) -> None:
        self._read = read
        now, awake = read()
        self._slept = now - awake
        self._sleeps: list[tuple[float, float]] = []
        self._last_read = self._last_stamp = now
        self._stall = (float("-inf"), float("-inf"))  # start and end of the latest
        self._offset: float | None = None
        self._stall_offset: float | None = None
        self.lag = 0.0
        self._was_stopped = self._awaits_backlog = False
        self._stop: tuple[float, float] | None = None  # what is not yet accounted for of the latest
        self._dated: tuple[float, datetime] | None = None
        if read is _system_clocks:
            self._listen_for_stops()

    def now(self) -> float:
        """The time of the input that is being handled, or the present if there is none."""
        self._awaits_backlog = False
        return self._present() - self.lag

    def date_of(self, moment: float) -> datetime:
        """The computer's date and time, but setting those shows only after a long break.

        So within a sitting, visits stay in order and as far apart as they were.
        """
        since = timedelta(milliseconds=moment - self._dated[0]) if self._dated else LONG_BREAK
        if self._dated and since < LONG_BREAK:
            date = self._dated[1] + since
        else:
            date = datetime.now(UTC) - timedelta(milliseconds=self._read()[0] - moment)
        self._dated = moment, date
        return date.astimezone()

    def note_stop(self) -> None:
        """The process has been stopped, and goes on now. Both of the system's clocks ran meanwhile."""
        self._was_stopped = True

    def stamp(self, timestamp: int) -> None:
        """Call with each input event's timestamp before handling it; 0 means that it has none."""
        if not timestamp:
            return
        present = self._present()
        seen = present - timestamp
        if self._offset is None or abs(seen - self._offset) > _MAX_LAG_MS:
            self._offset = seen
            # With no offset yet, a backlog is laid out from the start of the stall, keeping its gaps.
            start, end = self._stall
            self._stall_offset = start - timestamp if present - end < BEAT_MS else None
        self._offset = min(seen, self._offset + (present - self._last_stamp) * _MAX_DRIFT)
        self._last_stamp = present
        self.lag = seen - (
            self._offset if self._stall_offset is None else min(self._offset, self._stall_offset)
        )

    def beat(self) -> None:
        """Call every ``BEAT_MS`` from the event loop, to show that no input is waiting."""
        present = self._present()
        self._stall_offset, self.lag = None, 0.0
        self._awaits_backlog = bool(self._stop and present - self._stop[1] < BEAT_MS)

    def take_sleeps(self) -> list[tuple[float, float]]:
        """Start and end of each sleep noticed since the last call.

        A stop counts as one, but for where input shows that someone was at work.
        """
        if self._stop and not self._awaits_backlog:
            start, end = self._stop
            moment = max(start, min(self._last_read - self.lag, end))
            if moment - start >= _SHORTEST_SLEEP_MS:
                self._sleeps.append((start, moment))
            self._stop = (moment, end) if moment < end else None
        sleeps, self._sleeps = self._sleeps, []
        return sleeps

    def _present(self) -> float:
        now, awake = self._read()
        if was_stopped := self._was_stopped:
            self._was_stopped = False
            now, awake = self._read()  # the stop may have come just after the first reading
        slept = now - awake - self._slept
        if was_stopped:
            self._stop = self._last_read + max(slept, 0), now
        if slept >= _SHORTEST_SLEEP_MS:
            self._sleeps.append((self._last_read, self._last_read + slept))
            self._offset, self.lag = None, 0.0
        elif now - self._last_read > _STALL_MS:
            self._stall = self._last_read, now
        self._slept, self._last_read = now - awake, now
        return now

    def _listen_for_stops(self) -> None:
        """A long silence proves no stop, since a system may slow the timers of a window that is hidden."""
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGCONT, lambda *_: self.note_stop())
            signal.siginterrupt(signal.SIGCONT, False)
