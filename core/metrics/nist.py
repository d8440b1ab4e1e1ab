"""NIST (Doddington 2002), as NLTK computes it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from ..localising import tr
from ..progress import Progress
from .metric import Metric, Numbers, Pair, ratio, signed
from .ngrams import ngram_counts
from .options import Options
from .tokenisers import as_symbols, bleu_tokeniser

_ORDERS = 5
_BETA = math.log(0.5) / math.log(1.5) ** 2  # two thirds of the length halve the score


class Nist(Metric):
    """A row: the lengths of hypothesis and reference, then information matched and n-grams by order.

    Information is counted over all the references of one call, so only rows of one call are comparable,
    or those of calls with the same references. Each order takes the reference that gives it most.
    """

    name, title = "nist", "NIST"
    is_fraction = False
    width = 2 + 2 * _ORDERS

    def __init__(self, options: Options) -> None:
        self._tokeniser = bleu_tokeniser(options)
        self.signature = signed(
            f"tok:{self._tokeniser.name}|case:mixed|orders:{_ORDERS}|multi:best|lang:{options.language}"
        )

    def _rows(self, pairs: Sequence[Pair], progress: Progress) -> Iterator[Sequence[float]]:
        texts = (one for text, others in pairs for one in (text, *others))
        coded = iter(as_symbols(map(self._tokeniser.split, progress.track(tr("Splitting for NIST"), texts))))
        segments = [(next(coded), [next(coded) for _ in others]) for _, others in pairs]
        seen: Counter[str] = Counter()
        for _, others in progress.track(tr("Counting for NIST"), segments):
            for other in others:
                seen[""] += len(other)
                for order in range(1, _ORDERS + 1):
                    seen.update([other[start : start + order] for start in range(len(other) - order + 1)])
        for hypothesis, others in segments:
            own = list(ngram_counts(hypothesis, _ORDERS))
            found = ([(gain, len(other)) for gain in _information(own, other, seen)] for other in others)
            information, lengths = zip(*map(max, zip(*found, strict=True)), strict=True)
            yield len(hypothesis), sum(lengths) / _ORDERS, *information, *(one.total() for one in own)

    def score(self, sums: Numbers) -> Numbers:
        share = ratio(sums[..., 0], sums[..., 1]).clip(1e-9, 1)
        gained = ratio(sums[..., 2 : 2 + _ORDERS], sums[..., 2 + _ORDERS :]).sum(axis=-1)
        return np.asarray(gained * np.exp(_BETA * np.log(share) ** 2))


def _information(own: list[Counter[str]], reference: str, seen: Counter[str]) -> Iterator[float]:
    """The bits in the n-grams that match, for each order."""
    for counts, theirs in zip(own, ngram_counts(reference, _ORDERS), strict=True):
        yield sum(
            min(count, theirs[gram]) * math.log2(seen[gram[:-1]] / seen[gram])
            for gram, count in counts.items()
            if gram in theirs
        )
