"""Words among a target's units, for taking a completion and asking for alternatives."""

from collections.abc import Sequence

import regex

from ..text.tagged import is_tag, tag_kind
from ..text.tokens import SPACED_LETTER, UNSPACED

_OPENING, _CLOSING, _ALONE = "\ufff9", "\ufffb", "\ufffc"
_WORD = regex.compile(rf"(?={UNSPACED})\X|{SPACED_LETTER}+(?:['’-]{SPACED_LETTER}+)*")
_NEXT = regex.compile(rf"[\s{_OPENING}]*(?:(?={UNSPACED})\X|(?:(?!{UNSPACED})\S)+|$){_CLOSING}*")


def next_word_length(units: Sequence[str]) -> int:
    """With the space before it, and the punctuation and tags that cling to it."""
    found = _NEXT.match(_flat(units))
    return found.end() if found else len(units)


def word_at(units: Sequence[str], offset: int) -> tuple[int, int] | None:
    """The word that holds the offset or begins there, or else the one that ends there."""
    touching = [one.span() for one in _WORD.finditer(_flat(units)) if one.start() <= offset <= one.end()]
    return touching[-1] if touching else None


def is_inside_word(units: Sequence[str], offset: int) -> bool:
    return bool(offset and regex.fullmatch(f"{SPACED_LETTER}{{2}}", _flat(units[offset - 1 : offset + 1])))


def would_cling(word: Sequence[str], after: Sequence[str]) -> bool:
    """Whether a word that is put before ``after`` needs a space between them."""
    ends = regex.search(rf"(?:{SPACED_LETTER}|[.,:;!?)\]“”»%]){_CLOSING}*$", _flat(word))
    return bool(ends and regex.match(rf"{_OPENING}*{SPACED_LETTER}", _flat(after[:9])))


def _flat(units: Sequence[str]) -> str:
    marks = {"open": _OPENING, "close": _CLOSING, "alone": _ALONE}
    return "".join(marks[tag_kind(unit)] if is_tag(unit) else unit for unit in units)
