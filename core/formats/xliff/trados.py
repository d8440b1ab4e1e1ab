"""Trados Studio's .sdlxliff, which keeps each segment's status beside the unit."""

import re
import uuid
from copy import deepcopy
from functools import cache
from itertools import count

from lxml import etree

from ...text.tagged import TagKind
from ..xml.safe import Element, local_name, remove, sibling_name, text_of
from . import dialect
from .dialect import SegmentSlot
from .version1 import Version1

NAMESPACES = {"http://sdl.com/FileTypes/SdlXliff/1.0", "http://schemas.sdl.com/xliff"}

_CONFIRMED = {"Translated", "ApprovedTranslation", "ApprovedSignOff"}
_ORIGINS: dict[str | None, str] = {
    **dict.fromkeys(("mt", "nmt", "amt", "automatic-translation"), "mt"),
    **dict.fromkeys(("tm", "document-match"), "tm"),
    "auto-propagated": "propagated",
}
_ORIGIN_ATTRIBUTES = ("origin", "origin-system", "percent", "text-match", "struct-match")
_HALVES = {"open": ("bpt",), "close": ("ept",), "alone": ("ph", "st")}
_LOCKED_UNIT = "lockTU_"


class Trados(Version1):
    title = "Trados XLIFF"

    def __init__(self, root: Element) -> None:
        super().__init__(root)
        self._comments = {
            one.get("id"): dialect.notes_in(one.iter("{*}Comment"), "user") for one in root.iter("{*}cmt-def")
        }
        self._text_of = cache(text_of)  # so that all the uses of a definition share one string
        self._tags = {
            (file, one.get("id")): one
            for file in root.iterchildren("{*}file")
            for one in file.iterfind("{*}header/{*}tag-defs/{*}tag")
        }
        units = ((unit.get("id", ""), unit) for unit in root.iter("{*}trans-unit"))
        self._locked_content = {name: unit for name, unit in units if name.startswith(_LOCKED_UNIT)}
        taken = (re.fullmatch("locked([0-9]{1,9})", one.get("id", "")) for one in root.iter("{*}x"))
        self._free_lock_numbers = count(max((int(found[1]) for found in taken if found), default=0) + 1)

    def read(self, unit: Element) -> list[SegmentSlot]:
        is_structure = unit.get("translate") == "no" and unit.find("{*}seg-defs") is None
        return [] if is_structure else super().read(unit)

    def native(self, element: Element, kind: TagKind) -> str:
        if (locked := self._locked_content.get(element.get("xid", ""))) is not None:
            return self._text_of(locked[0]) if len(locked) else ""
        file = next(element.iterancestors("{*}file"), element)
        definition = self._tags.get((file, element.get("id")))
        if definition is None or local_name(element) not in ("g", "x"):
            return super().native(element, kind)
        halves = definition.iterchildren(*(f"{{*}}{name}" for name in _HALVES[kind]))
        return "".join(map(self._text_of, halves))

    def read_status(self, unit: Element, slots: list[SegmentSlot]) -> None:
        definitions = _definitions(unit)
        if not definitions:
            super().read_status(unit, slots)
        for slot in slots:
            self._read_comments(unit, slot)
            if (status := definitions.get(_segment_id(slot))) is None:
                continue
            slot.parsed.external_id = status.get("id")
            slot.parsed.locked |= status.get("locked") in ("true", "1")
            if found := slot.parsed.client_target:
                # MT that was edited reads "interactive", and its raw text is gone.
                found.confirmed = status.get("conf") in _CONFIRMED
                found.origin = _ORIGINS.get(status.get("origin"), "imported")
                found.provider = status.get("origin-system")
                found.percent = dialect.percent(status.get("percent")) if found.origin == "tm" else None

    def fixed_segments(self, unit: Element, slots: list[SegmentSlot]) -> list[str | None]:
        """The file has an index of repetitions."""
        repeated = {name for name, status in _definitions(unit).items() if status.find("{*}rep") is not None}
        return [slot.source.get("mid") for slot in slots if _segment_id(slot) in repeated]

    def join(self, unit: Element, first: SegmentSlot, second: SegmentSlot) -> None:
        super().join(unit, first, second)
        if (status := _definitions(unit).get(_segment_id(second))) is not None:
            remove(status)

    def write(self, unit: Element, slots: list[SegmentSlot]) -> None:
        super().write(unit, slots)
        if self._locked_content:
            self._clone_locked_content(unit)

    def write_status(self, unit: Element, slots: list[SegmentSlot]) -> None:
        definitions = _definitions(unit)
        if not definitions:
            super().write_status(unit, slots)
        for slot in slots:
            if not slot.delivered or (status := definitions.get(_segment_id(slot))) is None:
                continue
            if slot.is_untranslated:
                status.attrib.pop("conf", "")
                _push_origin(status, "not-translated")
            else:
                status.set("conf", "Translated" if slot.confirmed else "Draft")
                if slot.text_changes:
                    _push_origin(status, "mt" if slot.is_raw_mt else "interactive")

    def _read_comments(self, unit: Element, slot: SegmentSlot) -> None:
        if not self._comments:
            return
        names = [one.get("id") for one in unit.iterchildren("{*}cmt")]
        for side in (one for one in (slot.source, slot.target) if one is not None):
            marks = (mark for mark in side.iter("{*}mrk") if mark.get("mtype") == "x-sdl-comment")
            names += (str(value) for mark in marks for key, value in mark.items() if str(key).endswith("cid"))
        if own := [note for name in dict.fromkeys(names) for note in self._comments.get(name, ())]:
            slot.parsed.notes = slot.parsed.notes + own

    def _clone_locked_content(self, unit: Element) -> None:
        """Source and target must not share a unit of locked content."""
        target = unit.find("{*}target")
        assert target is not None
        sources = unit.iterchildren("{*}source", "{*}seg-source")
        shared = {one.get("xid") for source in sources for one in source.iter("{*}x")}
        for code in target.iter("{*}x"):
            if (name := code.get("xid", "")) in shared and name in self._locked_content:
                clone = deepcopy(self._locked_content[name])
                clone.set("id", f"{_LOCKED_UNIT}{uuid.uuid4()}")
                code.set("xid", clone.get("id", ""))
                code.set("id", f"locked{next(self._free_lock_numbers)}")
                unit.addprevious(clone)


def _definitions(unit: Element) -> dict[str | None, Element]:
    return {one.get("id"): one for one in unit.iterfind("{*}seg-defs/{*}seg")}


def _segment_id(slot: SegmentSlot) -> str:
    """The mid 4_x0020_a is the segment "4 a"."""
    return re.sub("_x(00[0-9A-Fa-f]{2})_", lambda found: chr(int(found[1], 16)), slot.source.get("mid", ""))


def _push_origin(status: Element, origin: str) -> None:
    """As Studio does, keeps where the old text came from in a chain of prev-origin."""
    if status.get("origin") == origin:
        return
    if status.get("origin") not in (None, "not-translated"):
        older = status.find("{*}prev-origin")
        previous = etree.SubElement(status, sibling_name(status, "prev-origin"))
        for name in _ORIGIN_ATTRIBUTES:
            if value := status.get(name):
                previous.set(name, value)
        status.insert(len(status.findall("{*}rep")) if older is None else status.index(older), previous)
        if older is not None:
            previous.append(older)
    for name in _ORIGIN_ATTRIBUTES:
        status.attrib.pop(name, "")
    status.set("origin", origin)
