"""A saved model's predictions against known labels, beside trivial baselines."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ...estimation.cases import Example, Range, Signaller
from ...estimation.trained.estimator import Estimator
from ...estimation.trained.labels import LabelScale
from ...estimation.trained.model_file import load_estimator, load_record
from ...estimation.trained.record import TrainingRecord
from ...estimation.trained.signallers import open_signallers
from ...estimation.words import word_tags
from ...localising import tr
from ...progress import Progress
from ...statistics.correlation import correlation
from ...statistics.estimate import Estimate
from ...statistics.prediction import Confusion, coverage, delta_avg, mean_of, outcomes
from ...statistics.resampling import of_sums
from ...tables.sheets import header_key
from ..data.samples.choices import TableChoices
from .predicting import Document, Predicted, read_for

MODEL, BASELINE, MEDIAN, LENGTH = "model", "baseline", "median", "length"

Scores = dict[str, Estimate | None]  # by measure
_Guesses = dict[str, np.ndarray]  # by predictor


@dataclass
class Level:
    """Segments or documents. Scores are by predictor."""

    predicted: np.ndarray
    actual: np.ndarray
    coverage: float
    scores: dict[str, Scores]


@dataclass
class Classes:
    """Of segments or words."""

    counts: Confusion  # the model's
    scores: dict[str, Scores]


@dataclass
class Evaluation:
    predicted: Predicted
    record: TrainingRecord | None
    segments: Level
    classes: Classes
    words: Classes | None
    overlap: int | None  # rows whose source the model was trained on
    cautions: list[str]
    documents: list[Document] = field(default_factory=list)
    document_level: Level | None = None


def evaluate_model(
    model: Path,
    paths: Sequence[Path],
    choices: TableChoices,
    label: str | None,
    home: Path,
    progress: Progress,
) -> Evaluation:
    """``label`` is the data's name for the model's own, if it has another."""
    estimator, record = load_estimator(model), load_record(model)
    examples = read_for(estimator, paths, choices, label or estimator.label, progress)
    cases, items = [row.case for row in examples.rows], np.array([row.item for row in examples.rows])
    with open_signallers(home, estimator.languages, estimator.needs) as signallers:
        predicted = Predicted(estimator, examples, estimator.predict(cases, signallers, progress))
        # Its warnings would be those of the first pass again.
        words = _words(estimator, examples.rows, signallers, Progress(progress.on_step))

    progress.on_step(tr("Measuring the errors"))
    actual = np.array([row.label for row in examples.rows], float)
    guesses = {BASELINE: np.full(len(cases), estimator.label_mean)}
    said = {MODEL: predicted.more_work}
    if record:
        guesses[MEDIAN] = np.full(len(cases), record.median)
        guesses[LENGTH] = record.by_length(cases).clip(estimator.scale.lowest, estimator.scale.highest)
        said[BASELINE] = np.full(len(cases), record.more_work > 0.5)
        said[LENGTH] = estimator.scale.needs_work(guesses[LENGTH])
    segments = _level(estimator.scale, [one.label for one in predicted.predictions], guesses, actual, items)
    truth = estimator.scale.needs_work(actual)
    classes = _classes({name: outcomes(own, truth) for name, own in said.items()}, items)
    overlap = record.seen(cases) if record else None
    found = Evaluation(
        predicted, record, segments, classes, words, overlap, _cautions(predicted, actual, overlap)
    )
    progress.warnings += found.cautions
    if any(row.document for row in examples.rows):
        _add_documents(found)
    return found


def _level(
    scale: LabelScale, ranges: list[Range], guesses: _Guesses, actual: np.ndarray, items: np.ndarray
) -> Level:
    values, low, high = np.array(ranges).T
    scores = {
        name: _error_scores(own, actual, items, scale) for name, own in ({MODEL: values} | guesses).items()
    }
    return Level(values, actual, coverage(low, high, actual), scores)


def _classes(counts: dict[str, np.ndarray], items: np.ndarray) -> Classes:
    scores = {name: _class_scores(own, items) for name, own in counts.items()}
    return Classes(Confusion(*counts[MODEL].sum(axis=0).tolist()), scores)


def _words(
    estimator: Estimator, rows: list[Example], signallers: Sequence[Signaller], progress: Progress
) -> Classes | None:
    if (threshold := estimator.word_threshold) is None:
        return None
    tagged = [(row, tags) for row in progress.track(tr("Tagging words"), rows) if (tags := word_tags(row))]
    if not tagged:
        return None
    spans = [[word.span for word in tags] for _, tags in tagged]
    risks = estimator.word_risks([row.case for row, _ in tagged], spans, signallers, progress)
    truths = [np.array([word.is_bad for word in tags]) for _, tags in tagged]
    said = {
        MODEL: [np.array(own) >= threshold for own in risks],
        BASELINE: [np.ones(len(own), bool) for own in risks],
    }
    counts = {
        name: np.array([outcomes(*two).sum(axis=0) for two in zip(own, truths, strict=True)])
        for name, own in said.items()
    }
    return _classes(counts, np.array([row.item for row, _ in tagged]))


def _add_documents(found: Evaluation) -> None:
    estimator = found.predicted.estimator
    found.documents = found.predicted.documents()
    names, _, _, ranges, actual, weights = zip(*found.documents, strict=True)
    means = {BASELINE: estimator.label_mean * np.array(weights)}
    found.document_level = _level(estimator.scale, [*ranges], means, np.array(actual, float), np.array(names))


def _cautions(predicted: Predicted, actual: np.ndarray, overlap: int | None) -> list[str]:
    own, examples, cautions = predicted.estimator.label, predicted.examples, []
    if overlap:
        cautions.append(
            f"{examples.name}: the model was trained on the sources of {overlap:,} of these {len(actual):,} "
            "rows, which distorts these figures. Evaluate on data that it has not seen."
        )
    if header_key(examples.label) != header_key(own):
        cautions.append(
            f"The model predicts “{own}”, not “{examples.label}”. Unless those are one measure, only the "
            "correlations mean anything."
        )
    if len(actual) < 3:
        cautions.append(f"{examples.name}: too few rows have “{examples.label}” for a correlation.")
    elif not np.ptp(actual):
        cautions.append(
            f"{examples.name}: “{examples.label}” is the same in every row, so nothing correlates with it."
        )
    return cautions


def _error_scores(predicted: np.ndarray, actual: np.ndarray, items: np.ndarray, scale: LabelScale) -> Scores:
    gain = delta_avg(predicted, actual, not scale.higher_is_worse)
    mae, rmse = (
        mean_of(np.abs(predicted - actual), items),
        mean_of((predicted - actual) ** 2, items, root=True),
    )
    return {
        "mae": mae and mae.within(0, np.inf),
        "rmse": rmse and rmse.within(0, np.inf),
        "pearson": correlation(predicted, actual, items, "pearson"),
        "spearman": correlation(predicted, actual, items, "spearman"),
        "delta_avg": None if gain is None else Estimate(round(gain, 12) + 0),
    }


def _class_scores(counts: np.ndarray, items: np.ndarray) -> Scores:
    """``counts`` has the fields of a ``Confusion`` for each row."""

    def score(name: str) -> Estimate | None:
        found = of_sums(counts, items, lambda sums: getattr(Confusion(*sums), name))
        return found and found.within(-1 if name == "mcc" else 0, 1)

    return {name: score(name) for name in ("precision", "recall", "f1", "mcc", "accuracy")}
