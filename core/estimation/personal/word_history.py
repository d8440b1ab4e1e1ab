"""Which words, and pairs of words, an editor changes and which they keep."""

from collections.abc import Sequence

import numpy as np

# Words are counted in slots that many share, so the counts hold no text.
SLOTS = 1 << 16
_DOUBT = 2  # sightings at the editor's usual rate that each slot starts with
_USUAL_RATE, _USUAL_WEIGHT = 0.3, 100  # the share of words changed, until the editor's own is known


def slots_of(codes: Sequence[int]) -> np.ndarray:
    """A row for each token: its own slot, and that of the pair that it ends."""
    pairs = [
        (code % SLOTS, (before * 31 + (code >> 16)) % SLOTS)
        for before, code in zip([0, *codes], codes, strict=False)
    ]
    return np.array(pairs, dtype=np.uint16).reshape(-1, 2)


class WordMemory:
    def __init__(self) -> None:
        self.seen, self.changed = np.zeros((2, SLOTS), dtype=np.int64)
        self._seen_in_all = self._changed_in_all = 0

    def count(self, slots: np.ndarray, changed: np.ndarray, times: int = 1) -> None:
        """-1 times takes it back."""
        self.add(slots.ravel(), np.full(slots.size, times), np.repeat(changed, 2) * times)

    def add(self, slots: np.ndarray, seen: np.ndarray, changed: np.ndarray) -> None:
        np.add.at(self.seen, slots, seen)
        np.add.at(self.changed, slots, changed)
        self._seen_in_all += int(seen.sum())
        self._changed_in_all += int(changed.sum())

    @property
    def rate(self) -> float:
        return (self._changed_in_all + _USUAL_RATE * _USUAL_WEIGHT) / (self._seen_in_all + _USUAL_WEIGHT)

    def excess(self, slots: np.ndarray) -> np.ndarray:
        """How much more often than this editor's usual word each was changed; 0 for one never seen."""
        if slots.size > SLOTS:
            return np.asarray(self.excess(np.arange(SLOTS))[slots])
        seen, rate = self.seen[slots], self._changed_in_all / max(1, self._seen_in_all)
        return np.asarray((self.changed[slots] - seen * rate) / (seen + _DOUBT))

    def of_segment(self, slots: np.ndarray) -> float:
        return float(self.excess(slots).mean()) if slots.size else 0.0
