"""Ridge regression, and folds that keep each segment's samples together."""

from dataclasses import replace

import numpy as np

from ...localising import tr
from ...metrics.task.variables import INDIRECT, group_of
from ...metrics.task.weights import Columns, Weights
from ...progress import Progress
from ...statistics.ridge import Ridge

FOLDS = 5
_PENALTIES = 10.0 ** np.arange(-4, 2.5, 0.5)  # for each row, on standardised variables
_INDIRECT_SCALES = np.array([3, 1, 0.3, 0.1])


def folds_of(segments: np.ndarray, seed: int) -> np.ndarray:
    """Each row's fold. The rows of one segment share it."""
    distinct, index = np.unique(segments, return_inverse=True)
    return np.asarray(np.random.default_rng(abs(seed)).permutation(len(distinct))[index] % FOLDS)


def varies(values: np.ndarray) -> bool:
    known = values[~np.isnan(values)]
    return bool(len(known) and np.ptp(known) > 1e-9 * np.abs(known).max())


def fitted(blank: Weights, columns: Columns, target: np.ndarray, segments: np.ndarray, seed: int) -> Weights:
    """``blank`` with weights for the variables that vary. Nothing but the given rows has any influence."""
    names = [name for name, values in columns.items() if varies(values)]
    table = np.array([columns[name] for name in names]).reshape(len(names), len(target)).T
    means, deviations = np.nanmean(table, axis=0), np.nanstd(table, axis=0)
    table = np.nan_to_num((table - means) / deviations)
    goal = np.log(target) if blank.transform == "log" else target

    # Many weak variables would drown a few strong ones, so they get a penalty of their own.
    indirect = np.array([group_of(name) in INDIRECT for name in names], bool)
    scales = np.where(indirect, _INDIRECT_SCALES[:, None], 1.0)
    folds, errors = folds_of(segments, seed), np.zeros(len(_PENALTIES) * len(scales))
    for held in (folds == fold for fold in np.unique(folds)):
        slopes, intercepts = _paths(table[~held], goal[~held], scales)
        errors += ((table[held] @ slopes + intercepts - goal[held, None]) ** 2).sum(axis=0)
    slopes, intercepts = _paths(table, goal, scales)
    best = errors.argmin()
    raw = slopes[:, best] / deviations
    return replace(
        blank,
        intercept=float(intercepts[best] - raw @ means),
        weights=dict(zip(names, raw.tolist(), strict=True)),
        means=dict(zip(names, means.tolist(), strict=True)),
        deviations=dict(zip(names, deviations.tolist(), strict=True)),
    )


def out_of_fold(
    blank: Weights,
    columns: Columns,
    target: np.ndarray,
    segments: np.ndarray,
    seed: int,
    progress: Progress | None = None,
) -> np.ndarray:
    """Each row's score by weights that were fitted, scaled and penalised without its segment."""
    folds, scores = folds_of(segments, seed), np.empty(len(target))
    for fold in range(FOLDS):
        if progress:
            progress.on_step(tr("Fitting fold {fold}", fold=fold + 1))
        held = folds == fold
        weights = fitted(blank, rows_of(columns, ~held), target[~held], segments[~held], seed)
        # Where nothing is known of a row, the best guess is the training rows' mean.
        centre = weights.intercept + sum(weights.weights[name] * mean for name, mean in weights.means.items())
        guess = np.exp(centre) if blank.transform == "log" else centre
        scores[held] = np.nan_to_num(weights.scores(rows_of(columns, held)), nan=guess)
    return scores


def rows_of(columns: Columns, chosen: np.ndarray) -> Columns:
    return {name: values[chosen] for name, values in columns.items()}


def _paths(table: np.ndarray, goal: np.ndarray, scales: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Slopes and intercepts: a column for each row of ``scales`` and each penalty."""
    ridge = Ridge(table, goal - goal.mean(), per_row=True)
    slopes = np.hstack([ridge.path(_PENALTIES, scale)[0] for scale in scales])
    return slopes, goal.mean() - ridge.means @ slopes
