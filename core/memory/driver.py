"""Queries past SQLAlchemy, for where it would take longer than they do."""

from typing import Any

from sqlalchemy import Connection

from core.store.connections import driver_of


def fetch(connection: Connection, query: str, *values: object) -> list[Any]:
    return driver_of(connection).execute(query, values).fetchall()
