"""Indicators that need no training and no download, and mean the same in any pair of languages."""

import math
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from ...text.tokens import UNSPACED, tokenize

OF_SOURCE = ("size", "word_length", "numbers", "punctuation", "capitals")
OF_BOTH = (
    "longer",
    "shorter",
    "repeated_words",
    "repeated_pairs",
    "untranslated",
    "names_lost",
    "numbers_differ",
    "punctuation_differs",
    "shared_letters",
    "shorter_words",
)
INDICATORS = (*OF_SOURCE, *OF_BOTH)
OF_WORD = ("mark", "number", "unspaced", "capital", "length", "copied", "copied_name", "repeated", "last")

_MARK, _NUMBER, _UNSPACED, _CAPITAL, _LOWER = range(5)
_IS_UNSPACED = regex.compile(UNSPACED)
# In Latin letters, roughly, so that a translation is about as long as its source.
_WIDTHS = (regex.compile(r"\p{Han}"), 3), (regex.compile(r"[\p{Hangul}\p{Hiragana}\p{Katakana}]"), 2)
_LETTERS_A_WORD = 5


class _Token(NamedTuple):
    folded: str
    kind: int
    letters: int
    code: int


class TokenisedText:
    """One plain text in tokens."""

    def __init__(self, text: str) -> None:
        self.written = tokenize(text)
        self.tokens = list(map(_token, self.written))
        self.folded = [token.folded for token in self.tokens]
        self.codes = [token.code for token in self.tokens]
        self.letters = sum(token.letters for token in self.tokens)
        self.by_kind: list[list[str]] = [[], [], [], [], []]
        for token in self.tokens:
            self.by_kind[token.kind].append(token.folded)
        self.words = self.by_kind[_CAPITAL] + self.by_kind[_LOWER]
        self.word_length = sum(map(len, self.words)) / len(self.words) if self.words else _LETTERS_A_WORD

    def share(self, count: float) -> float:
        return count / (len(self.tokens) + 2)

    def repeated_words(self) -> float:
        words = self.words + self.by_kind[_UNSPACED]
        return self.share(len(words) - len(set(words)))

    def repeated_pairs(self) -> float:
        return self.share(max(0, len(self.codes) - 1 - len(set(pairwise(self.codes)))))

    def triples(self) -> set[tuple[str, ...]]:
        text = " ".join(self.words)
        return set(zip(text, text[1:], text[2:], strict=False))


def segment_indicators(source: TokenisedText, text: TokenisedText) -> list[float]:
    """In the order of INDICATORS."""
    ratio = math.log((text.letters + 10) / (source.letters + 10))
    in_source, in_text, triples = set(source.folded), set(text.folded), source.triples()
    names = [token.folded for token in source.tokens[1:] if token.kind == _CAPITAL]
    both_spaced = not (source.by_kind[_UNSPACED] or text.by_kind[_UNSPACED])
    return [
        math.log(1 + source.letters / _LETTERS_A_WORD),
        min(source.word_length, 12),
        source.share(len(source.by_kind[_NUMBER])),
        source.share(len(source.by_kind[_MARK])),
        source.share(len(names)),
        max(0, ratio),
        max(0, -ratio),
        max(0, text.repeated_words() - source.repeated_words()),
        max(0, text.repeated_pairs() - source.repeated_pairs()),
        text.share(sum(len(word) > 3 and word in in_source for word in text.by_kind[_LOWER])),
        source.share(sum(name not in in_text for name in names)),
        source.share(len(_digits(source.by_kind[_NUMBER]) ^ _digits(text.by_kind[_NUMBER]))),
        source.share(abs(len(source.by_kind[_MARK]) - len(text.by_kind[_MARK]))),
        len(triples & text.triples()) / (len(triples) + 5),
        math.log(source.word_length / text.word_length) if both_spaced else 0,
    ]


def word_indicators(source: TokenisedText, text: TokenisedText) -> list[list[float]]:
    """For each token of the text, in the order of OF_WORD."""
    in_source, counts = set(source.folded), Counter(text.folded)
    return [
        [
            kind == _MARK,
            kind == _NUMBER,
            kind == _UNSPACED,
            kind == _CAPITAL,
            math.log(len(folded)),
            folded in in_source and kind != _CAPITAL,
            folded in in_source and kind == _CAPITAL,
            math.log(counts[folded]),
            place == len(text.tokens),
        ]
        for place, (folded, kind, _, _) in enumerate(text.tokens, 1)
    ]


def _digits(numbers: Sequence[str]) -> set[str]:
    return {"".join(filter(str.isdigit, number)) for number in numbers}


@lru_cache(maxsize=1 << 13)
def _token(written: str) -> _Token:
    first, folded = written[0], written.lower()
    if not first.isalnum():
        kind = _MARK
    elif first.isdigit():
        kind = _NUMBER
    else:
        kind = _UNSPACED if _IS_UNSPACED.match(first) else _CAPITAL if first.isupper() else _LOWER
    width = next((width for script, width in _WIDTHS if script.match(first)), 1)
    return _Token(folded, kind, width * len(written), zlib.crc32(folded.encode(errors="replace")))
