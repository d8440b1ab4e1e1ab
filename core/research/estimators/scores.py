"""The measures of one predictor, with intervals from resampling whole sources."""

from functools import partial

import numpy as np

from core.statistics.correlation import correlation
from core.statistics.estimate import Estimate
from core.statistics.prediction import Confusion, delta_avg, mean_of
from core.statistics.resampling import of_sums

Scores = dict[str, Estimate | None]

_CLASSES = ("precision", "recall", "f1", "mcc", "accuracy")


def error_scores(
    predicted: np.ndarray, actual: np.ndarray, items: np.ndarray, higher_is_worse: bool
) -> Scores:
    gain = delta_avg(predicted, actual, not higher_is_worse)
    return {
        "mae": _within(mean_of(np.abs(predicted - actual), items), 0, np.inf),
        "rmse": _within(mean_of((predicted - actual) ** 2, items, root=True), 0, np.inf),
        "pearson": correlation(predicted, actual, items, "pearson"),
        "spearman": correlation(predicted, actual, items, "spearman"),
        "delta_avg": None if gain is None else Estimate(round(gain, 12) + 0),
    }


def class_scores(counts: np.ndarray, items: np.ndarray) -> Scores:
    """``counts`` has the fields of a ``Confusion`` for each row."""

    def measure(name: str, sums: np.ndarray) -> float | None:
        found: float | None = getattr(Confusion(*sums), name)
        return found

    return {
        name: _within(of_sums(counts, items, partial(measure, name)), -1 if name == "mcc" else 0, 1)
        for name in _CLASSES
    }


def _within(estimate: Estimate | None, lowest: float, highest: float) -> Estimate | None:
    return estimate and estimate.within(lowest, highest)
