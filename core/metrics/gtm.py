"""The General Text Matcher (Turian et al. 2003)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..progress import Progress
from .metric import Metric, Numbers, Pair, ratio, signed
from .ngrams import overlap
from .options import Options
from .tokenisers import as_symbols

_USED, _BARRIER = "\0", "\1"  # in the hypothesis and in the references, so that neither matches


class Gtm(Metric):
    """A row: the size of the matching, the hypothesis's length and the references' mean length."""

    name, title = "gtm", "GTM"
    width = 3

    def __init__(self, options: Options) -> None:
        self._profile, self._exponent = options.profile, options.gtm_exponent
        self.signature = signed(
            f"tok:{self._profile.tokeniser}|case:{'mixed' if self._profile.keeps_case else 'lower'}",
            f"exponent:{self._exponent:g}|lang:{options.language}",
        )

    def _rows(self, pairs: Sequence[Pair], progress: Progress) -> Iterator[Sequence[float]]:
        for text, texts in pairs:
            hypothesis, *others = as_symbols(map(self._profile.split, (text, *texts)))
            length = sum(map(len, others)) / len(others)
            yield self._size(hypothesis, _BARRIER.join(others), length), len(hypothesis), length

    def _size(self, hypothesis: str, references: str, most_hits: float) -> float:
        """Several references give no more hits than their mean length. The shortest runs lose the rest."""
        if self._exponent == 1:
            return min(overlap(Counter(hypothesis), Counter(references)), most_hits)
        size = 0.0
        for run in _runs(hypothesis, references):
            hits = min(run, most_hits)
            size += hits**self._exponent
            most_hits -= hits
        return float(size ** (1 / self._exponent))

    def score(self, sums: Numbers) -> Numbers:
        return ratio(2 * sums[..., 0], sums[..., 1] + sums[..., 2])

    def details(self, sums: Numbers) -> dict[str, float | list[float]]:
        return {"precision": float(ratio(sums[0], sums[1])), "recall": float(ratio(sums[0], sums[2]))}


def _runs(hypothesis: str, references: str) -> Iterator[int]:
    """The lengths of shared runs, longest first: the paper's greedy stand-in for an NP-hard search."""
    while (length := _longest_run(hypothesis, references)) > 1:
        for start in range(len(hypothesis) - length + 1):
            run = hypothesis[start : start + length]
            if _USED not in run and run in references:
                hypothesis = hypothesis[:start] + _USED * length + hypothesis[start + length :]
                references = references.replace(run, _BARRIER, 1)
                yield length
    yield from [1] * overlap(Counter(hypothesis), Counter(references))


def _longest_run(hypothesis: str, references: str) -> int:
    length = 0
    for free in hypothesis.split(_USED):
        for end in range(length + 1, len(free) + 1):
            length += free[end - length - 1 : end] in references
    return length
