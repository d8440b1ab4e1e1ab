"""redraft desktop: the launcher, the icon and the file types, on Linux."""

from typer import Typer

from app.cli.output import print_result, reporting
from core import desktop

cli = Typer(help="Add Redraft to your Linux desktop, or take it away.", rich_markup_mode=None)


@cli.command()
def install() -> None:
    """Put Redraft in your menu, and have a double click open its files."""
    with reporting() as progress:
        files = desktop.install(progress)
    print_result({"files": list(map(str, files))}, f"Added Redraft to your desktop: {files.launcher}")


@cli.command()
def remove() -> None:
    """Take away the launcher, the icon and the file types."""
    with reporting() as progress:
        files = desktop.remove(progress)
    sentence = "Removed Redraft from your desktop." if files else "Redraft was not on your desktop."
    print_result({"files": list(map(str, files))}, sentence)
