from pathlib import Path

from sqlalchemy import Connection

MIGRATIONS = Path(__file__).parent / "migrations"
# A memory that is only read is never upgraded, and may be too large to copy each time that it is opened.
_VIEWS = {
    ("memory", "0002"): """CREATE TEMP VIEW units AS SELECT id, source, target, codes, source_hash, previous,
        "key", substr(written_by, 1, instr(written_by, '-') - 1) || substr(written_by, instr(written_by, ':'))
        AS written_by, NULL AS changed_at, NULL AS author, NULL AS note, NULL AS language FROM main.units;"""
}


def latest_revision(kind: str) -> str:
    """Read from the file names, because importing Alembic would slow every start."""
    return max(script.name[:4] for script in (MIGRATIONS / kind).glob("[0-9]*.py"))


def view_of(kind: str, older_revision: str | None) -> str | None:
    """The SQL under which a file reads as today's, or None if only an upgraded copy does."""
    return "" if older_revision is None else _VIEWS.get((kind, older_revision))


def upgrade(connection: Connection, kind: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    config.set_main_option("version_locations", str(MIGRATIONS / kind).replace("%", "%%"))
    config.set_main_option("path_separator", "newline")
    command.upgrade(config, "head")
