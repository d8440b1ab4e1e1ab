"""What an estimator is asked about, what it learns from, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol

from ..progress import Progress
from ..text.languages import LanguagePair

Span = tuple[int, int]  # in characters of the MT


class IndicatorFamily(StrEnum):
    COMPLEXITY = "complexity"
    FLUENCY = "fluency"
    ADEQUACY = "adequacy"
    CONFIDENCE = "confidence"


class BatchWarning(str):
    """About the segments of one call, not about the model."""


class Case(NamedTuple):
    """The texts are plain."""

    source: str
    mt: str
    confidence: float | None = None  # the mean log-probability of a token, by the engine that made it


class PredictedWord(NamedTuple):
    span: Span
    is_bad: bool


class Example(NamedTuple):
    case: Case
    item: str  # the same for all examples of one source, which stay in one fold
    label: float | None
    post_edit: str | None = None
    # a data set's own tags; otherwise they follow from the post-edit
    words: Sequence[PredictedWord] | None = None
    document: str | None = None
    reference: str | None = None  # another good translation, to learn words from


@dataclass
class Examples:
    name: str
    languages: LanguagePair
    label: str  # hter, seconds_per_word, keystrokes, or the name of a rating or column
    rows: list[Example]
    notes: list[str] = field(default_factory=list)  # what was read as what, or left out


class Range(NamedTuple):
    """With its 80% interval."""

    value: float
    low: float
    high: float


class Prediction(NamedTuple):
    label: Range
    risk: float  # the chance of being in the class that needs more work
    doubtful: Sequence[Span] = ()  # the words that are predicted BAD


class Signals(NamedTuple):
    """By indicator. Each of ``words`` has a value for every span that was asked about."""

    segment: dict[str, float]
    words: dict[str, Sequence[float]]


class Signaller(Protocol):
    """An installed engine or encoder, as a source of indicators."""

    name: str  # by which a model finds it again
    version: str
    families: dict[str, IndicatorFamily]  # of each of its indicators

    def signals(
        self, cases: Sequence[Case], spans: Sequence[Sequence[Span]], progress: Progress
    ) -> list[Signals]: ...

    def close(self) -> None: ...
