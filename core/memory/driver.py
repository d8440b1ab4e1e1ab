"""Queries past SQLAlchemy, for where it would take longer than they do."""

import sqlite3
from typing import Any

from sqlalchemy import Connection


def driver(connection: Connection) -> sqlite3.Connection:
    found = connection.connection.dbapi_connection
    assert isinstance(found, sqlite3.Connection)
    return found


def fetch(connection: Connection, query: str, *values: object) -> list[Any]:
    return driver(connection).execute(query, values).fetchall()
