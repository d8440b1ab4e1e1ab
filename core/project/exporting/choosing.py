"""Exporting a project's file as whatever the user names: its translation, or its work for another tool."""

from pathlib import Path

from ...progress import Progress
from ...store.database import PROJECT, Database
from .translation import Exported, export_translation
from .work import export_work, study_format


def export_project(
    path: Path, output: Path, progress: Progress, file_format: str | None, document: str | None, unread: bool
) -> Exported:
    with Database.open(path, PROJECT) as database:
        if tool := study_format(output, file_format):
            return export_work(database, output, progress, file_format=tool, document=document)
        return export_translation(
            database, output, progress, file_format=file_format, document=document, unread=unread
        )
