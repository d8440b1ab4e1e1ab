"""A report for reading: what the window and the HTML page both show."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from sqlalchemy import Connection

from core.effort.columns import column_named, names_shown, shown
from core.effort.settings import MeasureSettings
from core.effort.summary import without_early_pace
from core.effort.totals import Totals
from core.localising import tr, tr_n
from core.reports.metric_columns import MetricValues
from core.results.column import Column
from core.store.settings import read_languages
from core.tables.sheets import Cell
from core.text.languages import LanguagePair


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

    def shown_columns(self, table: str) -> list[Column]:
        names = names_shown(table, self.settings) + self.metrics.columns_of(table)
        return [column_named(name, self.languages.source.word_unit) for name in names]

    def rows(self, table: str) -> list[dict[str, Cell]]:
        """Of the summary or of the engines."""
        if table == "summary":
            rows = self.totals.summary(self.settings, self.languages).rows()
        else:
            rows = self.totals.engine_rows(self.settings, self.languages)
        return [self.metrics.added_to(table, row) for row in rows]


class Headline(NamedTuple):
    title: str
    value: str
    explanation: str


def headlines(total: dict[str, Cell]) -> list[Headline]:
    """The first things to say about a summary's ``all`` row, in the window's language."""
    total = without_early_pace(total)

    def value(column: str) -> str:
        return shown(column, total.get(column))

    words, edited, timed, idle = (
        int(total.get(column) or 0)
        for column in ("source_words", "hter_segments", "timed_segments", "total_idle_segments")
    )
    if total["word_unit"] == "word":
        size, speed = tr_n("{count:,} source word", "{count:,} source words", words), tr("Words an hour")
    else:
        size = tr_n("{count:,} source character", "{count:,} source characters", words)
        speed = tr("Characters an hour")
    if total["words_per_hour"] is None:
        paced = tr("shown after a minute of confirmed work")
    else:
        paced = tr_n("in {count:,} segment timed", "in {count:,} segments timed", timed)
    if idle:
        taken_out = tr_n(
            "confirmed or not; idle time taken out of {count:,} segment",
            "confirmed or not; idle time taken out of {count:,} segments",
            idle,
        )
    else:
        taken_out = tr("confirmed or not; no idle time")
    return [
        Headline(
            tr("Confirmed"),
            tr("{done} of {all}", done=value("segments"), all=value("project_segments")),
            size,
        ),
        Headline(
            "HTER",
            value("hter"),
            tr_n(
                "in {count:,} segment post-edited from MT",
                "in {count:,} segments post-edited from MT",
                edited,
            ),
        ),
        Headline(
            tr("MT TER"), value("mt_ter"), tr("over all MT; {share} abandoned", share=value("mt_abandoned"))
        ),
        Headline(speed, value("words_per_hour"), paced),
        Headline(tr("Editing time"), value("total_time_s"), taken_out),
    ]
