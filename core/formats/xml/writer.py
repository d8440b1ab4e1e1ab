"""Writing XML a piece at a time, since a tree of a large project would take gigabytes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from lxml import etree

from .characters import legal
from .safe import Element


class XmlWriter:
    """Each element starts a line. Without ``indent``, its content stays as it is, as mixed text must."""

    def __init__(self, file: IO[bytes], depth: int = 0, indent: str = "  ") -> None:
        self._file, self._depth, self._indent = file, depth, indent

    def write(self, element: Element) -> None:
        self._file.write(self.spelled(element))

    def spelled(self, element: Element) -> bytes:
        if self._indent:
            etree.indent(element, self._indent, level=self._depth)
        return self._indent.encode() * self._depth + etree.tostring(element, encoding="utf-8") + b"\n"

    @contextmanager
    def inside(self, empty: Element) -> Iterator[None]:
        """What the block writes becomes the content of this element, which is in no namespace."""
        self._file.write(self.spelled(empty).removesuffix(b"/>\n") + b">\n")
        self._depth += 1
        yield
        self._depth -= 1
        self._file.write(f"{self._indent * self._depth}</{empty.tag}>\n".encode())


def add_element(parent: Element, tag: str, text: str | None = None, /, **attributes: object) -> Element:
    """Attributes that are None are left out. A character that XML forbids becomes a space."""
    element = etree.SubElement(parent, tag)
    element.text = text and legal(text)
    for name, value in attributes.items():
        if value is not None:
            element.set(name, legal(str(value)))
    return element
