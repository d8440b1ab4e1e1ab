"""A format that is as small as one can be: a line ``key=text`` for each segment."""

from contextlib import contextmanager

from core.formats import registry
from core.formats.description import Export, Format
from core.formats.document import ParsedDocument, ParsedSegment


def read(path, options, progress):
    original = path.read_bytes()
    pairs = (line.split("=", 1) for line in original.decode().splitlines())
    segments = [ParsedSegment(text, {"key": key}) for key, text in pairs]
    return ParsedDocument(path, "toy", original, {}, segments, "a toy")


def write(path, delivery):
    path.write_text("".join(f"{one.place['key']}={one.target or one.source}\n" for one in delivery.segments))


def fault(source, target):
    return "a toy cannot hold “=”" if "=" in target else None


def write_list(path, outgoing):
    path.write_text("".join(f"- {one.target}\n" for one in outgoing.translations))


LIST = Export("list", "Toy list", (".list",), write_list)
TOY = Format(
    "toy", ("Toy",), (".toy",), read, write, fault, {".toy": ".back"}, is_clients=True, exports=(LIST,)
)


@contextmanager
def registered():
    registry.FORMATS.append(TOY)
    try:
        yield
    finally:
        registry.FORMATS.remove(TOY)
