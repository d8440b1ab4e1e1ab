"""A report for reading: what the window and the HTML page both show."""

from dataclasses import dataclass

from sqlalchemy import Connection

from core.effort.engines import CHOICE_COLUMNS, EngineSummary
from core.effort.segment import measure_project
from core.effort.settings import MeasureSettings
from core.effort.summary import Summary, share_of
from core.formats.sheets import Cell
from core.metrics.differences import Piece
from core.progress import Progress
from core.store.settings import read_languages, read_settings
from core.text.languages import LanguagePair

SUMMARY_COLUMNS = (
    "origin",
    "segments",
    "source_words",
    "hter",
    "mt_ter",
    "timed_words",
    "time_s",
    "words_per_hour",
    "keystrokes",
)
ENGINE_COLUMNS = ("engine", *CHOICE_COLUMNS, "segments", "hter", "time_s", "words_per_hour", "keystrokes")
MEASURE_COLUMNS = ("origin", "hter", "edits", "time_s", "seconds_per_word", "keystrokes", "pauses_1000")


@dataclass
class Overview:
    languages: LanguagePair
    settings: MeasureSettings
    note: str
    summary: list[dict[str, Cell]]
    engines: list[dict[str, Cell]]
    segments: list[dict[str, Cell]]
    changes: list[list[Piece]]  # for each segment; empty where it has no edits
    timed: list[dict[str, Cell]]  # the segments that speeds cover


def read_overview(connection: Connection, settings: MeasureSettings, progress: Progress) -> Overview:
    languages = read_languages(connection)
    summary, engines = Summary(settings, languages), EngineSummary(settings, languages)
    overview = Overview(languages, settings, read_settings(connection).note, [], [], [], [], [])
    for effort in measure_project(connection, settings, progress):
        share = share_of(effort)
        summary.add(share)
        engines.add(effort, share)
        overview.segments.append(effort.values)
        overview.changes.append(effort.changes(settings.profile) if effort.values.get("edits") else [])
        if share.general["timed_segments"]:
            overview.timed.append(effort.values)
    overview.summary, overview.engines = summary.rows(), engines.rows()
    return overview
