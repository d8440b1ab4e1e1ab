"""A report for reading: what the window and the HTML page both show."""

from dataclasses import dataclass, field
from typing import Self

from sqlalchemy import Connection

from core.effort.engines import CHOICE_COLUMNS
from core.effort.settings import MeasureSettings
from core.effort.totals import Totals
from core.reports.metric_columns import MetricValues
from core.store.settings import read_languages
from core.tables.sheets import Cell
from core.text.languages import LanguagePair

SUMMARY_COLUMNS = (
    "origin",
    "segments",
    "source_words",
    "hter",
    "mt_ter",
    "timed_words",
    "time_s",
    "idle_s",
    "words_per_hour",
    "keystrokes",
)
ENGINE_COLUMNS = (
    *("engine", *CHOICE_COLUMNS, "segments", "hter", "mt_ter", "mt_abandoned"),
    *("time_s", "words_per_hour", "keystrokes"),
)
MEASURE_COLUMNS = (
    "origin",
    "hter",
    "edits",
    "effort_score",
    "time_s",
    "seconds_per_word",
    "keystrokes",
    "pauses_1000",
)


@dataclass
class Overview:
    """The totals. Segments' rows are too many to hold, and are read as they are shown."""

    languages: LanguagePair
    settings: MeasureSettings
    totals: Totals
    metrics: MetricValues = field(default_factory=MetricValues)

    @classmethod
    def of(cls, connection: Connection, settings: MeasureSettings, totals: Totals) -> Self:
        return cls(read_languages(connection), settings, totals)

    @property
    def signature(self) -> str:
        return self.settings.signature + self.metrics.signature

    def rows(self, table: str) -> list[dict[str, Cell]]:
        """Of the summary or of the engines."""
        if table == "summary":
            rows = self.totals.summary(self.settings, self.languages).rows()
        else:
            rows = self.totals.engine_rows(self.settings, self.languages)
        return [self.metrics.added_to(table, row) for row in rows]
