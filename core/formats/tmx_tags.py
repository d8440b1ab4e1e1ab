"""TMX's inline elements to and from Redraft's tags."""

import html
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from core.formats.xml import Element, local_name
from core.formats.xml_characters import FORBIDDEN_CHARACTER
from core.text.tagged import TagKind, escape, from_units, runs, tag, tag_kind, tag_number, tags

_KINDS: dict[str, TagKind] = {"bpt": "open", "ept": "close", "begin": "open", "end": "close"}


class _Code(NamedTuple):
    kind: TagKind
    native: str
    pair: object  # shared by the two halves of a pair within one segment
    link: str | None  # shared across languages


def read_pair(source: Element, target: Element) -> tuple[str, str, dict[str, str]]:
    """Both segments as markup, numbered alike, and the native code of each tag."""
    if not len(source) and not len(target):
        return escape(source.text or ""), escape(target.text or ""), {}
    natives: dict[str, str] = {}
    unmatched = _Unmatched()
    markups, highest = [], 0
    for segment in (source, target):
        numbers: dict[object, int] = {}
        markup = text = ""
        for part in _parts(segment):
            if isinstance(part, str):
                text += part
                continue
            if part.pair not in numbers:
                number = unmatched.take_twin(part) if segment is target else None
                if number is None:
                    number = highest = highest + 1
                if segment is source:
                    unmatched.add(part, number)
                numbers[part.pair] = number
            unit = tag(numbers[part.pair], part.kind)
            natives.setdefault(unit, part.native)
            # Only text that could be mistaken for markup is worth taking apart.
            markup += from_units([*text, unit]) if "<" in text or text.endswith("\\") else text + unit
            text = ""
        markups.append(markup + escape(text))
    return markups[0], markups[1], natives


def _parts(parent: Element) -> Iterator[str | _Code]:
    yield parent.text or ""
    for child in parent:
        name = local_name(child)
        if name == "hi":
            yield _Code("open", "", child, child.get("x"))
            yield from _parts(child)
            yield _Code("close", "", child, None)
        else:
            kind = _KINDS.get(child.get("pos", "") if name == "it" else name, "alone")
            pair = child.get("i", "") if name in {"bpt", "ept"} else child
            native = "".join(map(str, child.itertext())) if len(child) else child.text or ""
            yield _Code(kind, native, pair, child.get("x"))
        yield child.tail or ""


class _Unmatched:
    """The source's tags that no tag of the target has been paired with."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str | None, ...], deque[int]] = defaultdict(deque)
        self._taken: set[int] = set()

    def add(self, code: _Code, number: int) -> None:
        self._numbers["any", code.kind, code.native].append(number)
        key = ("linked", code.kind, code.link) if code.link else ("unlinked", code.kind, code.native)
        self._numbers[key].append(number)

    def take_twin(self, code: _Code) -> int | None:
        """The one with the same link, else the first with the same code, unless both have links."""
        for key in (
            ("linked", code.kind, code.link),
            ("unlinked" if code.link else "any", code.kind, code.native),
        ):
            waiting = self._numbers.get(key)
            while waiting:
                if (number := waiting.popleft()) not in self._taken:
                    self._taken.add(number)
                    return number
        return None


def write_segment(markup: str, natives: Mapping[str, str]) -> str:
    """What stands inside ``seg``. Building elements would take most of an export's time."""
    if "<" not in markup:
        return as_xml(markup)
    order = tags(markup)
    counts, places = Counter(order), {unit: place for place, unit in enumerate(order)}

    def is_paired(number: int) -> bool:
        first, second = tag(number, "open"), tag(number, "close")
        return counts[first] == counts[second] == 1 and places[first] < places[second]

    def element(unit: str) -> str:
        number, kind = tag_number(unit), tag_kind(unit)
        if kind == "alone":
            name, attributes = "ph", f'x="{number}"'
        elif not is_paired(number):
            name, attributes = "it", f'pos="{"begin" if kind == "open" else "end"}" x="{number}"'
        elif kind == "open":
            name, attributes = "bpt", f'i="{number}" x="{number}"'
        else:
            name, attributes = "ept", f'i="{number}"'
        return f"<{name} {attributes}>{as_xml(natives.get(unit, ''))}</{name}>"

    return "".join(as_xml(text) + (unit and element(unit)) for text, unit in runs(markup))


def as_xml(text: str) -> str:
    """A parser would turn a bare carriage return into a line feed."""
    return html.escape(FORBIDDEN_CHARACTER.sub(" ", text), quote=False).replace("\r", "&#13;")
