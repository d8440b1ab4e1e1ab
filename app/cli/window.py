"""Commands that open the window."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def open_editor(
    project: Annotated[Path | None, Argument(metavar="[PROJECT]")] = None,
    from_desktop: Annotated[
        bool, Option("--from-desktop", help="If the file is refused, say so in the window.")
    ] = False,
) -> None:
    """Open the editor; without a project, the start page. The word "open" may be left out."""
    from app.launch import run_window

    run_window(project, from_desktop=from_desktop)


def demo() -> None:
    """Open a ready project with MT and a memory."""
    from app.launch import run_demo

    run_demo()


def manual() -> None:
    """Open the manual, which needs no network."""
    from app.launch import run_manual

    run_manual()
