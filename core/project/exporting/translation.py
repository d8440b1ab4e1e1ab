"""Writing the translation. No such file holds effort data, erased text or comments written here."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from core.errors import RedraftError
from core.files.disk import explained, written_beside
from core.formats import plain_text, registry, tmx
from core.formats.document import Delivery, Note, Translated, Unit
from core.formats.tag_rules import character_fault, tag_fault
from core.formats.xliff import fresh
from core.localising import tr, tr_n
from core.progress import Progress, first_of
from core.project.documents import StoredDocument, read_stored
from core.project.exporting.delivering import (
    DeliveredSegments,
    Unfinished,
    count_unfinished,
    is_raw_mt,
    translation,
)
from core.project.exporting.vetting import open_findings, warn_of
from core.store.comments import read_comments
from core.store.database import Database
from core.store.inputs import refuse_input_of
from core.store.segments import all_codes, context_of
from core.store.settings import read_languages
from core.tables.sheets import Cell
from core.tables.table import Table, write_table
from core.text.tagged import tags

ORIGINAL = "original"
_DELIVERED = ("text", "csv", "tsv", "xlsx", "json", "tmx", "xliff", "xliff2")
FORMATS = (ORIGINAL, *_DELIVERED, *(one.name for one in registry.STUDY_FORMATS))
_SUFFIX_FORMATS = {".txt": "text", ".tab": "tsv", ".xlf": "xliff"} | {f".{name}": name for name in _DELIVERED}
_FAULTS_NAMED = 10


class BrokenTargets(RedraftError):
    def __init__(self, output: Path, faults: list[tuple[tuple[int, ...], str]]) -> None:
        self.ids = [one for ids, _ in faults for one in ids]
        causes = (
            tr("Segment {names}: {cause}.", names=tr(" and ").join(map(str, ids)), cause=cause)
            for ids, cause in faults[:_FAULTS_NAMED]
        )
        others = [ids[0] for ids, _ in faults[_FAULTS_NAMED:]]
        more = (
            tr_n(
                " Also segment {numbers}.", " Also segments {numbers}.", len(others), numbers=first_of(others)
            )
            if others
            else ""
        )
        super().__init__(
            tr(
                "{output}: was not written, because it would be broken. {names}{more}",
                output=output,
                names=" ".join(causes),
                more=more,
            )
        )


@dataclass
class Exported:
    segments: int
    drafts: int
    untouched: int  # with the drafts that were emptied


class _Planned(NamedTuple):
    path: Path
    file_format: str
    documents: list[StoredDocument]

    @property
    def returned_document(self) -> str | None:
        """The name of the bilingual document that this file is again, with its source and all else kept."""
        first, *others = self.documents
        is_bilingual = registry.FORMATS[first.format].write and first.format != registry.DOCX.name
        keeps_kind = registry.returned_suffix(first.name) == Path(first.name).suffix.lower()
        is_itself = not others and self.file_format == own_format(first)
        return first.name if is_bilingual and keeps_kind and is_itself else None


def export_translation(
    database: Database,
    output: Path,
    progress: Progress,
    *,
    file_format: str | None = None,
    document: str | None = None,
    unread: bool = False,
    vetted: bool = False,
) -> Exported:
    """``unread`` also delivers pre-filled text that nobody has edited or confirmed.

    A folder gets each document in its own format. Open serious findings give warnings, unless the user
    has ``vetted`` them already.
    """
    with database.read() as connection, ExitStack() as files:
        file_format, planned = _plan(connection, database.path, output, file_format, document)
        writing = _Writing(connection, unread, output, progress)
        if planned[0].path != output and not output.exists():
            files.enter_context(_new_folder(output))
        for one in planned:
            writing.write(files.enter_context(written_beside(one.path)), one.file_format, one.documents)
        unfinished = count_unfinished(connection, document)
        if not vetted:
            warn_of(open_findings(connection, file_format, document, unread, progress), progress)
    _warn_of_unfinished(unfinished, file_format, unread, progress)
    return Exported(writing.written, unfinished.drafts, unfinished.untranslated)


def refuse_output(database: Database, output: Path, file_format: str | None, document: str | None) -> None:
    """As the export itself would, for a caller that has questions to ask before it."""
    with database.read() as connection:
        _plan(connection, database.path, output, file_format, document)


def _plan(
    connection: Connection, project: Path, output: Path, named: str | None, document: str | None
) -> tuple[str, list[_Planned]]:
    documents = read_stored(connection, document)
    file_format = _choose_format(output, named, documents)
    planned = [_Planned(output, file_format, documents)]
    if file_format == ORIGINAL:
        paths = _output_paths(output, documents)
        planned = [_Planned(path, own_format(one), [one]) for one, path in zip(documents, paths, strict=True)]
    for one in planned:
        refuse_input_of(connection, project, one.path, returning=one.returned_document)
    return file_format, planned


def _warn_of_unfinished(unfinished: Unfinished, file_format: str, unread: bool, progress: Progress) -> None:
    if locked := unfinished.locked:
        progress.warn(
            tr_n(
                "Locked without being confirmed: {count:,} segment.",
                "Locked without being confirmed: {count:,} segments.",
                locked,
            )
        )
    if file_format == "tmx":
        if left_out := unfinished.drafts + unfinished.untranslated:
            progress.warn(
                tr_n(
                    "Left out {count:,} unconfirmed segment.",
                    "Left out {count:,} unconfirmed segments.",
                    left_out,
                )
            )
        return
    if drafts := unfinished.drafts:
        progress.warn(
            tr_n("Wrote {count:,} unconfirmed draft.", "Wrote {count:,} unconfirmed drafts.", drafts)
        )
    if prefilled := unfinished.prefilled if unread else 0:
        progress.warn(
            tr_n(
                "Wrote what was pre-filled for {count:,} segment that nobody has edited or confirmed.",
                "Wrote what was pre-filled for {count:,} segments that nobody has edited or confirmed.",
                prefilled,
            )
        )
    if untouched := unfinished.untouched - prefilled:
        progress.warn(
            tr_n(
                "Left untranslated: {count:,} segment that nobody has edited or confirmed.",
                "Left untranslated: {count:,} segments that nobody has edited or confirmed.",
                untouched,
            )
        )
    if emptied := unfinished.emptied:
        progress.warn(
            tr_n(
                "Left untranslated: {count:,} segment whose draft is empty.",
                "Left untranslated: {count:,} segments whose drafts are empty.",
                emptied,
            )
        )


def own_format(document: StoredDocument) -> str:
    """The name of an export format, or ``ORIGINAL`` for a client's file."""
    return (
        ORIGINAL if _is_clients(document) else _SUFFIX_FORMATS.get(Path(document.name).suffix.lower(), "text")
    )


