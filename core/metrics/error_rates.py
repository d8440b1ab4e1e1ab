"""TER, WER, PER and CDER: the fewest edits to any reference, over the references' mean length."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import starmap

import numpy as np
from rapidfuzz.distance import Levenshtein

from ..progress import Progress
from .metric import Metric, Numbers, Pair, ratio
from .ngrams import overlap
from .options import Options
from .parallel import processes_for, spread
from .ter import find_edits
from .tokenisers import as_symbols


class ErrorRate(Metric):
    higher_is_better = False
    width = 2

    def __init__(self, options: Options) -> None:
        self._profile = options.profile
        self.signature = f"{options.profile.signature}|lang:{options.language}"

    @abstractmethod
    def _edits(self, hypothesis: list[str], reference: list[str]) -> int: ...

    def _rows(self, pairs: Sequence[Pair], progress: Progress) -> Iterator[Sequence[float]]:
        if (processes := processes_for(pairs)) > 1:
            return spread(self._all_rows, pairs, processes)
        return starmap(self._row, pairs)

    def _all_rows(self, pairs: Sequence[Pair]) -> list[Sequence[float]]:
        return list(starmap(self._row, pairs))

    def _row(self, text: str, texts: Sequence[str]) -> Sequence[float]:
        hypothesis, others = self._profile.split(text), list(map(self._profile.split_reference, texts))
        edits = min([self._edits(hypothesis, other) for other in others])
        tokens = sum(map(len, others)) / len(others)
        return min(edits, tokens or 1) if self._profile.capped else edits, tokens

    def score(self, sums: Numbers) -> Numbers:
        edits, tokens = sums[..., 0], sums[..., 1]
        return np.where(tokens > 0, ratio(edits, tokens), edits > 0)

    def details(self, sums: Numbers) -> dict[str, float | list[float]]:
        edits, tokens = map(float, sums)
        return {"edits": int(edits) if edits.is_integer() else edits, "reference_tokens": tokens}


class Ter(ErrorRate):
    name, title = "ter", "TER"

    def _edits(self, hypothesis: list[str], reference: list[str]) -> int:
        return find_edits(hypothesis, reference, banded=self._profile.banded).total


class Wer(ErrorRate):
    name, title = "wer", "WER"

    def _edits(self, hypothesis: list[str], reference: list[str]) -> int:
        return Levenshtein.distance(*as_symbols((hypothesis, reference)))


class Per(ErrorRate):
    name, title = "per", "PER"

    def _edits(self, hypothesis: list[str], reference: list[str]) -> int:
        return max(len(hypothesis), len(reference)) - overlap(Counter(hypothesis), Counter(reference))


class Cder(ErrorRate):
    """Leusch et al. 2006. The path runs from the start of both texts to the end of both."""

    name, title = "cder", "CDER"

    def _edits(self, hypothesis: list[str], reference: list[str]) -> int:
        places = dict.fromkeys(reference, 0)
        for place, token in enumerate(hypothesis, 1):
            if token in places:
                places[token] |= 1 << place
        # A jump reaches any place for 1, so a row of the table holds only its least cost and one more.
        # ``cheapest`` has a bit for each place with the least.
        cost, cheapest = 0, 1
        for token in reference:
            if matched := cheapest << 1 & places[token]:
                cheapest = matched
            else:
                cost += 1
                cheapest |= cheapest << 1 | places[token]
        return cost + (not cheapest >> len(hypothesis) & 1)
