"""What a rule did to a text. Unlike TER's view of it, this shows changed spaces too."""

import regex
from rapidfuzz.distance import Levenshtein

from ..metrics.differences import Piece
from ..text.tagged import readable
from ..text.tokens import SPACED_LETTER

_PIECES = regex.compile(rf"{SPACED_LETTER}+|\X")


def exact_changes(before: str, after: str) -> list[Piece]:
    old, new = (_PIECES.findall(readable(markup)) for markup in (before, after))
    pieces, in_old, in_new = [], 0, 0
    for kept in Levenshtein.opcodes(old, new).as_matching_blocks():  # the last is empty
        pieces += [
            Piece("deleted", "".join(old[in_old : kept.a])),
            Piece("inserted", "".join(new[in_new : kept.b])),
        ]
        in_old, in_new = kept.a + kept.size, kept.b + kept.size
        pieces.append(Piece("kept", "".join(old[kept.a : in_old])))
    return [piece for piece in pieces if piece.text]
