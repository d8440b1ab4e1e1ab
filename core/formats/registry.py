"""Which format reads which file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from core.errors import RedraftError
from core.formats import bilingual_table, plain_text, tables, tmx
from core.formats.document import Delivery, ParsedDocument, ReadOptions, Unit
from core.progress import Progress


@dataclass(frozen=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    read: Callable[[Path, ReadOptions, Progress], ParsedDocument]
    write: Callable[[Path, Delivery], None] | None = None
    read_units: Callable[[Path, ReadOptions, Progress], Iterator[Unit]] | None = None


TEXT = Format("text", (".txt",), plain_text.read)
TABLE = Format(
    "table", tables.READABLE_SUFFIXES, bilingual_table.read, bilingual_table.write, bilingual_table.read_units
)
TMX = Format("tmx", (".tmx",), tmx.read, read_units=tmx.read_units)
FORMATS = {one.name: one for one in (TEXT, TABLE, TMX)}

# Aligned files are named train.en, output.hyp and so on, so an unknown extension means text.
# These would come out as a heap of markup instead.
NOT_TEXT = {
    *(".doc", ".docx", ".odt", ".ods", ".pdf", ".pptx", ".rtf", ".xls", ".zip", ".redraft", ".redraft-tm"),
    *(".htm", ".html", ".json", ".pej", ".per", ".po", ".pot", ".tbx", ".xml"),
    *(".mqxliff", ".mqxlz", ".mxliff", ".sdlppx", ".sdlxliff", ".xlf", ".xliff"),
}


def format_of(path: Path) -> Format:
    suffix = path.suffix.lower()
    if suffix in NOT_TEXT:
        raise RedraftError(
            f"{path}: Redraft cannot import {suffix} files. It reads text, CSV, TSV, XLSX and TMX."
        )
    return next((one for one in FORMATS.values() if suffix in one.suffixes), TEXT)


def read_units(path: Path, options: ReadOptions, progress: Progress) -> Iterator[Unit]:
    read = format_of(path).read_units
    if read is None:
        raise RedraftError(f"{path}: is not a translation memory. Use TMX, CSV, TSV or XLSX.")
    return read(path, options, progress)
