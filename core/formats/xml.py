"""Parsing users' XML safely, and text that XML can hold."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from core.errors import RedraftError
from core.formats.decoding import decode
from core.progress import Progress, counted

Element = etree._Element

FORBIDDEN_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FORBIDDEN_RAW_OR_REFERENCE = re.compile(
    FORBIDDEN_CHARACTER.pattern
    + r"|&#(?:x0*(?:[0-8bcef]|1[0-9a-f]|fff[ef])|0*(?:[0-8]|1[124-9]|2[0-9]|3[01]));",
    re.IGNORECASE,
)
_DECLARATION = re.compile(r"\A(\s*)<\?xml[^>]*\?>")
_CHUNK_CHARACTERS = 1 << 16
_LINES_NAMED = 10


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def parse_text(data: bytes, path: Path, progress: Progress) -> str:
    """The file as text for ``elements``, with a space for each control character that XML forbids."""
    text = _DECLARATION.sub(r"\1", decode(data, path, None, progress)[0])
    places = [found.start() for found in _FORBIDDEN_RAW_OR_REFERENCE.finditer(text)]
    if not places:
        return text
    lines = dict.fromkeys(str(text.count("\n", 0, place) + 1) for place in places[:_LINES_NAMED])
    where = f"line{'s' * (len(lines) > 1)} {', '.join(lines)}{' and more' * (len(places) > _LINES_NAMED)}"
    progress.warn(f"{path}, {where}: {counted(len(places), 'control character')} replaced by spaces.")
    return _FORBIDDEN_RAW_OR_REFERENCE.sub(" ", text)


def elements(text: str, path: Path, root: str, names: tuple[str, ...]) -> Iterator[Element]:
    """Each named element once it is complete. It is dropped afterwards, so the tree stays small."""
    parser = etree.XMLPullParser(
        tag=[f"{{*}}{name}" for name in names],
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        load_dtd=False,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        for start in range(0, len(text) + 1, _CHUNK_CHARACTERS):
            parser.feed(text[start : start + _CHUNK_CHARACTERS])
            for _, element in parser.read_events():
                assert isinstance(element, Element)
                yield element
                if (parent := element.getparent()) is not None:
                    parent.remove(element)
        found = local_name(parser.close())
    except etree.XMLSyntaxError as error:
        raise RedraftError(f"{path}: is not well-formed XML: {error.msg}.") from error
    if found != root:
        raise RedraftError(f"{path}: is not {root.upper()}: its outermost element is “{found}”.")
