"""Bayesian regressions that start from a prior and are small enough to fit again after each segment."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...statistics.prediction import logistic

Z_80 = 1.2816
_TAILS = 4  # Student's degrees of freedom: a wild value has almost no say
_ROUNDS = 4
_PRIOR_SEGMENTS = 15  # what the prior's noise, and its bell shape, count for
_WILD = 3  # standard deviations


class Belief(NamedTuple):
    """About one coefficient, before any evidence."""

    mean: float
    deviation: float


class Posterior(NamedTuple):
    coefficients: np.ndarray
    covariance: np.ndarray
    noise: float
    quantiles: np.ndarray  # the median and the 80% interval of an error, in standard deviations

    def medians(self, design: np.ndarray) -> np.ndarray:
        return np.asarray(design @ self.coefficients + self.noise * self.quantiles[0])

    def ranges(self, design: np.ndarray) -> np.ndarray:
        """A row each: the median, and the ends of its 80% interval."""
        deviations = np.sqrt(self.noise**2 + ((design @ self.covariance) * design).sum(axis=1))
        reach = deviations[:, None] * (self.quantiles - self.quantiles[0])
        return np.asarray(self.medians(design)[:, None] + reach)

    def doubt(self, contrast: np.ndarray) -> float:
        """The standard deviation of a weighted sum of the coefficients."""
        return float(np.sqrt(max(0, contrast @ self.covariance @ contrast)))

    def tamed(self, errors: np.ndarray) -> np.ndarray:
        return np.asarray(np.clip(errors, -_WILD * self.noise, _WILD * self.noise))


def fit_line(
    design: np.ndarray, values: np.ndarray, weights: np.ndarray, beliefs: Sequence[Belief], noise: float
) -> Posterior:
    means, deviations = np.array(beliefs).T
    precision, prior_noise = np.diag(deviations**-2.0), noise
    surprise, say, count = values - design @ means, weights, weights.sum()
    for _ in range(_ROUNDS):
        weighted = design.T * (say / noise**2)
        covariance = np.linalg.inv(precision + weighted @ design)
        change = covariance @ (weighted @ surprise)
        errors = surprise - design @ change
        # A fit lies closer to its own rows than to new ones.
        leverages = ((design @ covariance) * weighted.T).sum(axis=1)
        squares = errors**2 / np.maximum(1 - leverages, 0.05)
        total = weights @ np.minimum(squares, (_WILD * noise) ** 2) + _PRIOR_SEGMENTS * prior_noise**2
        noise = float(np.sqrt(total / (count + _PRIOR_SEGMENTS)))
        say = weights * (_TAILS + 1) / (_TAILS + squares / noise**2)
    quantiles = np.array([0, -Z_80, Z_80])
    if len(values):
        scores = np.sign(errors) * np.sqrt(squares) / noise
        order = np.argsort(scores)
        places = (np.cumsum(weights[order]) - weights[order] / 2) / count
        seen = np.interp([0.5, 0.1, 0.9], places, scores[order])
        quantiles += (seen - quantiles) * count / (count + 2 * _PRIOR_SEGMENTS)
    return Posterior(means + change, covariance, noise, quantiles)


def fit_odds(design: np.ndarray, outcomes: np.ndarray, beliefs: Sequence[Belief]) -> np.ndarray:
    """The most probable coefficients of a logistic regression."""
    means, deviations = np.array(beliefs).T
    coefficients, precision = means, np.diag(deviations**-2.0)
    for _ in range(4 * _ROUNDS):
        expected = logistic(design @ coefficients)
        slope = design.T @ (outcomes - expected) - precision @ (coefficients - means)
        step = np.linalg.solve(precision + (design.T * (expected * (1 - expected))) @ design, slope)
        longest = np.abs(step).max()
        coefficients = coefficients + step / max(1, longest)  # Newton's full step can overshoot
        if longest < 0.01:
            break
    return np.asarray(coefficients)
