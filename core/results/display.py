"""How values read on a screen or a page. Files and JSON hold the plain numbers."""

from functools import cache
from typing import NamedTuple

from core.localising import tr, tr_n, translatable
from core.tables.sheets import Cell

SHORTEST_TIME_FOR_A_PACE_S = 60
NOT_MEASURED = "–"
ORIGIN_NAMES = {
    "all": translatable("All"),
    "mt": translatable("MT"),
    "tm": translatable("TM"),
    "propagated": translatable("Propagated"),
    "imported": translatable("Imported"),
    "none": translatable("From scratch"),
}

_RATES = {"ter", "hter", "mt_ter", "mt_abandoned", "char_edit_rate", "pause_ratio", "share", "chosen_share"}
_METRIC_PREFIXES = {"h": "H", "ref_": "Ref. "}
_TITLES = {
    "id": "#",
    "hter": "HTER",
    "mt": translatable("MT"),
    "mt_ter": translatable("MT TER"),
    "mt_abandoned": translatable("MT abandoned"),
    "source": translatable("Source"),
    "target": translatable("Target"),
    "status": translatable("Status"),
    "origin": translatable("From"),
    "engine": translatable("Engine"),
    "segments": translatable("Segments"),
    "ref_segments": translatable("With reference"),
    "offered": translatable("Offered"),
    "chosen": translatable("Chosen"),
    "chosen_share": translatable("Share chosen"),
    "picked": translatable("Picked by hand"),
    "edits": translatable("Edits"),
    "effort_score": translatable("Effort score"),
    "time_s": translatable("Time"),
    "idle_s": translatable("Idle"),
    "keystrokes": translatable("Keys"),
    "pauses_1000": translatable("Pauses ≥ 1 s"),
}
_TITLES_BY_UNIT = {
    "source_words": (translatable("Words"), translatable("Characters")),
    "timed_words": (translatable("Words timed"), translatable("Characters timed")),
    "seconds_per_word": (translatable("s/word"), translatable("s/character")),
    "words_per_hour": (translatable("Words/h"), translatable("Characters/h")),
}


class _MetricColumn(NamedTuple):
    title: str = ""
    is_fraction: bool = False


class Headline(NamedTuple):
    title: str
    value: str
    explanation: str


def column_title(column: str, word_unit: str) -> str:
    """In English."""
    if column in _TITLES_BY_UNIT:
        return _TITLES_BY_UNIT[column][word_unit != "word"]
    return _TITLES.get(column) or _metric_column(column).title or column.replace("_", " ").capitalize()


def shown(column: str, value: Cell) -> str:
    if value is None:
        return NOT_MEASURED
    if isinstance(value, str):
        return ORIGIN_NAMES[value] if column == "origin" else value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if column in _RATES or _metric_column(column).is_fraction:
        return f"{value:.1%}"
    if column.endswith("_s") or column.startswith("pause_s_"):
        return duration(value)
    if column in ("id", "seq", "visit", "batch"):
        return str(value)
    return f"{value:,.0f}" if isinstance(value, int) or column == "words_per_hour" else f"{value:,.2f}"


def duration(seconds: float) -> str:
    if seconds < 59.95:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    if minutes < 60:
        return f"{minutes} min {rest} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min"


def without_early_pace(total: dict[str, Cell]) -> dict[str, Cell]:
    """A row of totals for reading. Two quick confirmations would make millions of words an hour."""
    if float(total.get("time_s") or 0) >= SHORTEST_TIME_FOR_A_PACE_S:
        return total
    return total | dict.fromkeys(("words_per_hour", "seconds_per_word"))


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


@cache
def _metric_column(column: str) -> _MetricColumn:
    for prefix, word in _METRIC_PREFIXES.items():
        if column.startswith(prefix):
            from core.metrics.catalogue import FRACTIONS, METRICS  # the window starts without every metric

            if (name := column.removeprefix(prefix)) in METRICS:
                return _MetricColumn(word + METRICS[name], name in FRACTIONS)
    return _MetricColumn()
