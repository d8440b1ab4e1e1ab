"""The classifier of words as OK or BAD, whose risks are also indicators of the segment."""

from dataclasses import dataclass

import numpy as np

from ...localising import tr
from ...progress import Progress
from .hash_table import Floats, Indexes, require
from .indicators import Indicators
from .learners import Network, Rows, Scaler
from .texts import TokenArrays

RISK_INDICATORS = ("word_risk_mean", "word_risk_highest", "word_risk_spread", "word_risk_total")

_LEAST_OF_A_CLASS = 20
_CLEAR_CORRELATION = 3.5  # in standard errors; high, because it is the best of many thresholds
_PLACE_COLUMNS = 3


@dataclass(frozen=True)
class WordInputs:
    """A word's own indicators, those of the words on each side, its segment's, and its place."""

    word_names: list[str]
    word_scaler: Scaler
    segment_names: list[str]
    segment_scaler: Scaler

    def __post_init__(self) -> None:
        require(len(self.word_names) == len(self.word_scaler.means), "the words' indicators do not fit")
        require(len(self.segment_names) == len(self.segment_scaler.means), "the indicators do not fit")

    @property
    def width(self) -> int:
        return 3 * len(self.word_names) + len(self.segment_names) + _PLACE_COLUMNS

    def __call__(self, found: Indicators) -> Rows:
        mt = found.mt
        words = self.word_scaler(stacked(found.words, self.word_names, len(mt.owners))).astype(np.float32)
        segments = self.segment_scaler(stacked(found.segments, self.segment_names, len(mt.sizes)))
        (before, has_before), (after, has_after) = mt.neighbours(-1), mt.neighbours(1)
        # What surrounds a word is scaled down, so that the penalty weighs on it more.
        columns: list[Floats | Rows] = [
            words,
            words[before] * has_before[:, None] / 2,
            words[after] * has_after[:, None] / 2,
            segments.astype(np.float32)[mt.owners] / 2,
            np.column_stack([mt.places - 0.5, ~has_before, ~has_after]),
        ]
        return np.hstack(columns, dtype=np.float32)


@dataclass(frozen=True)
class WordModel:
    inputs: WordInputs
    networks: list[Network]  # one a fold
    threshold: float  # the risk from which a word is BAD

    def __post_init__(self) -> None:
        require({len(one.hidden) for one in self.networks} == {self.inputs.width}, "the networks do not fit")
        require(0 <= self.threshold <= 1, "the words' threshold is no chance")

    @classmethod
    def learn(
        cls, found: Indicators, names: list[str], bad: Floats, folds: Indexes, seed: int, progress: Progress
    ) -> tuple["WordModel", Floats] | None:
        """With each word's risk from the other folds. None if it cannot do better than chance there."""
        known, word_folds = ~np.isnan(bad), folds[found.mt.owners]
        classes = [word_folds[bad == tag] for tag in (0, 1)]
        if any(len(own) < _LEAST_OF_A_CLASS or not np.ptp(own) for own in classes):
            return None
        word_names = [name for name in names if name in found.words]
        inputs = WordInputs(
            word_names,
            Scaler.learn(stacked(found.words, word_names, len(bad))),
            names,
            Scaler.learn(stacked(found.segments, names, len(folds))),
        )
        rows = inputs(found)
        networks, risks = [], np.zeros(len(bad))
        for fold in np.unique(folds):
            progress.on_step(tr("Learning which words get edited: part {fold}", fold=fold + 1))
            held_out = word_folds == fold
            networks.append(Network.learn(rows[known & ~held_out], bad[known & ~held_out], seed + int(fold)))
            risks[held_out] = networks[-1](rows[held_out])
        threshold, correlation = best_threshold(risks[known], bad[known])
        if correlation < _CLEAR_CORRELATION / np.sqrt(known.sum()):
            return None
        return cls(inputs, networks, threshold), risks

    def risks(self, found: Indicators) -> Floats:
        rows = self.inputs(found)
        risks: Floats = np.mean([network(rows) for network in self.networks], axis=0)
        return risks


def risk_indicators(mt: TokenArrays, risks: Floats) -> dict[str, Floats]:
    mean = mt.mean(risks)
    spread = np.sqrt(mt.mean((risks - mean[mt.owners]) ** 2))
    return dict(zip(RISK_INDICATORS, (mean, mt.highest(risks), spread, mt.total(risks)), strict=True))


def best_threshold(risks: Floats, bad: Floats) -> tuple[float, float]:
    """Among every second percentile of the risks, the one of highest Matthews correlation, with that."""
    candidates = np.quantile(risks, np.linspace(0.02, 0.98, 49))
    flagged = np.array([np.mean(risks >= one) for one in candidates])
    caught = np.array([np.mean((risks >= one) * bad) for one in candidates])
    correlations = (caught - flagged * bad.mean()) / np.sqrt(flagged * (1 - flagged) * bad.var() + 1e-12)
    return float(candidates[correlations.argmax()]), float(correlations.max())


def stacked(columns: dict[str, Floats], names: list[str], size: int) -> Floats:
    """A signaller may have no value at all for the cases in hand."""
    rows = np.full((size, len(names)), np.nan)
    for number, name in enumerate(names):
        if name in columns:
            rows[:, number] = columns[name]
    return rows
