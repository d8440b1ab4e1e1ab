"""Paired tests over participants, and correction for making several."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..estimate import Estimate
from .bootstrap import FEWEST_PARTICIPANTS
from .design import CrossedDesign
from .rates import NO_SPREAD, ratio_around
from .regression import multiplying_effects, without_zeros


class PairedTest(NamedTuple):
    participants: int
    ratio: Estimate  # the geometric mean of theirs
    t: float
    df: int
    effect_size: float  # Cohen's d_z: the mean difference over the differences' deviation


def paired_test(layout: CrossedDesign, amounts: np.ndarray, sizes: np.ndarray) -> PairedTest | None:
    """A two-sided t-test of each participant's log ratio of rates; None if there is too little to test.

    In a Latin square that ratio also holds the difference between two texts, which is fitted and taken out.
    With two conditions and two texts this is the usual test of a crossover trial. Someone with a rate of 0
    has no ratio and is left out.
    """
    from scipy.special import stdtr, stdtrit

    if not layout.within_participants:
        return None
    groupings = [layout.cells, layout.items] if layout.within_items else [layout.cells]
    rates = np.zeros(2 * len(layout.paired))
    fitted = multiplying_effects(amounts, without_zeros(sizes), groupings)[0]
    rates[: len(fitted)] = fitted * (np.bincount(layout.cells, amounts) > 0)
    baseline, treated = rates[0::2], rates[1::2]
    people = np.flatnonzero((baseline > 0) & (treated > 0))
    if len(people) < FEWEST_PARTICIPANTS:
        return None
    contrast = layout.contrast(people)
    if not contrast.estimable or contrast.df < 1:
        return None
    mean, deviation, error = contrast.fit(np.log(treated[people] / baseline[people]))
    if deviation < NO_SPREAD:
        return None
    ratio, t = ratio_around(mean, stdtrit(contrast.df, 0.975) * error), float(mean / error)
    p = float(2 * stdtr(contrast.df, -abs(t)))
    return PairedTest(len(people), ratio._replace(p=p), t, contrast.df, mean / deviation)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them is at most the level they are read at."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.array(p_values)[order] * np.arange(len(order), 0, -1))
    return [min(float(p), 1.0) for p in adjusted]
