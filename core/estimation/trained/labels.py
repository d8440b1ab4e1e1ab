"""What a label is like: its range, its skew, and which side of it means more work."""

import re
from dataclasses import dataclass

import numpy as np

from ...errors import RedraftError
from .hash_table import Floats, Mask, require

_SKEWED = 2.0
_CLEAR_CORRELATION = 3.0  # in standard errors
_NAMES_OF_WORK = re.compile(r"(?<![a-z])(h?ter|wer|ms|mqm)(?![a-z])|time|second|key|pause|edit|error")


@dataclass(frozen=True)
class LabelScale:
    lowest: float
    highest: float
    knee: float | None  # from about here, a skewed label is learned by its logarithm
    threshold: float  # ``Prediction.risk`` is the chance of a label beyond it, on the side of more work
    higher_is_worse: bool

    def __post_init__(self) -> None:
        require(self.lowest < self.highest, "the label has no range")
        require(self.knee is None or self.knee > 0, "the label's scale is not positive")

    def evened(self, labels: Floats) -> Floats:
        return labels if self.knee is None else np.arcsinh(labels / self.knee)

    def restored(self, scores: Floats) -> Floats:
        """In the label's own unit, and within the range that was seen."""
        if self.knee is not None:
            scores = self.knee * np.sinh(np.clip(scores, -700, 700))
        return np.clip(scores, self.lowest, self.highest)

    def needs_work(self, labels: Floats) -> Mask:
        return labels > self.threshold if self.higher_is_worse else labels < self.threshold


def find_scale(name: str, labels: Floats, threshold: float | None, higher_is_worse: bool) -> LabelScale:
    skew = np.mean(((labels - labels.mean()) / labels.std()) ** 3)
    knee = float(np.median(np.abs(labels[labels != 0]))) / 2 if skew > _SKEWED else None
    lowest, highest = float(labels.min()), float(labels.max())
    if threshold is None:
        threshold = float(np.median(labels))
        if threshold == (highest if higher_is_worse else lowest):
            threshold = float(labels.mean())
    scale = LabelScale(lowest, highest, knee, threshold, higher_is_worse)
    if len(np.unique(scale.needs_work(labels))) < 2:
        raise RedraftError(
            "The threshold {threshold:g} puts every row in one class: “{name}” runs from {lowest:g} to "
            "{highest:g}. Choose a threshold between those.",
            threshold=threshold,
            name=name,
            lowest=lowest,
            highest=highest,
        )
    return scale


def rises_with_work(name: str, labels: Floats, edited: Floats) -> bool:
    """By the name; else by how the label goes with the share of words edited. A rating falls with work."""
    if _NAMES_OF_WORK.search(name.lower()):
        return True
    known = ~np.isnan(edited)
    if known.sum() < 2 or not (np.ptp(labels[known]) and np.ptp(edited[known])):
        return False
    return bool(np.corrcoef(labels[known], edited[known])[0, 1] > _CLEAR_CORRELATION / np.sqrt(known.sum()))
