"""The command that writes the translation."""

from dataclasses import asdict
from typing import Annotated

from typer import Option

from app.cli.options import Document, Output, Project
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
) -> None:
    """Write the translation in its own format, or in another.

    If FILE is a folder, each document goes there in its own format.
    Times, keys, names and erased text go only to {core.formats.registry:effort_titles}.
    """
    from core.project.exporting.choosing import export_project
    from core.project.exporting.work import study_format

    with reporting() as progress:
        exported = export_project(project, output, progress, file_format, document, unread)
    noun = "segment" if study_format(output, file_format) else "translated segment"
    sentence = f"Wrote {output}: {counted(exported.segments, noun)}."
    print_result({"output": str(output), **asdict(exported)}, sentence)
