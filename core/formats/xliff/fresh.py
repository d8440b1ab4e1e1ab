"""Any project as a new XLIFF file, in version 1.2 or 2.0."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from core.formats.document import Note
from core.formats.xliff.inline import write_text
from core.formats.xml.characters import FORBIDDEN_CHARACTER
from core.formats.xml.safe import XML_SPACE, Element, append_text
from core.formats.xml.writer import XmlWriter
from core.text.languages import LanguagePair
from core.text.tagged import partner, runs, tag_kind, tag_number, tags


class FreshUnit(NamedTuple):
    id: int
    source: str
    target: str | None
    confirmed: bool
    locked: bool
    raw_mt: bool
    codes: Mapping[str, str]
    notes: list[Note]


def write(path: Path, version: int, pair: LanguagePair, documents: Mapping[str, Iterable[FreshUnit]]) -> None:
    number = {1: "1.2", 2: "2.0"}[version]
    namespace = f"urn:oasis:names:tc:xliff:document:{number}"
    # Declared as a plain attribute, so that the units, which are written one by one, do not each repeat it.
    root = {"xmlns": namespace, "version": number}
    if version == 2:
        root |= {"srcLang": pair.source.code, "trgLang": pair.target.code}
    with path.open("wb") as output:
        output.write(b"<?xml version='1.0' encoding='UTF-8'?>\n")
        xml = XmlWriter(output, indent="")
        with xml.inside(etree.Element("xliff", root)):
            for index, (name, rows) in enumerate(documents.items(), 1):
                file = etree.Element("file", original=_legal(name))
                if version == 2:
                    file.set("id", f"f{index}")
                else:
                    file.set("source-language", pair.source.code)
                    file.set("target-language", pair.target.code)
                    file.set("datatype", "plaintext")
                with xml.inside(file), nullcontext() if version == 2 else xml.inside(etree.Element("body")):
                    for row in rows:
                        xml.write(_unit_2(row) if version == 2 else _unit_1(row))


def _unit_1(row: FreshUnit) -> Element:
    unit = etree.Element("trans-unit", _attributes(row))
    _text_1(etree.SubElement(unit, "source"), row.source, row.codes)
    if row.target is not None:
        state = {"state": "translated" if row.confirmed else "needs-review-translation"}
        state |= {"state-qualifier": "mt-suggestion"} if row.raw_mt and not row.confirmed else {}
        _text_1(etree.SubElement(unit, "target", state), row.target, row.codes)
    for note in row.notes:
        etree.SubElement(unit, "note", {"from": _legal(note.author)} if note.author else {}).text = _legal(
            note.text
        )
    return unit


def _text_1(parent: Element, markup: str, codes: Mapping[str, str]) -> None:
    present = set(tags(markup))
    for text, unit in runs(markup):
        append_text(parent, _legal(text))
        if unit:
            kind, attributes = tag_kind(unit), {"id": str(tag_number(unit))}
            name = {"open": "bpt", "close": "ept", "alone": "ph"}[kind]
            if kind != "alone" and partner(unit) not in present:
                name, attributes = "it", attributes | {"pos": kind}
            etree.SubElement(parent, name, attributes).text = _legal(codes.get(unit, ""))


def _unit_2(row: FreshUnit) -> Element:
    unit = etree.Element("unit", _attributes(row))
    if row.notes:
        notes = etree.SubElement(unit, "notes")
        for note in row.notes:
            etree.SubElement(notes, "note").text = _legal(note.text)
    used = dict.fromkeys([*tags(row.source), *tags(row.target or "")])
    data_ids = {one: f"d{number}" for number, one in enumerate(used, 1) if row.codes.get(one)}
    if data_ids:
        data = etree.SubElement(unit, "originalData")
        for one, name in data_ids.items():
            write_text(etree.SubElement(data, "data", {"id": name}), row.codes[one])
    segment = etree.SubElement(unit, "segment", {"state": "translated"} if row.confirmed else {})
    _text_2(etree.SubElement(segment, "source"), row.source, data_ids)
    if row.target is not None:
        _text_2(etree.SubElement(segment, "target"), row.target, data_ids)
    return unit


def _text_2(parent: Element, markup: str, data_ids: Mapping[str, str]) -> None:
    present = set(tags(markup))
    for text, unit in runs(markup):
        write_text(parent, text)
        if unit:
            kind, is_paired = tag_kind(unit), partner(unit) in present
            attributes = {"startRef" if kind == "close" and is_paired else "id": str(tag_number(unit))}
            attributes |= {"isolated": "yes"} if kind != "alone" and not is_paired else {}
            attributes |= {"dataRef": data_ids[unit]} if unit in data_ids else {}
            etree.SubElement(parent, {"open": "sc", "close": "ec", "alone": "ph"}[kind], attributes)


def _attributes(row: FreshUnit) -> dict[str, str]:
    return {"id": str(row.id), XML_SPACE: "preserve"} | ({"translate": "no"} if row.locked else {})


def _legal(text: str) -> str:
    return FORBIDDEN_CHARACTER.sub(" ", text)
