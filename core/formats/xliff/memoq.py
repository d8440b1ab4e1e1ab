"""memoQ's .mqxliff: one segment a unit, with its status in attributes."""

from ...text.tagged import TagKind
from ..document import Note
from ..xml.safe import Element
from . import dialect
from .dialect import SegmentSlot
from .version1 import Version1

NAMESPACE = "MQXliff"

_MQ = f"{{{NAMESPACE}}}"
_CONFIRMED = {"ManuallyConfirmed", "Reviewer1Confirmed", "Proofread"}
_MT_MATCH = "1"
_NEVER = "0001-01-01T00:00:00"


class MemoQ(Version1):
    title = "memoQ XLIFF"
    ids_match = False  # it numbers the codes of each side in their own order

    def native(self, element: Element, kind: TagKind) -> str:
        """Bold, italic and underline all read "{}", and differ in their ctype alone."""
        code = super().native(element, kind)
        return element.get("ctype", code) if code == "{}" else code

    def notes(self, unit: Element) -> list[Note]:
        comments = (
            one for one in unit.iterfind(f"{_MQ}comments/{_MQ}comment") if one.get("deleted") != "true"
        )
        return super().notes(unit) + dialect.notes_in(comments, "creatoruser")

    def read_status(self, unit: Element, slots: list[SegmentSlot]) -> None:
        status, inserted = unit.get(f"{_MQ}status"), unit.find(f"{_MQ}insertedmatch")
        provider = None if inserted is None else inserted.get("source", "").removeprefix("MT / ") or None
        is_mt = inserted is not None and inserted.get("matchtype") == _MT_MATCH
        raw = inserted.find("{*}target") if inserted is not None and is_mt else None
        for slot in slots:
            slot.parsed.locked |= unit.get(f"{_MQ}locked") in ("locked", "true")
            if raw is not None and (text := slot.codes.read(self.parts(unit, raw))):
                slot.parsed.mt[provider or "mt"] = text
            if (found := slot.parsed.client_target) is None:
                continue
            found.confirmed, percent = status in _CONFIRMED, dialect.percent(unit.get(f"{_MQ}percent"))
            # The mark of MT outlives editing, so it is the starting text only if untouched or stored.
            if slot.parsed.mt or status == "MachineTranslated" or (is_mt and status == "PreTranslated"):
                found.origin, found.provider = "mt", provider
            elif status == "NotStarted" and found.text == slot.parsed.source:
                slot.parsed.client_target = None
            elif percent and not is_mt:
                found.origin, found.provider, found.percent = "tm", provider, percent

    def withdraw_approval(self, unit: Element, slots: list[SegmentSlot]) -> None:
        super().withdraw_approval(unit, slots)
        unit.attrib.pop(f"{_MQ}segmentproofread", "")
        for reviewer in "reviewer1", "reviewer2":
            unit.attrib.pop(f"{_MQ}{reviewer}commitusername", "")
            if (stamp := f"{_MQ}{reviewer}committimestamp") in unit.attrib:
                unit.set(stamp, _NEVER)

    def write_status(self, unit: Element, slots: list[SegmentSlot]) -> None:
        if all(slot.confirmed for slot in slots):
            status = "ManuallyConfirmed"
        elif all(slot.is_untranslated for slot in slots):
            status = "NotStarted"
        else:
            status = "MachineTranslated" if all(slot.is_raw_mt for slot in slots) else "PartiallyEdited"
        unit.set(f"{_MQ}status", status)
