"""A start of a segment as numbers, and what its editor then did with it."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, get_args

import numpy as np

from ...editing.forecast import Start
from ...text.tokens import count_words
from ..words import changed_words
from .indicators import INDICATORS, TokenisedText, segment_indicators, word_indicators
from .word_history import slots_of

STARTS: tuple[Start, ...] = get_args(Start)
MT, TM, SCRATCH = range(3)


class Field(IntEnum):
    """Where each stands in a row. What is not known is NaN."""

    START, WORDS, MISMATCH, CONFIDENCE, TRAINED, MEMORY, FIRST_INDICATOR = range(7)
    # A lesson's numbers are its row, and then these.
    HTER = FIRST_INDICATOR + len(INDICATORS)
    SECONDS, WORKED_FROM = HTER + 1, HTER + 2


ROW_WIDTH, LESSON_WIDTH = int(Field.HTER), Field.WORKED_FROM + 1
# In the running means.
_COUNTED = [Field.START, Field.WORDS, Field.HTER, Field.SECONDS, Field.WORKED_FROM]
_BYTES_A_TOKEN = 5  # two slots, and whether it was changed


class Opinion(NamedTuple):
    """A trained model's, of one MT."""

    hter: float  # what it expects; for a model of another label, what its risk amounts to
    word_risks: np.ndarray | None = None  # by token


class Beginning:
    """A source and the text to start from, both plain. ``confidence`` is a mean log-probability."""

    def __init__(
        self, start: Start, source: str, text: str, match: int | None = None, confidence: float | None = None
    ) -> None:
        self.start, self.source, self.text, self.confidence = start, source, text, confidence
        self._source, self.reading = TokenisedText(source), TokenisedText(text)
        self.slots = slots_of(self.reading.codes if start == "mt" else ())
        self.word_risks: np.ndarray | None = None
        mismatch = 0 if match is None else max(0, 1 - match / 100)
        known = [STARTS.index(start), count_words(source), mismatch, confidence, None, 0]
        self.row = np.array([*known, *segment_indicators(self._source, self.reading)], dtype=float)

    def take(self, opinion: Opinion) -> None:
        self.row[Field.TRAINED], self.word_risks = opinion

    def word_indicators(self) -> np.ndarray:
        return np.array(word_indicators(self._source, self.reading), dtype=float)

    def changed_words(self, post_edit: str) -> np.ndarray:
        return np.array(changed_words(self.text, post_edit), dtype=bool)


class Outcome(NamedTuple):
    post_edit: str
    hter: float | None
    seconds: float | None
    afresh: bool = False  # the text was thrown away, so the time is one from scratch

    def added_to(self, row: np.ndarray) -> np.ndarray:
        hter = math.nan if self.hter is None else min(self.hter, 1)
        seconds = math.nan if self.seconds is None else self.seconds
        return np.append(row, [hter, seconds, SCRATCH if self.afresh else row[Field.START]])


@dataclass
class Lesson:
    numbers: np.ndarray
    slots: np.ndarray
    changed: np.ndarray  # by token, for MT
    word_rows: np.ndarray  # as they stood before this lesson was learned

    def packed(self) -> bytes:
        """Only what it takes to unlearn it, for one that is too old to be fitted."""
        return self.numbers[_COUNTED].tobytes() + self.slots.tobytes() + self.changed.tobytes()

    @classmethod
    def unpacked(cls, packed: bytes) -> "Lesson":
        numbers = np.full(LESSON_WIDTH, np.nan)
        numbers[_COUNTED] = counted = np.frombuffer(packed, float, len(_COUNTED))
        tokens = (len(packed) - counted.nbytes) // _BYTES_A_TOKEN
        slots = np.frombuffer(packed, np.uint16, 2 * tokens, counted.nbytes).reshape(-1, 2)
        return cls(numbers, slots, np.frombuffer(packed[len(packed) - tokens :], bool), np.empty(0))
