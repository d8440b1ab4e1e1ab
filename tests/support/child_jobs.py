"""What the tests of child processes run in them. It imports little, so that they start quickly."""

import os
import re
import sys
import time
from pathlib import Path

from core.files.disk import written_beside
from core.processes import parent
from core.progress import Progress


def add(first, second, progress):
    progress.on_step("Adding")
    progress.warn("Careful \udcff")
    print("A stray line", flush=True)
    return os.getpid(), first + second, "PySide6" in sys.modules


class Counter:
    def __init__(self, total):
        self.total = total

    def add(self, number, progress=None):
        if progress:
            progress.on_step("Adding")
        self.total += number
        return self.total

    def fail(self, error):
        raise error

    def die(self):
        os._exit(1)

    def hang(self, progress=None):
        if progress:
            progress.on_step("Hanging")
        time.sleep(600)

    def hold_the_interpreter(self, progress):
        progress.on_step("Hanging")
        re.match("(a+)+$", "a" * 32 + "b")

    def draft_for_ever(self, path, progress):
        with written_beside(path):
            while True:
                progress.on_step("Drafting")
                time.sleep(0.01)


def be_parent(method, niceness):
    parent.NICENESS = niceness
    child = parent.Child("The counter", "tests.support.child_jobs:Counter", 0)
    child.ask(method, progress=Progress(lambda step: step == "Hanging" and print(child.pid, flush=True)))


def has_ended(pid, seconds=20):
    """An orphan that nobody has reaped counts as ended."""
    for _ in range(seconds * 20):
        try:
            os.kill(pid, 0)
            if sys.platform == "linux" and Path(f"/proc/{pid}/stat").read_text().rsplit(") ", 1)[1][0] == "Z":
                return True
        except OSError:
            return True
        time.sleep(0.05)
    return False
