"""A task-oriented metric: weights for named variables, and the scores that they give."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from ...files.settings import Strict

Transform = Literal["none", "log"]
Columns = dict[str, np.ndarray]  # by variable, a value a sample; NaN where it is not known

_ONE_OF_SEVERAL = re.compile("(editor|engine|kind:[^=]*)=")


def family_of(name: str) -> str | None:
    """``editor`` for ``editor=anna``: of a family's variables one is 1, and the others are 0."""
    return found[1] if (found := _ONE_OF_SEVERAL.match(name)) else None


@dataclass(frozen=True, kw_only=True)
class Weights(Strict):
    target: str = ""  # what it was fitted to: "time" or "rating:TASK"
    meaning: str = ""  # of a score, in words
    transform: Transform = "none"  # "log": the sum is the logarithm of the score
    word_unit: Literal["", "word", "character"] = ""  # of a score that is a time for each word
    data: str = ""
    signature: str = ""
    intercept: float = 0.0
    weights: dict[str, float]
    means: dict[str, float] = field(default_factory=dict)  # each stands in where its variable is missing
    deviations: dict[str, float] = field(default_factory=dict)

    @property
    def variables(self) -> list[str]:
        return [name for name, weight in self.weights.items() if weight]

    def standardised(self, name: str) -> float | None:
        """What one standard deviation of the variable adds to the sum."""
        return self.weights[name] * self.deviations[name] if name in self.deviations else None

    def set_by_hand(self, weights: dict[str, float], intercept: float, transform: Transform) -> "Weights":
        """With other numbers it no longer predicts its target, but the means still stand in."""
        if (weights, intercept, transform) == (self.weights, self.intercept, self.transform):
            return self
        return Weights(
            transform=transform,
            data=self.data,
            intercept=intercept,
            weights=weights,
            means={name: mean for name, mean in self.means.items() if name in weights},
            deviations={name: one for name, one in self.deviations.items() if name in weights},
        )

    def known(self, columns: Columns) -> Columns:
        """The variables that have a weight. An editor or engine that the fit never met counts as missing."""
        families = defaultdict(list)
        for name in self.means:
            if (family := family_of(name)) and name in self.weights:
                families[family].append(name)
        known = {name: columns[name] for name in self.weights}
        for names in families.values():
            met = np.any([columns[name] == 1 for name in names], axis=0)
            known |= {name: np.where(met, columns[name], np.nan) for name in names}
        return {name: known[name] for name in self.variables}

    def scores(self, columns: Columns) -> np.ndarray:
        """NaN where no variable is known, or where one that has no mean is missing."""
        known = self.known(columns)
        total = np.full(len(next(iter(columns.values()))), self.intercept)
        any_known = np.zeros(len(total), bool)
        with np.errstate(over="ignore", invalid="ignore"):
            for name, values in known.items():
                missing = np.isnan(values)
                total += self.weights[name] * np.where(missing, self.means.get(name, np.nan), values)
                any_known |= ~missing
            scores = np.exp(total) if self.transform == "log" else total
        return np.where(any_known & np.isfinite(scores), scores, np.nan)
