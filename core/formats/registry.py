"""Which format reads which file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from core.errors import RedraftError
from core.files.limits import text_allowance
from core.formats import plain_text, po, tbx, term_table, tmx
from core.formats.bilingual import files as bilingual_table
from core.formats.document import Delivery, ParsedDocument, ReadOptions, Term, Unit
from core.formats.docx import files as docx
from core.formats.pet import reading as pet
from core.formats.translog import reading as translog
from core.formats.xliff import files as xliff
from core.formats.xliff import packages
from core.progress import Progress
from core.tables import table


@dataclass(frozen=True)
class Format:
    name: str  # stored in projects
    suffixes: tuple[str, ...]
    read: Callable[[Path, ReadOptions, Progress], ParsedDocument]
    write: Callable[[Path, Delivery], None] | None = None
    read_units: Callable[[Path, ReadOptions, Progress], Iterator[Unit]] | None = None


TEXT = Format("text", (".txt",), plain_text.read)
TABLE = Format(
    "table", table.READABLE_SUFFIXES, bilingual_table.read, bilingual_table.write, bilingual_table.read_units
)
TMX = Format("tmx", (".tmx",), tmx.read, read_units=tmx.read_units)
XLIFF = Format("xliff", (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"), xliff.read, xliff.write)
DOCX = Format("docx", (".docx",), docx.read, docx.write)
# These come from a client, and go back with nothing changed but the translation.
CLIENT_FORMATS = (
    XLIFF,
    Format("sdlppx", (".sdlppx", ".sdlrpx"), packages.read_trados, packages.write_trados),
    Format("mqxlz", (".mqxlz",), packages.read_memoq, packages.write_memoq),
    Format("po", (".po", ".pot"), po.read, po.write),
    DOCX,
)
PET = Format("pet", (".pej", ".per"), pet.read)
TRANSLOG = Format("translog", (".xml",), translog.read)
# These may hold effort data, so a document that came as one is delivered as text.
STUDY_FORMATS = (PET, TRANSLOG)
FORMATS = {one.name: one for one in (TEXT, TABLE, TMX, *CLIENT_FORMATS, *STUDY_FORMATS)}
TERMBASE_SUFFIX = ".tbx"

# Aligned files are named train.en, output.hyp and so on, so an unknown extension means text.
# These would come out as a heap of markup instead.
UNREADABLE = {
    *(".doc", ".odt", ".ods", ".pdf", ".pptx", ".rtf", ".xls", ".zip", ".redraft", ".redraft-tm"),
    *(".htm", ".html", ".sdltm", ".sdltb", TERMBASE_SUFFIX),
}
_CHARACTERS_A_NOTE = 20  # what storing one takes, beside its text
_RETURNED_AS = {".sdlppx": ".sdlrpx", ".pot": ".po"}
_RETURNED_AS |= {suffix: ".txt" for one in STUDY_FORMATS for suffix in one.suffixes}


def format_of(path: Path) -> Format:
    suffix = path.suffix.lower()
    if suffix == TERMBASE_SUFFIX:
        raise RedraftError("{path}: is a termbase. Add it as terms (--terms).", path=path)
    if suffix in UNREADABLE:
        raise RedraftError(
            "{path}: Redraft cannot import {suffix} files. It reads XLIFF, Trados, memoQ and Phrase "
            "files, PO, DOCX, text, CSV, TSV, XLSX, JSON tables, TMX, and PET and Translog-II files.",
            path=path,
            suffix=suffix,
        )
    return next((one for one in FORMATS.values() if suffix in one.suffixes), TEXT)


def returned_suffix(name: str) -> str:
    """The extension under which a document goes back."""
    suffix = Path(name).suffix.lower()
    return _RETURNED_AS.get(suffix, suffix)


def read_document(path: Path, options: ReadOptions, progress: Progress) -> ParsedDocument:
    document = format_of(path).read(path, options, progress)
    allowance = text_allowance(document.original, path)
    for one in document.segments:
        if one.codes or one.notes:
            notes = (len(note.text) + _CHARACTERS_A_NOTE for note in one.notes)
            allowance.take(sum(map(len, one.codes.values())) + sum(notes))
    return document


def read_units(path: Path, options: ReadOptions, progress: Progress) -> Iterator[Unit]:
    """A bilingual document gives its confirmed segments."""
    found = format_of(path)
    if found.read_units:
        return found.read_units(path, options, progress)
    if found in (TEXT, DOCX, *STUDY_FORMATS):
        raise RedraftError(
            "{path}: is not a translation memory. Use TMX, CSV, TSV, XLSX, JSON, XLIFF or PO.", path=path
        )
    document = read_document(path, options, progress)
    refuse_other_languages(document, options)
    language = document.target_language.code if document.target_language else None
    units = [
        Unit(one.source, one.client_target.text, one.codes, key=one.key, language=language)
        for one in document.segments
        if one.client_target and one.client_target.confirmed
    ]
    if not units:
        raise RedraftError("{path}: has no confirmed translations to make a memory of.", path=path)
    return iter(units)


def read_terms(path: Path, options: ReadOptions, progress: Progress) -> list[Term]:
    if path.suffix.lower() in (TERMBASE_SUFFIX, ".xml"):
        return tbx.read_terms(path, options, progress)
    if path.suffix.lower() in (*TABLE.suffixes, *TEXT.suffixes):
        return term_table.read_terms(path, options, progress)
    raise RedraftError("{path}: is not a termbase. Use TBX, CSV, TSV, XLSX or JSON.", path=path)


def other_languages(document: ParsedDocument, options: ReadOptions) -> str | None:
    """Says so if the document states languages that do not fit the wanted ones."""
    stated = document.source_language, document.target_language
    wanted = options.source_language, options.target_language
    if all(not one or not other or one.fit(other) for one, other in zip(stated, wanted, strict=True)):
        return None
    has, needs = (" → ".join(str(one or "?") for one in pair) for pair in (stated, wanted))
    return f"{document.path}: is for {has}, not for {needs}."


def refuse_other_languages(document: ParsedDocument, options: ReadOptions) -> None:
    if message := other_languages(document, options):
        raise RedraftError(message)
