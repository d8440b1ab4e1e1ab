"""The parser of the command line, and the options that come before any command."""

import re
from collections.abc import Callable, Mapping
from functools import wraps
from inspect import Parameter, Signature, signature, unwrap
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any

from typer import Exit, Option, Typer
from typer.core import TyperCommand

from app.cli.output import as_json
from core import __version__

_WINDOW_COMMANDS = ("open", "demo", "manual")
_Json = Annotated[bool, Option("--json", help="Print one JSON document.")]
_JSON = Parameter("json", Parameter.KEYWORD_ONLY, default=False, annotation=_Json)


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
            cli.add_typer(_prepared_group(command), name=name)
        elif name in _WINDOW_COMMANDS:
            cli.command(name)(command)
        else:  # an export may return a bilingual file to its place, so it looks for itself
            cli.command(name, cls=_Command)(_prepared(command, spares_inputs=name != "export"))
    return cli


def _prepared_group(group: Typer) -> Typer:
    for command in group.registered_commands:
        command.callback = command.callback and _prepared(unwrap(command.callback))
        command.cls = _Command
    for inner in group.registered_groups:
        inner.typer_instance = inner.typer_instance and _prepared_group(inner.typer_instance)
    return group


def _prepared(command: Callable[..., None], *, spares_inputs: bool = True) -> Callable[..., None]:
    """It takes --json. Its output replaces no file that it is given, and none that one was made from."""

    @wraps(command)
    def run(json: bool, **arguments: Any) -> None:
        as_json.set(json)
        if spares_inputs and (output := arguments.get("output")):
            from core.store.inputs import refuse_input

            for name, value in arguments.items():
                given = value if isinstance(value, list) else [value]
                refuse_input(output, *(one for one in given if isinstance(one, Path) and name != "output"))
        command(**arguments)

    parameters = [*signature(command).parameters.values(), _JSON]
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return run


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"redraft {__version__}")
        raise Exit


def _redraft(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Post-edit machine translation and measure the effort. "redraft [PROJECT]" opens the editor."""
