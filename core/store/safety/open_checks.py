"""What is looked at before a file is opened. None of it changes the file."""

import shutil
from contextlib import closing
from pathlib import Path

from ...errors import InUseElsewhere, RedraftError
from ...files.disk import explained, sqlite_uri
from ...localising import tr, translatable
from .. import migrate
from ..connections import connect, plainly
from . import notices
from .damage import is_small, refuse_cut_off, refuse_damaged
from .marks import Use, use_of
from .wal import log_fits, log_of, set_log_aside

_STALE_LOG = translatable(
    "{path}: the log beside it is from another file or moment, and was not used. Check the latest work."
)
_COPIED = translatable("{path}: was copied or moved while it was in use, so it may lack the latest work.")
_ELSEWHERE = translatable(
    "{path}: is open on another computer, or was not closed there, so it may lack the latest work."
)


def admit_writer(path: Path, *, take_over: bool) -> Use:
    """Call with the lock held."""
    use = use_of(path)
    if use == Use.ELSEWHERE and not take_over:
        raise InUseElsewhere(
            "{elsewhere} Close it there first, or work on a copy.", elsewhere=tr(_ELSEWHERE, path=path)
        )
    if not log_fits(path):
        aside = tr("The log is now {name}.", name=set_log_aside(path).name)
        notices.post(f"{tr(_STALE_LOG, path=path)} {aside}")
    elif use == Use.COPIED:
        notices.post(tr(_COPIED, path=path))
    return use


def admit_reader(path: Path) -> tuple[Use, bool]:
    """Also whether it must be read from a copy: a log is shared through memory, so only on one computer."""
    use, fits = use_of(path), log_fits(path)
    if message := {Use.COPIED: _COPIED, Use.ELSEWHERE: _ELSEWHERE}.get(use) if fits else _STALE_LOG:
        notices.post(tr(message, path=path))
    return use, use == Use.ELSEWHERE or not fits


def copy_bytes(path: Path, copy: Path) -> None:
    with explained(path, "read"):
        shutil.copyfile(path, copy)
        if log_of(path).exists():
            shutil.copyfile(log_of(path), log_of(copy))
            if not log_fits(copy):
                log_of(copy).unlink()


def examine(path: Path, shown_as: Path, schema: str, *, check: bool, busy_seconds: float) -> str | None:
    """Refuses a damaged file and one from a newer Redraft. Returns the revision of an older one."""
    # Closing a connection that may write would fold a log into the file, damaged or not.
    uri = sqlite_uri(path, "mode=ro" if log_of(path).exists() else "mode=rw")
    with plainly(shown_as, "read"), closing(connect(uri, writable=False, busy_seconds=busy_seconds)) as file:
        revision = str(file.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])
        latest = migrate.latest_revision(schema)
        if (len(revision), revision) > (len(latest), latest):
            raise RedraftError(
                "{path}: was saved by a newer Redraft. Update Redraft to open it.", path=shown_as
            )
        refuse_cut_off(file, path, shown_as)
        if check:
            refuse_damaged(
                file, shown_as, thorough=is_small(path) or use_of(path) not in (Use.CLOSED, Use.HERE)
            )
    return None if revision == latest else revision
