"""Writing a Translog-II log: one segment a line, and the visits end to end.

``Segments``, ``Visit`` and ``Input`` are Redraft's own elements, for what the format has no place for.
TPR-DB reads a log line by line, so each element stands on its own.
"""

import pickle
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from lxml import etree

from ... import __version__
from ...text.languages import LanguagePair
from ..recording import (
    CHANGES,
    Act,
    RecordedStep,
    RecordedUnit,
    Revision,
    difference,
    utf16_length,
)
from ..xml.safe import Element
from ..xml.writer import XmlWriter, add_element
from .vocabulary import INNER_BREAK, Lines, key_value

_SAME_ACTION_MS = 500
_EDITING = (Act.CUT, Act.PASTE, Act.UNDO, Act.REDO)
_KEY_TYPES = {Act.NAVIGATE: "navi", Act.IME: "IME", Act.COPY: "edit"}


class _Line(NamedTuple):
    id: str
    source: str
    engine: str | None
    start: str | None
    initial: str


class _Visit(NamedTuple):
    line: int
    revision: Revision  # without its steps
    steps_at: int


def write(path: Path, name: str, languages: LanguagePair, units: Iterable[RecordedUnit]) -> int:
    """Returns their number. Visits go in the order of time, so their steps wait in a nameless file."""
    with TemporaryFile(dir=path.parent) as waiting, path.open("wb") as file:
        described, visits = _set_aside(units, waiting)
        lines, xml = Lines([one.initial for one in described]), XmlWriter(file)
        source, initial = _joined([one.source for one in described]), _joined(lines.texts)
        file.write(b"<?xml version='1.0' encoding='utf-8'?>\n")
        with xml.inside(etree.Element("LogFile")):
            for element in _head(name, languages, source, initial, [one.revision for one in visits]):
                xml.write(element)
            with xml.inside(etree.Element("Segments")):
                for one in described:
                    xml.write(_element("Segment", Id=one.id, Engine=one.engine, Start=one.start))
            with xml.inside(etree.Element("Events")):
                events = _Events(xml, lines)
                events.add("System", 0, Value="START")
                for visit in visits:
                    waiting.seek(visit.steps_at)
                    events.add_visit(visit.line, replace(visit.revision, steps=pickle.load(waiting)))
                events.add("System", 0, Value="STOP")
            final = _joined(lines.texts)
            xml.write(_element("FinalTextUTF8", final))
            for tag, text in (
                ("TargetTextChar", initial),
                ("SourceTextChar", source),
                ("FinalTextChar", final),
            ):
                with xml.inside(etree.Element(tag)):
                    file.writelines(_character_positions(xml, text))
    return len(described)


def _set_aside(units: Iterable[RecordedUnit], waiting: IO[bytes]) -> tuple[list[_Line], list[_Visit]]:
    described, visits = [], []
    for index, unit in enumerate(units):
        engine, start = next(iter(unit.mt.items()), (None, None))
        initial = unit.revisions[0].before if unit.revisions else start or ""
        described.append(_Line(unit.id, unit.source, engine, start, initial))
        for revision in unit.revisions:
            visits.append(_Visit(index, replace(revision, steps=None), waiting.tell()))
            pickle.dump(revision.steps, waiting)
    return described, sorted(visits, key=lambda visit: visit.revision.order)


def _head(name: str, languages: LanguagePair, source: str, initial: str, visits: list[Revision]) -> Element:
    root = etree.Element("LogFile")
    add_element(root, "VersionString", f"Redraft {__version__}")
    add_element(root, "Subject", next((one.editor for one in visits if one.editor), ""))
    if started := next((one.started_at for one in visits if one.started_at), None):
        length = timedelta(milliseconds=sum(one.length_ms for one in visits))
        add_element(root, "startTime", started)
        add_element(root, "endTime", (datetime.fromisoformat(started) + length).isoformat())
    project = add_element(root, "Project")
    add_element(project, "FileName", name)
    task = "post-editing" if initial.strip() else "translating"
    add_element(project, "Languages", source=languages.source.code, target=languages.target.code, task=task)
    add_element(add_element(project, "Plugins"), "Key_Logger")
    settings = add_element(add_element(add_element(project, "Interface"), "Standard"), "Settings")
    add_element(settings, "SourceTextUTF8", source)
    add_element(settings, "TargetTextUTF8", initial)
    return root


