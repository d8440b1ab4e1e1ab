"""The indicators that need no learning: from the two texts alone, the engine, and the signallers.

Saved models know an indicator by its name, so what a name measures must never change.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ...progress import Progress
from ..cases import Case, IndicatorFamily, Signaller
from ..words import word_spans
from .hash_table import Floats, Mask, joined
from .texts import Shape, TokenArrays

CONFIDENCE = "engine_confidence"


@dataclass
class Indicators:
    mt: TokenArrays
    segments: dict[str, Floats] = field(default_factory=dict)  # NaN where a value is not known
    words: dict[str, Floats] = field(default_factory=dict)  # with a value for each token of the MT
    families: dict[str, IndicatorFamily] = field(default_factory=dict)

    def add(self, family: IndicatorFamily, **columns: Floats | Mask) -> None:
        self.segments |= {name: np.asarray(values, np.float64) for name, values in columns.items()}
        self.families |= dict.fromkeys(columns, family)

    def add_words(self, family: IndicatorFamily, **columns: Floats | Mask) -> None:
        """The mean over a segment's words is an indicator too, by the same name."""
        self.words |= {name: np.asarray(values, np.float64) for name, values in columns.items()}
        self.add(family, **{name: self.mt.mean(values) for name, values in columns.items()})

    def add_confidence(self, cases: Sequence[Case]) -> None:
        confidences = np.array([case.confidence for case in cases], np.float64)
        self.add(IndicatorFamily.CONFIDENCE, **{CONFIDENCE: confidences})

    def add_signals(self, cases: Sequence[Case], signaller: Signaller, progress: Progress) -> None:
        spans = [word_spans(case.mt) for case in cases]
        answers = signaller.signals(cases, spans, progress)
        for indicator, family in signaller.families.items():
            name = signal_name(signaller, indicator)
            if any(indicator in answer.words for answer in answers):
                values = [
                    answer.words.get(indicator, [np.nan] * len(asked))
                    for answer, asked in zip(answers, spans, strict=True)
                ]
                self.add_words(family, **{name: np.concatenate(values, dtype=np.float64)})
            if name not in self.words or any(indicator in answer.segment for answer in answers):
                self.add(family, **{name: np.array([one.segment.get(indicator, np.nan) for one in answers])})


def surface_indicators(source: TokenArrays, mt: TokenArrays) -> Indicators:
    found = Indicators(mt)
    found.add(
        IndicatorFamily.COMPLEXITY,
        source_length=np.log1p(source.sizes),
        source_word_length=source.mean(source.letters),
        source_punctuation=source.mean(source.has_shape(Shape.PUNCTUATION)),
        source_numbers=source.mean(source.has_shape(Shape.NUMBER)),
        source_capitals=source.mean(source.has_shape(Shape.CAPITAL)),
        source_repeats=source.mean(source.repeated(source.words)),
    )
    is_word = ~mt.has_shape(Shape.PUNCTUATION)
    found.add(IndicatorFamily.FLUENCY, mt_length=np.log1p(mt.sizes))
    found.add_words(
        IndicatorFamily.FLUENCY,
        mt_word_length=np.log1p(mt.letters),
        mt_punctuation=~is_word,
        mt_numbers=mt.has_shape(Shape.NUMBER),
        mt_capitals=mt.has_shape(Shape.CAPITAL),
        mt_repeats=mt.repeated(mt.words) & is_word,
        mt_repeated_stems=mt.repeated(mt.stems) & (mt.letters > 3),
        mt_repeated_bigrams=mt.repeated(joined(mt.shifted(mt.words, -1), mt.words)),
        mt_stutters=(mt.shifted(mt.words, -1) == mt.words) | (mt.shifted(mt.words, -2) == mt.words),
    )
    copied = np.isin(mt.within_text(mt.words), source.within_text(source.words))
    lost = ~np.isin(source.within_text(source.words), mt.within_text(mt.words))
    cognate = np.isin(mt.within_text(mt.onsets), source.within_text(source.onsets))
    repeated_there = source.within_text(source.words)[source.repeated(source.words)]
    ratio = np.log1p(mt.sizes) - np.log1p(source.sizes)
    marks = [texts.total(texts.has_shape(Shape.PUNCTUATION)) for texts in (mt, source)]
    found.add_words(
        IndicatorFamily.ADEQUACY,
        copied_words=copied & mt.has_shape(Shape.LOWER),
        copied_names=copied & mt.has_shape(Shape.CAPITAL),
        cognates=cognate & ~copied & (mt.letters > 3),
        added_numbers=~copied & mt.has_shape(Shape.NUMBER),
        added_punctuation=~copied & mt.has_shape(Shape.PUNCTUATION),
        added_repeats=mt.repeated(mt.words) & copied & ~np.isin(mt.within_text(mt.words), repeated_there),
    )
    found.add(
        IndicatorFamily.ADEQUACY,
        length_ratio=ratio,
        character_ratio=np.log1p(mt.total(mt.letters)) - np.log1p(source.total(source.letters)),
        lost_numbers=source.mean(lost & source.has_shape(Shape.NUMBER)),
        lost_names=source.mean(lost & source.has_shape(Shape.CAPITAL) & (source.positions > 0)),
        lost_punctuation=source.mean(lost & source.has_shape(Shape.PUNCTUATION)),
        punctuation_difference=np.log1p(np.abs(marks[0] - marks[1])),
    )
    return found


def signal_name(signaller: Signaller, indicator: str) -> str:
    return f"{signaller.name}/{indicator}"
