"""Plain text, as sentences or as one segment a line."""

from pathlib import Path

from core.files.decoding import decode
from core.files.disk import read_bytes
from core.files.lines import split_lines, trimmed
from core.formats.document import Delivery, Json, ParsedDocument, ParsedSegment, ReadOptions
from core.localising import tr
from core.progress import Progress
from core.text.seams import sentence_gap
from core.text.sentences import paragraph_spans, sentence_spans, unwrap
from core.text.tagged import escape, readable


def read(path: Path, options: ReadOptions, progress: Progress) -> ParsedDocument:
    original = read_bytes(path)
    text, encoding = decode(original, path, options.encoding, progress, [options.source_language])
    if options.line_aligned:
        lines = enumerate(split_lines(text))
        segments = [ParsedSegment(escape(trimmed(line)), {"line": number}) for number, line in lines]
    else:
        spans = progress.track(tr("Splitting sentences"), sentence_spans(text, options.source_language))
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
    position, previous = 0, None
    for one in delivery.segments:
        start, end, target = one.place["start"], one.last_place["end"], one.filled_target
        gap, sentence = text[position:start], text[start:end]
        if previous is not None and target is not None:
            gap = sentence_gap(text, position, start, previous, target, delivery.languages.target)
        parts += gap, sentence if target is None else readable(target).replace("\n", newline)
        position, previous = end, target
    return "".join(parts) + text[position:]


def as_one_line(markup: str) -> str:
    return readable(markup).replace("\r", " ").replace("\n", " ")


def gap_between(original: bytes, layout: Json, first: Json, second: Json) -> str | None:
    """Sentences of one paragraph may be joined."""
    if layout["line_aligned"]:
        return None
    text = decode(original, Path(), layout["encoding"])[0]
    together = any(start < first["end"] and second["start"] < end for start, end in paragraph_spans(text))
    return unwrap(text[first["end"] : second["start"]]) if together else None
