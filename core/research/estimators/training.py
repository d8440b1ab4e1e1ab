"""Training a model, saving it with its record, and saying what was learned."""

from collections.abc import Sequence
from pathlib import Path

from ...errors import choose_from
from ...estimation.cases import Examples, IndicatorFamily
from ...estimation.trained.estimator import Estimator
from ...estimation.trained.model_file import check_destination, save_estimator
from ...estimation.trained.record import TrainingRecord
from ...estimation.trained.signallers import open_signallers
from ...estimation.trained.training import TrainingOptions, train_estimator
from ...localising import tr
from ...progress import Progress
from ...results.display import decimals
from ...results.result import Result
from ...results.section import Section
from .importance_report import importance_sections, smallest_set
from .wording import classes_in_words, in_unit, model_in_words


def families_named(written: Sequence[str]) -> tuple[IndicatorFamily, ...]:
    """All, if none is named."""
    names = [name.strip().lower() for one in written for name in one.split(",")]
    for name in (name for name in names if name not in list(IndicatorFamily)):
        raise choose_from(IndicatorFamily, tr("There is no family “{name}”.", name=name))
    return tuple(family for family in IndicatorFamily if family in names or not names)


def train_model(
    path: Path,
    examples: Examples,
    options: TrainingOptions,
    signaller_names: Sequence[str],
    home: Path,
    progress: Progress,
) -> Result:
    check_destination(path)
    with open_signallers(home, examples.languages, signaller_names) as signallers:
        estimator, matrix = train_estimator(examples, options, signallers, progress)
    for name in (name for name in signaller_names if name not in estimator.needs):
        progress.warn("“{name}” was not used: it gives no indicator of the chosen families.", name=name)
    record = TrainingRecord.of(examples, matrix, progress)
    progress.on_step(tr("Saving the model"))
    save_estimator(path, estimator, record)
    return Result(
        examples.name,
        "training",
        [_summary(path, estimator, record, progress), *importance_sections(record, estimator.label)],
        estimator.signature,
        examples.notes,
        about={
            "model": str(path),
            "label": estimator.label,
            "rows": estimator.rows,
            "threshold": estimator.scale.threshold,
            "needs": estimator.needs,
            "smallest_set": smallest_set(record.importance),
        },
    )


def _summary(path: Path, estimator: Estimator, record: TrainingRecord, progress: Progress) -> Section:
    own, *_, mean = record.importance.trials
    shown = in_unit(estimator.label)
    pearson = "" if own.pearson is None else f", and Pearson’s r is {decimals(own.pearson)}"
    statements = [
        model_in_words(estimator),
        classes_in_words(estimator),
        f"Cross-validated, its MAE is {shown(own.mae)} where a constant’s is {shown(mean.mae)}{pearson}.",
    ]
    if estimator.word_threshold is None:
        statements.append("It marks no doubtful words, since the data have too few edited ones.")
    if not record.importance.beats_mean:
        progress.warn("{name}: the model is not clearly better than a constant.", name=record.name)
    return Section("model", "The model", [], [], statements=[*statements, f"It was saved in {path}."])
