"""The large case's figures after an edit, beside measuring its log: python -m tests.benchmarks.reports"""

import argparse
import random
import sys
from contextlib import chdir
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from core.effort.cache.current import CurrentMeasures
from core.effort.cache.update import prepare_update
from core.progress import Progress
from core.reports.browsing import SegmentRows
from core.results.charts import Inks
from core.store.measure_cache import write_batch
from tests.benchmarks.exports import measured_copy
from tests.support.sitting import Sitting

EDITS, OPENINGS = 50, 5


def timed(job, *arguments, **options):
    """Its result, and its seconds by the processor and by the wall clock."""
    start = process_time(), perf_counter()
    result = job(*arguments, **options)
    return result, (process_time() - start[0], perf_counter() - start[1])


def say(what, *times):
    processor, wall = (median(one) * 1000 for one in zip(*times, strict=True))
    count = f", median of {len(times)}" * (len(times) > 1)
    print(f"{what}{count}: {processor:,.1f} ms of this process, {wall:,.1f} ms by the wall clock", flush=True)
    return processor


def update(project):
    """As the window does it after a confirmation."""
    prepared = project.read(prepare_update, project.measures, None, Progress())
    for batch in prepared.batches:
        project.write(write_batch, batch)
    prepared.totals.summary(project.measures, project.languages).row()
    return prepared.totals


def open_report(project):
    rows = SegmentRows.read(project.database, project.measures, Progress())
    rows.overview.rows("summary"), rows[0], rows[-1]
    return rows


def from_scratch(connection, settings):
    return CurrentMeasures(connection, settings, afresh=True).totals(Progress())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1)
    scale = parser.parse_args().scale
    with TemporaryDirectory() as folder, chdir(folder), Sitting(measured_copy(scale)) as sitting:
        project, updates = sitting.project, []
        for key in random.Random(1).sample(project.outline().assignment_ids.tolist(), EDITS):
            sitting.enter(key)
            sitting.type(" neu", 300)
            sitting.confirm()
            totals, times = timed(update, project)
            updates.append(times)
        quick = say("Totals and HTER after one edit", *updates)
        opened = [timed(open_report, project) for _ in range(OPENINGS)]
        rows = opened[0][0]
        say(f"The report page's totals and first rows, of {len(rows):,}", *(times for _, times in opened))
        say("Sorting them by time", timed(rows.sorted_by, "time_s", descending=True)[1])
        say("Its charts, which a child process draws", timed(rows.charts, Inks(), Progress())[1])
        expected, times = timed(project.read, from_scratch, project.measures)
        slow = say("The same totals from the whole log", times)
    is_same = totals.as_json() == expected.as_json()
    print(f"Updating is {slow / quick:,.0f} times as fast; {'no sum differs' if is_same else 'SUMS DIFFER'}")
    sys.exit(not is_same)


if __name__ == "__main__":
    main()
