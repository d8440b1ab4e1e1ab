"""Fuzzy search beside rapidfuzz's full scan of the same units: python -m tests.benchmarks.search"""

import random
import sys
from collections import defaultdict
from itertools import count
from time import perf_counter

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from core.memory.index import FuzzyIndex, match_tokens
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
    sys.exit(different > 0)


if __name__ == "__main__":
    main()
