"""Intervals and risks, from the errors that a model made on rows that it had not seen."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from ...statistics.prediction import logistic
from .hash_table import Floats, Indexes, require
from .labels import LabelScale

COVERAGE = 0.8
_ROWS_A_BAND, _MOST_BANDS = 120, 12
_TAILS = np.linspace(0.2, 0, 81)
_LEAST_SHARED = 0.1  # a new document differs from the training data in ways that those cannot show


@dataclass(frozen=True)
class Calibration:
    """Errors depend on the score, so they are measured in bands of it and interpolated."""

    centres: Floats
    below: Floats
    above: Floats
    deviations: Floats  # the root mean square error, in the label's own unit
    risk_slope: float
    risk_intercept: float
    mean_ratio: float  # the mean of a skewed label over its typical value
    shared_error: float  # the correlation of errors within a document

    def __post_init__(self) -> None:
        shapes = {one.shape for one in (self.centres, self.below, self.above, self.deviations)}
        require(shapes == {(self.centres.size,)} and self.centres.size, "the intervals are uneven")
        require((np.diff(self.centres) >= 0).all(), "the intervals are out of order")
        require((self.below <= 0).all() and (self.above >= 0).all(), "an interval is inside out")
        require(0 <= self.shared_error <= 1 and self.mean_ratio > 0, "a document's error is out of range")

    @classmethod
    def learn(cls, scores: Floats, labels: Floats, scale: LabelScale, documents: Indexes) -> "Calibration":
        from sklearn.linear_model import LogisticRegression

        count = int(np.clip(len(scores) // _ROWS_A_BAND, 1, _MOST_BANDS))
        bands = np.array_split(np.argsort(scores, kind="stable"), count)
        centres = np.array([np.median(scores[band]) for band in bands])
        values = scale.restored(scores)
        ratio = labels.sum() / values.sum() if scale.knee and scale.lowest >= 0 and values.any() else 1
        errors = labels - ratio * values
        deviations = np.array([np.sqrt(np.mean(errors[band] ** 2)) for band in bands])
        spread = scale.evened(labels).std()
        classifier = LogisticRegression(C=10).fit(
            (scores[:, None] - scores.mean()) / spread, scale.needs_work(labels)
        )
        slope = float(classifier.coef_[0, 0] / spread)
        if (slope > 0) != scale.higher_is_worse:
            slope = 0.0  # chance alone can turn it round
        return cls(
            centres,
            *_margins(scores, labels, scale, bands, centres),
            deviations,
            slope,
            float(classifier.intercept_[0] - slope * scores.mean()),
            float(ratio),
            _shared_error(errors, documents),
        )

    def ranges(self, scores: Floats, scale: LabelScale) -> tuple[Floats, Floats, Floats]:
        low, high = _ends(scores, scale, self.centres, self.below, self.above)
        return scale.restored(scores), low, high

    def risks(self, scores: Floats) -> Floats:
        return logistic(self.risk_slope * scores + self.risk_intercept)

    def sum_margin(self, scores: Floats, weights: Floats) -> float:
        """Half the interval of a weighted sum. The error that its segments share does not average out."""
        errors = weights * np.interp(scores, self.centres, self.deviations)
        variance = self.shared_error * errors.sum() ** 2 + (1 - self.shared_error) * (errors**2).sum()
        return NormalDist().inv_cdf((1 + COVERAGE) / 2) * float(np.sqrt(variance))


def _ends(scores: Floats, scale: LabelScale, centres: Floats, below: Floats, above: Floats) -> list[Floats]:
    return [scale.restored(scores + np.interp(scores, centres, margins)) for margins in (below, above)]


def _margins(
    scores: Floats, labels: Floats, scale: LabelScale, bands: list[Indexes], centres: Floats
) -> tuple[Floats, Floats]:
    """The narrowest that cover enough rows, counted as in split conformal prediction."""
    errors = scale.evened(labels) - scores
    for tail in _TAILS:
        # Where many rows sit on an end of the scale, as with HTER 0, the interval includes that end.
        lower = [tail * (np.mean(labels[band] == scale.lowest) <= tail) for band in bands]
        upper = [1 - tail * (np.mean(labels[band] == scale.highest) <= tail) for band in bands]
        ends = np.array(
            [np.quantile(errors[one], two) for one, *two in zip(bands, lower, upper, strict=True)]
        )
        below, above = np.minimum(ends[:, 0], 0), np.maximum(ends[:, 1], 0)
        low, high = _ends(scores, scale, centres, below, above)
        if np.sum((low <= labels) & (labels <= high)) >= COVERAGE * (len(labels) + 1):
            break
    return below, above


def _shared_error(errors: Floats, documents: Indexes) -> float:
    sizes, sums = np.bincount(documents), np.bincount(documents, errors)
    pairs, squares = np.sum(sizes * (sizes - 1)), np.sum(errors**2)
    if not pairs or not squares:
        return _LEAST_SHARED
    covariance = (np.sum(sums**2) - squares) / pairs
    return float(np.clip(covariance / (squares / len(errors)), _LEAST_SHARED, 1))
