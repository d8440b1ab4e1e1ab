"""Systems scored on the same segments, from statistics that sum: intervals and paired tests."""

from collections.abc import Callable, Sequence

import numpy as np

from .estimate import Estimate
from .resampling import percentile_estimate, resampled_counts, widened

RESAMPLES, TRIALS = 2000, 10_000
_CELLS_AT_ONCE = 4_000_000
_ROUNDING = 1e-12

Score = Callable[[np.ndarray], np.ndarray]  # of sums along the last axis


def system_scores(statistics: np.ndarray, score: Score, seed: int) -> list[Estimate]:
    """``statistics`` is by system, segment and statistic. All systems get the same resamples."""
    systems, segments, _ = statistics.shape
    values = score(statistics.sum(axis=1))
    batches = resampled_counts(segments, RESAMPLES, seed, cells=_CELLS_AT_ONCE)
    draws = np.hstack([np.empty((systems, 0)), *(score(_summed(counts, statistics)) for counts in batches)])
    return [
        percentile_estimate(value, widened(value, own, segments))
        for value, own in zip(values, draws, strict=True)
    ]


def randomised_p(
    statistics: np.ndarray,
    score: Score,
    pairs: Sequence[tuple[int, int]],
    seed: int,
    step: Callable[[], None],
) -> list[float]:
    """Two-sided, by paired approximate randomisation: each trial swaps the two outputs of random segments."""
    chance, segments = np.random.default_rng(seed), statistics.shape[1]
    first, second = np.array(pairs).T
    sums = statistics.sum(axis=1, keepdims=True)
    observed = abs(score(sums[first]) - score(sums[second]))
    as_large = np.zeros(len(pairs))
    at_once = max(1, _CELLS_AT_ONCE // max(segments, len(pairs) * statistics.shape[2]))
    for done in range(0, TRIALS, at_once):
        step()
        swapped = _summed(chance.random((min(at_once, TRIALS - done), segments)) < 0.5, statistics)
        kept = sums - swapped
        by_chance = score(kept[first] + swapped[second]) - score(kept[second] + swapped[first])
        as_large += (abs(by_chance) >= observed - _ROUNDING).sum(axis=1)
    return [float(p) for p in (as_large + 1) / (TRIALS + 1)]


def _summed(times: np.ndarray, statistics: np.ndarray) -> np.ndarray:
    """By system, row of ``times`` and statistic, in one large product."""
    return np.tensordot(times.astype(float), statistics, (1, 1)).swapaxes(0, 1)
