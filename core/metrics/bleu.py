"""BLEU (Papineni et al. 2002) with sacrebleu's conventions, over words or part-of-speech tags."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

import numpy as np

from ..progress import Progress
from .metric import Metric, Numbers, Pair, ratio, signed
from .ngrams import ngram_counts, overlap
from .options import Options
from .tokenisers import SPACE, Tokeniser, as_symbols, bleu_tokeniser

_ORDERS = 4
_MATCHES, _TOTALS = slice(2, 2 + _ORDERS), slice(2 + _ORDERS, None)


class Bleu(Metric):
    """A row: the hypothesis's length, the closest reference's, then matches and n-grams by order."""

    name, title = "bleu", "BLEU"
    width = 2 + 2 * _ORDERS

    def __init__(self, options: Options, tokeniser: Tokeniser | None = None) -> None:
        self._tokeniser, self._smoothing = tokeniser or bleu_tokeniser(options), options.smoothing
        self.signature = signed(
            f"tok:{self._tokeniser.name}|case:mixed|smooth:{options.smoothing}|lang:{options.language}"
        )

    def _rows(self, pairs: Sequence[Pair], progress: Progress) -> Iterator[Sequence[float]]:
        for text, texts in pairs:
            hypothesis, *others = as_symbols(map(self._tokeniser.split, (text, *texts)))
            length = len(hypothesis)
            closest = min((abs(len(other) - length), len(other)) for other in others)[1]
            by_order = zip(*(ngram_counts(one, _ORDERS) for one in (hypothesis, *others)), strict=True)
            matches = [overlap(own, reduce(or_, theirs)) for own, *theirs in by_order]
            yield length, closest, *matches, *(max(length - order, 0) for order in range(_ORDERS))

    def score(self, sums: Numbers) -> Numbers:
        return self._score(sums, all_orders=True)

    def segment_scores(self, statistics: Numbers) -> Numbers:
        """A segment of fewer than four tokens is scored on the orders that it has."""
        return self._score(statistics, all_orders=False)

    def details(self, sums: Numbers) -> dict[str, float | list[float]]:
        return {
            "precisions": ratio(sums[_MATCHES], sums[_TOTALS]).tolist(),
            "brevity_penalty": float(_brevity_penalty(sums)),
            "hypothesis_tokens": float(sums[0]),
            "reference_tokens": float(sums[1]),
        }

    def _score(self, sums: Numbers, all_orders: bool) -> Numbers:
        matches, totals = sums[..., _MATCHES], sums[..., _TOTALS]
        any_match = matches[..., 0] > 0
        if self._smoothing == "add-one":
            matches, totals = (counts + (np.arange(_ORDERS) > 0) for counts in (matches, totals))
        elif self._smoothing == "exp":
            matches = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=-1))
        counted = (totals > 0) | all_orders
        product = np.where(counted, ratio(matches, totals), 1).prod(axis=-1)
        return np.asarray(any_match * _brevity_penalty(sums) * product ** (1 / counted.sum(axis=-1).clip(1)))


def _brevity_penalty(sums: Numbers) -> Numbers:
    length, closest = sums[..., 0], sums[..., 1]
    return np.where(length >= closest, 1, (length > 0) * np.exp(1 - ratio(closest, length)))


class PosBleu(Bleu):
    """Its texts are tags with spaces between them."""

    name, title = "pos-bleu", "POS-BLEU"

    def __init__(self, options: Options) -> None:
        super().__init__(options, SPACE)
