"""The parser of the command line, and the options that come before any command."""

from collections.abc import Callable, Mapping
from typing import Annotated

from typer import Exit, Option, Typer

from core import __version__


def parser(commands: Mapping[str, Typer | Callable[..., None]]) -> Typer:
    cli = Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    cli.callback(context_settings={"help_option_names": ["-h", "--help"]})(_redraft)
    for name, command in commands.items():
        if isinstance(command, Typer):
            cli.add_typer(command, name=name)
        else:
            cli.command(name)(command)
    return cli


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"redraft {__version__}")
        raise Exit


def _redraft(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Post-edit machine translation and measure the effort. "redraft [PROJECT]" opens the editor."""
