"""Estimates, rule learning and MT beside the window, in the large case. Arguments: a scale, and parts.

python -m tests.benchmarks.background [SCALE] [learning] [translating]
"""

import os
import pickle
import sys
import time
from contextlib import chdir, closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from core.engines.catalogue import Catalogue, Installed, write_manifest
from core.engines.interface import Translation
from core.engines.process import EngineProcess
from core.progress import Progress
from core.project.learners_process import LearnersProcess
from core.store.database import PROJECT, Database
from tests.benchmarks.driving import megabytes_of, processor_seconds
from tests.benchmarks.large import EDITOR, SEGMENTS, copy_of, spliced
from tests.support.projects import make_project
from tests.support.sitting import Sitting

_LONGEST_CATCH_UP = 600  # seconds
_TRANSLATED = 600


def show(what, figure, unit, beside=None):
    line = f"{what}: {figure:,.1f} {unit}"
    if beside:
        line += f"; {beside[0]}: {beside[1]:,.1f} {unit}, ratio {figure / beside[1]:.2f}"
    print(line, flush=True)


class Asking:
    """Makes the window's requests. Times are the child's on the processor."""

    def __init__(self, sitting):
        self._sitting, self.process = sitting, LearnersProcess(sitting.project.path, Path("home").absolute())
        self.process.join(self)
        self.number = next(one.id for one in reversed(sitting.project.outline()) if one.confirmed) + 1

    def __call__(self, method, *arguments):
        return self.process.ask(method, *arguments, progress=Progress())

    @property
    def spent(self):
        return processor_seconds(self.process.pid)

    def on_view(self):
        self._sitting.enter(self.number)
        forecast = self("forecast", EDITOR, self._sitting.session.segment, [])
        self("glance", EDITOR, range(self.number - 100, self.number + 100), False)
        return forecast

    def catch_up(self, seconds):
        """Returns when the time left was first known, and the rules."""
        deadline, time_left, rules = time.monotonic() + seconds, None, None
        while self("go_on", EDITOR) | (rules is None) and time.monotonic() < deadline:
            if rules is None and self("count_offers", 0) is not None:
                rules = self.spent
            if time_left is None and (self("glance", EDITOR, [], False)[0]).seconds_left:
                time_left = self.spent
        return time_left or self.spent, rules or self.spent

    def confirm(self):
        self._sitting.type(" so")
        self._sitting.confirm()
        self.number, before = self.number + 1, self.spent
        self.on_view()
        estimated = self.spent
        while self("count_offers", 0) is None:
            pass
        return (estimated - before) * 1000, (self.spent - estimated) * 1000

    def close(self):
        self.process.leave(self, lambda: None)


def confirmations(folder, scale, *, tell):
    Path(folder).mkdir()
    Database.open(path := copy_of(folder, scale), PROJECT, writable=True).close()
    with Sitting(path, EDITOR) as sitting, closing(Asking(sitting)) as ask:
        started = time.perf_counter()
        ask.on_view()
        first = time.perf_counter() - started
        time_left, rules = ask.catch_up(_LONGEST_CATCH_UP)
        learned, spent = ask.on_view().learned_from, ask.spent
        costs = np.median([ask.confirm() for _ in range(15)], axis=0)
        if tell:
            whole = pickle.dumps(ask("glance", EDITOR, [], True), pickle.HIGHEST_PROTOCOL)
            started = time.perf_counter()
            pickle.loads(whole)
            unpickling = (time.perf_counter() - started) * 1000
            show(
                "Estimates of the current segment and the rows on view",
                first,
                "s",
                ("time left", time_left),
            )
            show("Suggested rules", rules, "s")
            show(f"Estimates rest on {learned:,} of {ask.number - 16:,} confirmed segments after", spent, "s")
            show("Taking in the estimates of all segments, to sort by", unpickling, "ms")
            show(
                "The process and what the window keeps",
                megabytes_of(ask.process.pid) + len(whole) / 1e6,
                "MB",
            )
    return costs


def measure_learning(scale):
    large = confirmations("large", scale, tell=True)
    small = confirmations("small", 0.1, tell=False) if scale > 0.1 else large
    for what, figure, baseline in zip(("estimates", "rules"), large, small, strict=True):
        show(f"Work after a confirmation, {what}", figure, "ms", beside=("at a tenth", baseline))


def measure_translating(scale):
    """The engine answers at once, so that the window stores as fast as it can. Every target is empty."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication

    from ui.editor.controller import EditorController
    from ui.shell.window import MainWindow

    rows = [(source,) for source, _, _ in islice(spliced(1), round(SEGMENTS * scale))]
    path = make_project(rows, ("source",), engines=["instant"], prefill_match=None)
    (folder := Catalogue(Path("home")).folder("instant")).mkdir(parents=True)
    write_manifest(folder, Installed("instant", "apertium", "en", "de", "", "1"))
    application, stored, stays = QApplication([]), [], []
    take = EditorController.take_translations
    with (
        patch.object(
            EngineProcess, "translate", lambda _, texts: [Translation(one.upper()) for one in texts]
        ),
        patch.object(EditorController, "take_translations", lambda *own: (stored.extend(own[1]), take(*own))),
    ):
        window = MainWindow(Path("home").absolute(), EDITOR)
        window.show()
        window.open_project(path)
        window.workspace.translations.translate_all()
        while len(stored) < _TRANSLATED:
            before, started = len(stored), time.thread_time()
            application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            if len(stored) > before > 30:  # past the rows on view
                stays.append((time.thread_time() - started) * 1000)
        window.close()
    median, p99 = np.percentile(stays, [50, 99])
    show("A stay on the GUI thread while translating all, p99", p99, "ms", ("median", median))


if __name__ == "__main__":
    parts = {"learning": measure_learning, "translating": measure_translating}
    size = next((float(one) for one in sys.argv[1:] if one not in parts), 1.0)
    with TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["REDRAFT_HOME"] = str(Path("home").absolute())
        for part in [one for one in sys.argv[1:] if one in parts] or parts:
            parts[part](size)
