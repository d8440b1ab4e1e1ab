"""Intervals from resampling whole groups of rows, such as a segment's post-edits."""

from collections.abc import Callable, Iterator

import numpy as np

from .estimate import Estimate

FEWEST_GROUPS = 10  # for an interval
RESAMPLES = 1000
DIGITS = 12  # values that differ by rounding alone are ties
_CELLS_AT_ONCE = 200_000


def times_drawn(chance: np.random.Generator, groups: int, resamples: int) -> np.ndarray:
    """How often each group is drawn, with replacement: a row for each resample."""
    drawn = chance.integers(groups, size=(resamples, groups)) + groups * np.arange(resamples)[:, None]
    return np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(float)


def resampled_counts(
    groups: int, resamples: int, seed: int, width: int = 0, cells: int = _CELLS_AT_ONCE
) -> Iterator[np.ndarray]:
    """``times_drawn`` in batches that stay small if made ``width`` wide. Too few groups give none."""
    chance, at_once = np.random.default_rng(seed), max(1, cells // max(groups, width))
    for done in range(0, resamples if groups >= FEWEST_GROUPS else 0, at_once):
        yield times_drawn(chance, groups, min(at_once, resamples - done))


def widened(value: float, draws: np.ndarray, groups: int) -> np.ndarray:
    """Resamples of few groups spread too little, as the normal curve does beside Student's t."""
    from scipy.special import ndtri, stdtrit

    if groups < 2:
        return draws
    factor = np.sqrt(groups / (groups - 1)) * stdtrit(groups - 1, 0.975) / ndtri(0.975)
    return np.asarray(value + (draws - value) * factor)


def percentile_estimate(value: float, draws: np.ndarray) -> Estimate:
    """It has an interval if nearly all resamples gave a value, not NaN, and they are not all alike."""
    valid = draws[~np.isnan(draws)]
    if not len(valid) or len(valid) < 0.95 * len(draws) or np.ptp(valid) < 10**-DIGITS:
        return Estimate(float(value), draws=draws)
    low, high = np.quantile(valid, [0.025, 0.975])
    return Estimate(float(value), float(low), float(high), draws=draws)


def lead(first: Estimate, second: Estimate, signs: tuple[float, float] = (1, 1)) -> Estimate:
    """How far the first of two estimates from the same resamples is above the second."""
    assert first.draws is not None
    assert second.draws is not None
    draws = signs[0] * first.draws - signs[1] * second.draws
    difference = percentile_estimate(signs[0] * first.value - signs[1] * second.value, draws)
    if difference.low is None:
        return difference
    valid = draws[~np.isnan(draws)]
    beyond = min((valid <= 0).sum(), (valid >= 0).sum())
    return difference._replace(p=min(1.0, float(2 * (beyond + 1) / (len(valid) + 1))))


def of_sums(
    columns: np.ndarray, groups: np.ndarray, statistic: Callable[[np.ndarray], float | None]
) -> Estimate | None:
    """A statistic of the columns' sums, with an interval from resampling whole groups of rows.

    With the same groups, two estimates' ``draws`` are paired.
    """
    value = statistic(columns.sum(axis=0))
    if value is None:
        return None
    labels, members = np.unique(groups, return_inverse=True)
    sums = np.column_stack([np.bincount(members, column) for column in columns.T])
    batches = resampled_counts(len(labels), RESAMPLES, seed=1)
    draws = [statistic(row) for counts in batches for row in np.einsum("ij,jk->ik", counts, sums)]
    return percentile_estimate(value, widened(value, np.array(draws, float), len(labels)))
