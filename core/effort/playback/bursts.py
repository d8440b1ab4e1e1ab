"""Bursts of typing, and the pauses between them. The pauses are those that the report counts."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ...editing.events import Event, Kind
from ...tables.sheets import Cell
from ...tables.table import Table
from ...text.tagged import plain
from ..visit import KEYSTROKES, WORKING_SHARES, is_by_hand, is_pause
from .steps import Playback, PlaybackStep
from .timeline import Spans

_COLUMNS = (
    *("burst", "id", "editor", "visit", "start_s", "duration_s", "gap_s", "after_pause", "keystrokes"),
    *("chars_inserted", "chars_deleted", "position", "inserted", "deleted", "signature"),
)


@dataclass
class Burst:
    index: int  # of its first key among the steps
    start_ms: int
    end_ms: int
    gap_ms: int  # the working time before it, back to the last key or to the start of the visit
    keystrokes: int = 0
    changes: list[Event] = field(default_factory=list)


class Bursts:
    def __init__(self, playback: Playback, threshold_ms: int) -> None:
        self._playback, self.threshold_ms = playback, threshold_ms
        self.all = _bursts(playback, threshold_ms)
        self.starts = [burst.index for burst in self.all]
        self.spans = Spans((burst.start_ms, burst.end_ms) for burst in self.all)
        after_pauses = [burst for burst in self.all if is_pause(burst.gap_ms, threshold_ms)]
        self.pause_count = len(after_pauses)
        self.pauses = Spans(span for burst in after_pauses for span in _pause(playback.steps, burst))

    def table(self) -> Table:
        return Table("bursts", _COLUMNS, self._rows())

    def _rows(self) -> Iterator[dict[str, Cell]]:
        playback = self._playback
        signature = replace(playback.settings, pause_ms=(self.threshold_ms,)).signature
        for number, burst in enumerate(self.all, 1):
            key = playback.steps[burst.index].event
            inserted, deleted = "".join(plain(one.inserted) for one in burst.changes), _deleted(burst.changes)
            yield {
                "burst": number,
                "id": playback.tracks[key.assignment_id].segment.id,
                "editor": playback.visits[key.visit_id or 0].editor,
                "visit": key.visit_id,
                "start_s": burst.start_ms / 1000,
                "duration_s": (burst.end_ms - burst.start_ms) / 1000,
                "gap_s": burst.gap_ms / 1000,
                "after_pause": is_pause(burst.gap_ms, self.threshold_ms),
                "keystrokes": burst.keystrokes,
                "chars_inserted": len(inserted),
                "chars_deleted": len(deleted),
                "position": burst.changes[0].position if burst.changes else None,
                "inserted": inserted,
                "deleted": deleted,
                "signature": signature,
            }


def _bursts(playback: Playback, threshold_ms: int) -> list[Burst]:
    """Time that does not count is no pause, but nobody types through it, so it ends a burst too."""
    found: list[Burst] = []
    visit_id, is_open, follows_key = None, False, False
    for index, (event, ms, tick, *_) in enumerate(playback.steps):
        if tick is None:
            continue
        if event.visit_id != visit_id or tick.idle or (tick.elapsed and tick.share not in WORKING_SHARES):
            visit_id, is_open, follows_key = event.visit_id, False, False
        if tick.gap is not None:
            if not is_open or is_pause(tick.gap, threshold_ms):
                found.append(Burst(index, ms, ms, tick.gap))
            found[-1].end_ms, is_open, follows_key = ms, True, True
            found[-1].keystrokes += event.key in KEYSTROKES
        elif event.kind in (Kind.KEY, Kind.CLICK):
            follows_key = False  # what a menu or the mouse changes is in no burst
        elif follows_key and is_by_hand(event, playback.by_hand):
            found[-1].changes.append(event)
    return found


def _pause(steps: list[PlaybackStep], burst: Burst) -> list[tuple[int, int]]:
    """The stretches of working time that make up the gap before a burst."""
    parts: list[tuple[int, int]] = []
    index, left = burst.index, burst.gap_ms
    while left > 0:
        _, ms, tick, *_ = steps[index]
        if tick and tick.elapsed > tick.idle and tick.share in WORKING_SHARES:
            start, end = tick.spans(ms)[tick.share]
            left -= end - start
            if parts and parts[-1][0] == end:
                end = parts.pop()[1]
            parts.append((start, end))
        index -= 1
    return parts[::-1]


def _deleted(changes: list[Event]) -> str:
    """What a run of Backspace took reads forwards."""
    runs: list[list[str]] = []
    previous = None
    for change in changes:
        if change.removed and previous and not previous.inserted and change.position < previous.position:
            runs[-1].append(plain(change.removed))
        elif change.removed:
            runs.append([plain(change.removed)])
        previous = change if change.removed else None
    return "".join(piece for run in runs for piece in reversed(run))
