"""Tables of the CRITT Translation Process Research Database, by the definitions of its version 2.

A session is one person's visits to one document, laid end to end. A keystroke is a character that was
inserted or deleted by hand.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import Connection

from ...effort.segment import SegmentEffort
from ...formats.recording import NO_KEYS, Act, Revision
from ...results.column import Safe, Safety
from ...store.editors import editor_names
from ...store.settings import read_languages
from ...tables.sheets import Cell, Row
from ...text.languages import LanguagePair
from ...text.tagged import readable
from ...text.tokens import tokenize
from .revisions import own_revisions, whole_source

_THRESHOLDS_MS = (300, 500, 1000, 2000, 5000)
_BREAK_MS = 200_000
_UNIT_PAUSE_MS = 1000
_INSERTION, _DELETION = "Mins", "Mdel"
_SESSION = ("Id", "Session", "SL", "TL", "Task", "Text", "Part")
_MEASURES = (
    *("Nedit", "Dur", "FDur", "PreGap"),
    *(f"{what}{ms}" for ms in _THRESHOLDS_MS for what in ("TG", "TD", "TB")),
    *("Ins", "Del"),
)
# Gaze and word alignment are not recorded, so the columns that need them stay empty.
SEGMENT_COLUMNS = (
    *(*_SESSION, "STseg", "TTseg", *_MEASURES, "TokS", "LenS", "TokT", "LenT", "LenMT"),
    *("Scatter", "FixS", "TrtS", "FixT", "TrtT"),
)
KEYSTROKE_COLUMNS = (*_SESSION, "Time", "Pause", "Type", "Char", "TTseg", "STid", "SGid", "TTid")
UNIT_COLUMNS = (*_SESSION, "Time", "Dur", "Pause", "DurTU", "Ins", "Del", "TTseg", "Edit", "Phase")
_NUMBERS = ("Id", "STseg", *_MEASURES, "TokS", "LenS", "TokT", "LenT", "LenMT", "Time", "Pause", "DurTU")
SAFE: dict[str, Safety] = {
    **dict.fromkeys(_NUMBERS, Safe.NUMBER),
    **dict.fromkeys(("SL", "TL", "TTseg"), Safe.OWN_TEXT),
    "Task": {"P", "T"},
    "Text": Safe.DOCUMENT,
    "Part": Safe.EDITOR,
    "Type": {_INSERTION, _DELETION},
}


class _Visit(NamedTuple):
    """Its keystrokes in little room, since all visits are held until they can be put in order."""

    order: int
    length_ms: int
    segment: Row
    times: Sequence[int]
    are_insertions: bytes
    characters: str


class _Keystroke(NamedTuple):
    segment: Row
    time: int
    pause: int
    type: str
    character: str


def segment_rows(connection: Connection, efforts: Iterable[SegmentEffort]) -> Iterator[Row]:
    segments, sessions = _read(connection, efforts)
    sums: dict[Cell, Counter[str]] = defaultdict(Counter)
    for session in sessions:
        for assignment_id, run in groupby(session, lambda key: key.segment["assignment_id"]):
            _add_run(sums[assignment_id], list(run))
    for number, (segment, is_recorded) in enumerate(segments, 1):
        own = sums.pop(segment["assignment_id"], Counter())
        yield segment | {"Id": number} | {name: own[name] for name in _MEASURES if is_recorded}


def keystroke_rows(connection: Connection, efforts: Iterable[SegmentEffort]) -> Iterator[Row]:
    for session in _read(connection, efforts)[1]:
        for number, key in enumerate(session, 1):
            row: Row = {"Id": number, "Time": key.time, "Pause": key.pause, "Type": key.type}
            yield key.segment | row | {"Char": key.character}


def unit_rows(connection: Connection, efforts: Iterable[SegmentEffort]) -> Iterator[Row]:
    for session in _read(connection, efforts)[1]:
        for number, unit in enumerate(_units(session), 1):
            first, duration = unit[0], unit[-1].time - unit[0].time
            insertions = sum(key.type == _INSERTION for key in unit)
            yield first.segment | {
                "Id": number,
                "Time": first.time,
                "Dur": duration,
                "Pause": first.pause,
                "DurTU": first.pause + duration,
                "Ins": insertions,
                "Del": len(unit) - insertions,
                "TTseg": "+".join(dict.fromkeys(str(key.segment["TTseg"]) for key in unit)),
                "Edit": _edit(unit),
            }


def _units(session: Iterable[_Keystroke]) -> Iterator[list[_Keystroke]]:
    unit: list[_Keystroke] = []
    for key in session:
        if unit and key.pause > _UNIT_PAUSE_MS:
            yield unit
            unit = []
        unit.append(key)
    if unit:
        yield unit


def _add_run(sums: Counter[str], run: list[_Keystroke]) -> None:
    sums.update(Nedit=1, PreGap=run[0].pause)
    for key in run:
        sums["Dur"] += key.pause
        sums["FDur"] += key.pause if key.pause < _BREAK_MS else 0
        sums["Ins" if key.type == _INSERTION else "Del"] += 1
    for ms in _THRESHOLDS_MS:
        for key in run[1:]:
            sums[f"TG{ms}" if key.pause > ms else f"TD{ms}"] += key.pause
            sums[f"TB{ms}"] += key.pause > ms


def _edit(unit: list[_Keystroke]) -> str:
    runs = (
        (kind, "".join(key.character for key in run)) for kind, run in groupby(unit, lambda key: key.type)
    )
    return "".join(text if kind == _INSERTION else f"[{text}]" for kind, text in runs)


def _read(
    connection: Connection, efforts: Iterable[SegmentEffort]
) -> tuple[list[tuple[Row, bool]], Iterator[Iterator[_Keystroke]]]:
    """Each segment with whether it was recorded, and the keystrokes of each session."""
    names, languages = editor_names(connection), read_languages(connection)
    segments, visits = [], defaultdict(list)
    for effort in efforts:
        segment = _description(effort, languages)
        segments.append((segment, bool(effort.tally and not effort.tally[NO_KEYS])))
        for revision in own_revisions(effort, names):
            visits[revision.editor, effort.segment.document].append(_visit(revision, segment))
    return segments, map(_keystrokes, visits.values())


def _description(effort: SegmentEffort, languages: LanguagePair) -> Row:
    segment, source, target = effort.segment, whole_source(effort), readable(effort.text)
    editor = effort.values["editor"]
    return {
        "assignment_id": segment.assignment_id,
        "Session": f"{editor}_{segment.document}" if editor else None,
        "SL": languages.source.code,
        "TL": languages.target.code,
        "Task": "P" if effort.start else "T",
        "Text": segment.document,
        "Part": editor,
        "STseg": segment.id,
        "TTseg": segment.id,
        "TokS": len(tokenize(source)),
        "LenS": len(source),
        "TokT": len(tokenize(target)),
        "LenT": len(target),
        "LenMT": len(readable(effort.start.text)) if effort.start else None,
    }


def _visit(revision: Revision, segment: Row) -> _Visit:
    changes = [step for step in revision.steps or () if step.act == Act.CHANGE]
    return _Visit(
        revision.order,
        revision.length_ms,
        segment,
        array("q", (step.ms for step in changes for _ in step.removed + step.inserted)),
        b"".join(b"\0" * len(step.removed) + b"\1" * len(step.inserted) for step in changes),
        "".join(step.removed + step.inserted for step in changes),
    )


def _keystrokes(visits: list[_Visit]) -> Iterator[_Keystroke]:
    start = previous = 0
    for visit in sorted(visits, key=lambda one: one.order):
        for ms, is_insertion, character in zip(
            visit.times, visit.are_insertions, visit.characters, strict=True
        ):
            kind = _INSERTION if is_insertion else _DELETION
            yield _Keystroke(visit.segment, start + ms, start + ms - previous, kind, character)
            previous = start + ms
        start += visit.length_ms
