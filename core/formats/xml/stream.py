"""Reading an XML file of any size a piece at a time."""

import codecs
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from lxml import etree

from ...errors import RedraftError
from ...files.decoding import Languages, decode
from ...files.disk import explained
from ...localising import tr
from ...progress import Progress
from .safe import (
    DECLARES_LEGACY,
    ENTITIES,
    LINES_NAMED,
    Element,
    local_name,
    refusal,
    refuse_other_root,
    repair_notice,
    repaired,
    without_declaration,
)

_PIECE_BYTES = 1 << 16
_SAMPLE_BYTES = 1 << 20
_MOST_BYTES_AN_ELEMENT = 20_000_000
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_OPEN_REFERENCE = re.compile(r"&[#\w]{0,30}\Z")


def read_pieces(
    file: IO[bytes], path: Path, progress: Progress, languages: Languages = ()
) -> Iterator[bytes]:
    """The file in UTF-8, without its declaration, and with a space for each forbidden control character."""
    lines: list[int] = []
    line, replaced = 1, 0
    for text in _decoded(file, path, progress, languages):
        piece = text.encode()
        # A search for one byte is many times quicker than one for two.
        is_suspect = any(one[-1:] in piece and one in piece for one in (b"&#", b"\xef\xbf"))
        is_suspect = is_suspect or piece.translate(None, _CONTROLS) != piece
        if is_suspect and (clean := repaired(text, path, Progress())) != text:
            pairs = enumerate(zip(text.split("\n"), clean.split("\n"), strict=True), line)
            changed = (number for number, (old, new) in pairs if old != new)
            lines = list(dict.fromkeys([*lines, *changed]))[: LINES_NAMED + 1]
            replaced, piece = replaced + clean.count(" ") - text.count(" "), clean.encode()
        line += piece.count(b"\n")
        yield piece
    if replaced:
        progress.warn(repair_notice(path, lines[:LINES_NAMED], replaced, has_more=len(lines) > LINES_NAMED))


def elements(
    pieces: Iterable[bytes], path: Path, roots: tuple[str, ...], names: tuple[str, ...]
) -> Iterator[Element]:
    """Each named element once it is complete. It is dropped afterwards, so the tree stays small."""
    tags = [f"{{*}}{name}" for name in names]
    parser = etree.XMLPullParser(
        tag=tags,
        encoding="utf-8",
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        load_dtd=False,
        remove_comments=True,
        remove_pis=True,
    )
    has_entities, held = False, 0
    try:
        for piece in pieces:
            has_entities, held = has_entities or b"<!ENTITY" in piece, held + len(piece)
            parser.feed(piece)
            element: Element | None = None
            for _, complete in parser.read_events():
                assert isinstance(complete, Element)
                yield (element := complete)
            if element is not None and next(element.iterancestors(*tags), None) is None:
                held = 0
                for ancestor in element.iterancestors():
                    del ancestor[:-1]  # the parser may still be filling the last
            elif held > _MOST_BYTES_AN_ELEMENT:
                raise RedraftError(
                    "{path}: goes on for over {limit} MB without a whole “{element}”.",
                    path=path,
                    limit=_MOST_BYTES_AN_ELEMENT // 10**6,
                    element=names[-1],
                )
        found = local_name(parser.close())
    except etree.XMLSyntaxError as error:
        if error.msg.startswith("Entity") and has_entities:
            raise RedraftError(f"{path}: {ENTITIES}") from error
        raise refusal(path, error) from error
    refuse_other_root(path, found, roots)


def _decoded(file: IO[bytes], path: Path, progress: Progress, languages: Languages) -> Iterator[str]:
    """No piece ends inside a character reference."""
    with explained(path, "read"):
        sample = _sample(file)
        encoding = decode(sample, path, None, progress, () if DECLARES_LEGACY.match(sample) else languages)[1]
        file.seek(0)
        decoder, kept = codecs.getincrementaldecoder(encoding)(), None
        try:
            while data := file.read(_PIECE_BYTES):
                text = decoder.decode(data)
                text = without_declaration(text.removeprefix("\ufeff")) if kept is None else kept + text
                found = _OPEN_REFERENCE.search(text, max(0, len(text) - 32))
                kept = found[0] if found else ""
                yield text.removesuffix(kept)
            yield (kept or "") + decoder.decode(b"", final=True)
        except UnicodeError as error:
            cause = tr(
                "{reason} before byte {place:,}", reason=getattr(error, "reason", error), place=file.tell()
            )
            raise RedraftError(
                "{path}: is not {encoding} text throughout: {cause}.",
                path=path,
                encoding=encoding,
                cause=cause,
            ) from error


def _sample(file: IO[bytes]) -> bytes:
    """What the encoding is told by: all of a small file; of a large one, its start and what is not UTF-8."""
    file.seek(0)
    start = file.read(_SAMPLE_BYTES)
    if len(start) < _SAMPLE_BYTES:
        return start
    if b"<\0" in start[:100]:  # UTF-16 or UTF-32: it is cut in the name of an attribute
        return start[: max(start.rfind(b'=\0"'), start.rfind(b"=\0'"), 100) // 4 * 4]
    file.seek(0)
    pieces = _between_tags(file)
    sample = next(pieces)
    for piece in pieces:
        if len(sample) > _SAMPLE_BYTES:
            break
        if not _is_utf8(piece) or (sample.isascii() and (not piece.isascii() or b"\x1b" in piece)):
            sample += piece
    return sample


def _is_utf8(piece: bytes) -> bool:
    try:
        piece.decode()
    except UnicodeDecodeError:
        return False
    return True


def _between_tags(file: IO[bytes]) -> Iterator[bytes]:
    """Pieces that cut no character: encodings that extend ASCII have no "</" in one."""
    kept = b""
    while data := file.read(_PIECE_BYTES):
        kept += data
        end = kept.rfind(b"</") if len(kept) < _MOST_BYTES_AN_ELEMENT else len(kept)
        if end > 0:
            yield kept[:end]
            kept = kept[end:]
    yield kept
