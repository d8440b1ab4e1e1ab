"""redraft estimate: training a quality estimator, predicting with it and evaluating it."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from app.cli import estimate_encoder, estimate_project
from app.cli.analyses import ResultOutput, ResultTable, give_result
from app.cli.options import Encoding, From, Json, To
from core.errors import RedraftError
from core.files.home import home_folder
from core.progress import Progress

if TYPE_CHECKING:
    from core.results.result import Result

Model = Annotated[Path, Argument(metavar="MODEL", help="A file from “redraft estimate train”.")]
Data = Annotated[list[Path], Argument(metavar="DATA...", help="Projects, studies or tables.")]
Columns = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="ROLE=NAME",
        help="Read a table's column NAME as source, mt, pe, hter, tags, confidence, document, item, time_s, "
        "time_ms, keystrokes or another role. An empty NAME ignores the role.",
    ),
]

_TRAINING_TABLES = ("families", "indicators")


class _End(StrEnum):
    HIGH = "high"
    LOW = "low"


cli = Typer(help="Train, evaluate and use quality estimators.", rich_markup_mode=None)


@cli.command()
def train(
    model: Annotated[Path, Argument(metavar="MODEL", help="The file to save the model in.")],
    data: Data,
    source_language: From = None,
    target_language: To = None,
    label: Annotated[
        str,
        Option(metavar="COLUMN", help="hter, seconds_per_word, keystrokes, a rating or a numeric column."),
    ] = "hter",
    engine: Annotated[
        list[str] | None, Option(metavar="NAME", help="An installed engine, to add its confidence in the MT.")
    ] = None,
    encoder: Annotated[bool, Option("--encoder", help="Add the installed multilingual encoder.")] = False,
    family: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="complexity, fluency, adequacy or confidence; repeatable. Default: all."),
    ] = None,
    threshold: Annotated[
        float | None,
        Option(metavar="VALUE", help="The label between less and more work. Default: its median."),
    ] = None,
    more_work: Annotated[
        _End | None,
        Option(help="Which end of the label means more work. Default: by its name and the edits."),
    ] = None,
    seed: Annotated[int, Option(min=0, max=2**31, metavar="N", help="Of the folds and the learners.")] = 0,
    column: Columns = None,
    encoding: Encoding = None,
    output: ResultOutput = None,
    table: ResultTable = None,
    as_json: Json = False,
) -> None:
    """Train a model, save it, and report which indicators matter."""
    from core.estimation.trained.model_file import check_destination
    from core.estimation.trained.signallers import signallers_named
    from core.estimation.trained.training import TrainingOptions
    from core.research.estimators.data import estimate_choices, read_examples
    from core.research.estimators.training import families_named, train_model

    choices = estimate_choices(source_language, target_language, encoding, column)
    worse = None if more_work is None else more_work == _End.HIGH
    options = TrainingOptions(
        families_named(family or ()), threshold=threshold, higher_is_worse=worse, seed=seed
    )
    signallers = signallers_named(engine or (), encoder)
    check_destination(model)
    if output and output.resolve() == model.resolve():
        raise RedraftError(f"{output}: is the model's own file. Choose another name for the report.")
    if table not in (None, *_TRAINING_TABLES):
        raise RedraftError(f"There is no table “{table}”. Choose from {', '.join(_TRAINING_TABLES)}.")

    def job(progress: Progress) -> "Result":
        examples = read_examples(data, choices, label, progress)
        return train_model(model, examples, options, signallers, home_folder(), progress)

    give_result(job, output, table, as_json)


@cli.command()
def predict(
    model: Model,
    data: Data,
    column: Columns = None,
    encoding: Encoding = None,
    output: ResultOutput = None,
    table: Annotated[str | None, Option(metavar="NAME", help="segments (the default) or documents.")] = None,
    as_json: Json = False,
) -> None:
    """Give each segment a prediction with its interval, class, rank and doubtful words."""
    from core.research.estimators.data import estimate_choices
    from core.research.estimators.predicting import SEGMENTS, predict_result
    from core.results.result import PAGE_FORMATS, export_format

    choices = estimate_choices(None, None, encoding, column)
    if not (output and export_format(output, table) in PAGE_FORMATS):
        table = table or SEGMENTS

    def job(progress: Progress) -> "Result":
        return predict_result(model, data, choices, home_folder(), progress)

    give_result(job, output, table, as_json)


@cli.command()
def evaluate(
    model: Model,
    data: Data,
    label: Annotated[
        str | None, Option(metavar="COLUMN", help="The model's label, if the data have another name for it.")
    ] = None,
    column: Columns = None,
    encoding: Encoding = None,
    output: ResultOutput = None,
    table: ResultTable = None,
    as_json: Json = False,
) -> None:
    """Measure a model's errors, ranking, classes and words on labelled data, beside trivial baselines."""
    from core.research.estimators.data import estimate_choices
    from core.research.estimators.evaluating import evaluate_model
    from core.research.estimators.report import evaluation_result

    choices = estimate_choices(None, None, encoding, column)

    def job(progress: Progress) -> "Result":
        found = evaluate_model(model, data, choices, label, home_folder(), progress)
        return evaluation_result(found, show_segments=False)

    give_result(job, output, table, as_json)


estimate_project.register(cli)
cli.add_typer(estimate_encoder.cli, name="encoder")
