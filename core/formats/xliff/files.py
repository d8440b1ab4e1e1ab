"""Reading an XLIFF file of any dialect, and writing it back with nothing else changed."""

from collections import defaultdict
from pathlib import Path

from ...errors import RedraftError, at_line
from ...files.decoding import Languages
from ...files.disk import read_bytes
from ...grouping import grouped
from ...localising import tr, tr_n
from ...progress import Progress
from ...text.languages import Language, find_language
from ...text.tagged import plain
from ..description import Format
from ..document import Delivery, ParsedDocument, ParsedSegment, ReadOptions, Translated
from ..xml.safe import XML_LANG, Element, local_name, refuse_other_root, text_of
from ..xml.splice import XmlFile
from . import fresh, memoq, phrase, trados
from .dialect import Dialect, SegmentSlot
from .version1 import Version1
from .version2 import Version2


def read(path: Path, options: ReadOptions, progress: Progress) -> ParsedDocument:
    return parse(read_bytes(path), path, options, progress)


def write(path: Path, delivery: Delivery) -> None:
    path.write_bytes(translated(delivery.original, delivery.layout["encoding"], delivery.segments, delivery))


def parse(data: bytes, path: Path, options: ReadOptions, progress: Progress) -> ParsedDocument:
    xml, dialect = _open(data, path, None, progress, options.languages)
    _refuse_nesting(dialect, path)
    document = ParsedDocument(path, XLIFF.name, data, {"encoding": xml.encoding}, [], dialect.title)
    by_languages = defaultdict(list)
    for number, unit in enumerate(progress.track(tr("Reading {name}", name=path.name), _units(dialect))):
        for index, slot in enumerate(dialect.read(unit)):
            if (plain(slot.parsed.source) if slot.parsed.locked else slot.parsed.source).strip():
                slot.parsed.place |= {"unit": number, "segment": index}
                _name_engine(slot.parsed)
                by_languages[dialect.languages(_file_of(unit))].append(slot.parsed)

    stated = {codes: (find_language(codes[0]), find_language(codes[1])) for codes in by_languages}
    fitting = [pair for pair in stated.values() if _fits(options.target_language, pair[1])]
    for source, target in fitting or stated.values():
        document.source_language = document.source_language or source
        document.target_language = document.target_language or target
    for codes, segments in by_languages.items():
        source, target = stated[codes]
        if _fits(document.source_language, source) and _fits(document.target_language, target):
            document.segments += segments
        else:
            progress.warn(
                tr_n(
                    "{path}: {count:,} segment for {pair} left out.",
                    "{path}: {count:,} segments for {pair} left out.",
                    len(segments),
                    path=path,
                    pair=" → ".join(codes),
                )
            )
    document.segments.sort(key=lambda segment: segment.place["unit"])
    nested = (one for one in dialect.root.iter("{*}sub") if "xid" not in one.attrib)
    if any(text_of(one).strip() and next(one.iterancestors("{*}source"), None) is not None for one in nested):
        progress.warn("{path}: text inside tags (sub), such as that of a picture, is not offered.", path=path)
    return document


def translated(data: bytes, encoding: str, segments: list[Translated], delivery: Delivery) -> bytes:
    xml, dialect = _open(data, Path(delivery.name), encoding, Progress())
    delivered = (segment for segment in segments if segment.target is not None)
    by_unit = grouped(delivered, lambda segment: segment.place["unit"])
    units = _units(dialect)
    changed = {units[n] for n, own in by_unit.items() if _write_unit(dialect, units[n], own, delivery)}
    retagged = {
        dialect.state_target_language(file, delivery.languages.target.code)
        for file in set(map(_file_of, changed))
        if not delivery.languages.target.fit(find_language(dialect.languages(file)[1]))
    }
    return xml.to_bytes(changed, retagged)


def _refuse_nesting(dialect: Dialect, path: Path) -> None:
    """The translation of the outer one would wipe out that of the inner one."""
    segments = [mark for mark in dialect.root.iter("{*}mrk") if mark.get("mtype") == "seg"]
    for fault, elements in (
        (tr("has a unit inside another unit."), _units(dialect)),
        (tr("has a segment inside another segment."), segments),
    ):
        every = set(elements)
        for one in elements:
            if not every.isdisjoint(one.iterancestors()):
                raise at_line(path, one.sourceline, fault)


def _name_engine(segment: ParsedSegment) -> None:
    """A target from MT starts from the raw MT if the file has that, and else is the MT itself."""
    if (target := segment.client_target) and target.origin == "mt":
        target.has_raw_mt = bool(segment.mt)
        segment.mt = segment.mt or {target.provider or "mt": target.text}
        same = (engine for engine, text in segment.mt.items() if text == target.text)
        target.provider = next(same, next(iter(segment.mt)))


def _write_unit(dialect: Dialect, unit: Element, segments: list[Translated], delivery: Delivery) -> bool:
    slots: dict[int, SegmentSlot] = dict(enumerate(dialect.read(unit)))
    for segment in segments:
        slot = slots[segment.place["segment"]]
        was_confirmed, slot.delivered = slot.confirmed, segment
        if not slot.text_changes and was_confirmed == segment.finished:
            slot.delivered = None  # so that an approval is not lowered to "translated"
            continue
        for place, offset in segment.joined:
            other = slots.pop(place["segment"])
            slot.codes.absorb(other.codes, offset)
            dialect.join(unit, slot, other)
        if (
            slot.text_changes
            and not slot.is_untranslated
            and (fault := dialect.fault(slot, segment.target or ""))
        ):
            delivery.faults.append((segment, fault))
    if delivery.faults or not any(slot.delivered for slot in slots.values()):
        return False
    dialect.write(unit, list(slots.values()))
    for target in unit.iterchildren("{*}target"):
        if (code := target.get(XML_LANG)) and not delivery.languages.target.fit(find_language(code)):
            target.set(XML_LANG, delivery.languages.target.code)
    return True


def _open(
    data: bytes, path: Path, encoding: str | None, progress: Progress, languages: Languages = ()
) -> tuple[XmlFile, Dialect]:
    """The namespaces say which dialect it is; the extension does not."""
    if not data.strip():
        raise RedraftError("{path}: is empty.", path=path)
    xml = XmlFile(data, path, ("xliff", "file", "unit", "trans-unit"), encoding, progress, languages)
    root = xml.root
    refuse_other_root(path, local_name(root), ("xliff",))
    if "document:2." in root.tag or root.get("version", "").startswith("2"):
        return xml, Version2(root)
    declared = {*root.nsmap.values(), *next(root.iter("{*}trans-unit"), root).nsmap.values()}
    if memoq.NAMESPACE in declared:
        return xml, memoq.MemoQ(root)
    if phrase.NAMESPACE in declared:
        return xml, phrase.Phrase(root)
    if trados.NAMESPACES & declared or root.find(".//{*}seg-defs") is not None:
        return xml, trados.Trados(root)
    return xml, Version1(root)


def _units(dialect: Dialect) -> list[Element]:
    return list(dialect.root.iter(f"{{*}}{dialect.unit_name}"))


def _file_of(unit: Element) -> Element:
    return next(unit.iterancestors("{*}file"), unit)


def _fits(wanted: Language | None, stated: Language | None) -> bool:
    return wanted is None or stated is None or wanted.fit(stated) > 1


XLIFF = Format(
    "xliff",
    ("XLIFF", "Trados", "memoQ", "Phrase"),
    (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"),
    read,
    write,
    is_clients=True,
    is_bilingual=True,
    exports=fresh.EXPORTS,
)
