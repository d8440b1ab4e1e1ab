"""Fuzzy search beside rapidfuzz's full scan of the same units: python -m tests.benchmarks.search"""

import random
import sys
from collections import defaultdict
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from sqlalchemy import select

from core.formats.document import Unit
from core.memory.concordance import Phrase, search
from core.memory.index import FuzzyIndex, match_tokens
from core.memory.units import add_units
from core.progress import Progress
from core.store.database import MEMORY, Database
from core.store.schema import shared_units
from tests.corpora import mlqe_rows

UNITS, QUERIES, LOWEST = 200_000, 300, 60


def main():
    chance = random.Random(1)
    sentences = [row["src"].split() for pair in ("en-de", "en-zh") for row in mlqe_rows(f"{pair}.train")]

    def spliced():
        one, other = chance.sample(sentences, 2)
        share = chance.random()
        return " ".join(one[: round(len(one) * share)] + other[round(len(other) * share) :])

    units, queries = [spliced() for _ in range(UNITS)], [spliced() for _ in range(QUERIES)]
    start, index = perf_counter(), FuzzyIndex()
    for unit_id, unit in enumerate(units, 1):
        index.add(unit_id, unit)
    index.search("", LOWEST)
    print(f"search: {UNITS:,} units indexed in {perf_counter() - start:.1f} s")

    symbols = defaultdict(count(1).__next__)

    def encoded(text):
        return "".join(chr(symbols[token]) for token in match_tokens(text))

    strings, ours, theirs, different = [encoded(unit) for unit in units], [], [], 0
    for query in queries:
        start = perf_counter()
        found = index.search(query, LOWEST)
        middle = perf_counter()
        scanned = process.extract(
            encoded(query),
            strings,
            scorer=Levenshtein.normalized_similarity,
            score_cutoff=LOWEST / 100 - 1e-4,
            limit=None,
        )
        ours.append(middle - start)
        theirs.append(perf_counter() - middle)
        different += {unit_id for _, unit_id in found} != {place + 1 for _, _, place in scanned}
    for name, seconds in ("Redraft", ours), ("full scan", theirs):
        print("  {}: p50 {:.2f} ms, p95 {:.2f} ms".format(name, *np.percentile(seconds, [50, 95]) * 1000))
    print(f"  {different} of {QUERIES} queries differ")
    sys.exit(different + concordance(units, queries[:30]) > 0)


def concordance(units, queries):
    """For a rare word, which makes it read the whole memory, beside folding every unit in Python."""
    ours, theirs, different = [], [], 0
    with TemporaryDirectory() as folder, Database.create(Path(folder, "m"), MEMORY) as database:
        with database.write() as connection:
            add_units(connection, (Unit(text, "-", {}) for text in units))
        for word in (max(filter(str.isalpha, query.split()), key=len, default="none") for query in queries):
            with database.read() as connection:
                start = perf_counter()
                found = search(connection, "m", Phrase(word, "source", UNITS), Progress())
                middle = perf_counter()
                held = connection.scalars(select(shared_units.c.source))
                scanned = {text for text in held if word.casefold() in text.casefold()}
            ours.append(middle - start)
            theirs.append(perf_counter() - middle)
            different += {entry.source for entry in found} != scanned
    medians = np.median([ours, theirs], axis=1) * 1000
    print("concordance: p50 {:.0f} ms, a scan in Python {:.0f} ms".format(*medians))
    print(f"  {different} of {len(queries)} queries differ")
    return different


if __name__ == "__main__":
    main()
