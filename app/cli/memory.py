"""redraft tm: memory files that several projects share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from app.cli.options import Columns, Encoding, From, Json, Output, To, read_options
from app.cli.output import print_result, print_table, reporting
from core.progress import counted

cli = Typer(help="Fill, search and export translation memories.", rich_markup_mode=None)

_Either = Annotated[Path, Argument(metavar="MEMORY", help="A memory file or a project.")]


@cli.command("import")
def import_(
    memory: Annotated[
        Path, Argument(metavar="MEMORY", help="The memory file, NAME.redraft-tm; made if missing.")
    ],
    files: Annotated[list[Path], Argument(metavar="FILE...", help="TMX files or tables.")],
    source_language: From = None,
    target_language: To = None,
    column: Columns = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Add units to a memory file."""
    from core.project.memories import import_into_memory

    with reporting() as progress:
        added = import_into_memory(
            memory, files, read_options(source_language, target_language, encoding, column), progress
        )
    document = {"memory": str(memory), "units": added, "warnings": progress.warnings}
    print_result(as_json, document, f"Added {counted(added, 'unit')} to {memory}.")


@cli.command()
def search(
    memory: _Either,
    text: Annotated[str, Argument(metavar="TEXT", help="A source segment.")],
    lowest: Annotated[int, Option(min=1, max=100, metavar="PERCENT", help="The lowest match to list.")] = 60,
    limit: Annotated[int, Option(min=1, metavar="N", help="How many matches to list.")] = 5,
    as_json: Json = False,
) -> None:
    """List the best matches for a text."""
    from core.formats.sheets import Cell
    from core.formats.tables import Table
    from core.project.memories import search_file

    with reporting() as progress:
        matches = search_file(memory, text, lowest, limit, progress)
    rows: list[dict[str, Cell]] = [
        {"source": one.matched_source, "target": one.text, "match": one.match, "memory": one.provider}
        for one in matches
    ]
    print_table(
        as_json,
        Table("matches", ("source", "target", "match", "memory"), rows),
        ("match", "source", "target"),
    )


@cli.command()
def export(memory: _Either, output: Output, as_json: Json = False) -> None:
    """Write a memory as TMX."""
    from core.project.memories import export_memory

    with reporting() as progress:
        written = export_memory(memory, output, progress)
    print_result(
        as_json, {"output": str(output), "units": written}, f"Wrote {output}: {counted(written, 'unit')}."
    )