@contextmanager
def _new_folder(path: Path) -> Iterator[None]:
    with explained(path, "written"):
        path.mkdir()
    try:
        yield
    except BaseException:
        path.rmdir()
        raise


def _output_paths(output: Path, documents: list[StoredDocument]) -> list[Path]:
    """Where documents go in their own formats."""
    paths = [output]
    if output.is_dir() or len(documents) > 1:
        paths = [(output / one.name).with_suffix(registry.returned_suffix(one.name)) for one in documents]
        if len(set(paths)) < len(paths):
            raise RedraftError(
                "{output}: two documents would get the same name. Export them one by one.", output=output
            )
    return paths


def _is_clients(document: StoredDocument) -> bool:
    return registry.FORMATS[document.format] in registry.CLIENT_FORMATS


def _choose_format(output: Path, named: str | None, documents: list[StoredDocument]) -> str:
    suffix, first = output.suffix.lower(), documents[0]
    own_suffix = registry.returned_suffix(first.name)
    plain_xliff = {".xlf", ".xliff"}
    is_own = (
        len(documents) == 1
        and _is_clients(first)
        and (suffix == own_suffix or {suffix, own_suffix} <= plain_xliff)
    )
    if named is not None:
        if (chosen := _SUFFIX_FORMATS.get(f".{named.lower()}")) is not None:
            return chosen
        if named.lower() != ORIGINAL and not (_is_clients(first) and f".{named.lower()}" == own_suffix):
            raise RedraftError(
                "There is no export format “{named}”. Choose from {names}.",
                named=named,
                names=", ".join(FORMATS),
            )
        if len(documents) == 1 or not suffix or output.is_dir():
            return ORIGINAL
    elif is_own or output.is_dir():
        return ORIGINAL
    elif suffix in _SUFFIX_FORMATS:
        return _SUFFIX_FORMATS[suffix]
    if suffix in registry.TRANSLOG.suffixes:
        raise RedraftError(
            "{output}: the only .xml that Redraft writes is a Translog-II log, which holds every key. "
            "Ask for it by name (--format translog).",
            output=output,
        )
    is_known = suffix in registry.UNREADABLE or any(suffix in one.suffixes for one in registry.CLIENT_FORMATS)
    if not named and not is_known and all(one.format == registry.TEXT.name for one in documents):
        return "text"
    if len(documents) > 1 and any(map(_is_clients, documents)):
        raise RedraftError(
            "{output}: the project has several documents. Name one (--document), or give a folder.",
            output=output,
        )
    own = f"{own_suffix}, " if _is_clients(first) and own_suffix not in plain_xliff else ""
    raise RedraftError(
        "{output}: Redraft writes this translation as {own}.txt, .csv, .tsv, .xlsx, .json, .xlf or .tmx.",
        output=output,
        own=own,
    )


