"""What is judged by how well it tracks a target: each metric against post-edits and against references."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...metrics.catalogue import Metric
from ...metrics.metric import Pair
from ...metrics.samples import Sample, Samples
from ...metrics.task.defaults import effort_scores
from ...progress import Progress
from ..data.samples.targets import KEYS, keystrokes_per_character, mt_characters, mt_words

POST_EDIT, REFERENCES = "post-edit", "references"
EFFORT_SCORE = "effort_score"


class Predictor(NamedTuple):
    """Its arrays have a row for each sample, with NaN where it cannot be computed."""

    name: str
    title: str
    against: str | None  # None for what is no metric of texts
    higher_is_better: bool
    values: np.ndarray
    statistics: np.ndarray
    score: Callable[[np.ndarray], np.ndarray]  # of summed statistics


def predictors_of(samples: Samples, metrics: Sequence[Metric], progress: Progress) -> Iterator[Predictor]:
    rows = samples.rows
    edited = [row for row in rows if row.post_edit is not None]
    pairs: list[Pair]
    if edited:
        pairs = [(row.mt, () if row.post_edit is None else (row.post_edit,)) for row in rows]
        yield from (_of_metric(metric, POST_EDIT, pairs, progress) for metric in metrics)
        texts = [row.mt for row in edited], [row.post_edit or "" for row in edited]
        scores = np.full(len(rows), np.nan)
        scores[[row.post_edit is not None for row in rows]] = effort_scores(
            *texts, samples.target_language, progress
        )
        yield Predictor(
            EFFORT_SCORE, "Effort score", POST_EDIT, False, scores, *rate_of(scores, rows, mt_words)
        )
    if any(row.references for row in rows):
        pairs = [(row.mt, tuple(row.references)) for row in rows]
        yield from (_of_metric(metric, REFERENCES, pairs, progress) for metric in metrics)
    keys = np.array(list(map(keystrokes_per_character, rows)), float)
    yield Predictor(KEYS, "Keys a character", None, False, keys, *rate_of(keys, rows, mt_characters))


def rate_of(
    values: np.ndarray, rows: Sequence[Sample], size: Callable[[Sample], float]
) -> tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]:
    """Statistics and a score that give any set of samples the ratio of its sums."""
    sizes = np.array(list(map(size, rows)), float)
    return np.column_stack((values * sizes, sizes)), _ratio


def _ratio(sums: np.ndarray) -> np.ndarray:
    return np.asarray(sums[..., 0] / np.where(sums[..., 1] > 0, sums[..., 1], np.nan))


def _of_metric(metric: Metric, against: str, pairs: list[Pair], progress: Progress) -> Predictor:
    found = metric.scores_and_statistics(pairs, progress)
    return Predictor(metric.name, metric.title, against, metric.higher_is_better, *found, metric.score)
