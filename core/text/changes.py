from collections.abc import Sequence
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    removed: int
    inserted: int


def changed_span(old: Sequence[str], new: Sequence[str], selection: tuple[int, int], caret: int) -> Span:
    """The one replacement that turns ``old`` into ``new``.

    Texts alone cannot tell which of two equal letters went. So the replacement covers the selection
    from before the change, and reaches to the caret after it.
    """
    most = min(len(old) - selection[1], len(new) - caret)
    suffix = _shared_length(old[::-1], new[::-1], max(0, most))
    prefix = _shared_length(old, new, min(selection[0], len(old) - suffix, len(new) - suffix))
    return Span(prefix, len(old) - suffix - prefix, len(new) - suffix - prefix)


def _shared_length(one: Sequence[str], other: Sequence[str], most: int) -> int:
    if one[:most] == other[:most]:
        return most
    return next(index for index in range(most) if one[index] != other[index])
