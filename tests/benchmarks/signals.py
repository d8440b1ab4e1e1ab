"""The processor time that a segment takes with each signaller: python -m tests.benchmarks.signals

It runs the encoder and the engines for en → de and en → es that are installed, on one thread, on Linux.
"""

import csv
import os
import random
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from core.estimation.cases import Case
from core.estimation.trained.signallers import available_signallers, open_signallers
from core.estimation.words import word_spans
from core.files.home import home_folder
from core.progress import Progress
from core.text.languages import language_pair
from tests.support.corpora import corpus

SEGMENTS = 50
TABLES = {"de": "data/mlqe-pe/en-de.train.tsv", "es": "data/wmt12-qe/train.tsv"}


def main():
    with TemporaryDirectory() as folder:
        home = Path(folder)  # with an empty cache
        for name in "engines", "encoder":
            (home / name).symlink_to(home_folder().absolute() / name)
        for target, table in TABLES.items():
            with corpus(table).open(encoding="utf-8", newline="") as file:
                rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
            cases = [Case(row["src"], row["mt"]) for row in random.Random(1).sample(rows, 2 * SEGMENTS + 1)]
            pair = language_pair("en", target)
            for name in available_signallers(home, pair):
                with open_signallers(home, pair, [name], spare_cores=os.cpu_count()) as (signaller,):
                    print(f"{name}, {pair}: {timings(signaller, cases)}")


def timings(signaller, cases):
    first, singly, together = cases[:1], cases[1 : SEGMENTS + 1], cases[SEGMENTS + 1 :]
    start = seconds(signaller, [first])
    alone, batched, cached = (
        1000 * seconds(signaller, batches) / SEGMENTS
        for batches in ([[case] for case in singly], [together], [together])
    )
    return f"start {start:.1f} s; alone {alone:.0f} ms, in a batch {batched:.0f} ms, cached {cached:.2f} ms"


def seconds(signaller, batches):
    before = clock()
    for batch in batches:
        signaller.signals(batch, [word_spans(case.mt) for case in batch], Progress())
    return clock() - before


def clock():
    """Of this process, of its running children, and of those that they have waited for."""
    children = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    fields = (Path(f"/proc/{child}/stat").read_text().rpartition(")")[2].split()[11:15] for child in children)
    return process_time() + sum(int(ticks) for own in fields for ticks in own) / os.sysconf("SC_CLK_TCK")


if __name__ == "__main__":
    main()
