"""How a rate, such as seconds a word, differs between two conditions."""

import numpy as np

from ..estimate import Estimate
from .bootstrap import RESAMPLES, can_resample, margin_of_error
from .design import CrossedDesign
from .influence import influence
from .regression import without_zeros

NO_SPREAD = 1e-7  # on the log scale: data without any variation say nothing of their error
_BOUNDLESS = 20
_NORMAL_95 = 1.96


def ratio_around(logarithm: float, margin: float) -> Estimate:
    """Of the treated condition to the baseline."""
    return Estimate(*np.exp([logarithm, logarithm - margin, logarithm + margin]).tolist())


def compare_rates(
    layout: CrossedDesign, amounts: np.ndarray, sizes: np.ndarray, seed: int, resamples: int = RESAMPLES
) -> tuple[Estimate, Estimate | None]:
    """The plain ratio of the two ratios of sums, and that for the same participants on the same items.

    The two part where fast people or easy texts fell more to one condition. That gap is an error of the plain
    ratio, so it widens its interval. Both conditions need amounts and sizes above 0.
    """
    plain = _log_ratio(layout, amounts, sizes)
    if can_resample(layout):
        sizes = without_zeros(sizes)
        by_person, by_item = layout.effects(amounts, sizes)
        expected = sizes * by_person * by_item
        adjusted = _log_ratio(layout, amounts, expected)
        rates = np.bincount(layout.sides, amounts) / np.bincount(layout.sides, expected)
        fitted = expected * rates[layout.sides]
        # Resampling what each row adds to the estimate spares a fit, which some resamples would not allow.
        weights, hidden = influence(layout, fitted)
        if hidden.share_left > NO_SPREAD:
            parts = (weights * (amounts - fitted))[:, None]
            margin = margin_of_error(layout, parts, fitted, hidden, np.ravel, seed, resamples).item()
            if NO_SPREAD < margin < _BOUNDLESS:
                widened = float(np.hypot(margin, _NORMAL_95 * (plain - adjusted)))
                return ratio_around(plain, widened), ratio_around(adjusted, margin)
    return Estimate(float(np.exp(plain))), None


def _log_ratio(layout: CrossedDesign, amounts: np.ndarray, sizes: np.ndarray) -> float:
    baseline, treated = np.bincount(layout.sides, amounts) / np.bincount(layout.sides, sizes)
    return float(np.log(treated / baseline))
