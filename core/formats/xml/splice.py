"""An XML file that is written back with every byte kept, but for the elements that changed."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from ...files.decoding import Languages, decode, mark_and_codec
from ...progress import Progress
from .safe import DECLARES_LEGACY, Element, parse_tree, repaired, without_declaration

_NOT_MARKUP = r"""<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<![A-Z](?:[^>["']|"[^"]*"|'[^']*')*+"""


class _Span(NamedTuple):
    start: int
    content: int
    end: int


class XmlFile:
    """``names`` are the local names of the elements that may change."""

    def __init__(
        self,
        data: bytes,
        path: Path,
        names: tuple[str, ...],
        encoding: str | None,
        progress: Progress,
        languages: Languages = (),
    ) -> None:
        if DECLARES_LEGACY.match(data):  # then its encoding is no guess to narrow down, or to warn about
            text, self.encoding = decode(data, path, encoding)
        else:
            text, self.encoding = decode(data, path, encoding, progress, languages)
        self._data, self._names, self._text = data, names, repaired(text, path, progress)
        self._is_repaired = self._text is not text
        self.root = parse_tree(without_declaration(self._text).encode(), path)
        self._elements = self._named()

    def to_bytes(self, changed: Collection[Element], retagged: Collection[Element] = ()) -> bytes:
        """``changed`` are written anew with any new ones before them; of ``retagged``, the start tag."""
        if not (changed or retagged or self._is_repaired):
            return self._data
        new_text = etree.tostring(self.root, encoding="unicode")
        old = dict(zip(self._elements, self._spans(self._text), strict=True))
        parts, position, written_to, inserted_at = [], 0, 0, None
        for element, new in zip(self._named(), self._spans(new_text), strict=True):
            if new.start < written_to:  # it stands inside one that has been written anew
                continue
            start = new.start if inserted_at is None else inserted_at
            inserted_at = None if element in old else start
            if element in old:
                if element in changed:
                    parts += [self._text[position : old[element].start], new_text[start : new.end]]
                    position, written_to = old[element].end, new.end
                elif element in retagged:
                    parts += [self._text[position : old[element].start], new_text[start : new.content]]
                    position = old[element].content
        parts[1::2] = self._in_own_spelling(parts[1::2])
        mark, codec = mark_and_codec(self._data, self.encoding)
        return mark + ("".join(parts) + self._text[position:]).encode(codec)

    def _named(self) -> list[Element]:
        return list(self.root.iter(*(f"{{*}}{name}" for name in self._names)))

    def _spans(self, text: str) -> list[_Span]:
        tag = (
            rf"""<(/?)(?:[^\s<>/:!?]+:)?(?:{"|".join(self._names)})(?=[\s/>])(?:[^>"']|"[^"]*"|'[^']*')*+>"""
        )
        spans: list[_Span] = []
        unclosed: list[int] = []
        for found in re.finditer(f"{_NOT_MARKUP}|{tag}", text, re.DOTALL):
            if found[1] == "/":
                index = unclosed.pop()
                spans[index] = spans[index]._replace(end=found.end())
            elif found[1] == "":
                if not found[0].endswith("/>"):
                    unclosed.append(len(spans))
                spans.append(_Span(found.start(), found.end(), found.end()))
        return spans

    def _in_own_spelling(self, pieces: list[str]) -> Iterator[str]:
        newline = "\r\n" if "\r\n" in self._text else "\n"
        # In a legacy encoding, only the characters that the file has already are sure to be read back.
        is_unicode = self.encoding.lower().startswith("utf")
        unsure = set() if is_unicode else set("".join(pieces)) - set(self._text)
        references = {ord(one): f"&#{ord(one)};" for one in unsure if not one.isascii()}
        return (piece.replace("\n", newline).translate(references) for piece in pieces)
