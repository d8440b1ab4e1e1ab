"""The names under which work is recorded."""

from sqlalchemy import Connection, delete, exists, insert, select, update

from ..errors import RedraftError
from .schema import editors, events


def editor_names(connection: Connection) -> dict[int, str]:
    return {row.id: row.name for row in connection.execute(select(editors))}


def working_editors(connection: Connection) -> set[str]:
    return set(
        connection.scalars(select(editors.c.name).where(exists().where(events.c.actor_id == editors.c.id)))
    )


def editor_id(connection: Connection, name: str) -> int:
    """Adds the editor if the name is new."""
    known = connection.scalar(select(editors.c.id).where(editors.c.name == name))
    return int(known or connection.execute(insert(editors).values(name=name)).lastrowid)


def rename_editor(connection: Connection, old: str, new: str) -> None:
    if new in working_editors(connection):
        raise RedraftError(
            "“{new}” has already worked on this project, so earlier work cannot take that name.", new=new
        )
    connection.execute(delete(editors).where(editors.c.name == new))
    connection.execute(update(editors).where(editors.c.name == old).values(name=new))