class _Writing:
    def __init__(self, connection: Connection, unread: bool, output: Path, progress: Progress) -> None:
        self._connection, self._unread, self._output, self._progress = connection, unread, output, progress
        self._languages, self._codes = read_languages(connection), all_codes(connection)
        self._texts = DeliveredSegments(connection)
        self.written = 0

    def write(self, path: Path, file_format: str, documents: list[StoredDocument]) -> None:
        if file_format == "tmx":
            self._write_tmx(path, documents)
            return
        if file_format in ("xliff", "xliff2"):
            self._write_xliff(path, 2 if file_format == "xliff2" else 1, documents)
        else:
            self._write_documents(path, file_format, documents)
        self._count_and_warn(file_format, documents)

    def _count_and_warn(self, file_format: str, documents: list[StoredDocument]) -> None:
        odd = []
        for one in self._texts.segments(*documents):
            self.written += translation(one, self._unread) is not None
            if file_format in ("xlsx", "xliff") and character_fault(one.source + one.target):
                odd.append(one.id)
        if odd:
            self._progress.warn(
                tr_n(
                    "In segment {numbers}, {what}.",
                    "In segments {numbers}, {what}.",
                    len(odd),
                    numbers=first_of(odd),
                    what=tr("control characters became spaces")
                    if file_format == "xliff"
                    else tr("control characters became escapes"),
                )
            )

    def _translations(self, *documents: StoredDocument) -> Iterator[Translated]:
        return self._progress.track(tr("Writing"), self._texts.translations(*documents, unread=self._unread))

    def _delivery(self, one: StoredDocument) -> Delivery:
        return Delivery(one.name, one.original, one.layout, self._languages, list(self._translations(one)))

    def _write_documents(self, path: Path, file_format: str, documents: list[StoredDocument]) -> None:
        write = registry.FORMATS[documents[0].format].write
        if file_format == "text":
            texts = [_as_text(one, self._delivery(one), self._progress) for one in documents]
            path.write_bytes("\n".join(texts).encode())
        elif write and len(documents) == 1 and file_format == own_format(documents[0]):
            write(path, delivery := self._delivery(documents[0]))
            if delivery.faults:
                faults = dict.fromkeys((one.ids, why) for one, why in delivery.faults)
                raise BrokenTargets(self._output, list(faults))
            for warning in delivery.warnings:
                self._progress.warn(warning)
        else:
            rows: Iterator[dict[str, Cell]] = (
                {"source": one.source, "target": one.target} for one in self._translations(*documents)
            )
            write_table(path, file_format, Table("translation", ("source", "target"), rows))

    def _write_xliff(self, path: Path, version: int, documents: list[StoredDocument]) -> None:
        notes = defaultdict(list)
        for comment in (one for one in read_comments(self._connection) if one.written_at is None):
            notes[comment.segment_id].append(Note(comment.text, comment.author))
        faults: list[tuple[tuple[int, ...], str]] = []

        def rows(document: StoredDocument) -> Iterator[fresh.FreshUnit]:
            for one in self._progress.track(tr("Writing"), self._texts.segments(document)):
                target, codes = translation(one, self._unread), self._codes.get(one.id, {})
                state = one.confirmed, one.locked, is_raw_mt(one)
                if fault := _tag_fault(one.source, target or ""):
                    faults.append(((one.id,), fault))
                else:
                    yield fresh.FreshUnit(one.id, one.source, target, *state, codes, notes.get(one.id, []))

        fresh.write(path, version, self._languages, {one.name: rows(one) for one in documents})
        if faults:
            raise BrokenTargets(self._output, faults)

    def _write_tmx(self, path: Path, documents: list[StoredDocument]) -> None:
        units = (
            Unit(one.source, one.target, self._codes.get(one.id, {}), context_of(one, before), one.key)
            for before, one in pairwise(chain([None], self._texts.segments(*documents)))
            if one and one.confirmed and one.source.strip() and one.target.strip()
        )
        self.written += tmx.write(path, self._languages, units, self._progress)


def _tag_fault(source: str, target: str) -> str | None:
    return tag_fault(source, {*tags(source)}, (), ()) or tag_fault(
        target, {*tags(source), *tags(target)}, (), ()
    )


def _as_text(document: StoredDocument, delivery: Delivery, progress: Progress) -> str:
    is_text = document.format == registry.TEXT.name
    broken = sum("\n" in (one.target or "") for one in delivery.segments)
    if broken and (not is_text or document.layout["line_aligned"]):
        progress.warn(
            tr_n(
                "Line breaks in {count:,} target became spaces, to keep one segment a line.",
                "Line breaks in {count:,} targets became spaces, to keep one segment a line.",
                broken,
            )
        )
    if is_text:
        return plain_text.translated_text(delivery)
    texts = (one.source if one.filled_target is None else one.filled_target for one in delivery.segments)
    return "".join(plain_text.as_one_line(text) + "\n" for text in texts)
