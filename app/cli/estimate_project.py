from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from app.cli.analyses import ResultOutput, ResultTable, give_result
from app.cli.options import Json, Project
from app.cli.output import print_result
from core.errors import RedraftError
from core.files.home import home_folder
from core.progress import counted

_Editor = Annotated[str | None, Option(metavar="NAME", help="Default: whoever confirmed a segment last.")]


def register(cli: Typer) -> None:
    for command in use, project, accuracy, forget:
        cli.command()(command)


def use(
    project: Project,
    model: Annotated[Path | None, Argument(metavar="[MODEL]", help="From “redraft estimate train”.")] = None,
    stop: Annotated[bool, Option("--stop", help="Use no trained model.")] = False,
    as_json: Json = False,
) -> None:
    """Let a trained model sharpen a project's estimates."""
    from core.estimation.forecasts.trained import use_model
    from core.store.database import PROJECT, Database

    if stop == (model is not None):
        raise RedraftError("Name either a model to use, or --stop.")
    with Database.open(project, PROJECT, writable=True) as database:
        use_model(database, model, home_folder())
    sentence = f"{project} now uses {model or 'no trained model'}."
    print_result(as_json, {"project": str(project), "model": model and str(model.absolute())}, sentence)


def project(
    project: Project,
    editor: _Editor = None,
    output: ResultOutput = None,
    table: ResultTable = None,
    as_json: Json = False,
) -> None:
    """Estimate each unfinished segment, the time left, and a quote."""
    from core.estimation.forecasts.report import project_forecast

    give_result(partial(project_forecast, project, editor, home_folder()), output, table, as_json)


def accuracy(
    project: Project,
    editor: _Editor = None,
    output: ResultOutput = None,
    table: ResultTable = None,
    as_json: Json = False,
) -> None:
    """Compare the estimates that were shown with the work that followed."""
    from core.estimation.forecasts.report import forecast_accuracy

    give_result(partial(forecast_accuracy, project, editor, home_folder()), output, table, as_json)


def forget(editor: Annotated[str, Argument(metavar="EDITOR")], as_json: Json = False) -> None:
    """Delete what an editor's projects have handed on to their next."""
    from core.estimation.personal.files import forget_editor

    count = forget_editor(home_folder(), editor)
    sentence = (
        f"Forgot what “{editor}” taught in {counted(count, 'project')}. Opening one teaches it again."
        if count
        else f"Nothing is kept of “{editor}”."
    )
    print_result(as_json, {"editor": editor, "projects": count}, sentence)
