"""Plain text, as sentences or as one segment a line."""

from pathlib import Path

from core.errors import RedraftError
from core.files import read_bytes
from core.formats.decoding import decode
from core.formats.document import Delivery, ParsedDocument, ParsedSegment, ReadOptions
from core.formats.lines import split_lines, trimmed
from core.progress import Progress
from core.text.sentences import sentence_spans, unwrap
from core.text.tagged import escape, plain

_MAX_PARAGRAPH_CHARACTERS = 5_000_000  # the time to split one grows with its square


def read(path: Path, options: ReadOptions, progress: Progress) -> ParsedDocument:
    original = read_bytes(path)
    text, encoding = decode(original, path, options.encoding, progress)
    if options.line_aligned:
        lines = enumerate(split_lines(text))
        segments = [ParsedSegment(escape(trimmed(line)), {"line": number}) for number, line in lines]
    else:
        if max(map(len, split_lines(text)), default=0) > _MAX_PARAGRAPH_CHARACTERS:
            raise RedraftError(f"{path}: has a paragraph of over {_MAX_PARAGRAPH_CHARACTERS:,} characters.")
        spans = progress.track("Splitting sentences", sentence_spans(text, options.source_language))
        segments = [ParsedSegment(escape(unwrap(text[a:b])), {"start": a, "end": b}) for a, b in spans]
    layout = {"encoding": encoding, "line_aligned": options.line_aligned}
    how = "one segment a line" if options.line_aligned else "split into sentences"
    return ParsedDocument(path, "text", original, layout, segments, f"{encoding} text, {how}")


def stored_lines(original: bytes, encoding: str) -> list[str]:
    return split_lines(decode(original, Path(), encoding)[0])


def translated_text(delivery: Delivery) -> str:
    """A segment that is not delivered keeps its source."""
    text, _ = decode(delivery.original, Path(delivery.name), delivery.layout["encoding"])
    newline = "\r\n" if "\r\n" in text else "\n"
    if delivery.layout["line_aligned"]:
        lines = split_lines(text)
        for place, target in ((one.place, one.filled_target) for one in delivery.segments):
            if target is not None:
                line = lines[place["line"]]
                lines[place["line"]] = line.replace(trimmed(line), as_one_line(target), 1)
        return "".join(line + newline for line in lines)

    parts: list[str] = []
    position, follows_translation = 0, False
    for place, target in ((one.place, one.filled_target) for one in delivery.segments):
        gap = text[position : place["start"]]
        if follows_translation and target is not None and not gap.strip(" \u3000"):
            gap = _sentence_gap(gap, delivery)
        sentence = text[place["start"] : place["end"]]
        parts += gap, sentence if target is None else plain(target).replace("\n", newline)
        position, follows_translation = place["end"], target is not None
    return "".join(parts) + text[position:]


def as_one_line(markup: str) -> str:
    return plain(markup).replace("\r", " ").replace("\n", " ")


def _sentence_gap(gap: str, delivery: Delivery) -> str:
    """Chinese and Japanese put nothing between sentences; other languages need a space."""
    if delivery.languages.target.base in {"zh", "ja", "yue"}:
        return ""
    return gap.replace("\u3000", " ") or " "
