"""chrF (Popović 2015) with sacrebleu's defaults."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..progress import Progress
from .metric import Metric, Numbers, Pair, ratio, signed
from .ngrams import ngram_counts, overlap
from .options import Options

_ORDERS, _BETA = 6, 2


class Chrf(Metric):
    """A row has, for each order, the n-grams of the hypothesis, those of its best reference, and matches."""

    name, title = "chrf", "chrF"
    width = 3 * _ORDERS

    def __init__(self, options: Options) -> None:
        self.signature = signed(f"chars:{_ORDERS}|beta:{_BETA}|space:no|case:mixed|lang:{options.language}")

    def _rows(self, pairs: Sequence[Pair], progress: Progress) -> Iterator[Sequence[float]]:
        for text, texts in pairs:
            hypothesis, *others = ("".join(one.split()) for one in (text, *texts))
            own, rows = list(ngram_counts(hypothesis, _ORDERS)), []
            for other in others:
                row: list[int] = []
                for shorter, theirs in enumerate(ngram_counts(other, _ORDERS)):
                    # An order that the reference is too short for does not count against the hypothesis.
                    offered = max(len(hypothesis) - shorter, 0) if theirs else 0
                    row += offered, max(len(other) - shorter, 0), overlap(own[shorter], theirs)
                rows.append(row)
            yield rows[self.score(np.array(rows, float)).argmax() if len(rows) > 1 else 0]

    def score(self, sums: Numbers) -> Numbers:
        own, theirs, matches = sums[..., 0::3], sums[..., 1::3], sums[..., 2::3]
        orders = (own > 0).sum(axis=-1)
        precision, recall = (ratio(ratio(matches, counts).sum(axis=-1), orders) for counts in (own, theirs))
        return ratio((1 + _BETA**2) * precision * recall, _BETA**2 * precision + recall)
