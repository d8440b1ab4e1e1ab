"""The two learners. Each is a few arrays, so applying one needs numpy alone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...statistics.prediction import logistic
from ...statistics.ridge import Ridge
from .hash_table import Floats, Indexes, require

Rows = NDArray[np.float32]

_MOST_DEVIATIONS = 4
_LANDMARKS = 300
_PENALTIES = (3.0, 10.0, 30.0, 100.0, 300.0, 1000.0, 3000.0, 10000.0)
_KERNEL_WEIGHT = 5.0
_HIDDEN_UNITS, _BATCH, _EPOCHS, _LEAST_STEPS = 48, 512, 6, 150


@dataclass(frozen=True)
class Scaler:
    means: Floats
    spreads: Floats

    def __post_init__(self) -> None:
        require(self.means.ndim == 1 and self.means.shape == self.spreads.shape, "a scale is uneven")
        require((self.spreads > 0).all(), "a scale is not positive")

    @classmethod
    def learn(cls, rows: Floats) -> "Scaler":
        known = np.isfinite(rows)
        counts = np.maximum(known.sum(axis=0), 1)
        means = np.where(known, rows, 0).sum(axis=0) / counts
        spreads = np.sqrt((np.where(known, rows - means, 0) ** 2).sum(axis=0) / counts)
        return cls(means, np.where(spreads > 1e-9, spreads, 1))

    def __call__(self, rows: Floats) -> Floats:
        """What is missing counts as average, and what is far out as no more than unusual."""
        return np.clip(np.nan_to_num((rows - self.means) / self.spreads), -_MOST_DEVIATIONS, _MOST_DEVIATIONS)


@dataclass(frozen=True)
class Regressor:
    """Ridge regression on the indicators and on a Gaussian kernel's likeness to some training rows."""

    scaler: Scaler
    landmarks: Floats
    weights: Floats  # of the indicators, and then of the landmarks
    intercept: float

    def __post_init__(self) -> None:
        require(self.landmarks.shape[1:] == self.scaler.means.shape, "the landmarks do not fit")
        require(self.weights.shape == (sum(self.landmarks.shape),), "the weights do not fit")

    @classmethod
    def learn(cls, rows: Floats, truth: Floats, folds: Indexes, seed: int) -> tuple["Regressor", Floats]:
        """Also gives each row's prediction from the other folds, by which the penalty is chosen."""
        scaler = Scaler.learn(rows)
        scaled = scaler(rows)
        landmarks = np.random.default_rng(seed).permutation(scaled)[:_LANDMARKS]
        # Nyström's method: in this basis, a plain ridge penalty is the kernel's own.
        values, vectors = np.linalg.eigh(_likeness(landmarks, landmarks))
        basis = _KERNEL_WEIGHT * vectors[:, values > 1e-6] / np.sqrt(values[values > 1e-6])
        design = np.hstack([scaled, _likeness(scaled, landmarks) @ basis])
        held_out = np.zeros((len(truth), len(_PENALTIES)))
        for fold in np.unique(folds):
            weights, intercepts = Ridge(design[folds != fold], truth[folds != fold]).path(_PENALTIES)
            held_out[folds == fold] = design[folds == fold] @ weights + intercepts
        best = ((held_out - truth[:, None]) ** 2).sum(axis=0).argmin()
        weights, intercepts = Ridge(design, truth).path(_PENALTIES)
        direct, through_kernel = np.split(weights[:, best], [scaled.shape[1]])
        learned = cls(scaler, landmarks, np.append(direct, basis @ through_kernel), float(intercepts[best]))
        return learned, held_out[:, best]

    def __call__(self, rows: Floats) -> Floats:
        scaled = self.scaler(rows)
        return np.hstack([scaled, _likeness(scaled, self.landmarks)]) @ self.weights + self.intercept


def _likeness(rows: Floats, landmarks: Floats) -> Floats:
    distances = (rows**2).sum(axis=1)[:, None] + (landmarks**2).sum(axis=1) - 2 * rows @ landmarks.T
    found: Floats = np.exp(-np.maximum(distances, 0) / (2 * max(rows.shape[1], 1)))
    return found


@dataclass(frozen=True)
class Network:
    """A classifier with one hidden layer, for rows that are already scaled."""

    hidden: Rows
    hidden_bias: Rows
    output: Rows
    bias: float

    def __post_init__(self) -> None:
        require(self.hidden.ndim == 2, "a layer is not a matrix")
        require(self.hidden.shape[1:] == self.hidden_bias.shape == self.output.shape, "the layers do not fit")

    @classmethod
    def learn(cls, rows: Rows, truth: Floats, seed: int) -> "Network":
        from sklearn.neural_network import MLPClassifier

        batch = min(_BATCH, len(rows))
        epochs = max(_EPOCHS, _LEAST_STEPS * batch // len(rows))
        network = MLPClassifier(
            (_HIDDEN_UNITS,),
            alpha=1 + 5 * batch / len(rows),
            batch_size=batch,
            learning_rate_init=0.003,
            random_state=np.random.RandomState(seed),
        )
        # The mean of the last epochs' weights is steadier than the last of them.
        kept = []
        for epoch in range(epochs):
            network.partial_fit(rows, truth.astype(np.intp), classes=[0, 1])
            if network.t_ < (epoch + 1) * len(rows):
                raise KeyboardInterrupt  # scikit-learn swallows it, and would go on half trained
            if epoch >= epochs // 2:
                kept.append([one.copy() for one in network.coefs_ + network.intercepts_])
        hidden, output, hidden_bias, bias = (np.mean(one, axis=0) for one in zip(*kept, strict=True))
        return cls(hidden, hidden_bias, output[:, 0], float(bias[0]))

    def __call__(self, rows: Rows) -> Floats:
        return logistic((np.maximum(rows @ self.hidden + self.hidden_bias, 0) @ self.output) + self.bias)
