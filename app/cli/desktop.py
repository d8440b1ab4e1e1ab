"""redraft desktop: the launcher, the icon and the file types, on Linux."""

from typer import Typer

from app.cli.options import Json
from app.cli.output import print_result, reporting

cli = Typer(help="Add Redraft to your Linux desktop, or take it away.", rich_markup_mode=None)


@cli.command()
def install(as_json: Json = False) -> None:
    """Put Redraft in your menu, and have a double click open its files."""
    from core import desktop

    with reporting() as progress:
        files = desktop.install(progress)
    print_result(
        as_json, {"files": list(map(str, files))}, f"Added Redraft to your desktop: {files.launcher}"
    )


@cli.command()
def remove(as_json: Json = False) -> None:
    """Take away the launcher, the icon and the file types."""
    from core import desktop

    with reporting() as progress:
        files = desktop.remove(progress)
    sentence = "Removed Redraft from your desktop." if files else "Redraft was not on your desktop."
    print_result(as_json, {"files": list(map(str, files))}, sentence)
