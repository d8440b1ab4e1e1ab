"""Tables of the CRITT Translation Process Research Database, by the definitions of its version 2.

A session is one person's visits to one document, laid end to end. A keystroke is a character that was
inserted or deleted by hand.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import Connection

from core.effort.segment import SegmentEffort
from core.formats.recording import NO_KEYS, Act, Revision
from core.formats.sheets import Cell
from core.reports.revisions import own_revisions, whole_source
from core.store.editors import editor_names
from core.store.settings import read_languages
from core.text.tagged import readable
from core.text.tokens import tokenize

Row = dict[str, Cell]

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
NUMBER_COLUMNS = (
    *("Id", "STseg", *_MEASURES, "TokS", "LenS", "TokT", "LenT", "LenMT", "Time", "Pause", "DurTU"),
)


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
    for number, (row, is_recorded) in enumerate(segments, 1):
        measures = {name: sums[row["assignment_id"]][name] for name in _MEASURES if is_recorded}
        yield {**row, "Id": number, **measures}


def keystroke_rows(connection: Connection, efforts: Iterable[SegmentEffort]) -> Iterator[Row]:
    for session in _read(connection, efforts)[1]:
        for number, key in enumerate(session, 1):
            row: Row = {"Id": number, "Time": key.time, "Pause": key.pause, "Type": key.type}
            yield key.segment | row | {"Char": key.character}


def unit_rows(connection: Connection, efforts: Iterable[SegmentEffort]) -> Iterator[Row]:
    for session in _read(connection, efforts)[1]:
        units: list[list[_Keystroke]] = []
        for key in session:
            if not units or key.pause > _UNIT_PAUSE_MS:
                units.append([])
            units[-1].append(key)
        for number, unit in enumerate(units, 1):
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
) -> tuple[list[tuple[Row, bool]], Iterator[list[_Keystroke]]]:
    """Each segment with whether it was recorded, and the keystrokes of each session."""
    names, languages = editor_names(connection), read_languages(connection)
    segments, visits = [], defaultdict(list)
    for effort in efforts:
        row = _description(effort) | {"SL": languages.source.code, "TL": languages.target.code}
        revisions = own_revisions(connection, effort, names)
        segments.append((row, bool(effort.tally and not effort.tally[NO_KEYS])))
        for revision in revisions:
            visits[revision.editor, effort.segment.document].append((revision, row))
    return segments, (list(_keystrokes(session)) for session in visits.values())


def _description(effort: SegmentEffort) -> Row:
    segment, source, target = effort.segment, whole_source(effort), readable(effort.text)
    editor, task = effort.values["editor"], "P" if effort.start else "T"
    return {
        "assignment_id": segment.assignment_id,
        "Session": f"{editor}_{segment.document}" if editor else None,
        "Task": task,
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


def _keystrokes(visits: list[tuple[Revision, Row]]) -> Iterator[_Keystroke]:
    start = previous = 0
    for revision, row in sorted(visits, key=lambda visit: visit[0].order):
        for step in (one for one in revision.steps or () if one.act == Act.CHANGE):
            for kind, text in (_DELETION, step.removed), (_INSERTION, step.inserted):
                for character in text:
                    yield _Keystroke(row, start + step.ms, start + step.ms - previous, kind, character)
                    previous = start + step.ms
        start += revision.length_ms
