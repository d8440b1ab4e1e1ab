"""A figure with its uncertainty, however that was found."""

from typing import NamedTuple

import numpy as np


class Estimate(NamedTuple):
    """With a 95% interval and the two-sided p of no effect, where the data and the method give them."""

    value: float
    low: float | None = None
    high: float | None = None
    p: float | None = None
    draws: np.ndarray | None = None  # of any resamples, by which two estimates are paired

    @property
    def cells(self) -> tuple[float, float | None, float | None]:
        """For its three columns."""
        return self.value, self.low, self.high

    def within(self, lowest: float, highest: float) -> "Estimate":
        """An interval stops at the ends of its scale."""
        if self.low is None or self.high is None:
            return self
        return self._replace(low=max(self.low, lowest), high=min(self.high, highest))

    def times(self, factor: float) -> "Estimate":
        low, high = (end and end * factor for end in (self.low, self.high))
        return Estimate(self.value * factor, *((high, low) if factor < 0 else (low, high)))


def cells_of(estimate: Estimate | None) -> tuple[float | None, float | None, float | None]:
    """Empty where there is no estimate."""
    return estimate.cells if estimate else (None, None, None)
