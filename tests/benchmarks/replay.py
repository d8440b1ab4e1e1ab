"""Seeking and painting in sittings of growing size: python -m tests.benchmarks.replay"""

import random
from contextlib import chdir
from itertools import accumulate
from tempfile import TemporaryDirectory
from time import perf_counter, sleep, thread_time

import numpy as np
from PySide6.QtWidgets import QApplication

from core.effort.settings import MeasureSettings
from core.store.database import PROJECT, Database
from tests.support.logs import write_visit
from tests.support.projects import make_project
from ui.replay.dialog import ReplayDialog

SHAPES = (5, 100), (50, 100), (500, 100), (2000, 100), (1, 5000)  # visits, and keys in each


def sitting(visits, keys):
    chance = random.Random(1)
    path = make_project([(f"Sentence {n}.", "") for n in range(visits)], name=f"{visits}x{keys}")
    with Database.open(path, PROJECT, writable=True) as database, database.write() as connection:
        for number in range(1, visits + 1):
            times = accumulate(round(chance.lognormvariate(5.3, 1)) for _ in range(keys))
            write_visit(connection, number, "Ann", "", [(ms, chance.choice("etaoin ")) for ms in times])
    return path


def settle(dialog):
    while dialog.worker.busy:
        sleep(0.005)  # QTest.qWait would keep the interpreter from the worker
        QApplication.processEvents()


def milliseconds(action, values):
    """Of the GUI thread's processor time, painting included: the median and the 99th percentile."""
    seconds = []
    for value in values:
        start = thread_time()
        action(value)
        QApplication.processEvents()
        seconds.append(thread_time() - start)
    return "{:.1f} / {:.1f} ms".format(*np.percentile(seconds, [50, 99]) * 1000)


def measure(database):
    dialog = ReplayDialog(None, database, 1, MeasureSettings())
    dialog.show()
    settle(dialog)
    start = perf_counter()
    dialog.scope.setCurrentIndex(1)
    dialog.scope.activated.emit(1)
    settle(dialog)
    loading, playback = perf_counter() - start, dialog.player.playback
    seek = milliseconds(dialog.player.seek, np.random.default_rng(1).uniform(0, playback.length_ms, 300))
    paint = milliseconds(lambda _: dialog.chart.update(), range(300))
    zoom = milliseconds(dialog.chart.zoom, [1.1, 1 / 1.1] * 15)
    print(
        f"  {len(playback.steps):,} events in {len(playback.visits):,} visits: read in {loading:.2f} s;",
        end=" ",
    )
    print(f"seek {seek}; paint {paint}; zoom {zoom}")
    dialog.reject()


def main():
    _application = QApplication(["redraft", "-platform", "offscreen"])
    print("replay: offscreen, p50 / p99")
    with TemporaryDirectory() as folder, chdir(folder):
        for shape in SHAPES:
            with Database.open(sitting(*shape), PROJECT) as database:
                measure(database)


if __name__ == "__main__":
    main()
