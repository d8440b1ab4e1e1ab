"""Coefficients of agreement. A unit is the answers given about one thing; None means undefined."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np

Level = Literal["nominal", "ordinal", "interval"]
Units = Sequence[Sequence[float]]

LEVELS: tuple[Level, ...] = ("nominal", "ordinal", "interval")


class Kappa(NamedTuple):
    observed: float
    chance: float

    @property
    def value(self) -> float | None:
        return None if self.chance > 1 - 1e-12 else (self.observed - self.chance) / (1 - self.chance)


def pairable(units: Iterable[Sequence[float]]) -> list[Sequence[float]]:
    return [unit for unit in units if len(unit) > 1]


def observed_agreement(units: Units) -> float:
    """The share of equal answers among all pairs of answers about the same thing."""
    return sum(map(_equal_pairs, units)) / sum(len(unit) * (len(unit) - 1) for unit in units)


def uniform_kappa(units: Units, points: int) -> Kappa:
    return Kappa(observed_agreement(units), 1 / points)


def wmt_kappa(units: Units) -> Kappa:
    """Of comparisons, where 0 is a tie. The share of ties is taken from all, even those made only once."""
    ties = sum(unit.count(0) for unit in units) / sum(map(len, units))
    return Kappa(observed_agreement(units), ties**2 + 2 * ((1 - ties) / 2) ** 2)


def fleiss_kappa(units: Units) -> Kappa:
    """Each unit weighs the same, however many answers it has."""
    units = pairable(units)
    shares: dict[float, float] = {}
    for unit in units:
        for answer in unit:
            shares[answer] = shares.get(answer, 0) + 1 / len(unit) / len(units)
    observed = sum(_equal_pairs(unit) / (len(unit) * (len(unit) - 1)) for unit in units) / len(units)
    return Kappa(observed, sum(share**2 for share in shares.values()))


def krippendorff_alpha(units: Units, level: Level) -> float | None:
    units = pairable(units)
    answers = np.array([answer for unit in units for answer in unit], float)
    sizes = np.array([len(unit) for unit in units])
    distinct, codes, counts = np.unique(answers, return_inverse=True, return_counts=True)
    if len(distinct) < 2:
        return None
    if level == "nominal":
        within = sizes * (sizes - 1) - np.array([_equal_pairs(unit) for unit in units])
        overall = len(answers) ** 2 - (counts**2).sum()
    else:
        if level == "ordinal":  # its distance is the one between mid-ranks
            answers = (counts.cumsum() - counts / 2)[codes]
        owner = np.repeat(np.arange(len(units)), sizes)
        deviations = answers - (np.bincount(owner, answers) / sizes)[owner]
        within = sizes * np.bincount(owner, deviations**2)
        overall = len(answers) ** 2 * answers.var()
    return float(1 - (len(answers) - 1) * (within / (sizes - 1)).sum() / overall)


def cohen_kappa(first: np.ndarray, second: np.ndarray) -> Kappa:
    ordered = np.sort(second)
    equal = np.searchsorted(ordered, first, "right") - np.searchsorted(ordered, first, "left")
    return Kappa(float((first == second).mean()), float(equal.mean() / len(second)))


def linear_kappa(first: np.ndarray, second: np.ndarray) -> float | None:
    """Weighted by the distance between the points, so a point that nobody chose still lies between."""
    if _is_constant(first, second):
        return None
    ordered = np.sort(second)
    below, sums = np.searchsorted(ordered, first), np.concatenate(([0], ordered.cumsum()))
    distances = first * (2 * below - len(second)) + sums[-1] - 2 * sums[below]
    return float(1 - np.abs(first - second).sum() / distances.mean())


def quadratic_kappa(first: np.ndarray, second: np.ndarray) -> float | None:
    if _is_constant(first, second):
        return None
    by_chance = first.var() + second.var() + (first.mean() - second.mean()) ** 2
    return float(1 - ((first - second) ** 2).mean() / by_chance)


def pearson(first: np.ndarray, second: np.ndarray) -> float | None:
    return None if _is_constant(first) or _is_constant(second) else float(np.corrcoef(first, second)[0, 1])


def overlap(units: Iterable[Sequence[set[int]]]) -> float | None:
    """Dice's coefficient, which is F1, pooled over all pairs of sets in the same unit."""
    shared = sizes = 0
    for unit in units:
        shared += _equal_pairs(member for one in unit for member in one)
        sizes += (len(unit) - 1) * sum(map(len, unit))
    return shared / sizes if sizes else None


def _equal_pairs(answers: Iterable[Hashable]) -> int:
    """Each counts in both orders."""
    return sum(count * (count - 1) for count in Counter(answers).values())


def _is_constant(*answers: np.ndarray) -> bool:
    return not np.ptp(np.concatenate(answers))
