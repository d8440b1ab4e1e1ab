"""Rules learned on MLQE-PE's train splits, and their TER on dev: python -m tests.benchmarks.rules

With --choose, the cross-validation within train from which the default thresholds come.
With --speed, the learner beside 100,000 segments.
"""

import re
import resource
import sys
from argparse import ArgumentParser
from itertools import product
from time import process_time

import numpy as np

from core.metrics.profiles import PROFILES
from core.rules.learning.learner import DEFAULT_THRESHOLDS, Learner
from core.rules.learning.selection import Thresholds
from core.rules.rule import POST, apply_rules
from core.text.languages import language
from core.text.tagged import escape, plain
from tests.support.corpora import MLQE_PAIRS, mlqe_rows

SIZES = (50, 200, 1000, 7000)
BLOCK, RESAMPLES = 1000, 2000
# The data are tokenised, so `tercom` is their own measure. `effort` is the editor's: it sees case too.
MEASURES = ("tercom", "effort")


def learner_of(pair, rows):
    learner = Learner(language(pair[3:]))
    for key, row in enumerate(rows):
        learner.add(key, *(escape(row[name]) for name in ("src", "mt", "pe")))
    return learner


def corrected(rules, rows):
    return [plain(apply_rules(rules, POST, escape(row["mt"]), escape(row["src"]))[0]) for row in rows]


def added_edits(profile, rows, texts):
    return np.array(
        [
            text != row["mt"]
            and profile.edits(text, row["pe"]).total - profile.edits(row["mt"], row["pe"]).total
            for row, text in zip(rows, texts, strict=True)
        ],
        int,
    )


def measure(thresholds):
    worse = False
    for pair, size in product(MLQE_PAIRS, SIZES):
        rules = [
            one.rule for one in learner_of(pair, mlqe_rows(f"{pair}.train")[:size]).offers([], thresholds)
        ]
        dev = mlqe_rows(f"{pair}.dev")
        texts = corrected(rules, dev)
        drawn = np.random.default_rng(0).integers(len(dev), size=(RESAMPLES, len(dev)))
        for name in MEASURES:
            edits = [PROFILES[name].edits(row["mt"], row["pe"]) for row in dev]
            words, added = (
                np.array([one.reference_length for one in edits]),
                added_edits(PROFILES[name], dev, texts),
            )
            low, high = np.percentile(100 * added[drawn].sum(1) / words[drawn].sum(1), [2.5, 97.5])
            worse |= added.sum() > 0
            print(
                f"{pair} {size:5,} rows {len(rules):3} rules  {name:6} "
                f"TER {100 * sum(one.total for one in edits) / words.sum():.2f} "
                f"{100 * added.sum() / words.sum():+.3f} [{low:+.3f}, {high:+.3f}]  "
                f"{(added < 0).sum()} better, {(added > 0).sum()} worse",
                flush=True,
            )
    sys.exit(bool(worse))


def choose():
    """Never reads dev. Whole blocks are held out, because neighbouring rows may share an editor.

    A term must be offered by its third or fourth correction, which bounds the grid.
    """
    grid = [
        Thresholds(times, narrowed, precision)
        for precision in (0.7, 0.8, 0.9, 1)
        for times, narrowed in ((3, 4), (3, 6), (4, 4), (4, 6))
    ]
    added = {thresholds: {pair: [] for pair in MLQE_PAIRS} for thresholds in grid}
    for pair in MLQE_PAIRS:
        rows = mlqe_rows(f"{pair}.train")
        for first in range(0, len(rows), BLOCK):
            held_out = rows[first : first + BLOCK]
            learner = learner_of(pair, rows[:first] + rows[first + BLOCK :])
            for thresholds in grid:
                texts = corrected([one.rule for one in learner.offers([], thresholds)], held_out)
                added[thresholds][pair].append(int(added_edits(PROFILES["tercom"], held_out, texts).sum()))

    def harm(thresholds):
        """The edits added in blocks that got worse, then the weakest pair's total."""
        by_pair = added[thresholds].values()
        return sum(max(0, one) for blocks in by_pair for one in blocks), max(map(sum, by_pair))

    print("Edits added to each held-out block, the best thresholds first")
    for thresholds in sorted(grid, key=harm):
        print(thresholds, "default" * (thresholds == DEFAULT_THRESHOLDS), added[thresholds])


def speed(size=100_000, timed=200):
    """Before the real rows come copies in which every long word is a new one."""
    real = [row for pair in ("et-en", "ro-en") for row in mlqe_rows(f"{pair}.train")]
    copies = [
        {name: re.sub(r"\w{4,}", rf"\g<0>{letter}", row[name]) for name in ("src", "mt", "pe")}
        for letter in "abcdefgh"
        for row in real
    ]
    for pair, segments in ("ro-en", real[-1000:]), ("ro-en", (copies + real)[-size:]):
        start = process_time()
        learner = learner_of(pair, segments[:-timed])
        offers = learner.offers([])
        first, seconds = process_time(), []
        for key, row in enumerate(segments[-timed:], len(segments)):
            before = process_time()
            learner.add(key, row["src"], row["mt"], row["pe"])
            learner.offers([])
            seconds.append(process_time() - before)
        print(
            f"{len(segments):,} segments: {len(offers):,} offers in "
            f"{first - start:.1f} s; one more and its offers, p50 / p95: {1000 * np.median(seconds):.0f} / "
            f"{1000 * np.percentile(seconds, 95):.0f} ms; "
            f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB",
            flush=True,
        )


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("--choose", action="store_true")
    parser.add_argument("--speed", action="store_true")
    parser.add_argument("--precision", type=float, default=DEFAULT_THRESHOLDS.precision)
    given = parser.parse_args()
    choose() if given.choose else speed() if given.speed else measure(Thresholds(precision=given.precision))
