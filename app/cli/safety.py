"""Commands that copy, back up and restore files, and erase the log."""

from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from app.cli.options import Project
from app.cli.output import print_result, print_table, reporting
from core.errors import RedraftError
from core.progress import counted
from core.tables.sheets import Row
from core.tables.table import Table

cli = Typer(help="List, make, restore and delete backups.", no_args_is_help=True)

_FILE = Argument(metavar="FILE", help="A project, study, participant’s file or memory.")
_File = Annotated[Path, _FILE]
_Yes = Annotated[bool, Option("--yes", help="Go ahead. This cannot be undone.")]


def copy(file: _File, new: Annotated[Path, Argument(metavar="COPY")]) -> None:
    """Make a whole and checked copy of a file, even while it is open."""
    from core.store.database import open_any

    with open_any(file) as database:
        database.copy_to(new)
    print_result({"output": str(new)}, f"Wrote {new}.")


def erase_log(project: Project, yes: _Yes = False) -> None:
    """Erase keys, times and erased text from a project and its backups, and keep the work."""
    from core.project import erasing

    if not yes:
        raise RedraftError(
            f"{project}: this erases its keys, times and backups for good. Add --yes to go ahead."
        )
    with reporting() as progress:
        erased = erasing.erase_log(project, progress)
    print_result(asdict(erased), str(erased))


@cli.command("list")
def list_backups(file: Annotated[Path | None, _FILE] = None) -> None:
    """List the backups of a file, which may be gone, or of all files."""
    from core.store.safety.backups import backups_of, expire_backups

    expire_backups()
    rows: list[Row] = [
        {
            "number": number,
            "made_at": datetime.fromtimestamp(backup.made_at).astimezone().isoformat(timespec="seconds"),
            "reason": "upgrade" if backup.before_upgrade else "routine",
            "bytes": backup.size,
            "file": str(backup.original),
        }
        for number, backup in enumerate(backups_of(file), 1)
    ]
    print_table(Table("backups", ("number", "made_at", "reason", "bytes", "file"), rows))


@cli.command()
def make(file: _File) -> None:
    """Back a file up now."""
    from core.store.database import open_any

    with open_any(file) as database:
        backup = database.back_up()
    print_result({"output": str(backup.file)}, f"Backed {file} up.")


@cli.command()
def restore(
    file: _File,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="NEW", help="Default: a free name beside the file.")
    ] = None,
    number: Annotated[int, Option(min=1, metavar="N", help="As “backup list FILE” numbers them.")] = 1,
) -> None:
    """Write a backup to a new file. Nothing is overwritten."""
    from core.store.safety import backups

    found = backups.backups_of(file)
    if number > len(found):
        raise RedraftError(f"{file}: has {counted(len(found), 'backup')}. “redraft backup list” shows all.")
    output = output or backups.free_name(file, "restored")
    backups.restore(found[number - 1], output)
    print_result({"output": str(output)}, f"Restored to {output}.")


@cli.command()
def delete(file: _File, yes: _Yes = False) -> None:
    """Delete every backup of a file, which may be gone. Its copies keep theirs."""
    from core.store.safety.backups import erase_backups, own_shelves

    if not yes:
        raise RedraftError(f"{file}: this deletes its backups for good. Add --yes to go ahead.")
    count = erase_backups(own_shelves(file))
    print_result({"backups": count}, f"Deleted {counted(count, 'backup')}.")
