"""Which segments the grid shows, and in what order."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.localising import translatable
from core.progress import Progress
from core.store.outline import Outline
from core.store.segments import Segment
from core.store.suggestions import Origin
from core.text.tagged import plain
from core.text.tokens import nfc

Mask = NDArray[np.bool_]  # by place

STATES: dict[str, Callable[[Segment], bool]] = {
    translatable("All segments"): lambda _: True,
    translatable("Unconfirmed"): lambda segment: not segment.finished,
    translatable("Untouched"): lambda segment: segment.unread and not segment.locked,
    translatable("Drafts"): lambda segment: not segment.finished and not segment.unread,
    translatable("Confirmed"): lambda segment: segment.confirmed,
    translatable("Locked"): lambda segment: segment.locked,
    translatable("From MT"): lambda segment: segment.origin == Origin.MT,
    translatable("From TM"): lambda segment: segment.origin == Origin.TM,
    translatable("From exact matches"): lambda segment: (segment.match or 0) >= 100,
    translatable("Propagated"): lambda segment: segment.origin == Origin.PROPAGATED,
}


class EffortChoice(NamedTuple):
    """A choice of segments, and of their order, by the HTER that is expected of them."""

    direction: int = 0
    lowest: float = -inf
    highest: float = inf


EFFORTS = {
    translatable("In text order"): EffortChoice(),
    translatable("Least work first"): EffortChoice(1),
    translatable("Most work first"): EffortChoice(-1),
    translatable("Light work: up to 15%"): EffortChoice(highest=0.155),
    translatable("Medium work: 15 to 40%"): EffortChoice(lowest=0.155, highest=0.395),
    translatable("Heavy work: 40% or more"): EffortChoice(lowest=0.395),
}


class Filter(NamedTuple):
    state: str = next(iter(STATES))
    document: str | None = None
    text: str = ""
    effort: str = next(iter(EFFORTS))

    def test(self) -> Callable[[Segment], bool]:
        """Text is sought in source and target; "#12" finds a segment by its number or its file's id."""
        wanted, in_state = _folded(self.text), STATES[self.state]

        def passes(segment: Segment) -> bool:
            if not in_state(segment) or self.document not in (None, segment.document):
                return False
            if not wanted or self.text in (f"#{segment.id}", f"#{segment.external_id}"):
                return True
            return wanted in _folded(plain(segment.source)) or wanted in _folded(plain(segment.target))

        return passes

    @property
    def reads_segments(self) -> bool:
        return self._replace(effort=Filter().effort) != Filter()

    def mask(self, segments: Outline, progress: Progress) -> Mask:
        if not self.reads_segments:
            return np.ones(len(segments), bool)
        return np.fromiter(map(self.test(), progress.track("", segments)), bool)


def _folded(text: str) -> str:
    return nfc(text).casefold().replace("\u00a0", " ").replace("\u202f", " ")
