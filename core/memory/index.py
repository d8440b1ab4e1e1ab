"""An inverted index that finds exactly what scanning every unit would find."""

from array import array
from collections import Counter, defaultdict
from itertools import count

import numpy as np
from rapidfuzz.distance import Levenshtein

from core.text.tagged import plain
from core.text.tokens import tokenize

# Units added since the postings were built are scanned; past this many, the postings are rebuilt.
_MAX_UNINDEXED = 500


def match_tokens(markup: str) -> list[str]:
    return [token.lower() for token in tokenize(plain(markup))]


class FuzzyIndex:
    """Similarity is 1 - edit distance in tokens / the longer length. For use by one thread."""

    def __init__(self) -> None:
        self._vocabulary: dict[str, int] = defaultdict(count().__next__)
        self._unit_ids = array("q")
        self._tokens = array("i")
        self._starts = array("q", [0])
        self._lengths = np.zeros(0, np.int64)
        self._postings = np.zeros(0, np.int32)
        self._posting_starts = np.zeros(1, np.int64)

    @property
    def highest_id(self) -> int:
        return self._unit_ids[-1] if self._unit_ids else 0

    def add(self, unit_id: int, source: str) -> None:
        """Ids must ascend."""
        self._tokens.extend(map(self._vocabulary.__getitem__, match_tokens(source)))
        self._starts.append(len(self._tokens))
        self._unit_ids.append(unit_id)

    def search(self, source: str, lowest: int) -> list[tuple[int, int]]:
        """Whole percentage and id of every unit at ``lowest`` percent or more, best and newest first."""
        if len(self._unit_ids) - len(self._lengths) > _MAX_UNINDEXED:
            self._build_postings()
        unknown = len(self._vocabulary)
        query = [self._vocabulary.get(token, unknown) for token in match_tokens(source)]
        if not query:
            return []
        found = []
        for index in [*self._candidates(query, lowest), *range(len(self._lengths), len(self._unit_ids))]:
            unit = self._tokens[self._starts[index] : self._starts[index + 1]].tolist()
            longer = max(len(unit), len(query))
            percent = 100 * (longer - Levenshtein.distance(query, unit)) // longer
            if percent >= lowest:
                found.append((percent, self._unit_ids[index]))
        return sorted(found, reverse=True)

    def _candidates(self, query: list[int], lowest: int) -> list[int]:
        """A unit cannot be more similar than the share of tokens that it has in common with the query."""
        starts = self._posting_starts
        postings = [
            (self._postings[starts[token] : starts[token + 1]], times)
            for token, times in Counter(query).items()
            if token < len(starts) - 1
        ]
        postings.sort(key=lambda entry: len(entry[0]))
        # The commonest tokens cost most to count, so up to half the overlap needed is granted to all.
        granted = 0
        while postings and (granted + postings[-1][1]) * 200 <= lowest * len(query):
            granted += postings.pop()[1]
        overlap = np.full(len(self._lengths), granted, np.int32)
        for units, times in postings:
            overlap[units] += times
        near = np.flatnonzero(overlap >= -(-lowest * len(query) // 100))
        lengths = self._lengths[near]
        possible = np.minimum(overlap[near], lengths) * 100 >= lowest * np.maximum(lengths, len(query))
        return list(map(int, near[possible]))

    def _build_postings(self) -> None:
        self._lengths = np.diff(np.array(self._starts))
        size = len(self._lengths)
        pairs = np.array(self._tokens, np.int64) * size + np.repeat(np.arange(size), self._lengths)
        pairs.sort()
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]
        self._postings = (pairs % size).astype(np.int32)
        self._posting_starts = np.searchsorted(pairs, np.arange(len(self._vocabulary) + 1) * size)
