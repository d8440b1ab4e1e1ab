"""How closely one predictor follows one target, by segment and by system."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...grouping import coded
from ...metrics.samples import Samples
from ...statistics.correlation import COEFFICIENTS, correlation, correlation_of_systems
from ...statistics.estimate import Estimate
from ...statistics.resampling import RESAMPLES, resampled_counts
from ..data.samples.targets import TrackedMeasure
from .predictors import Predictor, rate_of

SEGMENT, SYSTEM = "segment", "system"


class Tracked(NamedTuple):
    predictor: Predictor
    points: int  # translations, or systems
    segments: int
    estimates: dict[str, Estimate]  # by coefficient; empty if there is too little, or no variation


class Tracker:
    def __init__(self, samples: Samples, target: TrackedMeasure, seed: int) -> None:
        self.values, self._seed = target.values(samples.rows), seed
        self._statistics, self._score = rate_of(self.values, samples.rows, target.size)
        self._items = coded(row.item for row in samples.rows)
        self._systems = coded(row.system for row in samples.rows)

    def shared_with(self, predictor: Predictor) -> np.ndarray:
        return np.asarray(~(np.isnan(self.values) | np.isnan(predictor.values)))

    @property
    def systems(self) -> int:
        return len(set(self._systems[~np.isnan(self.values)]))

    @property
    def systems_share_segments(self) -> bool:
        known = ~np.isnan(self.values)
        pairs = set(zip(self._systems[known], self._items[known], strict=True))
        return len(pairs) == self.systems * len(set(self._items[known]))

    def by_segment(self, predictor: Predictor) -> Tracked:
        shared = self.shared_with(predictor)
        found = _by_coefficient(
            partial(correlation, predictor.values, self.values, self._items, seed=self._seed)
        )
        return Tracked(predictor, int(shared.sum()), len(set(self._items[shared])), found)

    def by_system(self, predictor: Predictor) -> Tracked:
        """A system's score and its target come from the same translations."""
        shared = self.shared_with(predictor)
        labels, items = np.unique(self._items[shared], return_inverse=True)
        systems = self._systems[shared]
        members = [np.flatnonzero(systems == system) for system in np.unique(systems)]

        def of_systems(statistics: np.ndarray, score: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
            parts = [(items[own], statistics[own].T.copy()) for own in members]
            batches = chain([np.ones((1, len(labels)))], resampled_counts(len(labels), RESAMPLES, self._seed))
            scores = (
                [score(np.einsum("ij,kj->ik", counts[:, at], own)) for at, own in parts] for counts in batches
            )
            return np.vstack(list(map(np.column_stack, scores)))

        x = of_systems(predictor.statistics[shared], predictor.score)
        y = of_systems(self._statistics[shared], self._score)
        found = _by_coefficient(partial(correlation_of_systems, x, y, seed=self._seed + 1))
        return Tracked(predictor, len(members), len(labels), found)


def _by_coefficient(correlate: Callable[[str], Estimate | None]) -> dict[str, Estimate]:
    return {name: estimate for name in COEFFICIENTS if (estimate := correlate(name))}
