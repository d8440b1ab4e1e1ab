"""Writing PET's jobs and results."""

from collections.abc import Iterable
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile

from lxml import etree

from ...text.languages import LanguagePair
from ..recording import (
    CHANGES,
    NO_CLICKS,
    NO_KEYS,
    Act,
    RecordedStep,
    RecordedUnit,
    Revision,
    utf16_length,
)
from ..xml.characters import legal
from ..xml.safe import Element
from ..xml.writer import XmlWriter, add_element
from .vocabulary import UNCONFIRMED, count_keys, logged_as, spell_duration


def write(path: Path, name: str, _: LanguagePair, units: Iterable[RecordedUnit], *, results: bool) -> int:
    """Returns their number. The job's first line sums them up, so they wait in a nameless file."""
    count, finished, has_mt = 0, 0, False
    with TemporaryFile(dir=path.parent) as waiting, path.open("wb") as file:
        for unit in units:
            XmlWriter(waiting, depth=1).write(_unit(unit, results=results))
            count, finished, has_mt = count + 1, finished + unit.finished, has_mt or bool(unit.mt)
        # DivEMT's scripts take what follows the last hyphen of the id for the task.
        job = etree.Element("job", id=legal(f"{name}-{'pe' if has_mt else 'ht'}"))
        if results:
            job.set("progress", f"{finished}/{count}")
            job.set("status", "FINISHED" if finished == count else "GOING_ON")
        file.write(b"<?xml version='1.0' encoding='UTF-8'?>\n")
        with XmlWriter(file).inside(job):
            waiting.seek(0)
            copyfileobj(waiting, file)
    return count


def _unit(unit: RecordedUnit, *, results: bool) -> Element:
    element = add_element(etree.Element("job"), "unit", id=unit.id, type="pe" if unit.mt else "ht")
    add_element(element, "S", unit.source, producer="source")
    for reference in unit.references:
        add_element(element, "R", reference, producer="reference")
    for engine, text in unit.mt.items():
        add_element(element, "MT", text, producer=engine)
    if results:
        _add_results(element, unit)
    return element


def _add_results(element: Element, unit: RecordedUnit) -> None:
    element.set("status", "FINISHED" if unit.finished else "GOING_ON" if unit.revisions else "NEVER_STARTED")
    if not unit.revisions:
        return
    annotations = add_element(element, "annotations", revisions=len(unit.revisions))
    engine = next(iter(unit.mt), None)
    for number, revision in enumerate(unit.revisions, 1):
        annotation = add_element(annotations, "annotation", r=number)
        producer = f"{revision.editor}.{engine}" if engine else revision.editor
        add_element(annotation, "PE" if engine else "HT", revision.after, producer=producer)
        for name, score, comment in revision.assessments:
            assessment = add_element(annotation, "assessment", id=name)
            add_element(assessment, "score", score)
            if comment:
                add_element(assessment, "comment", comment)
        if not revision.confirmed:
            add_element(annotation, "indicator", "true", id=UNCONFIRMED, type="flag")
        if revision.steps is not None:
            _add_indicators(annotation, revision, revision.steps)
            if NO_KEYS not in revision.unlogged:
                clicks = None if NO_CLICKS in revision.unlogged else "true"
                _add_events(add_element(annotation, "events", clicks=clicks), revision, revision.steps)


def _add_indicators(annotation: Element, revision: Revision, steps: list[RecordedStep]) -> None:
    unchanged = str(revision.before == revision.after).lower()
    add_element(annotation, "indicator", unchanged, id="unchanged", type="flag")
    for name, ms in ("editing", revision.length_ms), ("assessing", revision.rating_ms):
        if ms is not None:
            add_element(annotation, "indicator", spell_duration(ms), id=name, type="time")
    for name, number in count_keys(steps).items() if NO_KEYS not in revision.unlogged else ():
        add_element(annotation, "indicator", str(number), id=f"{name}-keys", type="count")


def _add_events(events: Element, revision: Revision, steps: list[RecordedStep]) -> None:
    """Input that PET does not log becomes a caret event that names it. PET passes over those."""
    add_element(events, "flow", "EDITING_START", t=0)
    text, caret = "", 0
    for step in RecordedStep(0, Act.CHANGE, inserted=revision.before), *steps:
        if step.act in CHANGES:
            caret = utf16_length(text[: step.position])
            automatic = "true" if step.act == Act.AUTOMATIC else None
            for tag, part in ("out", step.removed), ("in", step.inserted):
                if part:
                    change = add_element(events, "change", offset=caret, t=step.ms, automatic=automatic)
                    add_element(change, tag, part)
            text, caret = step.applied_to(text), caret + utf16_length(step.inserted)
        elif logged := logged_as(step):
            add_element(
                events, *logged, offset=caret, t=step.ms, input=step.act if step.act == Act.IME else None
            )
        else:
            add_element(
                events, "cursor", dot=caret, mark=caret, t=step.ms, input=step.act, key=step.name or None
            )
    add_element(events, "flow", "EDITING_END", t=revision.length_ms)
    if revision.rating_ms is not None:
        add_element(events, "flow", "ASSESSING_START", t=revision.length_ms)
        add_element(events, "flow", "ASSESSING_END", t=revision.length_ms + revision.rating_ms)
