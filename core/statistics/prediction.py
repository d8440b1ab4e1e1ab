"""How well predictions meet the truth: errors, rankings and classes."""

import math
from typing import NamedTuple

import numpy as np

from .estimate import Estimate
from .resampling import DIGITS, of_sums


def mae(predicted: np.ndarray, actual: np.ndarray) -> float:
    return float(np.abs(np.subtract(predicted, actual)).mean())


def rmse(predicted: np.ndarray, actual: np.ndarray) -> float:
    return float(np.sqrt(np.square(np.subtract(predicted, actual)).mean()))


def coverage(low: np.ndarray, high: np.ndarray, actual: np.ndarray) -> float:
    """The share of true values inside their intervals, ends included."""
    return float((np.less_equal(low, actual) & np.less_equal(actual, high)).mean())


def delta_avg(predicted: np.ndarray, actual: np.ndarray, higher_is_better: bool = True) -> float | None:
    """WMT12's: by how much the rows ranked best are truly better than the mean. None for fewer than four.

    Rows with the same prediction share their mean, so the order of the rows cannot matter.
    """
    count, sign = len(actual), 1 if higher_is_better else -1
    if count < 4:
        return None
    truth = sign * (np.asarray(actual, float) - np.mean(actual))
    _, ties, sizes = np.unique(-sign * np.round(predicted, DIGITS), return_inverse=True, return_counts=True)
    heads = np.repeat(np.bincount(ties, truth) / sizes, sizes).cumsum() / np.arange(1, count + 1)
    quantiles = np.arange(2, count // 2 + 1)
    # Many numbers of quantiles share one size, and so one running sum.
    total, sizes = 0.0, count // quantiles
    for size in np.unique(sizes):
        tops = quantiles[sizes == size] - 1
        total += (heads[size - 1 :: size].cumsum()[tops - 1] / tops).sum()
    return float(total / len(quantiles))


class Confusion(NamedTuple):
    """Positive is what needs work. A measure is None where it would divide by zero."""

    hits: float
    false_alarms: float
    misses: float
    passes: float

    @property
    def precision(self) -> float | None:
        return _share(self.hits, self.hits + self.false_alarms)

    @property
    def recall(self) -> float | None:
        return _share(self.hits, self.hits + self.misses)

    @property
    def f1(self) -> float | None:
        return _share(2 * self.hits, 2 * self.hits + self.false_alarms + self.misses)

    @property
    def accuracy(self) -> float | None:
        return _share(self.hits + self.passes, sum(self))

    @property
    def mcc(self) -> float | None:
        """0 for a constant prediction, by convention; None if the truth has only one class."""
        hits, false_alarms, misses, passes = self
        true_sides = (hits + misses) * (passes + false_alarms)
        if not true_sides:
            return None
        spread = math.sqrt(true_sides * (hits + false_alarms) * (passes + misses))
        return _share(hits * passes - false_alarms * misses, spread) or 0.0


def outcomes(predicted: np.ndarray, actual: np.ndarray) -> np.ndarray:
    """A row for each answer, with 1 under its field of ``Confusion``."""
    said, true = np.asarray(predicted, bool), np.asarray(actual, bool)
    return np.column_stack([said & true, said & ~true, ~said & true, ~said & ~true]).astype(float)


def mean_of(values: np.ndarray, groups: np.ndarray, root: bool = False) -> Estimate | None:
    """With its interval. ``root`` gives the RMSE of squared errors."""

    def mean(sums: np.ndarray) -> float | None:
        found = _share(sums[0], sums[1])
        return math.sqrt(found) if found and root else found

    return of_sums(np.column_stack([values, np.ones(len(values))]), groups, mean)


def _share(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None


def logistic(log_odds: np.ndarray) -> np.ndarray:
    return np.asarray((1 + np.tanh(log_odds.astype(np.float64) / 2)) / 2)
