"""What a replay draws: the kinds of time, and the place of each change against time."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ...editing.events import Kind
from ...text.tagged import to_units
from ..visit import SHARES, is_by_hand
from .steps import Playback

MARKS = ("inserted", "deleted", "other")
_ROUND = 20  # positions


class Spans:
    """Stretches of time in ms, in order and without overlap."""

    def __init__(self, spans: Iterable[tuple[int, int]]) -> None:
        self.starts, self.ends = np.array([*spans], float).reshape(-1, 2).T.copy()
        self._before = np.concatenate([[0], np.cumsum(self.ends - self.starts)])
        self.total_ms = int(self._before[-1])

    @classmethod
    def joined(cls, spans: Iterable[tuple[int, int]]) -> "Spans":
        """Those that touch become one, and empty ones are left out."""
        whole: list[tuple[int, int]] = []
        for start, end in spans:
            if whole and whole[-1][1] == start:
                whole[-1] = whole[-1][0], end
            elif end > start:
                whole.append((start, end))
        return cls(whole)

    def within(self, start: float, end: float) -> slice:
        return slice(int(self.ends.searchsorted(start)), int(self.starts.searchsorted(end, "right")))

    def holds(self, ms: float) -> bool:
        index = self.ends.searchsorted(ms, "right")
        return bool(index < len(self.starts) and self.starts[index] <= ms)

    def coverage(self, start: float, end: float, columns: int) -> np.ndarray:
        """The share that is covered of each of so many equal parts of that time. Needs a span."""
        edges = np.linspace(start, end, columns + 1)
        begun = self.starts.searchsorted(edges, "right")
        to_come = np.where(begun > 0, np.maximum(self.ends[begun - 1] - edges, 0), 0)
        return np.asarray(np.diff(self._before[begun] - to_come) / np.diff(edges))


class Marks(NamedTuple):
    """Changes in order of time. Each covers the positions from ``low`` up to ``high``."""

    ms: np.ndarray
    low: np.ndarray
    high: np.ndarray

    def during(self, start: float, end: float) -> "Marks":
        part = slice(self.ms.searchsorted(start), self.ms.searchsorted(end, "right"))
        return Marks(*(values[part] for values in self))

    def distinct(self, start: float, end: float, ms_a_cell: float, units_a_cell: float) -> "Marks":
        """Those in that time, but only one of any that a drawing with such cells cannot tell apart."""
        ms, low, high = self.during(start, end)
        cells = np.array([(ms - start) / ms_a_cell, low / units_a_cell, (high - low) / units_a_cell], int)
        keys = np.ravel_multi_index(tuple(cells), tuple(cells.max(axis=1, initial=0) + 1))
        kept = np.unique(keys, return_index=True)[1]
        return Marks(ms[kept], low[kept], high[kept])


class Band(NamedTuple):
    """The positions that one segment's changes take on the chart."""

    segment_id: int
    low: int
    high: int


class Timeline:
    def __init__(self, playback: Playback) -> None:
        self.length_ms = playback.length_ms
        timed = [step.tick.spans(step.ms) for step in playback.steps if step.tick and step.tick.elapsed]
        self.shares = {share: Spans.joined(one[share] for one in timed if share in one) for share in SHARES}
        self.visit_starts = np.array([playback.steps[index].ms for index in playback.visit_starts], float)

        changes = [*_changes(playback)]
        reach = dict.fromkeys(playback.tracks, 1)
        for change in changes:
            reach[change.assignment_id] = max(reach[change.assignment_id], change.high)
        bands: dict[int, Band] = {}
        self.height = 0
        for key, track in playback.tracks.items():
            low, self.height = self.height, self.height + max(reach[key], len(to_units(track.segment.target)))
            bands[key] = Band(track.segment.id, low, self.height)
        self.bands = list(bands.values())
        rows: dict[str, list[tuple[int, int, int]]] = {mark: [] for mark in MARKS}
        for mark, ms, key, low, high in changes:
            rows[mark].append((ms, bands[key].low + low, bands[key].low + high))
        self.marks = {mark: Marks(*np.array(rows[mark], float).reshape(-1, 3).T.copy()) for mark in MARKS}

    def positions(self, start: float, end: float) -> tuple[int, int]:
        """What a chart of that time must span: all of the text, or when zoomed in the part that changes."""
        shown = [marks for marks in (one.during(start, end) for one in self.marks.values()) if len(marks.ms)]
        if not shown or end - start >= self.length_ms:
            return 0, self.height
        low, high = int(min(one.low.min() for one in shown)), int(max(one.high.max() for one in shown))
        if len(self.bands) == 1:
            return low // _ROUND * _ROUND, -(-high // _ROUND) * _ROUND
        touched = [band for band in self.bands if band.low < high and band.high > low]
        return touched[0].low, touched[-1].high

    def share_at(self, ms: float) -> str | None:
        """None if no time was recorded."""
        moment = min(ms, self.length_ms - 1)
        return next((share for share, spans in self.shares.items() if spans.holds(moment)), None)


class _Change(NamedTuple):
    mark: str
    ms: int
    assignment_id: int
    low: int
    high: int


def _changes(playback: Playback) -> Iterable[_Change]:
    for event, ms, tick, *_ in playback.steps:
        if tick and event.kind == Kind.CHANGE:
            by_hand = is_by_hand(event, playback.by_hand)
            for mark, text in ("deleted", event.removed), ("inserted", event.inserted):
                if text:
                    high = event.position + (len(to_units(text)) if "<" in text else len(text))
                    yield _Change(mark if by_hand else "other", ms, event.assignment_id, event.position, high)
