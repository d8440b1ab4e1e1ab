"""The parser of the command line, and the options that come before any command."""

import re
from collections.abc import Callable, Mapping
from functools import wraps
from inspect import unwrap
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any

from typer import Exit, Option, Typer
from typer.core import TyperCommand

from core import __version__


class _Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        """``{module:function}`` stands for what that returns, so that a slow list loads only to be shown."""
        described: list[Any] = [self, *self.params]
        for one in (one for one in described if one.help):
            one.help = re.sub(r"\{([\w.]+:\w+)\}", lambda place: resolve_name(place[1])(), one.help)
        super().format_help(ctx, formatter)


def parser(commands: Mapping[str, Typer | Callable[..., None]]) -> Typer:
    cli = Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    cli.callback(context_settings={"help_option_names": ["-h", "--help"]})(_redraft)
    for name, command in commands.items():
        if isinstance(command, Typer):
            for one in command.registered_commands:
                one.callback = one.callback and _sparing_inputs(unwrap(one.callback))
                one.cls = _Command
            cli.add_typer(command, name=name)
        else:  # an export may return a bilingual file to its place, so it looks for itself
            cli.command(name, cls=_Command)(command if name == "export" else _sparing_inputs(command))
    return cli


def _sparing_inputs(command: Callable[..., None]) -> Callable[..., None]:
    """Its output replaces no file that it is given, and none that such a file was made from."""

    @wraps(command)
    def guarded(**arguments: Any) -> None:
        if output := arguments.get("output"):
            from core.store.inputs import refuse_input

            for name, value in arguments.items():
                given = value if isinstance(value, list) else [value]
                refuse_input(output, *(one for one in given if isinstance(one, Path) and name != "output"))
        command(**arguments)

    return guarded


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"redraft {__version__}")
        raise Exit


def _redraft(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Post-edit machine translation and measure the effort. "redraft [PROJECT]" opens the editor."""
