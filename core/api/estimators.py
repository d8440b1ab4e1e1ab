"""Training a quality estimator, and using it."""

from .analysis import Analysis
from .calls import (
    ColumnNames,
    File,
    Files,
    Names,
    checked_seed,
    names,
    path_of,
    reporting,
    roles,
    some_paths,
)


def train(
    model: File,
    data: Files,
    *,
    source_language: str | None = None,
    target_language: str | None = None,
    label: str = "hter",
    engines: Names = (),
    encoder: bool = False,
    seed: int = 0,
    columns: ColumnNames | None = None,
    encoding: str | None = None,
) -> Analysis:
    """Train a quality estimator and save it as the file ``model``, like ``redraft estimate train``.

    ``data`` are projects, studies or tables, and ``label`` is what to predict. Installed ``engines`` and the
    multilingual ``encoder`` add indicators. The rows say how much each family of indicators helps.
    """
    from ..estimation.trained.model_file import check_destination
    from ..estimation.trained.signallers import signallers_named
    from ..estimation.trained.training import TrainingOptions
    from ..files.home import home_folder
    from ..research.estimators.data import estimate_choices, read_examples
    from ..research.estimators.training import train_model

    path, files = path_of(model), some_paths(data)
    check_destination(path)
    choices = estimate_choices(source_language, target_language, encoding, roles(columns))
    options, signallers = TrainingOptions(seed=checked_seed(seed)), signallers_named(names(engines), encoder)
    with reporting() as progress:
        examples = read_examples(files, choices, label, progress)
        result = train_model(path, examples, options, signallers, home_folder(), progress)
        return Analysis(result, "families", [path, *files])


def predict(
    model: File,
    data: Files,
    table: str = "segments",
    *,
    columns: ColumnNames | None = None,
    encoding: str | None = None,
) -> Analysis:
    """A row for each segment with its ``prediction`` and interval, like ``redraft estimate predict``.

    The ``table`` "documents" has a row for each document.
    """
    from ..files.home import home_folder
    from ..research.estimators.data import estimate_choices
    from ..research.estimators.predicting import predict_result

    path, files, choices = (
        path_of(model),
        some_paths(data),
        estimate_choices(None, None, encoding, roles(columns)),
    )
    with reporting() as progress:
        return Analysis(predict_result(path, files, choices, home_folder(), progress), table, [path, *files])


def evaluate(
    model: File,
    data: Files,
    table: str | None = None,
    *,
    label: str | None = None,
    columns: ColumnNames | None = None,
    encoding: str | None = None,
) -> Analysis:
    """Measure a model on labelled data, beside trivial baselines, like ``redraft estimate evaluate``.

    Give ``label`` if the data have another name for what the model predicts.
    """
    from ..files.home import home_folder
    from ..research.estimators.data import estimate_choices
    from ..research.estimators.evaluating import evaluate_model
    from ..research.estimators.report import evaluation_result

    path, files, choices = (
        path_of(model),
        some_paths(data),
        estimate_choices(None, None, encoding, roles(columns)),
    )
    with reporting() as progress:
        found = evaluate_model(path, files, choices, label, home_folder(), progress)
        return Analysis(evaluation_result(found, show_segments=False), table, [path, *files])
