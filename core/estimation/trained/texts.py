"""Many texts as flat arrays with an entry a token, so that indicators need no loop over words."""

import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from hashlib import blake2b

import numpy as np

from ...text.tokens import tokenize
from .hash_table import Floats, Indexes, Keys, Mask, joined

_STEM_LETTERS, _ONSET_LETTERS, _SHORT_WORD = 5, 3, 3


class Shape(IntEnum):
    LOWER = 0  # also the words of scripts without case
    CAPITAL = 1
    NUMBER = 2
    PUNCTUATION = 3


class TokenArrays:
    def __init__(self, tokens: Keys, sizes: Indexes) -> None:
        self._tokens, self.sizes = tokens, sizes
        self.written, self.words, self.stems, self.onsets, self.endings, self.shapes, letters = tokens.T
        self.letters = letters.astype(np.float64)
        self.starts = np.cumsum(sizes) - sizes
        self.owners = np.repeat(np.arange(len(sizes)), sizes)
        self.positions = np.arange(len(tokens)) - self.starts[self.owners]
        self.places: Floats = (self.positions + 0.5) / sizes[self.owners]  # from 0 to 1

    @classmethod
    def of(cls, texts: Iterable[str]) -> "TokenArrays":
        split = [tokenize(text) for text in texts]
        tokens = np.array([_described(token) for text in split for token in text], np.uint64)
        return cls(tokens.reshape(-1, 7), np.array([len(text) for text in split], np.intp))

    def only(self, chosen: Mask) -> "TokenArrays":
        return TokenArrays(self._tokens[chosen[self.owners]], self.sizes[chosen])

    def has_shape(self, shape: Shape) -> Mask:
        found: Mask = self.shapes == shape.value
        return found

    def neighbours(self, step: int) -> tuple[Indexes, Mask]:
        """The token that is ``step`` further on, and whether there is one. If not, the token itself."""
        wanted = self.positions + step
        exists = (wanted >= 0) & (wanted < self.sizes[self.owners])
        return np.arange(len(wanted)) + step * exists, exists

    def shifted(self, keys: Keys, step: int) -> Keys:
        indexes, exists = self.neighbours(step)
        return keys[indexes] * exists

    def total(self, values: Floats | Mask) -> Floats:
        return np.bincount(self.owners, values, len(self.sizes)).astype(np.float64)

    def mean(self, values: Floats | Mask) -> Floats:
        return self.total(values) / np.maximum(self.sizes, 1)

    def highest(self, values: Floats) -> Floats:
        return highest(self.owners, values, len(self.sizes))

    def within_text(self, keys: Keys) -> Keys:
        """Keys that are equal only within one text."""
        return joined(keys, self.owners.astype(np.uint64))

    def repeated(self, keys: Keys) -> Mask:
        _, places, counts = np.unique(self.within_text(keys), return_inverse=True, return_counts=True)
        return counts[places] > 1


def highest(groups: Indexes, values: Floats, size: int) -> Floats:
    """Of values that are not negative."""
    found = np.zeros(size)
    np.maximum.at(found, groups, values)
    return found


@lru_cache(maxsize=1 << 16)
def _described(token: str) -> tuple[int, ...]:
    word = token.casefold()
    bare = "".join(one for one in unicodedata.normalize("NFKD", word) if not unicodedata.combining(one))
    if any(map(str.isdigit, token)):
        shape, ending = Shape.NUMBER, "0"
    elif not any(map(str.isalpha, token)):
        shape, ending = Shape.PUNCTUATION, token
    else:
        shape = Shape.CAPITAL if token[0].isupper() else Shape.LOWER
        # Short words and the endings of long ones stand in for parts of speech.
        ending = word if len(word) <= _SHORT_WORD else f"{shape.value}-{word[-2:]}"
    forms = token, word, word[:_STEM_LETTERS], bare[:_ONSET_LETTERS], ending
    return *map(_key, forms), shape.value, len(token)


def _key(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest(), "little")