def _character_positions(xml: XmlWriter, text: str) -> Iterator[bytes]:
    """There are millions, so each character's element is built once, and only its offset is filled in."""
    patterns = {}
    for character in set(text):
        spelled = xml.spelled(_element("CharPos", Cursor=0, Value=character))
        patterns[character] = spelled.replace(b"%", b"%%").replace(b"0", b"%d", 1), utf16_length(character)
    cursor = 0
    for pattern, length in map(patterns.__getitem__, text):
        yield pattern % cursor
        cursor += length


def _element(tag: str, text: str | None = None, /, **attributes: object) -> Element:
    return add_element(etree.Element("LogFile"), tag, text, **attributes)


def _in_line(text: str) -> str:
    return text.replace("\n", INNER_BREAK)


def _joined(texts: list[str]) -> str:
    return "\n".join(map(_in_line, texts))


class _Events:
    def __init__(self, xml: XmlWriter, lines: Lines) -> None:
        self._xml, self._lines = xml, lines
        self._start = self._caret = 0

    def add(self, tag: str, ms: int, **attributes: object) -> None:
        self._xml.write(_element(tag, Time=self._start + ms, **attributes))

    def add_visit(self, index: int, revision: Revision) -> None:
        self._lines.go_to(index)
        self._caret = self._lines.start
        self.add(
            "Visit",
            0,
            segId=index + 1,
            Subject=revision.editor,
            StartTime=revision.started_at or None,
            Confirmed=str(revision.confirmed).lower(),
            Unlogged=" ".join(revision.unlogged) or None,
            Rating=revision.rating_ms,
            Recorded="false" if revision.steps is None else None,
        )
        steps = revision.steps
        if steps is None:
            steps = [difference(0, Act.AUTOMATIC, self._lines.current, revision.after)]
        previous: RecordedStep | None = None
        for step, following in zip(steps, [*steps[1:], None], strict=False):
            if step.act in CHANGES:
                self._add_change(step, previous)
            elif not (following and _made(step, following)):
                self._add_input(step)
            previous = step
        self._start += revision.length_ms

    def _add_change(self, change: RecordedStep, previous: RecordedStep | None) -> None:
        self._caret = self._lines.start + utf16_length(self._lines.current[: change.position])
        removed, inserted = _in_line(change.removed) or None, _in_line(change.inserted) or None
        if change.act == Act.AUTOMATIC:
            if inserted or removed:
                self._add_key(change.ms, "Ainsert" if inserted else "Adelete", inserted or "", Text=removed)
        elif not (previous and _made(previous, change)):
            if previous and previous.act == Act.IME and inserted:
                self._add_key(change.ms, "insert", inserted, Text=removed, IMEtext=inserted)
            else:
                self._add_key(change.ms, "edit", "", Text=removed, Paste=inserted)
        elif previous.act == Act.TYPE:
            self._add_key(previous.ms, "insert", inserted or "", Text=removed)
        else:
            kind = "delete" if previous.act == Act.ERASE else "edit"
            self._add_key(previous.ms, kind, key_value(previous), Text=removed, Paste=inserted)
        self._lines.change(change)
        self._caret += utf16_length(change.inserted)

    def _add_input(self, step: RecordedStep) -> None:
        if step.act == Act.CLICK:
            self.add("Mouse", step.ms, Cursor=self._caret, Value="Down")
        elif step.act in _KEY_TYPES:
            self._add_key(step.ms, _KEY_TYPES[step.act], key_value(step))
        else:
            self.add("Input", step.ms, Type=step.act, Value=step.name or None)

    def _add_key(self, ms: int, kind: str, value: str, **texts: str | None) -> None:
        self.add("Key", ms, Cursor=self._caret, Type=kind, Value=value, **texts)


def _made(key: RecordedStep, change: RecordedStep) -> bool:
    """Translog-II logs a key and its change as one event."""
    if change.act != Act.CHANGE or change.ms - key.ms > _SAME_ACTION_MS:
        return False
    if key.act == Act.TYPE:
        return change.inserted == key.name != ""
    return key.act in _EDITING or (key.act == Act.ERASE and not change.inserted)
