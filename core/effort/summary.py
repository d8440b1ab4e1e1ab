"""Totals over confirmed segments: sums first, rates from the sums."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ..metrics.profiles import Score
from ..store.suggestions import Origin
from ..tables.sheets import Cell
from ..text.languages import LanguagePair
from .segment import SegmentEffort, ratio
from .settings import MeasureSettings
from .visit import Tally, tally_values

ALL = "all"
_EDIT_COLUMNS = ("edits", "insertions", "deletions", "substitutions", "shifts")
_FEWEST_SEGMENTS_TO_PREDICT = 5
_SHORTEST_TIME_FOR_A_PACE_S = 60


class Share(NamedTuple):
    """What one segment adds to the totals."""

    origin: str
    general: Tally
    hter: Tally

    @property
    def is_timed(self) -> bool:
        """Whether speeds cover it."""
        return bool(self.general["timed_segments"])


def share_of(effort: SegmentEffort) -> Share:
    values, words = effort.values, _whole(effort.values["source_words"])
    general: Tally = Counter(project_segments=1)
    hter: Tally = Counter()
    origin, work, parts = str(values["origin"]), effort.work, len(effort.family.live)
    if effort.segment.confirmed:
        general.update(segments=1, source_words=words)
    else:
        general["words_left"] = 0 if effort.segment.locked else words
    if effort.tally is not None:
        general.update(total_visited=1, total_time_ms=effort.tally["time_ms"])
        general.update(total_idle_segments=int(effort.tally["idle_ms"] > 0))
    if not all(segment.confirmed for segment in effort.family.live):
        return Share(origin, general, hter)

    # What a client's file brought confirmed was post-edited elsewhere, if at all.
    if effort.hter and not (work.came_confirmed and origin == Origin.MT):
        hter.update(segments=parts, cost=int(effort.hter.edits), tokens=int(effort.hter.tokens))
        hter.update({name: _whole(values[name]) for name in _EDIT_COLUMNS})
    if effort.mt_ter and not work.came_confirmed:
        general.update(mt_tally(effort.mt_ter, abandoned=work.mt_abandoned))
    passed_through = origin == Origin.PROPAGATED and effort.start and effort.start.text == effort.text
    if effort.tally is not None and work.confirmed_in_visit and not passed_through:
        general.update(effort.tally)
        general.update(timed_segments=parts, timed_words=effort.family_words)
        general.update(idle_segments=int(effort.tally["idle_ms"] > 0), outliers=_whole(values["outlier"]))
    return Share(origin, general, hter)


def mt_tally(ter: Score, *, abandoned: bool) -> Tally:
    return Counter(
        mt_segments=1, mt_cost=int(ter.edits), mt_tokens=int(ter.tokens), mt_abandoned=int(abandoned)
    )


def mt_values(tally: Tally) -> dict[str, Cell]:
    if not tally["mt_segments"]:
        return {}
    return {
        "mt_ter": Score(tally["mt_cost"], tally["mt_tokens"]).rate,
        "mt_abandoned": tally["mt_abandoned"] / tally["mt_segments"],
        "mt_segments": tally["mt_segments"],
    }


class Summary:
    def __init__(self, settings: MeasureSettings, languages: LanguagePair) -> None:
        self._settings = settings
        self._word_unit = languages.source.word_unit
        self._general: dict[str, Tally] = defaultdict(Counter)
        self._hter: dict[str, Tally] = defaultdict(Counter)

    def add(self, share: Share) -> None:
        self._hter[share.origin].update(share.hter)
        for origin in ALL, share.origin:
            self._general[origin].update(share.general)

    def rows(self) -> list[dict[str, Cell]]:
        return [self.row(ALL), *(self.row(one.value) for one in Origin if self._general[one]["segments"])]

    def row(self, origin: str = ALL) -> dict[str, Cell]:
        """The HTER of ``all`` is the headline: origin mt alone, so that TM cannot flatter an engine."""
        general, hter = self._general[origin], self._hter[Origin.MT if origin == ALL else origin]
        row: dict[str, Cell] = {
            "origin": origin,
            "segments": general["segments"],
            "project_segments": general["project_segments"],
            "source_words": general["source_words"],
            "word_unit": self._word_unit,
            "hter_segments": hter["segments"],
            "timed_segments": general["timed_segments"],
        }
        if hter["segments"]:
            row |= {"hter": Score(hter["cost"], hter["tokens"]).rate, "target_tokens": hter["tokens"]}
            row |= {name: hter[name] for name in _EDIT_COLUMNS}
        row |= mt_values(general)
        if general["total_visited"]:
            row["total_time_s"] = general["total_time_ms"] / 1000
            row["total_idle_segments"] = general["total_idle_segments"]
        if general["timed_segments"]:
            row |= {name: general[name] for name in ("timed_words", "idle_segments", "outliers")}
            row["words_per_hour"] = ratio(general["timed_words"] * 3_600_000, general["time_ms"])
            row["seconds_per_word"] = ratio(general["time_ms"] / 1000, general["timed_words"])
            row |= tally_values(general, self._settings)
        return row

    def seconds_left(self) -> float | None:
        """The unconfirmed words at the speed so far."""
        general = self._general[ALL]
        seconds = general["time_ms"] / 1000
        if general["timed_segments"] < _FEWEST_SEGMENTS_TO_PREDICT or seconds < _SHORTEST_TIME_FOR_A_PACE_S:
            return None
        return ratio(general["words_left"] * seconds, general["timed_words"]) or None


def _whole(value: Cell) -> int:
    return int(value or 0)


def without_early_pace(total: dict[str, Cell]) -> dict[str, Cell]:
    """A row of totals for reading. Two quick confirmations would make millions of words an hour."""
    if float(total.get("time_s") or 0) >= _SHORTEST_TIME_FOR_A_PACE_S:
        return total
    return total | dict.fromkeys(("words_per_hour", "seconds_per_word"))
