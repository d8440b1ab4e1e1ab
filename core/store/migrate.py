from pathlib import Path

from sqlalchemy import Connection

MIGRATIONS = Path(__file__).parent / "migrations"


def latest_revision(kind: str) -> str:
    """Read from the file names, because importing Alembic would slow every start."""
    return max(script.name[:4] for script in (MIGRATIONS / kind).glob("[0-9]*.py"))


def upgrade(connection: Connection, kind: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    config.set_main_option("version_locations", str(MIGRATIONS / kind).replace("%", "%%"))
    config.set_main_option("path_separator", "newline")
    command.upgrade(config, "head")
