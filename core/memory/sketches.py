"""What the search index knows of a text: one byte for each token, and a hash of its shape."""

import re
import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from ..text.numbers import NUMBER
from ..text.tagged import plain
from ..text.tokens import nfc, tokenize

# A token always begins at one of these, so a text can be cut before them as at spaces.
_KANA_AND_HAN = "\u3041-\u3096\u30a1-\u30fa\u4e00-\u9fff"
_HAS_KANA_OR_HAN = re.compile(f"[{_KANA_AND_HAN}]")
_PIECE = re.compile(rf"\S[^\s{_KANA_AND_HAN}]*")
_DIGIT = re.compile(r"\d")
_PIECES_REMEMBERED = 4096


def match_tokens(markup: str) -> list[str]:
    return list(chain.from_iterable(map(_tokens_in, _pieces(markup))))


def similarity(one: Sequence[str], other: Sequence[str]) -> int:
    """1 - edit distance / the longer length, as a whole percentage."""
    longer = max(len(one), len(other), 1)
    return 100 * (longer - Levenshtein.distance(one, other)) // longer


def sketcher(pieces_remembered: int) -> Callable[[str], bytes]:
    """Different tokens may share a byte, so two sketches are at least as similar as their texts."""

    @lru_cache(pieces_remembered)
    def of_piece(piece: str) -> bytes:
        return bytes(zlib.crc32(token.encode()) & 0xFF for token in _tokens_in(piece))

    return lambda markup: b"".join(map(of_piece, _pieces(markup)))


sketch_of = sketcher(_PIECES_REMEMBERED)


def close_to(sketch: bytes, others: Sequence[bytes], lowest: int) -> list[tuple[int, int]]:
    """The similarity and the place of each at ``lowest`` percent or more."""
    # The margins are for rounding, and err towards a closer look.
    cutoff = (lowest - 0.01) / 100
    scorer = Levenshtein.normalized_similarity
    found = process.extract(sketch, others, scorer=scorer, score_cutoff=cutoff, limit=None)
    return [(int(100 * score + 0.01), place) for _, score, place in found]


def shape_of(markup: str) -> str | None:
    """The text with all its numbers alike, if it has any."""
    text = plain(markup)
    return nfc(NUMBER.sub("0", text)) if _DIGIT.search(text) else None


def shape_hash(markup: str) -> int | None:
    shape = shape_of(markup)
    return None if shape is None else zlib.crc32(shape.encode())


def _pieces(markup: str) -> list[str]:
    text = nfc(plain(markup))
    return text.split() if text.isascii() or not _HAS_KANA_OR_HAN.search(text) else _PIECE.findall(text)


@lru_cache(_PIECES_REMEMBERED)
def _tokens_in(piece: str) -> tuple[str, ...]:
    return tuple(map(str.lower, tokenize(piece)))
