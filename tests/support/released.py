"""Files as released versions stored them."""

import sqlite3
from contextlib import closing
from pathlib import Path

from core.store.database import PROJECT

RELEASED = Path(__file__).parents[1] / "core" / "store" / "released"


def released(name="0003_project.sql"):
    with closing(sqlite3.connect("old.redraft")) as connection:
        connection.executescript((RELEASED / name).read_text())
        connection.execute(f"PRAGMA application_id = {PROJECT.application_id}")
    return Path("old.redraft")
