"""A text's size in units that mean about the same in every script."""

from typing import NamedTuple

import regex

from ...text.tokens import UNSPACED, count_words, nfc, tokenize

# Of a script without spaces. A word elsewhere takes about six characters with its space.
CHARACTERS_A_WORD = 2
_LETTERS_A_CHARACTER = 3
_UNSPACED_RUN = regex.compile(f"{UNSPACED}+")
_MARK = regex.compile(r"[^\p{L}\p{N}]+")


class SizedText(NamedTuple):
    written: str
    tokens: list[str]
    words: float  # at least 1, so that it can divide
    words_a_token: float  # 1 in a script with spaces
    letters_a_character: float  # likewise

    @property
    def letters(self) -> float:
        return len(self.written) * self.letters_a_character


def measured(text: str) -> SizedText:
    written = " ".join(nfc(text).split())
    tokens = tokenize(written)
    if written.isascii() or not (runs := _UNSPACED_RUN.findall(written)):
        return SizedText(written, tokens, max(count_words(written), 1), 1, 1)
    characters = sum(map(len, runs))
    surplus = len(tokenize(" ".join(runs))) * (1 - 1 / CHARACTERS_A_WORD)
    return SizedText(
        written,
        tokens,
        max(count_words(written) - surplus, 1),
        1 - surplus / len(tokens),
        1 + characters * (_LETTERS_A_CHARACTER - 1) / len(written),
    )


def is_mark(token: str) -> bool:
    """Punctuation or a symbol."""
    return not token.isalnum() and bool(_MARK.fullmatch(token))


def is_unspaced(token: str) -> bool:
    return not token.isascii() and bool(_UNSPACED_RUN.match(token))
