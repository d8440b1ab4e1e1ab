"""Fuzzy search in a million units beside rapidfuzz's full scan: python -m tests.benchmarks.search [SCALE]

Both sides give the best five at 60% or more. The scan's units are ready in memory, a code point a token.
Redraft is timed from the query's text to the finished suggestions, after a scan has flushed the caches.
"""

import random
import sys
import time
from collections import defaultdict
from contextlib import closing
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from sqlalchemy import select

from core.formats.document import Unit
from core.memory import concordance
from core.memory.concordance import SoughtPhrase
from core.memory.index_store import update_index
from core.memory.search import MATCHES_SHOWN, Query, Searcher, Shared, similar_units
from core.memory.shared_file import SharedFile
from core.memory.sketches import match_tokens
from core.memory.units import add_units
from core.progress import Progress
from core.store.database import MEMORY, Database
from core.store.schema import shared_units
from core.store.settings import write_languages
from core.text.languages import language_pair
from tests.support.corpora import mlqe_rows

UNITS, ADDITIONS, QUERIES, LOWEST, TARGET = 1_000_000, 10_000, 200, 60, 40
CLOCKS = "wall", "CPU"


def spliced(seed, chinese):
    """Endless units, each the start of one real sentence with the end of another."""
    chance = random.Random(seed)
    rows = [row for pair in ("en-zh", "en-de")[: 2 - chinese] for row in mlqe_rows(f"{pair}.train")]
    pairs = [(row["src"].split(), row["pe"].split()) for row in rows]
    while True:
        share = chance.random()
        english, other = (
            one[: round(len(one) * share)] + two[round(len(two) * share) :]
            for one, two in zip(*chance.sample(pairs, 2), strict=True)
        )
        texts = ("".join(other), " ".join(english)) if chinese else (" ".join(english), " ".join(other))
        if all(texts):
            yield Unit(*texts, {})


class FullScan:
    def __init__(self):
        numbers = count(1)
        self._symbols, self._ids, self._strings = defaultdict(lambda: chr(next(numbers))), [0], [""]

    def catch_up(self, connection):
        new = select(shared_units.c.id, shared_units.c.source).where(shared_units.c.id > self._ids[-1])
        for unit_id, source in connection.execute(new):
            self._ids.append(unit_id)
            self._strings.append(self._encoded(source))

    def search(self, query):
        scorer, cutoff = Levenshtein.normalized_similarity, LOWEST / 100 - 1e-4
        found = process.extract(
            self._encoded(query), self._strings, scorer=scorer, score_cutoff=cutoff, limit=None
        )
        return sorted(((int(100 * score + 1e-6), self._ids[at]) for _, score, at in found), reverse=True)

    def _encoded(self, text):
        return "".join(map(self._symbols.__getitem__, match_tokens(text)))


def timed(function, *arguments):
    """The result, and the seconds that it took by each of ``CLOCKS``."""
    start = perf_counter(), process_time()
    return function(*arguments), np.subtract((perf_counter(), process_time()), start)


def milliseconds(seconds):
    return "p50 {:.1f} ms, p95 {:.1f} ms".format(*np.percentile(seconds, [50, 95]) * 1000)


def compare(title, file, pair, scan, queries):
    """Returns how many queries differ from the scan in any match, also beyond the best five."""

    def suggestions(query):
        with file.read() as connection:
            return searcher.search(connection, Query(query, LOWEST, MATCHES_SHOWN), Progress(), wait=False)

    searcher = Searcher(pair, file.index, Shared("memory"))
    with file.read() as connection:
        scan.catch_up(connection)
    scanned, theirs, _, ours = zip(
        *((*timed(scan.search, query), *timed(suggestions, query)) for query in queries), strict=True
    )
    with file.read() as connection:
        found = [
            [one[:2] for one in similar_units(connection, file.index, query, LOWEST)] for query in queries
        ]
    different = sum(one != other for one, other in zip(found, scanned, strict=True))
    print(f"{title}: {different} of {len(queries)} queries differ, in {sum(map(len, scanned)):,} matches")
    for clock, own, other in zip(CLOCKS, np.transpose(ours), np.transpose(theirs), strict=True):
        ratio = np.percentile(other, 95) / np.percentile(own, 95)
        verdict = "met" if ratio >= TARGET and not different else "MISSED"
        print(f"  {clock}: {milliseconds(own)}; full scan {milliseconds(other)};", end=" ")
        print(f"p95 {ratio:.0f} times faster; target {TARGET}: {verdict}")
    return different


def add_one_hundred_at_a_time(file, units, additions):
    """As work adds them: searching in between, with the index left to look after itself."""
    for _ in range(additions // 100):
        with file.write() as connection:
            add_units(connection, islice(units, 100))
        with file.read() as connection:
            file.index.catch_up(connection, Progress(), wait=False)
        while file.index.is_building:
            time.sleep(0.01)


def run(path, chinese, scale):
    pair, name = (language_pair("zh", "en"), "Chinese") if chinese else (language_pair("en", "de"), "English")
    units, size = spliced(1, chinese), round(UNITS * scale)
    queries = [unit.source for unit in islice(spliced(2, chinese), QUERIES)]
    with Database.create(path, MEMORY) as database, database.write() as connection:
        write_languages(connection, pair)
        missing = size
        while missing:  # repeats are not added
            missing -= add_units(connection, islice(units, missing))
        building = timed(update_index, connection, Progress())[1][1]
    with closing(SharedFile(path, pair, writable=True)) as file:
        with file.read() as connection:
            loading = timed(lambda: file.index.catch_up(connection, Progress(), wait=False))[1][1]
            held = connection.exec_driver_sql("SELECT sum(length(data)) FROM search_index").scalar()
        print(f"{name}, CPU: indexed in {building:.0f} s;", end=" ")
        print(f"the first search loads {held / 1e6:.0f} MB in {loading * 1000:.0f} ms")
        scan = FullScan()
        different = compare(f"{size:,} {name} units", file, pair, scan, queries)
        if not chinese:
            add_one_hundred_at_a_time(file, units, ADDITIONS)
            different += compare(f"after {ADDITIONS:,} additions", file, pair, scan, queries)
        with file.read() as connection:
            words = [query[4:6] if chinese else max(query.split(), key=len) for query in queries[:20]]
            found = (
                timed(concordance.search, connection, "m", SoughtPhrase(one), Progress()) for one in words
            )
            print(f"  concordance in both languages, CPU: {milliseconds([cpu for _, (_, cpu) in found])}")
    return different


def main():
    scale = float(sys.argv[1]) if sys.argv[1:] else 1
    with TemporaryDirectory() as folder:
        sys.exit(sum(run(Path(folder, f"{chinese}"), chinese, scale) for chinese in (False, True)) > 0)


if __name__ == "__main__":
    main()
