"""``kill -9`` at seeded random moments of typing, import, migration, collection and export. Linux.

    python -m tests.faults.kills [--kills 200] [--seed 1]

Only a kill that lands counts: a job that finishes first is tried again. The seed fixes each aim, though not
the very instruction that it hits.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from contextlib import chdir
from itertools import cycle, islice
from pathlib import Path
from random import Random

KINDS = ("typing", "import", "migration", "collection", "export")
_MOST_TRIES = 20


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=KINDS)
    options = parser.parse_args()
    started, kinds = time.monotonic(), [options.only] if options.only else KINDS
    with tempfile.TemporaryDirectory(prefix="redraft-kills-") as folder:
        os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "default.warning=false"}
        os.environ |= {"REDRAFT_HOME": str(Path(folder, "home")), "OPENBLAS_NUM_THREADS": "1"}
        tallies = _kill(Path(folder), list(islice(cycle(kinds), options.kills)), options.seed)
    for kind, tally in tallies.items():
        print(f"{kind}: {', '.join(f'{count} {what}' for what, count in sorted(tally.items()))}")
    total = sum(tallies.values(), Counter())
    landed = sum(count for what, count in total.items() if what.startswith("killed"))
    print(f"{landed} kills landed and left all whole; {total['FAILED']} failed;", end=" ")
    print(f"{time.monotonic() - started:.0f} s: {'met' if landed == options.kills else 'MISSED'}")
    sys.exit(landed != options.kills)


def _kill(folder, kinds, seed):
    import ui.shell.window  # noqa: F401  (so that no child has to)
    from tests.faults.killed_jobs import make_jobs
    from tests.faults.killed_typing import Typing

    (inputs := folder / "inputs").mkdir()
    jobs = [Typing(inputs), *make_jobs(inputs)]
    Random(seed).shuffle(jobs)
    turns = {kind: cycle([job for job in jobs if job.kind == kind]) for kind in KINDS}
    tallies = defaultdict(Counter)
    for number, kind in enumerate(kinds):
        job, random = next(turns[kind]), Random(f"{seed} {number}")
        for _ in range(_MOST_TRIES):
            tallies[kind][outcome := _trial(job, random, folder / "trial", number)] += 1
            if outcome != "finished first":
                break
    return tallies


def _trial(job, random, folder, number):
    folder.mkdir()
    try:
        with chdir(folder):
            landed = job.trial(random)
    except Exception:
        print(f"Kill {number}, of {job.name}, left {sorted(file.name for file in folder.iterdir())}")
        traceback.print_exc(file=sys.stdout)
        return "FAILED"
    finally:
        shutil.rmtree(folder)
    return f"killed while {landed}" if landed else "finished first"


if __name__ == "__main__":
    main()
