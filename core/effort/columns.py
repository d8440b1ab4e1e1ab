"""The columns of a report's tables."""

from collections import Counter

from core.effort.engines import CHOICE_COLUMNS
from core.effort.settings import MeasureSettings
from core.effort.summary import EDIT_COLUMNS
from core.effort.visit import tally_values

TOTAL_COLUMNS = ("total_time_s", "total_idle_segments")  # of all segments, confirmed or not


def segment_columns(settings: MeasureSettings) -> list[str]:
    return [
        *(
            "id",
            "document",
            "editor",
            "source",
            "mt",
            "target",
            "revision",
            "status",
            "origin",
            "engine",
            "match",
        ),
        *(
            "hter",
            *EDIT_COLUMNS,
            "mt_ter",
            "mt_abandoned",
            "char_edit_rate",
            "source_words",
            "target_tokens",
            "tag_edits",
        ),
        *("seconds_per_word", "visits", "outlier", "first_key_s", "review_s", *_tally_columns(settings)),
        *("ksr", "ksmr", "pause_ratio", "average_pause_ratio", "pause_to_word_ratio", "external_id"),
        *("measured_in", "engine_version", "confidence", "effort_score", "rules"),
    ]


def summary_columns(settings: MeasureSettings) -> list[str]:
    return [
        *("origin", "segments", "project_segments", "source_words", "word_unit"),
        *("hter", "hter_segments", *EDIT_COLUMNS, "target_tokens", "mt_ter", "mt_abandoned"),
        *("words_per_hour", "seconds_per_word", "timed_segments", "timed_words", "idle_segments", "outliers"),
        *(*_tally_columns(settings), "mt_segments", *TOTAL_COLUMNS),
    ]


def engine_columns(settings: MeasureSettings) -> list[str]:
    unshared = ("origin", "project_segments", *TOTAL_COLUMNS)
    shared = [one for one in summary_columns(settings) if one not in unshared]
    return ["engine", "engine_version", *CHOICE_COLUMNS, *shared]


def visit_columns(settings: MeasureSettings) -> list[str]:
    return [
        *("visit", "id", "editor", "role", "started_at", "length_s", "closed", "confirmed"),
        *("first_key_s", "review_s", *_tally_columns(settings)),
    ]


def event_columns(_: MeasureSettings) -> list[str]:
    return [
        *("seq", "id", "actor", "visit", "ms", "batch", "kind", "cause", "key", "detail"),
        *("position", "removed", "inserted", "suggestion", "reverts"),
    ]


def _tally_columns(settings: MeasureSettings) -> list[str]:
    return list(tally_values(Counter(), settings))


# An effort row is one participant's finished work on one segment, ``item``. The first three columns are
# always there; what was not measured is absent or None. ``edits`` over ``target_tokens`` is the HTER.
EFFORT_COLUMNS = (
    *("participant", "item", "condition", "engine", "text", "source_words", "source_chars", "time_s"),
    *(
        "keystrokes",
        "pauses_300",
        "pauses_1000",
        "pause_s_300",
        "pause_s_1000",
        "hter",
        "edits",
        "target_tokens",
    ),
)
