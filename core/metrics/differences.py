"""Edits laid out as running text, for showing in colour."""

from typing import Literal, NamedTuple

from ..text.tokens import nfc, token_spans
from .alignment import DELETE, INSERT, KEEP
from .profiles import Profile
from .ter import Edits

Mark = Literal["kept", "inserted", "deleted", "replaced", "replacement", "shifted"]


class Piece(NamedTuple):
    mark: Mark
    text: str


class _Word(NamedTuple):
    space: str
    text: str


def differences(before: str, after: str, edits: Edits, profile: Profile) -> list[Piece]:
    """The new text, with what was removed standing where it was. Both texts are plain."""
    old = _words(before, profile.split(before), profile)
    new = iter(_words(after, profile.split_reference(after), profile))
    order, moved = edits.reordering()
    old_indexes = iter(order)

    pieces: list[Piece] = []
    removed: list[tuple[Mark, _Word]] = []
    added: list[tuple[Mark, _Word]] = []

    def emit(words: list[tuple[Mark, _Word]]) -> None:
        for mark, word in words:
            if pieces and pieces[-1].mark == mark:
                pieces[-1] = Piece(mark, pieces[-1].text + word.space + word.text)
                continue
            if pieces and word.space:
                pieces.append(Piece("kept", word.space))
            pieces.append(Piece(mark, word.text))
        words.clear()

    # Within one changed stretch all the old words come first, which reads better than alternating.
    for step in edits.steps:
        if step == KEEP:
            emit(removed)
            emit(added)
            emit([("shifted" if next(old_indexes) in moved else "kept", next(new))])
            continue
        if step != INSERT:
            removed.append(("deleted" if step == DELETE else "replaced", old[next(old_indexes)]))
        if step != DELETE:
            added.append(("inserted" if step == INSERT else "replacement", next(new)))
    emit(removed)
    emit(added)
    return pieces


def _words(text: str, tokens: list[str], profile: Profile) -> list[_Word]:
    """Tokens with the case and spacing that they have in the text."""
    text = nfc(text) if profile.keeps_case else text
    searched = text if profile.keeps_case else text.lower()
    shown = text if len(searched) == len(text) else searched
    first_space = " " if " " in text else ""
    words, previous_end = [], 0
    for token, span in zip(tokens, token_spans(searched, tokens), strict=True):
        if span is None:
            words.append(_Word(" ", token))
            continue
        space = first_space if not words else " " if span[0] > previous_end else ""
        words.append(_Word(space, shown[span[0] : span[1]]))
        previous_end = span[1]
    return words
