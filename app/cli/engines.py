"""redraft engine and redraft translate: offline machine translation."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from app.cli.options import Json, Project, TableOutput
from app.cli.output import give_table, print_result, reporting
from core.files.home import home_folder
from core.progress import counted

if TYPE_CHECKING:
    from core.engines.catalogue import Catalogue

cli = Typer(help="Add, list and remove offline MT engines.", rich_markup_mode=None)


@cli.command()
def add(
    model: Annotated[str, Argument(metavar="MODEL", help="{core.engines.kinds.registry:usages}.")],
    source: Annotated[str, Option("--from", metavar="LANG", help="Source language, such as en.")],
    target: Annotated[str, Option("--to", metavar="LANG", help="Target language, such as de.")],
    name: Annotated[str | None, Option("--name", metavar="NAME", help="Default: the model's.")] = None,
    as_json: Json = False,
) -> None:
    """Install an engine. Only a Hugging Face name uses the network."""
    from core.engines.installing import install, proposed_name
    from core.text.languages import language_pair

    pair = language_pair(source, target)
    with reporting() as progress:
        engine = install(_catalogue(), model, pair, proposed_name(model) if name is None else name, progress)
    licence = f", under the licence {engine.licence}" if engine.licence else ""
    print_result(as_json, asdict(engine), f"Added the engine “{engine.name}” for {pair}{licence}.")


@cli.command("list")
def list_(output: TableOutput = None, as_json: Json = False) -> None:
    """List the engines that are installed."""
    from core.engines.listing import engines_table

    give_table(as_json, output, engines_table(_catalogue()), ("name", "from", "to", "version", "licence"))


@cli.command()
def remove(name: Annotated[str, Argument(metavar="NAME")], as_json: Json = False) -> None:
    """Remove an engine. Projects keep its translations."""
    _catalogue().remove(name)
    print_result(as_json, {"removed": name}, f"Removed the engine “{name}”.")


def translate(
    project: Project,
    engine: Annotated[str, Option(metavar="NAME", help="As “engine list” shows it.")],
    as_json: Json = False,
) -> None:
    """Add an engine's MT to every segment. After an interruption, it goes on where it stopped."""
    from core.project.translating import translate_project
    from core.store.database import PROJECT, Database

    with reporting() as progress, Database.open(project, PROJECT, writable=True) as database:
        done = translate_project(database, _catalogue(), engine, progress)
    sentence = f"Translated {counted(done, 'segment')} with “{engine}”."
    print_result(
        as_json,
        {"engine": engine, "translated": done},
        sentence if done else f"Every segment has MT from “{engine}” already.",
    )


def _catalogue() -> "Catalogue":
    from core.engines.catalogue import Catalogue

    return Catalogue(home_folder())
