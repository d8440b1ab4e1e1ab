"""What would make a target break the file that it is written to."""

from collections import Counter
from collections.abc import Container, Iterable

from core.formats.xml_characters import FORBIDDEN_CHARACTER
from core.text.tagged import partner, tag_kind, tags


def tag_fault(
    target: str, known: Container[str], nesting: Container[str], needed: Iterable[str]
) -> str | None:
    """Pairs in ``nesting`` become elements, so they cannot cross."""
    used = Counter(order := tags(target))
    for one, times in used.items():
        if one not in known:
            return f"{one} is not a tag of this segment"
        if times > 1:
            return f"{one} stands in it {times} times"
        if (other := partner(one)) and other in known and other not in used:
            return f"{one} lacks its {other}"
    if missing := [one for one in needed if one not in used]:
        return f"{missing[0]} is missing"
    seen, unclosed = set(), []
    for one in order:
        seen.add(one)
        if tag_kind(one) == "open" and one in nesting:
            unclosed.append(one)
        elif tag_kind(one) == "close" and (opening := partner(one)) in used:
            if opening not in seen:
                return f"{one} stands before {opening}"
            if one in nesting and (inner := unclosed.pop()) != opening:
                return f"the pairs {opening} and {inner} cross"
    return None


def character_fault(target: str) -> str | None:
    found = FORBIDDEN_CHARACTER.search(target)
    return f"it holds the control character U+{ord(found[0]):04X}" if found else None
