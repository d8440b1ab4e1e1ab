"""The command that writes the translation."""

from dataclasses import asdict
from typing import Annotated

from typer import Option

from app.cli.options import Document, Json, Output, Project
from app.cli.output import print_result, reporting
from core.progress import counted


def export(
    project: Project,
    output: Output,
    file_format: Annotated[
        str | None,
        Option(
            "--format", metavar="NAME", help="{core.formats.registry:export_names}. Default: by extension."
        ),
    ] = None,
    document: Document = None,
    unread: Annotated[
        bool, Option("--unread", help="Also deliver pre-filled text that nobody has worked on.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Write the translation in its own format, or in another.

    If FILE is a folder, each document goes there in its own format.
    Times, keys, names and erased text go only to {core.formats.registry:effort_titles}.
    """
    from core.project.exporting.translation import export_translation
    from core.project.exporting.work import export_work, study_format
    from core.store.database import PROJECT, Database

    with reporting() as progress, Database.open(project, PROJECT) as database:
        if tool := study_format(output, file_format):
            exported = export_work(database, output, progress, file_format=tool, document=document)
        else:
            exported = export_translation(
                database, output, progress, file_format=file_format, document=document, unread=unread
            )
    sentence = f"Wrote {output}: {counted(exported.segments, 'segment' if tool else 'translated segment')}."
    print_result(as_json, {"output": str(output), **asdict(exported)}, sentence)
