"""The indicators that come of an engine's or encoder's answer. One that cannot be measured is NaN."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import exp, isnan, nan
from statistics import fmean, pstdev
from typing import NamedTuple

from ...engines.interface import Likeness, TokenScore
from ...engines.pieces import overlapping
from ...metrics.chrf import Chrf
from ...progress import Progress
from ...text.tokens import nfc, tokenize
from ..cases import IndicatorFamily, Signals, Span

REVISION = 2  # raise it with any change to a value, or the cache would go on giving the old one

_UNLIKELY = -3  # as a log-probability: one in twenty
_STEM_LETTERS = 4
_FAR = 3  # words; a longer jump says no more


class SignalNames(NamedTuple):
    family: IndicatorFamily
    segment: tuple[str, ...]
    words: tuple[str, ...]

    def signals(self, segment: Sequence[float], words: Sequence[Sequence[float]]) -> Signals:
        return Signals(
            dict(zip(self.segment, segment, strict=True)), dict(zip(self.words, words, strict=True))
        )


FORCED = SignalNames(
    IndicatorFamily.CONFIDENCE,
    (
        "mean_log_probability",
        "least_log_probability",
        "log_probability_spread",
        "end_log_probability",
        "mean_word_probability",
        "unlikely_words",
    ),
    ("word_log_probability", "word_probability", "word_is_unlikely"),
)
LIKENESS = SignalNames(
    IndicatorFamily.CONFIDENCE,
    ("chrf", "shared_words", "shared_pairs"),
    ("word_shared", "stem_shared", "pair_shared"),
)
MATCHING = SignalNames(
    IndicatorFamily.ADEQUACY,
    (
        "similarity",
        "precision",
        "recall",
        "worst_mt_match",
        "worst_source_match",
        "mutual_matches",
        "mean_jump",
        "mean_displacement",
    ),
    ("word_match", "word_shortfall", "word_jump", "word_displacement"),
)


def forced_signals(scores: Sequence[TokenScore], spans: Sequence[Span]) -> Signals:
    """A word's probability is the product of its pieces'."""
    tokens = [score.log_probability for score in scores]
    ends = [score.log_probability for score in scores if score.span[0] == score.span[1]]
    pieces = [score for score in scores if score.span[0] < score.span[1]]
    words = [
        _over(sum, (piece.log_probability for piece in pieces[own]))
        for own in overlapping([piece.span for piece in pieces], spans)
    ]
    chances = [exp(word) for word in words]
    unlikely = [nan if isnan(word) else float(word < _UNLIKELY) for word in words]
    return FORCED.signals(
        [
            fmean(tokens),
            min(tokens),
            pstdev(tokens),
            min(ends),
            _over(fmean, chances),
            _over(fmean, unlikely),
        ],
        [words, chances, unlikely],
    )


def likeness_signals(mt: str, spans: Sequence[Span], own: str, chrf: Chrf) -> Signals:
    """Of the MT to the engine's ``own`` translation. A pair is a word and the one before it, or the start."""
    words = [nfc(mt[start:end]).casefold() for start, end in spans]
    known = [token.casefold() for token in tokenize(own)]
    shared = _among(words, known)
    stems = _among((word[:_STEM_LETTERS] for word in words), (word[:_STEM_LETTERS] for word in known))
    pairs = _among(pairwise(["", *words]), pairwise(["", *known]))
    score = float(chrf.score(chrf.statistics([nfc(mt)], [[nfc(own)]], Progress()))[0])
    return LIKENESS.signals([score, _over(fmean, shared), _over(fmean, pairs)], [shared, stems, pairs])


def matching_signals(comparison: Likeness) -> Signals:
    """Each word takes its best match, as in BERTScore. Two that take each other are a mutual match."""
    similarity, source, mt = comparison
    forward, backward = ([match.similarity if match else nan for match in side] for side in (mt, source))
    mutual = [
        float(back.partner == index) if match and (back := mt[match.partner]) else nan
        for index, match in enumerate(source)
    ]
    # How much better another word of the MT matches the same source word.
    shortfalls = [backward[match.partner] - match.similarity if match else nan for match in mt]
    partners = [-1, *(match.partner if match else nan for match in mt)]
    jumps = [min(abs(one - before - 1), _FAR) for before, one in pairwise(partners)]
    displacements = [
        abs((match.partner + 0.5) / len(source) - (index + 0.5) / len(mt)) if match else nan
        for index, match in enumerate(mt)
    ]
    return MATCHING.signals(
        [
            similarity if any(mt) else nan,
            *(_over(summary, side) for summary in (fmean, min) for side in (forward, backward)),
            *(_over(fmean, values) for values in (mutual, jumps, displacements)),
        ],
        [forward, shortfalls, jumps, displacements],
    )


def _among(items: Iterable[object], others: Iterable[object]) -> list[float]:
    known = set(others)
    return [float(item in known) for item in items]


def _over(summary: Callable[[list[float]], float], values: Iterable[float]) -> float:
    known = [value for value in values if not isnan(value)]
    return summary(known) if known else nan
