"""Children forked from a process that has imported everything, so that a kill lands in the work. Linux."""

import os
import signal
import sys
import time
import traceback
from pathlib import Path

_GLANCE_S = 0.0003


class Fork:
    def __init__(self, work):
        sys.stdout.flush()
        self.status = None
        self.pid = os.fork()
        if not self.pid:
            os._exit(_exit_code(work))

    def is_running(self):
        if self.status is None and (ended := os.waitpid(self.pid, os.WNOHANG))[0]:
            self.status = ended[1]
        return self.status is None

    def processor_seconds(self):
        """Unlike the wall clock, it tells how far the work has come on a busy machine too."""
        return time.clock_gettime(~self.pid << 3 | 2)  # what clock_getcpuclockid(3) gives

    def watch(self):
        """While it runs: its processor time, and how often the current folder has been seen to change."""
        last, changes = _listing(), 0
        while self.is_running():
            listing = _listing()
            last, changes = listing, changes + (listing != last)
            yield self.processor_seconds(), changes
            time.sleep(_GLANCE_S)

    def kill(self):
        """False if it had finished."""
        if self.is_running():
            os.kill(self.pid, signal.SIGKILL)
            self.status = os.waitpid(self.pid, 0)[1]
        code = os.waitstatus_to_exitcode(self.status)
        assert code in (0, -signal.SIGKILL), f"it ended by itself with {code}"
        return code != 0


def _exit_code(work):
    try:
        work()
    except SystemExit as stop:
        return stop.code or 0
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


def _listing():
    try:
        return [(file.name, (stat := file.stat()).st_size, stat.st_mtime_ns) for file in Path().iterdir()]
    except FileNotFoundError:
        return None
