"""Other tools' tables, computed from the log by those tools' definitions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from ... import __version__
from ...effort.segment import SegmentEffort
from ...errors import choose_from
from ...localising import tr, translatable
from ...results.column import Safety
from ...tables.sheets import Cell
from ...tables.table import Table
from . import divemt, tprdb
from .revisions import holds_measures


class Preset(NamedTuple):
    title: str
    version: str  # raised whenever a definition changes
    columns: Sequence[str]
    on_screen: Sequence[str]
    rows: Callable[[Connection, Iterable[SegmentEffort]], Iterable[dict[str, Cell]]]
    safe: Mapping[str, Safety]  # without text, by column

    @property
    def signature(self) -> str:
        return f"redraft:{__version__}|preset:{self.version}|idle:none"


PRESETS = {
    "divemt": Preset(
        translatable("DivEMT’s columns"),
        "divemt.1",
        divemt.COLUMNS,
        ("unit_id", "subject_id", "edit_time", "k_total", "n_pause_geq_300", "words_per_hour"),
        divemt.rows,
        divemt.SAFE,
    ),
    "tprdb": Preset(
        translatable("TPR-DB’s segments (SG)"),
        "tprdb.1|tables:2|tok:uax29",
        tprdb.SEGMENT_COLUMNS,
        ("STseg", "Part", "Nedit", "Dur", "PreGap", "TB1000", "Ins", "Del"),
        tprdb.segment_rows,
        tprdb.SAFE,
    ),
    "tprdb-kd": Preset(
        translatable("TPR-DB’s keystrokes (KD), with erased text"),
        "tprdb-kd.1|tables:2",
        tprdb.KEYSTROKE_COLUMNS,
        ("Id", "Part", "TTseg", "Time", "Pause", "Type", "Char"),
        tprdb.keystroke_rows,
        tprdb.SAFE,
    ),
    "tprdb-pu": Preset(
        translatable("TPR-DB’s production units (PU), with erased text"),
        "tprdb-pu.1|tables:2|pause:1000ms",
        tprdb.UNIT_COLUMNS,
        ("Id", "Part", "TTseg", "Time", "Dur", "Pause", "Edit"),
        tprdb.unit_rows,
        tprdb.SAFE,
    ),
}


def find_preset(name: str) -> Preset:
    if name not in PRESETS:
        raise choose_from(PRESETS, tr("There is no preset “{name}”.", name=name))
    return PRESETS[name]


def preset_table(connection: Connection, name: str, efforts: Iterable[SegmentEffort]) -> Table:
    """Beside its columns, each row has ``assignment_id``. Read the rows before the connection closes."""
    preset = find_preset(name)
    signature: dict[str, Cell] = {"signature": preset.signature}
    rows = (row | signature for row in preset.rows(connection, filter(holds_measures, efforts)))
    return Table(name, [*preset.columns, "signature"], rows)
