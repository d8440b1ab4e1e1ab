"""Which families and indicators matter, by cross-validation within the training rows.

The word classifier's risks draw on every indicator, so a set that held them would not be small. They are
left out of all sets but the model's own.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ...localising import tr
from ...progress import Progress
from ...statistics.correlation import correlation
from ...statistics.prediction import mae, rmse
from ...statistics.ridge import Ridge
from ..cases import IndicatorFamily
from .learners import Scaler
from .training import Matrix

_PENALTIES = (10.0, 100.0, 1000.0)
_STANDARD_ERRORS = 1.96


@dataclass(frozen=True)
class IndicatorTrial:
    """The final learner on some indicators, scored on held-out folds."""

    kind: str  # model, all, smallest, alone, without or mean
    family: str | None
    indicators: int
    mae: float
    rmse: float
    pearson: float | None
    spearman: float | None
    as_good: bool  # as all the indicators


@dataclass(frozen=True)
class Indicator:
    name: str
    family: str
    spearman: float | None  # of it alone with the label
    loss: float  # the share by which the squared error grows without it
    explained: float  # the share of the label's variance that as many indicators as up to this one explain


@dataclass(frozen=True)
class Importance:
    trials: list[IndicatorTrial]
    indicators: list[Indicator]  # in the order of their selection
    smallest: int  # how many of the first do as well as all
    beats_mean: bool  # the model does, beyond noise


def find_importance(matrix: Matrix, progress: Progress) -> Importance:
    names = [name for name in matrix.indicators if name not in matrix.mixed]
    values = matrix.values[:, [name in names for name in matrix.indicators]]
    truth, folds = matrix.scale.evened(matrix.labels), matrix.folds
    items = np.unique([row.item for row in matrix.examples], return_inverse=True)[1]

    @cache
    def predicted(chosen: frozenset[str]) -> np.ndarray:
        progress.on_step(tr("Finding which indicators matter: a set of {number}", number=len(chosen)))
        if chosen:
            return matrix.refit(chosen)
        # On the learner's scale, or a skewed label alone would make any indicator look useful.
        means = {fold: truth[folds != fold].mean() for fold in np.unique(folds)}
        return matrix.scale.restored(np.array([means[fold] for fold in folds]))

    def does_as_well(chosen: Sequence[str], others: Sequence[str] = names) -> bool:
        own, whole = (matrix.scale.evened(predicted(frozenset(one))) - truth for one in (chosen, others))
        return within_noise(own**2, whole**2, items)

    def coefficient_of(found: np.ndarray, coefficient: str = "spearman") -> float | None:
        estimate = correlation(found, matrix.labels, items, coefficient, resamples=0)
        return estimate and estimate.value

    def trial(kind: str, chosen: Sequence[str], family: IndicatorFamily | None = None) -> IndicatorTrial:
        found = predicted(frozenset(chosen))
        errors = mae(found, matrix.labels), rmse(found, matrix.labels)
        # The means of other folds differ by chance alone, and against the held-out fold.
        pearson, ranks = (coefficient_of(found, "pearson"), coefficient_of(found)) if chosen else (None, None)
        return IndicatorTrial(
            kind, family and family.value, len(chosen), *errors, pearson, ranks, does_as_well(chosen)
        )

    order, by_size, without = select_forward(Scaler.learn(values)(values), truth, folds)
    ranked = [names[column] for column in order]
    smallest = next(size for size, own in enumerate(by_size) if within_noise(own, by_size[-1], items))
    if not does_as_well(ranked[:smallest]):
        smallest = bisect_left(
            range(len(names)), True, smallest + 1, key=lambda size: does_as_well(ranked[:size])
        )

    trials = [trial("model", list(matrix.indicators))] if matrix.mixed else []
    trials.append(trial("all", names))
    if smallest:
        trials.append(trial("smallest", ranked[:smallest]))
    members = {one: [name for name in names if matrix.indicators[name] == one] for one in IndicatorFamily}
    members = {family: own for family, own in members.items() if 0 < len(own) < len(names)}
    trials += [trial("alone", own, family) for family, own in members.items()]
    trials += [
        trial("without", [name for name in names if name not in own], family)
        for family, own in members.items()
    ]
    indicators = [
        Indicator(
            names[column],
            matrix.indicators[names[column]].value,
            coefficient_of(values[:, column]),
            float(without[column] / by_size[-1].sum() - 1),
            float(1 - by_size[size].sum() / by_size[0].sum()),
        )
        for size, column in enumerate(order, 1)
    ]
    return Importance(
        [*trials, trial("mean", [])], indicators, smallest, not does_as_well([], list(matrix.indicators))
    )


def within_noise(own: np.ndarray, whole: np.ndarray, items: np.ndarray) -> bool:
    """Whether the 95% interval of the paired difference in squared errors reaches down to 0."""
    excess = own - whole
    return bool(
        excess.sum() <= _STANDARD_ERRORS * np.sqrt((np.bincount(items, excess - excess.mean()) ** 2).sum())
    )


def select_forward(
    values: np.ndarray, truth: np.ndarray, folds: np.ndarray
) -> tuple[list[int], np.ndarray, np.ndarray]:
    """By ridge regression: the columns' order; each row's squared error for each number of columns, from 0;
    and the sum of squared errors without each column.

    Each fold is predicted from an order that was found without it, so that selecting cannot flatter a set.
    """
    columns = list(range(values.shape[1]))
    parts = [
        (Ridge(values[folds != fold], truth[folds != fold]), values[folds == fold], folds == fold)
        for fold in np.unique(folds)
    ]

    def total(chosen: list[int], penalty: float) -> float:
        return sum(((fit.predict(rows, chosen, penalty) - truth[own]) ** 2).sum() for fit, rows, own in parts)

    penalty = min(_PENALTIES, key=lambda one: total(columns, one))
    errors = np.zeros((len(columns) + 1, len(_PENALTIES), len(truth)))
    for fit, rows, own in parts:
        order = fit.order(penalty)
        for size, number in np.ndindex(errors.shape[:2]):
            errors[size, number, own] = (
                fit.predict(rows, order[:size], _PENALTIES[number]) - truth[own]
            ) ** 2
    # The penalty that suits all columns would shrink a few of them too much.
    by_size = errors[np.arange(len(errors)), errors.sum(axis=2).argmin(axis=1)]
    without = [total([one for one in columns if one != left], penalty) for left in columns]
    return Ridge(values, truth).order(penalty), by_size, np.array(without)
