"""Commands that open the window."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from app.home import home_folder
from core.errors import RedraftError


def open_editor(project: Annotated[Path | None, Argument(metavar="[PROJECT]")] = None) -> None:
    """Open the editor; without a project, the start page. The word "open" may be left out."""
    from app.launch import run_window

    if project and not project.exists():
        raise RedraftError(
            f"{project}: is neither a project nor a command. “redraft --help” lists the commands."
        )
    run_window(project)


def demo() -> None:
    """Open a ready project with MT and a memory."""
    from app.launch import run_window
    from core.project.demo import demo_project

    run_window(demo_project(home_folder()))
