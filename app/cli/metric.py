"""The task-oriented metric."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from app.cli import compare
from app.cli.analyses import ResultOutput, ResultTable, SampleColumns, give_result
from app.cli.options import Encoding, From, Json, TableOutput, To
from app.cli.output import give_table
from core.errors import RedraftError
from core.progress import Progress

if TYPE_CHECKING:
    from core.results.result import Result

Model = Annotated[
    Path,
    Argument(metavar="MODEL", help="A metric's file, or one that ships: effort_score, estimated_effort."),
]

_FIT_TABLES = ("validation", "weights", "predictions")

cli = Typer(help="Judge the metrics, and fit or apply a task-oriented one.", rich_markup_mode=None)
cli.command("correlate")(compare.correlate)


@cli.command()
def fit(
    model: Annotated[Path, Argument(metavar="MODEL", help="The file to save the weights in, NAME.toml.")],
    data: Annotated[list[Path], Argument(metavar="DATA...", help="Projects, studies or tables.")],
    target: Annotated[
        str | None, Option(metavar="NAME", help="time (for each MT word; the default) or rating:TASK.")
    ] = None,
    use: Annotated[
        list[str] | None,
        Option(
            metavar="NAME", help="A variable, a group, or text for all that need only text. Default: all."
        ),
    ] = None,
    without: Annotated[
        list[str] | None, Option(metavar="NAME", help="A variable or group to leave out.")
    ] = None,
    seed: Annotated[int, Option(min=0, metavar="N", help="Of the folds.")] = 1,
    source_language: From = None,
    target_language: To = None,
    column: SampleColumns = None,
    encoding: Encoding = None,
    output: ResultOutput = None,
    table: ResultTable = None,
    as_json: Json = False,
) -> None:
    """Fit weights to time or ratings, save them, and report them cross-validated beside single metrics."""
    from core.metrics.task.files import check_destination, write_metric
    from core.research.data.samples.choices import TableChoices
    from core.research.data.samples.loading import read_samples
    from core.research.task_metric.fit_report import fit_result
    from core.research.task_metric.fitting import FitOptions, fit_weights, joined

    choices = TableChoices.written(source_language, target_language, encoding, column)
    options = FitOptions(target, _names(use), _names(without), seed)
    check_destination(model)
    if output and output.resolve() == model.resolve():
        raise RedraftError(f"{output}: is the metric's own file. Choose another name for the report.")
    if table not in (None, *_FIT_TABLES):
        raise RedraftError(f"There is no table “{table}”. Choose from {', '.join(_FIT_TABLES)}.")

    def job(progress: Progress) -> "Result":
        found = fit_weights(
            joined([read_samples(path, choices, progress) for path in data]), options, progress
        )
        result = fit_result(found, progress)
        write_metric(model, found.weights)
        result.about["model"] = str(model)
        result.sections[0].statements.append(f"The weights were saved in {model}.")
        return result

    give_result(job, output, table, as_json)


@cli.command()
def apply(
    model: Model,
    data: Annotated[Path, Argument(metavar="DATA", help="A project, a study or a table.")],
    source_language: From = None,
    target_language: To = None,
    column: SampleColumns = None,
    encoding: Encoding = None,
    output: ResultOutput = None,
    table: ResultTable = None,
    as_json: Json = False,
) -> None:
    """Score each sample, with means by engine and by kind of editor, and raw against post-edited."""
    from core.metrics.task.files import read_metric
    from core.research.data.samples.choices import TableChoices
    from core.research.data.samples.loading import read_samples
    from core.research.task_metric.apply_report import apply_result

    choices, weights = (
        TableChoices.written(source_language, target_language, encoding, column),
        read_metric(model),
    )

    def job(progress: Progress) -> "Result":
        return apply_result(weights, read_samples(data, choices, progress), progress)

    give_result(job, output, table, as_json)


@cli.command()
def show(model: Model, output: ResultOutput = None, as_json: Json = False) -> None:
    """Show a metric's weights, raw and standardised."""
    from core.metrics.task.files import read_metric
    from core.research.task_metric.weights_table import metric_result

    give_result(lambda _: metric_result(model.stem, read_metric(model)), output, None, as_json)


@cli.command()
def variables(output: TableOutput = None, as_json: Json = False) -> None:
    """List the variables that a metric can weigh."""
    from core.research.task_metric.weights_table import variables_table

    table = variables_table()
    give_table(as_json, output, table, table.columns)


def _names(given: list[str] | None) -> list[str]:
    return [name.strip() for names in given or () for name in names.split(",") if name.strip()]
