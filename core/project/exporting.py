"""Writing the translation. No such file holds effort data or erased text."""

from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, select

from core.errors import RedraftError
from core.files import written_beside
from core.formats import plain_text, registry, tmx
from core.formats.document import Delivery, Translated, Unit
from core.formats.sheets import Cell
from core.formats.tables import Table, write_table
from core.progress import Progress, counted
from core.project.documents import StoredDocument, places, read_stored
from core.store import schema
from core.store.database import Database
from core.store.segments import Segment, Status, read_segments
from core.store.settings import read_languages

FORMATS = ("text", "csv", "tsv", "xlsx", "tmx")
_SUFFIX_FORMATS = {".txt": "text", ".tab": "tsv"} | {f".{name}": name for name in FORMATS}


@dataclass
class Exported:
    segments: int
    drafts: int
    untouched: int


def export_translation(
    database: Database,
    output: Path,
    progress: Progress,
    *,
    file_format: str | None = None,
    document: str | None = None,
    unread: bool = False,
) -> Exported:
    """``unread`` also delivers pre-filled text that nobody has edited or confirmed."""
    with database.read() as connection:
        documents = read_stored(connection, document)
        file_format = _choose_format(output, file_format, documents)
        names = {one.name for one in documents}
        segments = [segment for segment in read_segments(connection) if segment.document in names]
        drafts = sum(segment.status == Status.DRAFT for segment in segments)
        untouched = sum(segment.status == Status.NEW for segment in segments)
        with written_beside(output) as draft:
            if file_format == "tmx":
                written = _write_tmx(connection, draft, segments, progress)
            else:
                deliveries = _deliveries(connection, documents, segments, unread)
                _write_documents(draft, file_format, documents, deliveries, progress)
                written = sum(one.target is not None for delivery in deliveries for one in delivery.segments)

    if file_format == "tmx":
        if drafts + untouched:
            progress.warn(f"Left out {counted(drafts + untouched, 'unconfirmed segment')}.")
        return Exported(written, drafts, untouched)
    if drafts:
        progress.warn(f"Wrote {counted(drafts, 'unconfirmed draft')}.")
    if untouched:
        fate = "Wrote what was pre-filled for" if unread else "Left untranslated:"
        progress.warn(f"{fate} {counted(untouched, 'segment')} that nobody has edited or confirmed.")
    return Exported(written, drafts, untouched)


def own_format(document_name: str) -> str:
    return _SUFFIX_FORMATS.get(Path(document_name).suffix.lower(), "text")


def _choose_format(output: Path, named: str | None, documents: list[StoredDocument]) -> str:
    if named is not None:
        if (chosen := _SUFFIX_FORMATS.get(f".{named.lower()}")) is None:
            raise RedraftError(f"There is no export format “{named}”. Choose from {', '.join(FORMATS)}.")
        return chosen
    suffix = output.suffix.lower()
    if suffix in _SUFFIX_FORMATS:
        return _SUFFIX_FORMATS[suffix]
    if suffix in registry.NOT_TEXT or any(one.format != registry.TEXT.name for one in documents):
        raise RedraftError(f"{output}: Redraft writes the translation as .txt, .csv, .tsv, .xlsx or .tmx.")
    return "text"


def _deliveries(
    connection: Connection, documents: list[StoredDocument], segments: list[Segment], unread: bool
) -> list[Delivery]:
    place, languages = places(connection), read_languages(connection)
    deliveries = {one.name: Delivery(one.name, one.original, one.layout, languages, []) for one in documents}
    for segment in segments:
        delivered = segment.finished or segment.status == Status.DRAFT or (unread and segment.target)
        translated = Translated(
            place[segment.id], segment.source, segment.target if delivered else None, segment.finished
        )
        deliveries[segment.document].segments.append(translated)
    return list(deliveries.values())


def _write_documents(
    path: Path,
    file_format: str,
    documents: list[StoredDocument],
    deliveries: list[Delivery],
    progress: Progress,
) -> None:
    write = registry.FORMATS[documents[0].format].write
    if file_format == "text":
        texts = [
            _as_text(one, delivery, progress) for one, delivery in zip(documents, deliveries, strict=True)
        ]
        path.write_bytes("\n".join(texts).encode())
    elif write and len(documents) == 1 and file_format == own_format(documents[0].name):
        write(path, deliveries[0])
    else:
        translated = (one for delivery in deliveries for one in delivery.segments)
        rows: list[dict[str, Cell]] = [{"source": one.source, "target": one.target} for one in translated]
        write_table(path, file_format, Table("translation", ("source", "target"), rows))


def _as_text(document: StoredDocument, delivery: Delivery, progress: Progress) -> str:
    is_text = document.format == registry.TEXT.name
    broken = sum("\n" in (one.target or "") for one in delivery.segments)
    if broken and (not is_text or document.layout["line_aligned"]):
        progress.warn(
            f"Line breaks in {counted(broken, 'target')} became spaces, to keep one segment a line."
        )
    if is_text:
        return plain_text.translated_text(delivery)
    texts = (one.source if one.filled_target is None else one.filled_target for one in delivery.segments)
    return "".join(plain_text.as_one_line(text) + "\n" for text in texts)


def _write_tmx(connection: Connection, path: Path, segments: list[Segment], progress: Progress) -> int:
    codes = {
        row.id: row.codes for row in connection.execute(select(schema.segments.c.id, schema.segments.c.codes))
    }
    confirmed = (
        one
        for one in segments
        if one.status == Status.CONFIRMED and one.source.strip() and one.target.strip()
    )
    units = (Unit(one.source, one.target, codes[one.id] or {}) for one in confirmed)
    return tmx.write(path, read_languages(connection), units, progress)
