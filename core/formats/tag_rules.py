"""What would make a target break the file that it is written to."""

from collections import Counter
from collections.abc import Container, Iterable

from core.formats.xml.characters import FORBIDDEN_CHARACTER
from core.localising import tr
from core.text.tagged import partner, tag_kind, tags


def tag_fault(
    target: str, known: Container[str], nesting: Container[str], needed: Iterable[str]
) -> str | None:
    """Pairs in ``nesting`` become elements, so they cannot cross."""
    used = Counter(order := tags(target))
    for one, times in used.items():
        if one not in known:
            return tr("{one} is not a tag of this segment", one=one)
        if times > 1:
            return tr("{one} stands in it {times} times", one=one, times=times)
        if (other := partner(one)) and other in known and other not in used:
            return tr("{one} lacks its {other}", one=one, other=other)
    if missing := [one for one in needed if one not in used]:
        return tr("{missing} is missing", missing=missing[0])
    seen, unclosed = set(), []
    for one in order:
        seen.add(one)
        if tag_kind(one) == "open" and one in nesting:
            unclosed.append(one)
        elif tag_kind(one) == "close" and (opening := partner(one)) in used:
            if opening not in seen:
                return tr("{one} stands before {opening}", one=one, opening=opening)
            if one in nesting and (inner := unclosed.pop()) != opening:
                return tr("the pairs {opening} and {inner} cross", opening=opening, inner=inner)
    return None


def character_fault(target: str) -> str | None:
    found = FORBIDDEN_CHARACTER.search(target)
    return tr("it holds the control character U+{code:04X}", code=ord(found[0])) if found else None
