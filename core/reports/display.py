"""How values read on a screen or a page. Files and JSON hold the plain numbers."""

from typing import NamedTuple

from core.formats.sheets import Cell
from core.metrics.catalogue import FRACTIONS, METRICS
from core.progress import counted

NOT_MEASURED = "–"
ORIGIN_NAMES = {
    "all": "All",
    "mt": "MT",
    "tm": "TM",
    "propagated": "Propagated",
    "imported": "Imported",
    "none": "From scratch",
}

_RATES = {"ter", "hter", "mt_ter", "mt_abandoned", "char_edit_rate", "pause_ratio", "share", "chosen_share"}
_RATES |= {prefix + name for prefix in ("h", "ref_") for name in FRACTIONS}
_TITLES = {
    **{f"h{name}": f"H{title}" for name, title in METRICS.items()},
    **{f"ref_{name}": f"Ref. {title}" for name, title in METRICS.items()},
    "ref_segments": "With reference",
    "id": "#",
    "origin": "From",
    "chosen_share": "Share chosen",
    "picked": "Picked by hand",
    "mt": "MT",
    "mt_ter": "MT TER",
    "mt_abandoned": "MT abandoned",
    "source_words": "{Unit}s",
    "timed_words": "{Unit}s timed",
    "time_s": "Time",
    "seconds_per_word": "s/{unit}",
    "words_per_hour": "{Unit}s/h",
    "keystrokes": "Keys",
    "pauses_1000": "Pauses ≥ 1 s",
}


class Headline(NamedTuple):
    title: str
    value: str
    explanation: str


def column_title(column: str, word_unit: str) -> str:
    title = _TITLES.get(column, column.replace("_", " ").capitalize())
    return title.format(unit=word_unit, Unit=word_unit.capitalize())


def shown(column: str, value: Cell) -> str:
    if value is None:
        return NOT_MEASURED
    if isinstance(value, str):
        return ORIGIN_NAMES[value] if column == "origin" else value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if column in _RATES:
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


def headlines(total: dict[str, Cell]) -> list[Headline]:
    """The first things to say about a summary's ``all`` row."""

    def value(column: str) -> str:
        return shown(column, total.get(column))

    def segments(column: str) -> str:
        return counted(int(total.get(column) or 0), "segment")

    unit = str(total["word_unit"])
    idle = (
        f"idle time taken out of {segments('idle_segments')}"
        if total.get("idle_segments")
        else "no idle time"
    )
    return [
        Headline(
            "Confirmed",
            f"{value('segments')} of {value('project_segments')}",
            counted(int(total["source_words"] or 0), f"source {unit}"),
        ),
        Headline("HTER", value("hter"), f"in {segments('hter_segments')} post-edited from MT"),
        Headline("MT TER", value("mt_ter"), f"over all MT; {value('mt_abandoned')} abandoned"),
        Headline(
            f"{unit.capitalize()}s an hour", value("words_per_hour"), f"in {segments('timed_segments')} timed"
        ),
        Headline("Editing time", value("time_s"), idle),
    ]
